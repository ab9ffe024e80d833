"""Which pieces must be moved where, for the table to show a position."""

from dataclasses import dataclass

import numpy as np

from companion.rules import State
from companion.rules.board import Kind
from companion.rules.places import COLUMNS, SkySpace
from companion.simulator.pieces import BESIDE, SHIPS, WAITING, Piece
from companion.simulator.plan import DICE_AREA, SPARES_X, Array, point
from companion.simulator.scene import Scene

MOTHERSHIP = "mothership"
# The order in which a player sees to things.
ORDER = (
    "g",
    "w",
    "leave",
    MOTHERSHIP,
    *SHIPS,
    "energy",
    "excavator",
    "research",
    "damage",
    "robot",
)


@dataclass(frozen=True)
class Chore:
    piece: Piece | None  # None is the mothership, and `place` then its row
    place: str
    value: int | None = None

    @property
    def kind(self) -> str:
        return self.piece.kind if self.piece else MOTHERSHIP


def mothership_row(scene: Scene) -> int:
    return round(float(scene.mothership.slip[1] - scene.tiles[0].slip[1]) / scene.plan.sizes.row)


def _dice(pieces: list[Piece], wanted: dict[str, int]) -> list[Chore]:
    chores = [Chore(p, BESIDE) for p in pieces if p.place not in (BESIDE, *wanted)]
    spare = [piece for piece in pieces if piece.place not in wanted]
    for space, value in wanted.items():
        piece = next((piece for piece in pieces if piece.place == space), None)
        if piece is None:
            piece = min(spare, key=lambda piece: (piece.value != value, piece.place == BESIDE))
            spare.remove(piece)
            chores = [chore for chore in chores if chore.piece is not piece]
        if (piece.place, piece.value) != (space, value):
            chores.append(Chore(piece, space, value))
    return chores


def _row(place: str) -> int:
    """Of the sky, or -1 for any other place."""
    return place.row if isinstance(place, SkySpace) else -1


def _riding(place: str, row: int, new_row: int) -> str:
    """Where a ship will be, once the mothership has carried it along."""
    if isinstance(place, SkySpace) and place.row == row:
        return SkySpace.at(place.column, new_row)
    return place


def _ships(pieces: list[Piece], wanted: list[str], row: int, new_row: int) -> list[Chore]:
    spare, wanted = [], list(wanted)
    for piece in pieces:
        place, swallowed = _riding(piece.place, row, new_row), row < _row(piece.place) <= new_row
        if place in wanted and not swallowed:
            wanted.remove(place)
        else:
            spare.append(piece)
    chores = []
    for place in sorted(wanted, key=_row, reverse=True):

        def effort(piece: Piece, to: str = place) -> float:
            if isinstance(at := piece.place, SkySpace) and isinstance(to, SkySpace):
                return abs(COLUMNS.index(at.column) - COLUMNS.index(to.column)) - at.row / 100
            return 9 if piece.place == BESIDE else 5

        spare.remove(piece := min(spare, key=effort))
        chores.append(Chore(piece, place))
    return chores + [Chore(piece, BESIDE) for piece in spare if piece.place != BESIDE]


def chores_for(scene: Scene, state: State) -> list[Chore]:
    def of(kind: str) -> list[Piece]:
        return [piece for piece in scene.pieces if piece.kind == kind]

    row, chores = mothership_row(scene), []
    for colour in "gw":
        chores += _dice(of(colour), {s: d.value for s, d in state.workers if d.colour == colour})
    chores += _dice(of("robot"), {robot.space: robot.value for robot in state.robots})
    for fleet, kind, waiting in zip(Kind, SHIPS, state.waiting, strict=True):
        spaces: list[str] = [ship.space for ship in state.ships if ship.kind == fleet]
        chores += _ships(of(kind), spaces + [WAITING] * waiting, row, state.mothership)
    if row != state.mothership:
        chores.append(Chore(None, str(state.mothership)))
    for kind in ("energy", "excavator", "research", "damage"):
        if (piece := of(kind)[0]).place != (place := str(getattr(state, kind))):
            chores.append(Chore(piece, place))

    def turn(chore: Chore) -> float:
        if chore.kind == "robot" and chore.place == BESIDE:
            return -1  # a worker or the excavator may need its space
        covered = chore.piece and row < _row(chore.piece.place) <= state.mothership
        return ORDER.index("leave" if covered else chore.kind)

    return sorted(chores, key=turn)


def free_place(scene: Scene, piece: Piece, low: Array, high: Array, gap: float) -> Array:
    others = np.array([other.at for other in scene.pieces if other is not piece])
    for attempt in range(400):
        at = scene.rng.uniform(low, high)
        if scene.in_view(at) and np.linalg.norm(others - at, axis=1).min() > gap * (
            1 - attempt / 1500
        ):
            break
    return np.asarray(at)


def destination(scene: Scene, piece: Piece, place: str) -> Array:
    plan, slip = scene.plan, scene.mothership.slip
    if place == WAITING:
        return free_place(scene, piece, slip + point(0, -2.6), slip + point(4, -1.05), 0.95)
    if place == BESIDE and piece.kind in ("g", "w"):
        return free_place(scene, piece, point(DICE_AREA[0], 13), point(DICE_AREA[1], 23), 1.3)
    if place == BESIDE:
        return free_place(scene, piece, point(SPARES_X, 0), point(SPARES_X + 2.2, 12), 1.3)
    if piece.kind in SHIPS:
        row = mothership_row(scene)
        at = (
            plan.sky(place) + (slip - plan.sky_at(0, row))
            if _row(place) == row
            else scene.on_tile(plan.sky(place))
        )
    elif piece.kind in plan.track_ends:
        at = scene.on_tile(plan.track(piece.kind, int(place)))
    else:
        at = scene.on_tile(plan.base(place))
    return np.asarray(at + scene.rng.uniform(-0.08, 0.08, 2))


def put(scene: Scene, chore: Chore, at: Array | None = None) -> None:
    """Does the chore at once."""
    piece, rng = chore.piece, scene.rng
    if piece is None:
        row, tile = mothership_row(scene), scene.mothership
        step = (
            scene.tiles[0].slip
            + scene.plan.sky_at(0, int(chore.place))
            + rng.uniform(-0.05, 0.05, 2)
            - tile.slip
        )
        tile.slip = tile.slip + step
        for rider in scene.pieces:
            if rider.place == WAITING or _row(rider.place) == row:
                rider.at = rider.at + step
                rider.place = _riding(rider.place, row, int(chore.place))
        return
    piece.at = destination(scene, piece, chore.place) if at is None else at
    piece.place, piece.value = chore.place, chore.value or piece.value
    squared = piece.value and chore.place != BESIDE  # a die is set down roughly square
    piece.angle = rng.normal(0, 0.12) if squared else rng.uniform(0, 2 * np.pi)
