"""Telling whether a database holds a game that is known from another database.

Ids cannot tell, since a new database gives them out again. But a log is only ever added to, so a
game's start and one of its entries stand for the whole game up to that entry.
"""

import sqlite3
import zlib
from typing import NamedTuple


class Mark(NamedTuple):
    """A game as far as it had been played at some moment."""

    started: float
    entries: int
    checksum: int  # of the set-up and the last of those entries


def _mark(started: float, entries: int, *header_and_entry: object) -> Mark:
    return Mark(started, entries, zlib.crc32(repr(header_and_entry).encode()))


def marks_in(db: sqlite3.Connection) -> dict[int, Mark]:
    """Gives the mark of each whole game, by its id."""
    query = """SELECT id, started, coalesce(number + 1, 0), header, time, event
        FROM games LEFT JOIN entries
        ON game = id AND number = (SELECT max(number) FROM entries WHERE game = id)"""
    return {game_id: _mark(*row) for game_id, *row in db.execute(query)}


def holder_of(db: sqlite3.Connection, mark: Mark) -> int | None:
    """Gives the id of a game that has reached the mark, and may have gone on since."""
    query = """SELECT id, header, time, event
        FROM games LEFT JOIN entries ON game = id AND number = ? WHERE started = ?"""
    for game_id, *row in db.execute(query, (mark.entries - 1, mark.started)).fetchall():
        if _mark(mark.started, mark.entries, *row) == mark:
            return int(game_id)
    return None
