"""A game's moves as lines that remember their earlier versions, so that any edit can be undone."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.rules import Move


class Version(NamedTuple):
    move: Move | None  # None if the line was struck out
    entry: int  # in the log
    correction: int | None = None  # the last entry of the correction that it is part of


Line = tuple[Version, ...]  # the last version holds
Lines = tuple[Line, ...]


class Edit(NamedTuple):
    at: int  # among the moves, from 0
    version: Version
    inserted: bool = False  # before that move, and not in its place


def written(lines: Lines) -> list[tuple[Move, int]]:
    """Each move that is not struck out, and the entry that made it."""
    return [(move, line[-1].entry) for line in lines if (move := line[-1].move) is not None]


def place_of(lines: Lines, index: int) -> int:
    """Where the move with that index lies among the lines. One past the last is their end."""
    places = [at for at, line in enumerate(lines) if line[-1].move is not None]
    return [*places, len(lines)][index]


def edited(lines: Lines, edits: Iterable[Edit]) -> Lines:
    """Every index counts the moves as they were before any of the edits."""
    places = [at for at, line in enumerate(lines) if line[-1].move is not None]
    result, inserted = list(lines), []
    for index, version, inserts in edits:
        if index < 0:
            raise IndexError(index)
        if inserts:
            inserted.append((len(lines) if index == len(places) else places[index], version))
        else:
            result[places[index]] += (version,)
    for place, version in sorted(inserted, key=lambda one: one[0])[::-1]:
        result.insert(place, (version,))
    return tuple(result)


def without(lines: Lines, correction: int) -> Lines:
    kept = (tuple(v for v in line if v.correction != correction) for line in lines)
    return tuple(filter(None, kept))
