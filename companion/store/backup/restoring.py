"""Replacing the database with a backup. The dashboard and `ufs restore` both do it this way."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.store import profiles
from companion.store.backup.unpacking import unpacked
from companion.store.backup.writing import keep_backup
from companion.store.database import Store
from companion.store.durable import move_into_place
from companion.store.errors import Damaged
from companion.store.folder import (
    DATABASE,
    claimed,
    end_offer,
    offer_last_backup,
    offer_whole,
    scratch,
    set_database_aside,
    turn,
)

BEFORE_RESTORE = "before-restore"


def _rescue_photos(old: sqlite3.Connection, restored: sqlite3.Connection) -> None:
    """Copies the photos that the restored games lack, as far as they can still be read."""
    lacking = """SELECT photo, game, started, number, time
        FROM entries JOIN games ON game = games.id
        WHERE photo NOT NULL AND photo NOT IN (SELECT id FROM photos) GROUP BY photo"""
    same_entry = """SELECT bytes, jpeg
        FROM games JOIN entries ON entries.game = games.id JOIN photos ON photo = photos.id
        WHERE started = ? AND number = ? AND time = ?"""
    with restored:
        for photo_id, game_id, *entry in restored.execute(lacking).fetchall():
            found = None
            with suppress(sqlite3.DatabaseError):
                found = old.execute(same_entry, entry).fetchone()
            if found:
                row = photo_id, game_id, *found
                restored.execute("INSERT INTO photos VALUES (?, ?, ?, ?)", row)


def _continue_ids(old: sqlite3.Connection, restored: sqlite3.Connection) -> None:
    """No id is given twice, so that an open page can never take one game for another."""
    query = "SELECT name, seq FROM sqlite_sequence"
    last_ids = dict(restored.execute(query).fetchall())
    for table, last_id in old.execute(query).fetchall():
        last_ids[table] = max(last_id, last_ids.get(table, 0))
    with restored:
        restored.execute("DELETE FROM sqlite_sequence")
        restored.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last_ids.items())


def _drops_results(old: sqlite3.Connection, restored: sqlite3.Connection) -> bool:
    """Whether a game that was entered by hand would go. Such a game has no log to be missed."""
    query = "SELECT result FROM results"
    return not set(old.execute(query)) <= set(restored.execute(query))


@contextmanager
def ready_to_restore(store: Store, source: Path) -> Iterator[Path]:
    """Unpacks a backup for `restore`, and keeps imports waiting until the block ends."""
    with store.connection() as db:
        in_use = profiles.in_use(db)
    profile = in_use[1] if in_use else None
    with unpacked(store.folder, source, profile) as database, turn(store.folder):
        yield database
        end_offer(source)


def restore(store: Store, database: Path) -> Path:
    """Replaces the store's data in one transaction, and gives a backup of what it replaced."""
    with store.connection() as db, closing(sqlite3.connect(database)) as restored:
        _rescue_photos(db, restored)
        _continue_ids(db, restored)
        kept = keep_backup(store, BEFORE_RESTORE, with_photos=True)
        if _drops_results(db, restored):
            offer_whole(kept)
        restored.backup(db)
    store.notices.clear()
    return kept


def _replace_damaged(folder: Path, source: Path) -> Path:
    with turn(folder), claimed(folder), unpacked(folder, source) as database:
        kept = set_database_aside(folder)
        with scratch(folder) as drafts:
            # SQLite changes a file whose journal it replays, so the photos come from a copy.
            for part in kept.parent.glob(f"{kept.name}*"):
                shutil.copyfile(part, drafts / part.name)
            with (
                closing(sqlite3.connect(drafts / kept.name)) as old,
                closing(sqlite3.connect(database)) as restored,
            ):
                _rescue_photos(old, restored)
        offer_last_backup(folder)
        move_into_place(database, folder / DATABASE)
        end_offer(source)
    return kept


def recover(folder: Path, source: Path) -> Path:
    """Restores a backup whatever state the database is in, and gives where the old data is."""
    try:
        with closing(Store(folder)) as store, ready_to_restore(store, source) as database:
            return restore(store, database)
    except Damaged:
        return _replace_damaged(folder, source)
