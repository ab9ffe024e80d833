"""Everything in the data folder as one zip file, and back again."""

import re
import shutil
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from companion.store import profiles
from companion.store.database import Store
from companion.store.errors import StoreError
from companion.store.schema import format_of, migrate

MAX_BYTES = 8_000_000_000  # packed, and also unpacked
MAX_PROFILES = 1_000
_DATABASE = "games.sqlite3"
_PROFILE = re.compile(r"profiles/[\w+-][\w .,+-]{0,199}\.json")  # in format 1


class BadBackup(StoreError):
    pass


@contextmanager
def scratch(store: Store) -> Iterator[Path]:
    """A folder on the data's own disk: the system's temporary one may be small, and in memory."""
    try:
        with tempfile.TemporaryDirectory(prefix="scratch-", dir=store.folder) as folder:
            yield Path(folder)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(
            f"Cannot finish that in {store.folder} ({error}): check that its disk has room."
        ) from None


def back_up(store: Store, target: IO[bytes]) -> None:
    """Play goes on meanwhile: the copy is made through a connection of its own."""
    with scratch(store) as folder, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, True, 1) as z:
        with closing(sqlite3.connect(store.path)) as db:
            db.execute("VACUUM INTO ?", (str(folder / _DATABASE),))
        z.write(folder / _DATABASE, _DATABASE)


def set_aside(store: Store) -> list[Path]:
    """What each restore replaced, the latest first."""
    return sorted(store.backups.glob("before-restore-*.zip"), reverse=True)


def _unpack(source: IO[bytes], folder: Path) -> None:
    with zipfile.ZipFile(source) as archive:
        database = archive.getinfo(_DATABASE)
        kept = [file for file in archive.infolist() if _PROFILE.fullmatch(file.filename)]
        size = sum(file.file_size for file in [database, *kept])
        largest = max((file.file_size for file in kept), default=0)
        if size > MAX_BYTES or largest > profiles.MAX_BYTES or len(kept) > MAX_PROFILES:
            raise BadBackup(
                f"A backup may hold at most {MAX_BYTES:,} bytes, with {MAX_PROFILES:,} profiles "
                f"of {profiles.MAX_BYTES:,} bytes each."
            )
        if size > shutil.disk_usage(folder).free:
            raise StoreError(f"That backup needs {size:,} bytes, and the disk has less room.")
        for file in [database, *kept]:
            # Only these two are unpacked a piece at a time, whatever size the file claims.
            if file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            if file.header_offset < 0:
                raise zipfile.BadZipFile
            archive.extract(file, folder)


def _check(path: Path, in_use: tuple[int | None, bytes] | None) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        try:
            found = format_of(db, "That backup")
        except StoreError as error:
            raise BadBackup(str(error)) from None
        if not found or db.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError
        migrate(db, found, copies=None)
        if found == 1:  # it names no profile in use, so the present one stays
            if in_use:
                (path.parent / "profile.json").write_bytes(in_use[1])
            profiles.take_in_files(db, path.parent)


@contextmanager
def unpacked(store: Store, source: IO[bytes]) -> Iterator[Path]:
    """A folder with the backup's files, checked and brought up to date."""
    unreadable = (zipfile.BadZipFile, zlib.error, sqlite3.DatabaseError, EOFError, KeyError)
    with scratch(store) as folder:
        try:
            _unpack(source, folder)
            with store.connection() as db:
                in_use = profiles.in_use(db)
            _check(folder / _DATABASE, in_use)
        except (*unreadable, RuntimeError, ValueError):  # the last two: locked, or garbled names
            raise BadBackup(
                "That file is not a backup made by this app, or it is damaged. Nothing was changed."
            ) from None
        yield folder


def restore(store: Store, folder: Path) -> Path:
    """Replaces the data with an `unpacked` backup. Gives the backup of what was there before."""
    with store.connection() as db:
        with (draft := folder / "before.zip").open("wb") as file:
            back_up(store, file)
        store.backups.mkdir(exist_ok=True)
        kept = draft.replace(store.backups / f"before-restore-{time.time_ns()}.zip")
        with closing(sqlite3.connect(folder / _DATABASE)) as restored:
            # No id is given twice, so an open page can never take one game for another.
            with restored:
                for name, last in db.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
                    query = "DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq"
                    last = max([last, *(seq for (seq,) in restored.execute(query, (name,)))])
                    restored.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, last))
            restored.backup(db)  # one transaction
    return kept
