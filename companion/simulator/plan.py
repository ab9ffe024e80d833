"""Where things lie on the simulated table. One unit is a sky column; y runs down the board."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.rules import Board
from companion.rules.board import BASE_ROWS, COLUMNS
from companion.rules.layout import parts_of

Array = NDArray[Any]
MIDDLE = (len(COLUMNS) - 1) / 2
DICE_AREA = (-6.5, -2.8)  # from and to x
SPARES_X = 7.2
RIM = 0.42  # from a track to its tile's edge


def point(x: float, y: float) -> Array:
    return np.array([x, y], np.float64)


def rotation(angle: float) -> Array:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


@dataclass(frozen=True)
class Proportions:
    """The likeliest ones of the box. Each track lies some way beside the outer column."""

    row: float = 0.903
    mothership: float = 5.62
    city: float = 2.05
    base_column: float = 0.965
    base_row: float = 1.2
    research_beside: float = 0.92
    city_research_beside: float = 0.83
    city_research_first: float = 0.5
    city_research_step: float = 0.88
    energy_beside: float = 0.95
    energy_upper: float = 0.64
    energy_lower: float = 0.645
    damage_beside: float = 0.95
    damage_upper: float = 0.695
    damage_lower: float = 0.695
    energy_above_seam: float = 0.38
    energy_below_seam: float = 0.31
    damage_above_seam: float = 0.4
    damage_below_seam: float = 0.31

    @classmethod
    def varied(cls, rng: Generator, by: float) -> "Proportions":
        return cls(*(getattr(cls, f.name) * rng.uniform(1 - by, 1 + by) for f in fields(cls)))


class BoardPlan:
    def __init__(self, board: Board, sizes: Proportions) -> None:
        self.board, self.sizes, self.rows = board, sizes, len(board.sky)
        self.city_top = (self.rows + 0.5) * sizes.row
        self.base_top = self.city_top + sizes.city
        self.seam = self.base_top + BASE_ROWS / 2 * sizes.base_row
        self.mothership_top = sizes.row / 2 - sizes.mothership * (0.6 if board.cards else 1)
        self.track_ends = {
            "research": len(board.research),
            "energy": board.energy_max,
            "damage": board.damage_limit,
        }
        self.skipped: Array | None = None  # a printed research place that the marker passes over
        on_upper_tile = parts_of(board.setup)["upper-base"]["damage"] + 1
        self._tracks = {
            # The print-and-play has its damage track on the left.
            "damage": self._beside_base("damage", -1 if board.cards else 1, on_upper_tile),
            **(self._on_card() if board.cards else self._on_tiles()),
        }
        lowest = max(self._tracks[name][-1][1] for name in ("energy", "damage"))
        self.bottom = max(2 * self.seam - self.base_top, lowest + RIM)
        outer = [place[0] for name in self._tracks for place in self._tracks[name] if place[0] < 6]
        self.half_width = max(abs(x - MIDDLE) for x in outer) + RIM

    def _beside_base(self, name: str, side: int, upper: int) -> list[Array]:
        """`upper` of its places are on the upper tile."""

        def size(part: str) -> float:
            return float(getattr(self.sizes, f"{name}_{part}"))

        x = MIDDLE + side * (MIDDLE * self.sizes.base_column + size("beside"))
        step = min(
            size("upper"), (self.seam - self.base_top - 0.3 - size("above_seam")) / upper * 1.25
        )
        above = self.seam - size("above_seam") - step * np.arange(upper)[::-1]
        count = self.track_ends[name] + 1 - upper
        below = self.seam + size("below_seam") + size("lower") * np.arange(count)
        return [point(x, y) for y in (*above, *below)]

    def _on_tiles(self) -> dict[str, list[Array]]:
        sizes, skipped = self.sizes, self.board.skipped
        own = self.track_ends["research"] + 1 + (skipped is not None) - self.rows
        first = self.city_top + sizes.city_research_first
        step = min(sizes.city_research_step, (self.base_top - 0.36 - first) / max(1, own - 1))
        city = [point(-sizes.city_research_beside, first + step * n) for n in range(own)]
        sky = [point(-sizes.research_beside, row * sizes.row) for row in range(1, self.rows + 1)]
        research = (sky + city)[::-1]
        self.skipped = None if skipped is None else research.pop(skipped)
        return {"research": research, "energy": self._beside_base("energy", -1, 5)}

    def _on_card(self) -> dict[str, list[Array]]:
        """The print-and-play keeps these two on a card of their own."""
        runs = (divmod(place, 5) for place in range(self.track_ends["research"] + 1))
        places = range(self.track_ends["energy"] + 1)
        return {
            "research": [
                point(7.2 + (4 - step if run % 2 else step) * 0.95, self.base_top + 1 + run * 0.95)
                for run, step in runs
            ],
            "energy": [point(6.8 + place * 0.66, self.base_top + 4.3) for place in places],
        }

    def sky_at(self, column: float, row: float) -> Array:
        return point(column, row * self.sizes.row)

    def sky(self, space: str) -> Array:
        return self.sky_at(COLUMNS.index(space[0]), int(space[1:]))

    def base(self, space: str) -> Array:
        x = MIDDLE + (COLUMNS.index(space[0]) - MIDDLE) * self.sizes.base_column
        return point(x, self.base_top + (int(space[1]) - 0.5) * self.sizes.base_row)

    def track(self, name: str, place: int) -> Array:
        return self._tracks[name][place]

    def track_step(self, name: str) -> float:
        """The least distance between two of its places."""
        return float(np.linalg.norm(np.diff(self._tracks[name], axis=0), axis=1).min())

    def clicks(self) -> dict[str, dict[str, Array]]:
        """What a player would click: the corner spaces, and the ends of each even run."""

        def ends(name: str) -> Array:
            bends = np.linalg.norm(np.diff(self._tracks[name], 2, axis=0), axis=1) > 0.02
            return np.flatnonzero(np.r_[True, bends, True])

        return {
            "sky": {s: self.sky(s) for s in ("a1", "e1", f"a{self.rows}", f"e{self.rows}")},
            "base": {s: self.base(s) for s in ("a1", "e1", "a6", "e6")},
        } | {name: {str(n): self.track(name, n) for n in ends(name)} for name in self.track_ends}
