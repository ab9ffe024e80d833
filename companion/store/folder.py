"""The data folder: where it is, what lies in it, and which process may use it."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
import platformdirs

from companion.store.durable import move_into_place, private_folder, write_privately
from companion.store.errors import Damaged, DiskFull, InUse, StoreError

DATABASE = "games.sqlite3"
JOURNAL_ENDINGS = ("-journal", "-wal", "-shm")  # Formats 1 and 2 used the last two.
BACKUPS = "backups"
UNDECIDED = ".undecided"  # See `offer_whole`.
SECRETS = "secrets"
SCRATCH = "scratch-"
LOCK_WAIT = 60.0  # seconds, for another process to finish its change


def data_folder() -> Path:
    return Path(os.environ.get("UFS_DATA") or platformdirs.user_data_dir("ufs-companion", False))


@contextmanager
def _locked(path: Path, wait: float) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(path, thread_local=False).acquire(timeout=wait)
    except filelock.Timeout:
        raise InUse(
            f"Another copy of the app is using {path.parent}: use that one, or close it first."
        ) from None
    with lock:
        yield


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Takes the folder for this process, or raises InUse, and clears what a crash left there."""
    with _locked(folder / "games.lock", wait=0):
        for leftover in folder.glob(f"{SCRATCH}*"):
            if leftover.is_dir():
                shutil.rmtree(leftover, ignore_errors=True)
            else:
                leftover.unlink()
        yield


@contextmanager
def turn(folder: Path) -> Iterator[None]:
    """Waits until no other process is opening the database, importing into it or restoring it."""
    with _locked(folder / "turn.lock", LOCK_WAIT):
        yield


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turns the errors of SQLite and of the disk into sentences for the player."""
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
            raise DiskFull(
                f"The disk that holds {folder} is full, so that was not stored: "
                "free some space and try again. Everything before it is safe."
            ) from None
        if type(error) is sqlite3.DatabaseError:
            raise Damaged(
                f"{folder / DATABASE} is damaged ({error}), and has been left as it is. "
                + _how_to_recover(folder)
            ) from None
        raise StoreError(
            f"Cannot use {folder / DATABASE} ({error}): check that its disk has room and can be "
            "written to. Nothing was changed."
        ) from None
    except OSError as error:
        raise StoreError(
            f"Cannot finish that in {folder} ({error}): check that its disk has room and can be "
            "written to."
        ) from None


@contextmanager
def scratch(data: Path) -> Iterator[Path]:
    """Gives a temporary folder on the data's disk. The system's own may be small or in memory."""
    with explained(data), tempfile.TemporaryDirectory(prefix=SCRATCH, dir=data) as folder:
        yield Path(folder)


def set_database_aside(folder: Path) -> Path:
    """Copies a damaged database and its journals among the backups, and gives the copy's path.

    The database itself stays until it is replaced, so that a kill cannot leave an empty app.
    Its journals are deleted, as SQLite would replay them into the next database.
    """
    kept = folder / BACKUPS / f"damaged-{time.time_ns()}.sqlite3"
    for ending in ("", *JOURNAL_ENDINGS):
        path = folder / f"{DATABASE}{ending}"
        is_empty_journal = ending != "" and path.exists() and path.stat().st_size == 0
        if path.exists() and not is_empty_journal:
            private_folder(kept.parent)
            with scratch(folder) as drafts:
                draft = shutil.copyfile(path, drafts / path.name)
                move_into_place(draft, Path(f"{kept}{ending}"))
    for ending in JOURNAL_ENDINGS:
        (folder / f"{DATABASE}{ending}").unlink(missing_ok=True)
    return kept


def automatic_backups(folder: Path) -> list[Path]:
    """Lists them, the latest first."""
    return sorted((folder / BACKUPS).glob("automatic-*.zip"), reverse=True)


def offer_whole(backup: Path) -> None:
    """Offers all that a backup holds, and not only its games, until the player decides.

    An empty file beside it says so, since the database may be lost or replaced again meanwhile.
    """
    write_privately(Path(f"{backup}{UNDECIDED}"), b"")


def offer_last_backup(folder: Path) -> None:
    """Offers the latest automatic backup whole, for a database that is missing or damaged."""
    if backups := automatic_backups(folder):
        offer_whole(backups[0])


def is_offered_whole(backup: Path) -> bool:
    return Path(f"{backup}{UNDECIDED}").exists()


def end_offer(backup: Path) -> None:
    if is_offered_whole(backup):
        Path(f"{backup}{UNDECIDED}").unlink()


def made_at(backup: Path) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.stat().st_mtime))


def _how_to_recover(folder: Path) -> str:
    if backups := automatic_backups(folder):
        return (
            "With the app stopped, 'ufs restore' brings back the automatic backup of "
            f"{made_at(backups[0])} ({backups[0].name})."
        )
    return (
        "There is no automatic backup: with the app stopped, run 'ufs restore' with a backup of "
        "your own, or move the file to another folder to start afresh."
    )
