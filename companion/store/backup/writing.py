"""Writing a backup: a zip of the database, with a list of the games in it."""

import json
import sqlite3
import time
import zipfile
from contextlib import closing
from pathlib import Path
from typing import IO

from companion.store.backup.marks import marks_in
from companion.store.database import Store
from companion.store.durable import move_into_place, private_folder
from companion.store.folder import DATABASE, LOCK_WAIT, scratch
from companion.store.schema import create

CONTENTS = "contents.json"  # It lets the app see what a backup holds without unpacking it.
PHOTOS_AT_A_TIME = 50  # No move can be stored while they are copied, so they are few.


def _copy(original: Path, copy: Path, with_photos: bool) -> None:
    """Copies the rows, and so nothing that lingers in the original's free space."""
    create(copy)
    with closing(sqlite3.connect(original, timeout=LOCK_WAIT)) as db:
        db.execute("ATTACH ? AS copy", (str(copy),))
        db.execute("PRAGMA copy.synchronous = OFF")  # The finished zip is flushed instead.
        query = """SELECT name FROM main.sqlite_master
            WHERE type = 'table' AND name != 'photos' AND name NOT GLOB 'sqlite_*'"""
        tables = [name for (name,) in db.execute(query)]
        with db:
            for table in [*tables, "sqlite_sequence"]:
                db.execute(f"DELETE FROM copy.{table}")
                db.execute(f"INSERT INTO copy.{table} SELECT * FROM main.{table}")
            photo_ids = [id_ for (id_,) in db.execute("SELECT id FROM main.photos ORDER BY id")]
        if not with_photos:
            return
        insert = "INSERT INTO copy.photos SELECT * FROM main.photos WHERE id BETWEEN ? AND ?"
        for start in range(0, len(photo_ids), PHOTOS_AT_A_TIME):
            batch = photo_ids[start : start + PHOTOS_AT_A_TIME]
            with db:
                db.execute(insert, (batch[0], batch[-1]))


def pack(database: Path, target: IO[bytes]) -> None:
    """Writes the zip for a database that nothing else has open."""
    with closing(sqlite3.connect(database)) as db:
        contents = {"games": list(marks_in(db).values())}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(database, DATABASE)
        archive.writestr(CONTENTS, json.dumps(contents))


def back_up(store: Store, target: IO[bytes], with_photos: bool = True) -> None:
    """Writes a backup of the store. Play can go on meanwhile."""
    with scratch(store.folder) as folder:
        _copy(store.path, folder / DATABASE, with_photos)
        pack(folder / DATABASE, target)


def keep_backup(store: Store, kind: str, with_photos: bool) -> Path:
    """Adds a backup to the app's own. It is on disk when this returns."""
    with scratch(store.folder) as folder:
        draft = folder / "draft.zip"
        with draft.open("wb") as file:
            back_up(store, file, with_photos)
        name = f"{kind}-{time.time_ns()}.zip"
        return move_into_place(draft, private_folder(store.backups) / name)
