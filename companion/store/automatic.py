"""The backups that the app makes by itself, and recovering from a damaged database."""

import logging
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from companion.store import backup
from companion.store.database import Store
from companion.store.errors import Damaged, StoreError
from companion.store.folder import (
    DATABASE,
    automatic_backups,
    claimed,
    made_at,
    put_database_away,
)

EVERY = 300.0  # seconds
LATEST, DAYS = 3, 7  # the latest few are kept, and the last one of each of some days


def back_up(store: Store) -> None:
    """Photos are left out: they are nearly all of the bytes, and no move depends on them."""
    counts = ("SELECT count(*) FROM " + table for table in ("games", "campaigns", "profiles"))
    if not any(store.rows(query)[0][0] for query in counts):
        return  # a fresh start must not crowd out the backups from before it
    with backup.scratch(store.folder) as folder:
        with (draft := folder / "draft.zip").open("wb") as file:
            backup.back_up(store, file, with_photos=False)
        store.backups.mkdir(exist_ok=True)
        draft.replace(store.backups / f"automatic-{time.time_ns()}.zip")
        known = automatic_backups(store.folder)
        last_of_day = {made_at(path).split()[0]: path for path in reversed(known)}
        for path in set(known[LATEST:]) - set(list(last_of_day.values())[-DAYS:]):
            path.unlink()


def keep_backing_up(store: Store, stop: threading.Event) -> None:
    """At the start, and then from time to time and at the end if anything has changed."""
    saved, last_round = None, False
    while True:
        try:
            with store.connection() as db:
                changes = (
                    db.total_changes,
                    db.execute("PRAGMA data_version").fetchone(),
                )  # a guest's
            if changes != saved:
                back_up(store)
                saved = changes
        except StoreError as error:
            logging.getLogger(__name__).warning("No automatic backup was made. %s", error)
        if last_round:
            return
        last_round = stop.wait(EVERY)


def _rescue_photos(old: Path, restored: Path) -> None:
    """Those that the restored games lack, and that can still be read."""
    lacking = """SELECT DISTINCT photo, started FROM entries JOIN games ON game = games.id
        WHERE photo NOT NULL AND photo NOT IN (SELECT id FROM photos)"""
    same = """SELECT photos.* FROM photos JOIN games ON game = games.id
        WHERE photos.id = ? AND started = ?"""
    with closing(sqlite3.connect(old)) as source, closing(sqlite3.connect(restored)) as db, db:
        for wanted in db.execute(lacking).fetchall():
            with suppress(sqlite3.DatabaseError):
                found = source.execute(same, wanted).fetchall()
                db.executemany("INSERT INTO photos VALUES (?, ?, ?, ?)", found)


def recover(folder: Path, source: Path) -> Path:
    """Restores a backup, whatever state the database is in. Gives where the old data now is."""
    try:
        store = Store(folder)
    except Damaged:
        with claimed(folder), backup.unpacked(folder, source) as unpacked:
            kept = put_database_away(folder)
            if kept.stat().st_size:  # SQLite would drop the journal of an empty file
                _rescue_photos(kept, unpacked / DATABASE)
            (unpacked / DATABASE).replace(folder / DATABASE)
        return kept
    with closing(store), backup.unpacked(folder, source, store) as unpacked:
        _rescue_photos(store.path, unpacked / DATABASE)
        return backup.restore(store, unpacked)
