"""Settings that are secrets. Each is a file in the secrets folder, which no backup includes."""

import sqlite3
from pathlib import Path

from companion.store.durable import write_privately

# The camera is among them because a stream's address may hold a password anywhere in it.
NAMES = ("camera", "phone", "lan-secret")
CERTIFICATE = "phone.pem"


def file_of(secrets: Path, name: str) -> Path:
    return secrets / f"{name}.json"


def _in_database(db: sqlite3.Connection) -> dict[str, str]:
    """Formats 1 and 2 kept them as rows, and a damaged one as `NAME.damaged-TIME`."""
    rows = db.execute("SELECT name, value FROM settings").fetchall()
    return {name: value for name, value in rows if name.partition(".")[0] in NAMES}


def erase(db: sqlite3.Connection) -> None:
    """Deletes their rows. Earlier values stay in the file's free space until it is vacuumed."""
    db.executemany("DELETE FROM settings WHERE name = ?", [(name,) for name in _in_database(db)])


def move_out(db: sqlite3.Connection, secrets: Path) -> None:
    """Moves those that an earlier release left in the database or beside it."""
    for name, value in _in_database(db).items():
        if name in NAMES:
            write_privately(file_of(secrets, name), value.encode())
    erase(db)
    certificate = secrets.parent / CERTIFICATE
    if certificate.exists() and not (secrets / CERTIFICATE).exists():
        write_privately(secrets / CERTIFICATE, certificate.read_bytes())
        certificate.unlink()
