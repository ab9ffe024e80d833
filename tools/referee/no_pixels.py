"""A simulated table that is seen without pixels, to try the referee's reasoning alone.

Hands hide what they would hide from a camera. Readings are now and then doubtful, wrong until they
are read again, or of a piece that is not there.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import compress, count
from random import Random

import numpy as np

from companion.rules import Board
from companion.rules.board import BASE_ROWS, COLUMNS
from companion.simulator.art import Tile
from companion.simulator.chores import mothership_row
from companion.simulator.pieces import BESIDE, SHIPS, WAITING, Piece, make_pieces
from companion.simulator.plan import Array, BoardPlan, Proportions, point
from companion.simulator.player import AWAY
from companion.simulator.scene import Hand, Scene
from vision.observation import EXTRA, MOTHERSHIP, PARTS, SHIP, TRACKS, Observation, SeenDie

HALO = 0.7  # spaces around a hand that cannot be read
CORNER, CELLS = point(AWAY, -8), (64, 80)  # of the grid that hands are drawn on, two to a space
DICE = ("w", "g", "robot")  # in the order of COLOURS
# The chances that a sighting is doubtful, and that a die is at first misread.
DOUBTFUL, MISREAD = 0.08, 0.01
GHOST = 0.03  # in each frame with a moving hand: a piece is imagined, or missed
Pose = tuple[str, float, float, int]  # a piece's kind, where it lies, and its value


@cache
def _under(tip: tuple[int, int], shoulder: tuple[int, int]) -> Array:
    """Which cells a hand hides."""
    points = np.indices(CELLS).reshape(2, -1).T / 2 + CORNER
    strokes = Hand(point(*tip), point(*shoulder)).strokes()
    starts, ends, widths = map(np.array, zip(*strokes, strict=True))
    offsets, along = points[:, None] - starts, ends - starts
    shares = np.clip((offsets * along).sum(2) / (along**2).sum(1), 0, 1)
    gaps = ((offsets - shares[..., None] * along) ** 2).sum(2)
    return (gaps < (widths / 2 + HALO) ** 2).any(1)


def _mask(hand: Hand) -> Array:
    (x, y), (left, _) = map(round, hand.tip.tolist()), hand.shoulder.tolist()
    return _under((x, y), (round(left), round(hand.shoulder[1] / 3) * 3))


def _cell(x: float, y: float) -> int:
    column, row = round((x - AWAY) * 2), round((y + 8) * 2)
    return min(max(column, 0), CELLS[0] - 1) * CELLS[1] + min(max(row, 0), CELLS[1] - 1)


def _spot(piece: Piece) -> str:
    area = "sky" if piece.kind in SHIPS else piece.kind if piece.kind in TRACKS else "base"
    return f"{area}:{piece.place}"


class SeenScene(Scene):
    """Its photos are observations."""

    def __init__(self, board: Board, seed: int) -> None:
        self.rng, self._noise = np.random.default_rng(seed), Random(seed)
        self.plan = plan = BoardPlan(board, Proportions())
        self.pieces, self.time = make_pieces(self.rng, board), 0.0
        self.mothership, *self.tiles = (
            Tile(CORNER, point(0, 0), CORNER, point(0, 0)) for _ in range(6)
        )
        self.camera, self.size = np.eye(3), (1, 1)
        sky = [f"{c}{r}" for c in COLUMNS for r in range(plan.rows + 1)]
        base = [f"{c}{r + 1}" for c in COLUMNS for r in range(BASE_ROWS)]
        spots = {f"sky:{s}": plan.sky(s) for s in sky} | {f"base:{s}": plan.base(s) for s in base}
        for track, end in plan.track_ends.items():
            spots |= {f"{track}:{n}": plan.track(track, n) for n in range(end + 1)}
        self._names, self._cells = list(spots), np.array([_cell(*at) for at in spots.values()])
        self._base = dict(zip((f"base:{space}" for space in base), base, strict=True))
        self._rows = np.array([int(name[5:]) if name[:3] == "sky" else 99 for name in spots])
        self._unproven = frozenset(PARTS)
        self._identities, self._first_places = count(1), {}
        self._dice: dict[Pose, tuple[SeenDie, SeenDie, float]] = {}
        self._sure: dict[Pose, float] = {}
        self._beside: dict[Pose, SeenDie] = {}
        self._hands, self._last, self._frames = [], None, 0

    def in_view(self, at: Array) -> bool:
        return True

    def on_tile(self, at: Array) -> Array:
        return at

    def covers(self, hand: Hand, piece: Piece) -> bool:
        return bool(_mask(hand)[_cell(*piece.at)])

    def photo(self, hands: Sequence[Hand] = (), held: Piece | None = None, cover: bool = False):  # noqa: ANN201
        tips = [hand.tip.tolist() for hand in hands]
        tips.append([piece.value for piece in self.pieces])
        moving, self._hands = tips != self._hands, tips
        if cover:
            unseen = tuple(replace(die, hidden=True) for die in self._beside.values())
            return Observation(self.time, beside=unseen, moving=True)
        # Pieces are read again while a hand moves, just after, and then every half second.
        if moving or self._last is None or self._last.moving or self.time > self._last.time + 0.5:
            self._last = self._look(hands, held, moving)
            return self._last
        return replace(self._last, time=self.time)

    def _die(self, pose: Pose) -> SeenDie:
        """A first reading holds for half a second, and a better one after that."""
        if pose not in self._dice:
            noise, (kind, x, y, value) = self._noise, pose
            other = noise.choice([n for n in range(1, 7) if n != value])
            luck, identity = noise.random(), next(self._identities)
            first = (
                0.9999 if luck > DOUBTFUL else noise.uniform(0.6, 0.99) if luck > MISREAD else 0.3
            )
            colours = (*(0.9997 if kind == own else 0.0001 for own in DICE), 0.0001)

            def read(right: float) -> SeenDie:
                shares = {value: right, other: 1 - right}
                values = tuple(shares.get(n, 0.00001) for n in range(1, 7))
                return SeenDie(x, y, 1, 0, 0.999, values, colours, identity)

            self._dice[pose] = read(first), read(max(first, 0.85)), self.time + 0.5
        first, later, until = self._dice[pose]
        return first if self.time < until else later

    def _sureness(self, pose: Pose) -> float:
        if pose not in self._sure:
            doubtful = self._noise.random() < DOUBTFUL
            self._sure[pose] = self._noise.uniform(0.92, 0.99) if doubtful else 0.999
        return self._sure[pose]

    def _look(self, hands: Sequence[Hand], held: Piece | None, moving: bool) -> Observation:
        row, covered = mothership_row(self), np.zeros(CELLS[0] * CELLS[1], bool)
        for hand in hands:
            covered |= _mask(hand)
        tile_seen = not any(covered[_cell(x, (row - 1) * self.plan.sizes.row)] for x in (0, 2, 4))
        first_row = row if tile_seen else row + 3  # a hand on the tile hides the rows below it
        shown = ~covered[self._cells] & (self._rows >= first_row)
        pieces = dict.fromkeys(compress(self._names, shown.tolist()), 0.001)
        dice = {space: None for spot, space in self._base.items() if spot in pieces}
        extra, beside, found = {}, [], set()
        for piece in self.pieces:
            pose = (piece.kind, *piece.at.tolist(), piece.value)
            if piece is held or piece.place == WAITING:
                continue
            if piece.place == BESIDE:
                if piece.value > 0 and pose[1] > AWAY:
                    beside.append(pose)
            elif (spot := _spot(piece)) in pieces and piece.value:
                dice[piece.place] = self._die(pose)
            elif spot in pieces:
                pieces[spot] = self._sureness(pose)
                found.add(piece.kind)
                self._prove(piece, EXTRA if piece.kind == "special" else piece.kind, spot)
                if piece.kind in SHIPS:
                    extra[piece.place] = abs((piece.kind == SHIP) - pieces[spot])
                elif piece.kind == "excavator" and dice[piece.place]:  # it stands on the die
                    dice[piece.place] = None
        for track in set(TRACKS) - found:
            for place in range(self.plan.track_ends[track] + 1):
                pieces.pop(f"{track}:{place}", None)
        if moving and self._noise.random() < GHOST:
            spot = self._noise.choice([spot for spot in pieces if spot[:3] == "sky"] or ["sky:a9"])
            pieces[spot] = abs((pieces.get(spot, 0) > 0.5) - self._noise.uniform(0.55, 0.95))
        if tile_seen:
            pieces |= {f"mothership:{r}": float(r == row) for r in range(self.plan.rows + 1)}
            self._unproven -= {MOTHERSHIP} if row else set()
        lying = self._look_beside(covered, beside)
        return Observation(self.time, pieces, dice, lying, moving, extra, unproven=self._unproven)

    def _prove(self, piece: Piece, part: str, spot: str) -> None:
        if part in self._unproven and (
            part == EXTRA or self._first_places.setdefault(piece, spot) != spot
        ):
            self._unproven -= {part}

    def _look_beside(self, covered: Array, poses: list[Pose]) -> tuple[SeenDie, ...]:
        """A die under a hand is remembered, though it may have gone."""
        hidden = {pose: die for pose, die in self._beside.items() if covered[_cell(*pose[1:3])]}
        self._beside = {p: self._die(p) for p in poses if not covered[_cell(*p[1:3])]}
        self._beside |= {p: d if d.hidden else replace(d, hidden=True) for p, d in hidden.items()}
        return tuple(self._beside.values())
