"""Storing photos, and keeping them within their budget. Removing one never changes a log."""

import sqlite3
from collections.abc import Iterable

MEGABYTE = 1_000_000
DEFAULT_BUDGET = 500 * MEGABYTE
LARGEST_BUDGET = 5_000 * MEGABYTE

# A player may dispute a ruling, a question or a slip long afterwards, so their photos go last.
_IN_ORDER_OF_REMOVAL = """
    WITH evidence AS (
        SELECT photo FROM entries
        WHERE game IN (SELECT game FROM photos) AND photo NOT NULL AND json_valid(event) AND (
            json_extract(event, '$.kind') IN ('ruling', 'question')
            OR json_extract(event, '$.move') LIKE 'slip %'
        )
    )
    SELECT photos.id, bytes FROM games CROSS JOIN photos ON game = games.id
    ORDER BY deleted DESC, photos.id IN evidence, photos.id"""


def usage(db: sqlite3.Connection) -> tuple[int, int]:
    """Gives the number of photos, and their bytes."""
    count, size = db.execute("SELECT count(*), total(bytes) FROM photos").fetchone()
    return count, int(size)


def add(db: sqlite3.Connection, game_id: int, entries: Iterable[int], jpeg: bytes) -> None:
    """Stores one photo for these entries of a game, whatever the budget."""
    insert = "INSERT INTO photos VALUES (NULL, ?, ?, ?)"
    photo_id = db.execute(insert, (game_id, len(jpeg), jpeg)).lastrowid
    update = "UPDATE entries SET photo = ? WHERE game = ? AND number = ?"
    db.executemany(update, ((photo_id, game_id, number) for number in entries))


def trim(db: sqlite3.Connection, budget: int) -> int:
    """Removes photos until the rest fit the budget, and gives how many were removed."""
    excess = usage(db)[1] - budget
    if excess <= 0:
        return 0
    removed = 0
    for photo_id, size in db.execute(_IN_ORDER_OF_REMOVAL).fetchall():
        db.execute("DELETE FROM photos WHERE id = ?", (photo_id,))
        removed += 1
        excess -= size
        if excess <= 0:
            break
    return removed
