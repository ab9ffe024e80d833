"""Where the player's data lives, and what lies there."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import platformdirs

from companion.store.errors import InUse

DATABASE, BACKUPS, SCRATCH = "games.sqlite3", "backups", "scratch-"
SECRETS = "secrets"


def data_folder() -> Path:
    return Path(os.environ.get("UFS_DATA") or platformdirs.user_data_dir("ufs-companion", False))


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """One process at a time has the folder, so it may clear away what a crash left there."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        claim = filelock.FileLock(folder / "games.lock", thread_local=False).acquire(timeout=0)
    except filelock.Timeout:
        raise InUse(
            f"Another copy of the app is using {folder}: use that one, or close it first."
        ) from None
    with claim:
        for left in folder.glob(f"{SCRATCH}*"):
            if left.is_dir():
                shutil.rmtree(left, ignore_errors=True)
            else:
                left.unlink()
        yield


def put_database_away(folder: Path) -> Path:
    """With its journal, which SQLite would otherwise play into the next database."""
    kept = folder / BACKUPS / f"damaged-{time.time_ns()}.sqlite3"
    for ending in ("", "-wal", "-shm"):
        if (path := folder / f"{DATABASE}{ending}").exists():
            kept.parent.mkdir(exist_ok=True)
            path.rename(f"{kept}{ending}")
    return kept


def automatic_backups(folder: Path) -> list[Path]:
    """The latest first."""
    return sorted((folder / BACKUPS).glob("automatic-*.zip"), reverse=True)


def made_at(backup: Path) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.stat().st_mtime))


def way_back(folder: Path) -> str:
    """What to do when the database is lost."""
    for latest in automatic_backups(folder):
        return (
            "With the app stopped, 'ufs restore' brings back the automatic backup of "
            f"{made_at(latest)} ({latest.name})."
        )
    return (
        "There is no automatic backup: with the app stopped, run 'ufs restore' with a backup of "
        "your own, or move the file to another folder to start afresh."
    )
