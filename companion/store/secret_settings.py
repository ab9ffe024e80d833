"""Settings that are secrets. Each is a file in the secrets folder, which no backup includes."""

import sqlite3
from contextlib import closing, suppress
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
    """Deletes their rows, and rewrites the file, whose free space may hold earlier values."""
    db.executemany("DELETE FROM settings WHERE name = ?", [(name,) for name in _in_database(db)])
    db.execute("VACUUM")


def move_out(db: sqlite3.Connection, secrets: Path, backups: Path) -> None:
    """Moves the secrets that an earlier release stored, and leaves no trace of them."""
    for name, value in _in_database(db).items():
        if name in NAMES:
            write_privately(file_of(secrets, name), value.encode())
    erase(db)
    certificate = secrets.parent / CERTIFICATE
    if certificate.exists():
        write_privately(secrets / CERTIFICATE, certificate.read_bytes())
        certificate.unlink()
    for path in backups.glob("format-*.sqlite3"):
        copy = sqlite3.connect(path, isolation_level=None)
        with closing(copy), suppress(sqlite3.DatabaseError):  # A damaged copy stops nothing.
            erase(copy)
