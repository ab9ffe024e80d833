"""Opening a backup of any format, which may be damaged or no backup at all."""

import re
import shutil
import sqlite3
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.store import archives, profiles, secret_settings
from companion.store.errors import BadBackup, StoreError
from companion.store.folder import DATABASE, scratch
from companion.store.schema import FIRST_WITHOUT_SECRETS, format_of, migrate

MAX_BYTES = 8_000_000_000  # packed, and also unpacked
MAX_PROFILES = 1_000
_FORMAT_1_PROFILE = re.compile(r"profiles/[\w+-][\w .,+-]{0,199}\.json")


def _extract(source: Path, folder: Path) -> None:
    with zipfile.ZipFile(source) as archive:
        database = archive.getinfo(DATABASE)
        profile_files = [
            file for file in archive.infolist() if _FORMAT_1_PROFILE.fullmatch(file.filename)
        ]
        size = sum(file.file_size for file in [database, *profile_files])
        largest = max((file.file_size for file in profile_files), default=0)
        if size > MAX_BYTES or largest > profiles.MAX_BYTES or len(profile_files) > MAX_PROFILES:
            raise BadBackup(
                f"A backup may hold at most {MAX_BYTES:,} bytes, with {MAX_PROFILES:,} profiles "
                f"of {profiles.MAX_BYTES:,} bytes each."
            )
        if size > shutil.disk_usage(folder).free:
            raise StoreError(f"That backup needs {size:,} bytes, and the disk has less room.")
        for file in [database, *profile_files]:
            archive.extract(archives.checked(file), folder)


def _bring_up_to_date(folder: Path, profile_in_use: bytes | None) -> None:
    with closing(sqlite3.connect(folder / DATABASE, isolation_level=None)) as db:
        try:
            found = format_of(db, "That backup")
        except StoreError as error:
            raise BadBackup(str(error)) from None
        db.execute("PRAGMA journal_mode = MEMORY")  # This file is only a draft.
        db.execute("PRAGMA synchronous = OFF")
        if found < FIRST_WITHOUT_SECRETS:
            secret_settings.erase(db)  # They may have been revoked since.
        migrate(db, found, copies=None)
        if found == 1:
            if profile_in_use:
                (folder / "profile.json").write_bytes(profile_in_use)
            profiles.take_in_files(db, folder)


@contextmanager
def unpacked(data: Path, source: Path, profile_in_use: bytes | None = None) -> Iterator[Path]:
    """Gives a temporary copy of the backup's database, checked and brought up to date.

    A backup of format 1 names no camera profile as the one in use, so it takes `profile_in_use`.
    """
    with scratch(data) as folder:
        try:
            _extract(source, folder)
            _bring_up_to_date(folder, profile_in_use)
        except sqlite3.OperationalError:
            raise  # The fault is this disk's, not the backup's.
        except (*archives.UNREADABLE, sqlite3.DatabaseError):
            raise BadBackup(
                "That file is not a backup made by this app, or it is damaged. Nothing was changed."
            ) from None
        yield folder / DATABASE
