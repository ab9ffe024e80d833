"""What the tile data says is printed, with nothing of how it looks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from vision.geometry import COLUMNS, Floats, Layout, cell
from vision.observation import Position

UNKNOWN = "?"  # a space of which no source shows whether it bears a symbol


@dataclass(frozen=True)
class Printed:
    layout: Layout
    position: Position  # of the pieces on it
    # From row 1, a letter for each space: the same for like symbols, . for none.
    sky: tuple[str, ...]
    rooms: tuple[tuple[str, tuple[str, ...]], ...]  # each room's kind and spaces
    tunnels: tuple[str, ...]
    tracks_card: bool  # research and energy lie on a card of their own
    skipped: int | None = None  # the printed research mark, from 0, that the marker passes over
    # Other tiles that may lie there by mistake, by the sentence that says so.
    rivals: Mapping[str, "Printed"] = field(default_factory=dict)
    strangers: Mapping[str, "Printed"] = field(default_factory=dict)  # and whole other skies

    @cached_property
    def sky_in_view(self) -> dict[tuple[int, int], str]:
        """By column and row, the letter of each space that no ship or mothership covers."""
        return {
            cell(f"{column}{row}"): letter
            for row, letters in enumerate(self.sky, 1)
            for column, letter in zip(COLUMNS, letters, strict=True)
            if f"sky:{column}{row}" not in self.position.pieces and row > self.position.mothership
            if letter != UNKNOWN
        }

    @property
    def sky_cells(self) -> tuple[Floats, Floats]:
        """Those spaces' columns and rows, and whether each bears a symbol."""
        marked = np.array(list(self.sky_in_view.values())) != "."
        return np.array(list(self.sky_in_view), np.float64), marked

    def bare(self, space: str) -> bool:
        """Whether nothing stands on this space of the base."""
        return f"base:{space}" not in self.position.pieces
