"""Everything in the data folder as one zip file, and back again."""

import re
import shutil
import sqlite3
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from companion.store import archives, profiles
from companion.store.database import Store, explained
from companion.store.errors import StoreError
from companion.store.folder import DATABASE, SCRATCH
from companion.store.schema import create, format_of, migrate

MAX_BYTES = 8_000_000_000  # packed, and also unpacked
MAX_PROFILES = 1_000
_PROFILE = re.compile(r"profiles/[\w+-][\w .,+-]{0,199}\.json")  # in format 1


class BadBackup(StoreError):
    pass


@contextmanager
def scratch(data: Path) -> Iterator[Path]:
    """A folder on the data's own disk: the system's temporary one may be small, and in memory."""
    try:
        with explained(data), tempfile.TemporaryDirectory(prefix=SCRATCH, dir=data) as folder:
            yield Path(folder)
    except OSError as error:
        raise StoreError(
            f"Cannot finish that in {data} ({error}): check that its disk has room and can be "
            "written to."
        ) from None


def _copy_but_photos(db: sqlite3.Connection, copy: Path) -> None:
    create(copy)
    db.execute("ATTACH ? AS copy", (str(copy),))
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    with db:
        for table in [*(n for (n,) in db.execute(query) if n != "photos"), "sqlite_sequence"]:
            db.execute(f"DELETE FROM copy.{table}")
            db.execute(f"INSERT INTO copy.{table} SELECT * FROM main.{table}")


def back_up(store: Store, target: IO[bytes], with_photos: bool = True) -> None:
    """Play goes on meanwhile: the copy is made through a connection of its own."""
    with scratch(store.folder) as folder:
        with closing(sqlite3.connect(store.path)) as db:
            if with_photos:
                db.execute("VACUUM INTO ?", (str(folder / DATABASE),))
            else:
                _copy_but_photos(db, folder / DATABASE)
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(folder / DATABASE, DATABASE)


def set_aside(store: Store) -> list[Path]:
    """What each restore replaced, the latest first."""
    return sorted(store.backups.glob("before-restore-*.zip"), reverse=True)


def _unpack(source: Path, folder: Path) -> None:
    with zipfile.ZipFile(source) as archive:
        database = archive.getinfo(DATABASE)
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
            archive.extract(archives.checked(file), folder)


def _check(folder: Path, in_use: tuple[int | None, bytes] | None) -> None:
    with closing(sqlite3.connect(folder / DATABASE, isolation_level=None)) as db:
        try:
            found = format_of(db, "That backup")
        except StoreError as error:
            raise BadBackup(str(error)) from None
        migrate(db, found, copies=None)
        if found == 1:  # it names no profile in use, so the present one stays
            if in_use:
                (folder / "profile.json").write_bytes(in_use[1])
            profiles.take_in_files(db, folder)


@contextmanager
def unpacked(data: Path, source: Path, store: Store | None = None) -> Iterator[Path]:
    """A folder with the backup's database, checked and brought up to date."""
    in_use = None
    if store:
        with store.connection() as db:
            in_use = profiles.in_use(db)
    with scratch(data) as folder:
        try:
            _unpack(source, folder)
            _check(folder, in_use)
        except (*archives.UNREADABLE, sqlite3.DatabaseError):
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
        with closing(sqlite3.connect(folder / DATABASE)) as restored:
            # No id is given twice, so an open page can never take one game for another.
            with restored:
                for name, last in db.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
                    query = "DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq"
                    last = max([last, *(seq for (seq,) in restored.execute(query, (name,)))])
                    restored.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, last))
            restored.backup(db)  # one transaction
    return kept
