"""The tables, and bringing an older database up to date."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from companion.store.durable import move_into_place, private_folder
from companion.store.errors import StoreError
from companion.store.folder import DATABASE, scratch

# Script n takes a database from format n to format n + 1. A released one is never edited.
MIGRATIONS = [
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        started REAL NOT NULL,
        header TEXT NOT NULL,
        tiles TEXT NOT NULL,
        rules INTEGER NOT NULL,
        summary TEXT NOT NULL CHECK (json_valid(summary)),
        name TEXT NOT NULL DEFAULT '',
        notes TEXT NOT NULL DEFAULT '',
        practice INTEGER NOT NULL DEFAULT 0,
        teaching INTEGER NOT NULL DEFAULT 0,
        abandoned INTEGER NOT NULL DEFAULT 0,
        deleted INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE photos (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game INTEGER NOT NULL REFERENCES games,
        bytes INTEGER NOT NULL,
        jpeg BLOB NOT NULL
    );
    CREATE INDEX photo_sizes ON photos (game, bytes);
    CREATE TABLE entries (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        time REAL NOT NULL,
        source TEXT NOT NULL,
        event TEXT NOT NULL,
        photo INTEGER, -- it may have been trimmed since
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE campaigns (id INTEGER PRIMARY KEY AUTOINCREMENT, story TEXT NOT NULL);
    CREATE TABLE missions (
        game INTEGER PRIMARY KEY REFERENCES games,
        campaign INTEGER NOT NULL REFERENCES campaigns
    );
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL CHECK (json_valid(value)));
    """,
    """
    CREATE TABLE profiles (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        setup TEXT NOT NULL,
        file BLOB NOT NULL
    );
    CREATE TABLE profile_in_use (profile INTEGER REFERENCES profiles, copy BLOB);
    CREATE TABLE films (
        game INTEGER PRIMARY KEY REFERENCES games,
        name TEXT NOT NULL,
        path TEXT NOT NULL, -- a relative one starts at the data folder
        fingerprint TEXT NOT NULL
    );
    """,
    """
    CREATE INDEX game_starts ON games (started);
    ALTER TABLE games ADD COLUMN day TEXT NOT NULL DEFAULT '';
    CREATE TABLE results (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        result TEXT NOT NULL CHECK (json_valid(result))
    );
    """,
]
FIRST_WITHOUT_SECRETS = 3  # Earlier formats kept the secrets among the settings.


def create(path: Path) -> None:
    """Makes an empty database as a draft: the caller flushes it to the disk."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA synchronous = OFF")
        db.execute("PRAGMA auto_vacuum = FULL")  # Removed photos then give their space back.
        migrate(db, 0, copies=None)


def format_of(db: sqlite3.Connection, name: str) -> int:
    """Gives the database's format. Raises unless it is this app's and every page is sound."""
    (found,) = db.execute("PRAGMA user_version").fetchone()
    if found > len(MIGRATIONS):
        raise StoreError(f"{name} is from a newer release: upgrade ufs-companion.")
    if found < 1 or _outline(db) != _outline_of(found):
        raise sqlite3.DatabaseError("its tables are not those of this app")
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("some of its pages are spoilt")
    return int(found)


def _outline(db: sqlite3.Connection) -> set[tuple[str, ...]]:
    """Names every table, index and column."""
    query = """SELECT m.type, m.name, c.name FROM sqlite_master m
        LEFT JOIN pragma_table_info(m.name) c WHERE m.name NOT LIKE 'sqlite_stat%'"""
    return set(db.execute(query))


def _outline_of(version: int) -> set[tuple[str, ...]]:
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript("".join(MIGRATIONS[:version]))
        return _outline(db)


def migrate(db: sqlite3.Connection, found: int, copies: Path | None) -> None:
    """Brings the database up to date in one transaction, after copying it into `copies`."""
    if found == len(MIGRATIONS):
        return
    if found and copies:
        with scratch(copies.parent) as folder:
            draft = folder / DATABASE
            db.execute("VACUUM INTO ?", (str(draft),))
            name = f"format-{found}-{time.time_ns()}.sqlite3"
            move_into_place(draft, private_folder(copies) / name)
    steps = "".join(MIGRATIONS[found:])
    try:
        db.executescript(f"BEGIN; {steps} PRAGMA user_version = {len(MIGRATIONS)}; COMMIT;")
    finally:
        db.rollback()
