"""Where things lie on the simulated table. One unit is one sky space; y runs down the board."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.rules import Board
from companion.rules.board import BASE_ROWS, COLUMNS

Array = NDArray[Any]
BASE_STEP = 1.2
MOTHERSHIP_TOP = -3.4
DICE_AREA = (-6.5, -2.6)  # from and to x
SPARES_X = 7.2


def point(x: float, y: float) -> Array:
    return np.array([x, y], np.float64)


class Plan:
    def __init__(self, board: Board) -> None:
        self.board, self.rows = board, len(board.sky)
        self.base_top = self.rows + 2.6
        self.bottom = self.base_top + BASE_ROWS * BASE_STEP
        self.track_ends = {
            "research": len(board.research),
            "energy": board.energy_max,
            "damage": board.damage_limit,
        }

    def sky(self, space: str) -> Array:
        return point(COLUMNS.index(space[0]), int(space[1:]))

    def base(self, space: str) -> Array:
        return point(COLUMNS.index(space[0]), self.base_top + (int(space[1]) - 0.5) * BASE_STEP)

    def track(self, name: str, place: int) -> Array:
        if name == "damage":
            return point(5.05, self.base_top + 0.5 + place * 0.85)
        if not self.board.cards:
            if name == "energy":
                return point(-1.05, self.base_top + 0.4 + place * 0.71)
            return point(-1.05, 1 + self.track_ends[name] - place)
        if name == "energy":  # the print-and-play keeps these two on a card of their own
            return point(6.8 + place * 0.66, self.base_top + 4.4)
        run, step = divmod(place, 5)
        return point(7.2 + (4 - step if run % 2 else step), self.base_top + 1 + run)

    def clicks(self) -> dict[str, dict[str, Array]]:
        """The points that a player would click in order to calibrate."""
        turns = {"research": (4, 5, 9, 10)} if self.board.cards else {}
        return {
            "sky": {s: self.sky(s) for s in ("a1", "e1", f"a{self.rows}", f"e{self.rows}")},
            "base": {s: self.base(s) for s in ("a1", "e1", "a6", "e6")},
        } | {
            name: {str(n): self.track(name, n) for n in (0, *turns.get(name, ()), end)}
            for name, end in self.track_ends.items()
        }
