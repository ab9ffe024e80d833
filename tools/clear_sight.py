"""A simulated table that is seen without pixels, to try the referee's reasoning alone.

Hands hide what they would hide from the camera, but nothing is ever misread.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from companion.rules.board import BASE_ROWS, COLUMNS
from companion.simulator.chores import mothership_row
from companion.simulator.pieces import BESIDE, WAITING, Piece
from companion.simulator.player import AWAY
from companion.simulator.scene import Hand, Scene
from vision.geometry import Floats
from vision.observation import TRACKS, Observation, SeenDie

HALO = 0.7  # spaces around a hand that cannot be read
DICE = ("w", "g", "robot")  # in the order of COLOURS
Pose = tuple[float, float, int]  # where a piece lies, and its value


def _covered(points: Floats, hands: Sequence[Hand]) -> Floats:
    covered = np.zeros(len(points), bool)
    for hand in hands:
        starts, ends, widths = map(np.array, zip(*hand.strokes(), strict=True))
        offsets, along = points[:, None] - starts, ends - starts
        shares = np.clip((offsets * along).sum(2) / (along**2).sum(1), 0, 1)
        gaps = ((offsets - shares[..., None] * along) ** 2).sum(2)
        covered |= (gaps < (widths / 2 + HALO) ** 2).any(1)
    return covered


def _spot(piece: Piece) -> str:
    kind = piece.kind
    area = "sky" if kind in ("ship", "extra") else kind if kind in TRACKS else "base"
    return f"{area}:{piece.place}"


class ClearScene(Scene):
    """Its photos are observations, with the time left for the caller to fill in."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        plan = self.plan
        sky = [f"{c}{r}" for c in COLUMNS for r in range(plan.rows + 1)]
        base = [f"{c}{r + 1}" for c in COLUMNS for r in range(BASE_ROWS)]
        spots = {f"sky:{s}": plan.sky(s) for s in sky} | {f"base:{s}": plan.base(s) for s in base}
        for track, end in plan.track_ends.items():
            spots |= {f"{track}:{n}": plan.track(track, n) for n in range(end + 1)}
        self._names, self._points = list(spots), np.array(list(spots.values()))
        self._rows = np.array([int(name[5:]) if name[:3] == "sky" else 99 for name in spots])
        self._identities, self._dice, self._beside = count(1), {}, {}
        self._tips, self._last = [], (None, None)

    def covers(self, hand: Hand, piece: Piece) -> bool:
        return bool(_covered(piece.at[None], [hand])[0])

    def photo(
        self, hands: Sequence[Hand] = (), held: Piece | None = None, cover: bool = False
    ) -> Observation:
        self.rng.integers(len(self._noise))  # as a picture does, so that a seed plays alike
        tips = [tuple(hand.tip) for hand in hands]
        moving, self._tips = tips != self._tips, tips
        if cover:
            unseen = (replace(die, hidden=True) for die in self._beside.values())
            return Observation(0.0, beside=tuple(unseen), moving=True)
        lying = {p: (*p.at.tolist(), p.value) for p in self.pieces if p is not held}
        if self._last[0] != (key := (tips, lying, mothership_row(self))):
            self._last = key, self._look(hands, lying)
        return replace(self._last[1], moving=moving)

    def _die(self, piece: Piece, pose: Pose) -> SeenDie:
        if pose not in self._dice:
            values = tuple(float(value == piece.value) for value in range(1, 7))
            colours = (*(float(kind == piece.kind) for kind in DICE), 0.0)
            self._dice[pose] = SeenDie(*pose[:2], 1, 0, 1, values, colours, next(self._identities))
        return self._dice[pose]

    def _look(self, hands: Sequence[Hand], lying: dict[Piece, Pose]) -> Observation:
        row = mothership_row(self)
        on_board = {_spot(p): p for p in lying if p.place not in (BESIDE, WAITING)}
        tile_seen = not _covered(
            np.array([self.plan.sky_at(x, row - 1) for x in range(5)]), hands
        ).any()
        shown = ~_covered(self._points, hands) & (self._rows >= row + 3 * (not tile_seen))
        names = [self._names[index] for index in np.flatnonzero(shown)]
        lost = tuple(set(TRACKS) - {name.partition(":")[0] for name in on_board.keys() & names})
        pieces = {
            name: float(name in on_board and not on_board[name].value)
            for name in names
            if not name.startswith(lost)
        }
        if tile_seen:
            pieces |= {f"mothership:{r}": float(r == row) for r in range(self.plan.rows + 1)}
        dice = {name[5:]: None for name in pieces if name.startswith("base")}
        dice |= {
            p.place: self._die(p, lying[p])
            for p in on_board.values()
            if p.value and p.place in dice
        }
        extra = {
            name[4:]: float(piece.kind == "extra")
            for name, piece in on_board.items()
            if name.startswith("sky") and name in pieces
        }
        return Observation(0.0, pieces, dice, self._look_beside(hands, lying), extra_ships=extra)

    def _look_beside(self, hands: Sequence[Hand], lying: dict[Piece, Pose]) -> tuple[SeenDie, ...]:
        now = {
            pose: self._die(piece, pose)
            for piece, pose in lying.items()
            if piece.value and piece.place == BESIDE and pose[0] > AWAY
        }
        poses = list(now | self._beside)
        covered = _covered(np.reshape(poses, (-1, 3))[:, :2], hands)
        self._beside = {
            pose: replace(self._dice[pose], hidden=bool(hidden))
            for pose, hidden in zip(poses, covered, strict=True)
            if pose in (self._beside if hidden else now)
        }
        return tuple(self._beside.values())
