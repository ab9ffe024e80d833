"""What the tile data says is printed on a board, with nothing of how it looks."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from vision.geometry import COLUMNS, Floats, Layout
from vision.observation import Position

# A side of a sky tile has a letter for each space, and the same letter for like symbols.
Side = tuple[str, ...]
BLANK, EXPLOSION, RED_EXPLOSION = ".", "*", "r"
UNKNOWN = "?"  # a space of which no source shows whether it bears a symbol


@dataclass(frozen=True)
class SkyTile:
    name: str  # such as "second sky tile"
    side_name: str  # of the side that should be up
    first_row: int
    sides: tuple[Side, ...]  # the one that should be up comes first

    @property
    def rows(self) -> range:
        return range(self.first_row, self.first_row + len(self.sides[0]))


@dataclass(frozen=True, eq=False)
class BoardTemplate:
    layout: Layout
    position: Position  # of the pieces on it
    sky_tiles: tuple[SkyTile, ...]
    rooms: tuple[tuple[str, tuple[str, ...]], ...]  # each room's kind and spaces
    tunnels: tuple[str, ...]
    on_upper_tile: Mapping[str, int]  # for each track on the base, how many of its marks
    tracks_card: bool  # whether research and energy lie on a card of their own
    skipped: int | None = None  # the printed research mark, from 0, that the marker passes over
    # What may lie there by mistake, by the sentence that says so.
    other_bases: Mapping[str, "BoardTemplate"] = field(default_factory=dict)
    other_editions: Mapping[str, "BoardTemplate"] = field(default_factory=dict)

    @property
    def every_base(self) -> tuple["BoardTemplate", ...]:
        return self, *self.other_bases.values()

    def spaces(self, tile: SkyTile, side: Side) -> tuple[Floats, Floats]:
        """The column and row of each of a side's spaces that nothing covers, and its letter."""
        cells, letters = [], []
        for row, own in zip(tile.rows, side, strict=True):
            for column, letter in enumerate(own):
                ship = f"sky:{COLUMNS[column]}{row}" in self.position.pieces
                if row > self.position.mothership and not ship and letter != UNKNOWN:
                    cells.append((column, row))
                    letters.append(letter)
        return np.array(cells, np.float64).reshape(-1, 2), np.array(letters, str)

    def tile_of(self, points: Floats) -> Floats:
        """The index of the sky tile that each column and row lies on."""
        edges = [tile.first_row - 0.5 for tile in self.sky_tiles[1:]]
        return np.searchsorted(edges, points[..., 1])

    def bare(self, space: str) -> bool:
        """Whether nothing stands on this space of the base."""
        return f"base:{space}" not in self.position.pieces

    def marker(self, track: str) -> int:
        """The printed mark, from 0, that a track's marker stands on."""
        place = int(self.position.place_of(track))
        if track == "research" and self.skipped is not None and place >= self.skipped:
            return place + 1
        return place

    def mark_count(self, track: str) -> int:
        """How many marks of a track are printed."""
        count = self.layout.track_ends[track] + 1
        return count + 1 if track == "research" and self.skipped is not None else count
