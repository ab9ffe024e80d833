"""The backups in the data folder, and which of their games the database lacks."""

import json
import zipfile
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from companion.store import archives
from companion.store.backup.marks import Mark, holder_of, marks_in
from companion.store.backup.restoring import BEFORE_RESTORE
from companion.store.backup.writing import CONTENTS
from companion.store.database import LOST_DATABASE, Store
from companion.store.errors import Damaged, StoreError
from companion.store.folder import JOURNAL_ENDINGS, automatic_backups

AUTOMATIC = "automatic"
KINDS = (AUTOMATIC, BEFORE_RESTORE, "damaged", "format")  # Each file's name starts with one.
GIVEN_UP = "backups-given-up"  # This setting names those whose missing games are not wanted.


@dataclass(frozen=True)
class Backup:
    path: Path
    kind: str
    games: frozenset[Mark] | None  # None unless it is a zip whose list of contents can be read.
    missing: frozenset[Mark]  # These games, or their later moves, are not in the database.
    of_lost_database: bool  # It may also hold campaigns, profiles and settings that were lost.
    given_up: bool

    @property
    def offered(self) -> bool:
        """Whether it holds something that the player has yet to bring back or let go."""
        return self.of_lost_database or (bool(self.missing) and not self.given_up)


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
        last_before_loss = store.setting(LOST_DATABASE, "")
        given_up = store.setting(GIVEN_UP, [], list[str])
        for kind in KINDS:
            for path in store.backups.glob(f"{kind}-*"):
                if path.name.endswith(JOURNAL_ENDINGS):
                    continue
                games = games_in(path) if path.suffix == ".zip" else None
                different = (games or frozenset()) - present
                missing = frozenset(mark for mark in different if holder_of(db, mark) is None)
                lost = path.name == last_before_loss
                found.append(Backup(path, kind, games, missing, lost, path.name in given_up))
    # Each name ends with the time at which the file was made.
    return sorted(found, key=lambda backup: backup.path.stem.rpartition("-")[2], reverse=True)


def default_backup(folder: Path) -> Path:
    """Gives the last backup of a database that went missing, or else the latest automatic one."""
    backups = automatic_backups(folder)
    if not backups:
        raise StoreError(f"{folder} has no automatic backup: name one of your own.")
    with suppress(Damaged), closing(Store(folder)) as store:
        last_before_loss = store.backups / store.setting(LOST_DATABASE, "")
        if last_before_loss in backups:
            return Path(last_before_loss)
    return backups[0]


def files_of(backup: Backup) -> list[Path]:
    """Gives its file, and any journal that was set aside with it."""
    paths = (Path(f"{backup.path}{ending}") for ending in ("", *JOURNAL_ENDINGS))
    return [path for path in paths if path.exists()]


def give_up(store: Store) -> None:
    """Records that the player wants nothing that is on offer, so those backups may be pruned."""
    with store.transaction():
        store.remember(
            GIVEN_UP, [backup.path.name for backup in kept_backups(store) if backup.missing]
        )
        store.remember(LOST_DATABASE, "")
