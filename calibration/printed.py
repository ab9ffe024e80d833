"""What the tile data says is printed, with nothing of how it looks."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from vision.geometry import Floats, Layout


@dataclass(frozen=True)
class Printed:
    layout: Layout
    sky: tuple[
        str, ...
    ]  # from row 1, a letter for each space: the same for like symbols, . for none
    rooms: tuple[tuple[str, tuple[str, ...]], ...]  # each room's kind and spaces
    tunnels: tuple[str, ...]
    tracks_card: bool  # research and energy lie on a card of their own
    # Other tiles that may lie there by mistake, by the sentence that says so.
    rivals: Mapping[str, "Printed"] = field(default_factory=dict)
    strangers: Mapping[str, "Printed"] = field(default_factory=dict)  # and whole other skies

    @property
    def sky_cells(self) -> tuple[Floats, Floats]:
        """Each sky space's column and row, and whether it bears a symbol."""
        marked = np.array([list(row) for row in self.sky]) != "."
        cells = np.argwhere(np.ones_like(marked))[:, ::-1] + np.array([0.0, 1.0])
        return cells, marked.ravel()

    def start(self, area: str) -> str:
        """The place where this track's marker, or the excavator in the base, begins."""
        return next(s.partition(":")[2] for s in self.layout.starts if s.startswith(area))
