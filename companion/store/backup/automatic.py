"""Making the app's own backups, and pruning those that are no longer needed."""

import os
from contextlib import suppress

from companion.store.backup.kept import AUTOMATIC, Backup, kept_backups
from companion.store.backup.restoring import BEFORE_RESTORE
from companion.store.backup.unpacking import unpacked
from companion.store.backup.writing import keep_backup, pack
from companion.store.database import Store
from companion.store.durable import move_into_place
from companion.store.errors import BadBackup
from companion.store.folder import explained, made_at

LATEST_KEPT = 3  # of the automatic backups, and of those made before a restore
DAYS_KEPT = 7  # The last automatic backup of each of this many days is kept too.


def _is_empty(store: Store) -> bool:
    tables = ("games", "campaigns", "profiles", "results")
    return not any(store.rows(f"SELECT 1 FROM {table} LIMIT 1") for table in tables)


def _rewrite_old_backups(store: Store) -> None:
    """Packs an earlier release's backups anew, as they hold secrets and list no games."""
    for backup in kept_backups(store):
        if backup.path.suffix != ".zip" or backup.games is not None:
            continue
        with suppress(BadBackup), unpacked(store.folder, backup.path) as database:
            draft = database.with_name("draft.zip")
            with draft.open("wb") as file:
                pack(database, file)
            made = backup.path.stat().st_mtime
            os.utime(draft, (made, made))
            move_into_place(draft, backup.path)


def _outdated(backups: list[Backup]) -> list[Backup]:
    """Of backups that are listed with the latest first, gives those that are too old to keep."""
    automatic = [backup for backup in backups if backup.kind == AUTOMATIC]
    before_restores = [backup for backup in backups if backup.kind == BEFORE_RESTORE]
    last_of_day: dict[str, Backup] = {}
    for backup in automatic:
        last_of_day.setdefault(made_at(backup.path).split()[0], backup)
    daily = list(last_of_day.values())[:DAYS_KEPT]
    older = automatic[LATEST_KEPT:] + before_restores[LATEST_KEPT:]
    return [backup for backup in older if backup not in daily]


def back_up_automatically(store: Store) -> None:
    """Makes a backup without the photos, which are most of the bytes, and prunes older ones.

    A backup is never pruned while it holds a game that the database lacks, or if it is unreadable.
    """
    with explained(store.folder):
        _rewrite_old_backups(store)
        if not _is_empty(store):  # A fresh start must not crowd out the backups from before it.
            keep_backup(store, AUTOMATIC, with_photos=False)
        for backup in _outdated(kept_backups(store)):
            if backup.games is not None and not backup.offered:
                backup.path.unlink()
