"""Camera profiles in the database. A profile's file is kept whole, and not looked into."""

import json
import re
import sqlite3
from pathlib import Path
from typing import NamedTuple

MAX_BYTES = 30_000_000


class Heading(NamedTuple):
    name: str
    setup: str


def headings(db: sqlite3.Connection) -> dict[int, Heading]:
    rows = db.execute("SELECT id, name, setup FROM profiles ORDER BY id")
    return {number: Heading(name, setup) for number, name, setup in rows}


def file_of(db: sqlite3.Connection, number: int) -> bytes:
    return bytes(db.execute("SELECT file FROM profiles WHERE id = ?", (number,)).fetchone()[0])


def keep(db: sqlite3.Connection, number: int | None, heading: Heading, file: bytes) -> int:
    """Stores a profile, and gives its number. With no number, it gets one never used before."""
    query = "REPLACE INTO profiles VALUES (?, ?, ?, ?) RETURNING id"
    return int(db.execute(query, (number, *heading, file)).fetchone()[0])


def rename(db: sqlite3.Connection, number: int, name: str) -> None:
    db.execute("UPDATE profiles SET name = ? WHERE id = ?", (name, number))


def delete(db: sqlite3.Connection, number: int) -> None:
    """Deletes a profile. If it is in use, the game goes on with a copy."""
    if (used := in_use(db)) and used[0] == number:
        use(db, None, used[1])
    db.execute("DELETE FROM profiles WHERE id = ?", (number,))


def in_use(db: sqlite3.Connection) -> tuple[int | None, bytes] | None:
    """Gives the file in use, after the number of the kept profile that it comes from, if any."""
    query = """SELECT profile, coalesce(copy, file)
        FROM profile_in_use LEFT JOIN profiles ON profile = id"""
    return next(iter(db.execute(query).fetchall()), None)


def use(db: sqlite3.Connection, number: int | None, copy: bytes | None = None) -> None:
    """Puts a profile in use. A `copy` is used in place of the kept file, which stays as it is."""
    db.execute("DELETE FROM profile_in_use")
    db.execute("INSERT INTO profile_in_use VALUES (?, ?)", (number, copy))


def rewrite_in_use(db: sqlite3.Connection, file: bytes) -> None:
    if not db.execute("UPDATE profile_in_use SET copy = ? WHERE copy NOT NULL", (file,)).rowcount:
        query = "UPDATE profiles SET file = ? WHERE id = (SELECT profile FROM profile_in_use)"
        db.execute(query, (file,))


def _heading_in(path: Path, file: bytes) -> Heading:
    try:
        fields = json.loads(file)
        return Heading(str(fields.get("name", "")), str(fields["setup"]))
    except (ValueError, LookupError, AttributeError, RecursionError):
        return Heading(f"{path.name} (damaged)", "")


def take_in_files(db: sqlite3.Connection, folder: Path) -> list[Path]:
    """Stores the profiles that format 1 kept as files, and gives the paths that it read.

    They were profiles/N.json, and profile.json for a copy of the one in use.
    """
    kept_folder, used = folder / "profiles", folder / "profile.json"
    for path in sorted(kept_folder.glob("*.json")):
        if re.fullmatch("[0-9]{1,9}", path.stem) and path.stat().st_size <= MAX_BYTES:
            number, file = int(path.stem), path.read_bytes()
            free = number not in headings(db) or file_of(db, number) == file
            keep(db, number if free else None, _heading_in(path, file), file)
    kept = headings(db)
    if used.is_file() and used.stat().st_size <= MAX_BYTES:
        file = used.read_bytes()
        name = _heading_in(used, file).name  # The copy does not say which number it was.
        namesakes = [number for number, heading in kept.items() if heading.name == name]
        if identical := [number for number in kept if file_of(db, number) == file]:
            use(db, identical[0])
        else:
            use(db, namesakes[0] if len(namesakes) == 1 else None, file)
    elif kept_folder.exists() and len(kept) == 1 and not in_use(db):
        use(db, next(iter(kept)))
    return [path for path in (kept_folder, used) if path.exists()]
