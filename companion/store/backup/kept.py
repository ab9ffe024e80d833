"""Listing the backups in the data folder, and the games in them that the database lacks."""

import json
import zipfile
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from companion.store import archives
from companion.store.backup.marks import Mark, holder_of, marks_in
from companion.store.backup.restoring import BEFORE_RESTORE
from companion.store.backup.writing import CONTENTS
from companion.store.database import Store
from companion.store.errors import StoreError
from companion.store.folder import (
    JOURNAL_ENDINGS,
    UNDECIDED,
    automatic_backups,
    end_offer,
    explained,
    is_offered_whole,
)

AUTOMATIC = "automatic"
KINDS = (AUTOMATIC, BEFORE_RESTORE, "damaged", "format")  # Each file's name starts with one.
SIDE_FILES = (*JOURNAL_ENDINGS, UNDECIDED)  # the endings of files that belong to a backup
GIVEN_UP = "backups-given-up"  # This setting names those whose missing games are not wanted.


@dataclass(frozen=True)
class Backup:
    path: Path
    kind: str
    games: frozenset[Mark] | None  # None unless it is a zip whose list of contents can be read.
    missing: frozenset[Mark]  # These games, or their later moves, are not in the database.
    offered_whole: bool  # It may also hold missing results, campaigns, profiles and settings.
    given_up: bool

    @property
    def offered(self) -> bool:
        """Whether it holds something that the player has yet to bring back or let go."""
        return self.offered_whole or (bool(self.missing) and not self.given_up)


@lru_cache(maxsize=64)
def _games_in(path: Path, _size: int, _changed: int) -> frozenset[Mark]:
    with zipfile.ZipFile(path) as archive:
        contents = json.loads(archive.read(archives.checked(archive.getinfo(CONTENTS))))
    return frozenset(Mark(*mark) for mark in contents["games"])


def games_in(path: Path) -> frozenset[Mark] | None:
    try:
        status = path.stat()
        return _games_in(path, status.st_size, status.st_mtime_ns)
    except (*archives.UNREADABLE, OSError, TypeError):
        return None


def kept_backups(store: Store) -> list[Backup]:
    """Lists every backup and set-aside database, the latest first."""
    found = []
    with store.connection() as db:
        present = set(marks_in(db).values())
        given_up = store.setting(GIVEN_UP, [], list[str])
        for kind in KINDS:
            for path in store.backups.glob(f"{kind}-*"):
                if path.name.endswith(SIDE_FILES):
                    continue
                games = games_in(path) if path.suffix == ".zip" else None
                different = (games or frozenset()) - present
                missing = frozenset(mark for mark in different if holder_of(db, mark) is None)
                whole = is_offered_whole(path)
                found.append(Backup(path, kind, games, missing, whole, path.name in given_up))
    # Each name ends with the time at which the file was made.
    return sorted(found, key=lambda backup: backup.path.stem.rpartition("-")[2], reverse=True)


def default_backup(folder: Path) -> Path:
    """Gives the last backup of a database that went missing, or else the latest automatic one."""
    backups = automatic_backups(folder)
    if not backups:
        raise StoreError(f"{folder} has no automatic backup: name one of your own.")
    return next(filter(is_offered_whole, backups), backups[0])


def files_of(backup: Backup) -> list[Path]:
    """Gives its file, and any others that belong to it."""
    paths = (Path(f"{backup.path}{ending}") for ending in ("", *SIDE_FILES))
    return [path for path in paths if path.exists()]


def give_up(store: Store) -> None:
    """Records that the player wants nothing that is on offer, so those backups may be pruned."""
    backups = kept_backups(store)
    store.remember(GIVEN_UP, [backup.path.name for backup in backups if backup.missing])
    with explained(store.folder):
        for backup in backups:
            end_offer(backup.path)
