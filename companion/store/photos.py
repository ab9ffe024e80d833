"""Keeping the photos within their budget. Nothing here touches an entry."""

import sqlite3

MEGABYTE = 1_000_000
DEFAULT_BUDGET = 500 * MEGABYTE
LARGEST_BUDGET = 5_000 * MEGABYTE


def usage(db: sqlite3.Connection) -> tuple[int, int]:
    """How many photos there are, and their bytes."""
    count, size = db.execute("SELECT count(*), total(bytes) FROM photos").fetchone()
    return count, int(size)


def keep(db: sqlite3.Connection, game_id: int, jpeg: bytes, budget: int) -> int | None:
    if len(jpeg) > budget:
        return None
    trim(db, budget - len(jpeg))
    insert = "INSERT INTO photos VALUES (NULL, ?, ?, ?)"
    return db.execute(insert, (game_id, len(jpeg), jpeg)).lastrowid


def trim(db: sqlite3.Connection, budget: int) -> None:
    """Those of deleted games go first, and then the oldest."""
    if (excess := usage(db)[1] - budget) <= 0:
        return
    query = """SELECT photos.id, bytes FROM games CROSS JOIN photos ON game = games.id
        ORDER BY deleted DESC, photos.id"""
    for photo_id, size in db.execute(query).fetchall():
        db.execute("DELETE FROM photos WHERE id = ?", (photo_id,))
        if (excess := excess - size) <= 0:
            return
