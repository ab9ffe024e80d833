"""Turning dice up, and moving them about the base. Only powers do these."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from companion.rules.effects import DieTurned, Effects, RobotChanged, WorkerChanged
from companion.rules.moves import VALUES, Die
from companion.rules.places import Space
from companion.rules.power import Reading
from companion.rules.state import State, Worker
from companion.rules.wording.words import joined, name_die, name_square

TOP_FACE = VALUES[-1]
RAISE = f"(?:[a-e][1-6]|[gw][1-6])[+][1-{TOP_FACE}]"  # the pattern of a Raise
RAISING: Reading = ("1e", "No die goes above 6, and turning a placed die moves no ship.")
TRANSFERRING: Reading = (
    "1e",
    "A transferred die goes to an empty, excavated space of a room, whatever else is in that "
    "column. It keeps its value, no ship moves and nothing is rolled again. The digging die stays.",
)


class Raise(NamedTuple):
    die: Space | Die  # the one on that space, or an unplaced one
    points: int

    def __str__(self) -> str:
        return f"{self.die}+{self.points}"


Share = tuple[Raise, ...]
Faces = tuple[tuple[Space | Die, int], ...]  # dice, each with what it shows


@lru_cache(maxsize=256)
def shares(faces: Faces, points: int, most_each: int = TOP_FACE) -> tuple[Share, ...]:
    """Each way to share out up to that many points: the fullest first, and the empty one last."""
    if not faces:
        return ((),)
    (die, value), others = faces[0], faces[1:]
    ways: list[Share] = []
    for given in range(min(points, most_each, TOP_FACE - value), 0, -1):
        ways += [(Raise(die, given), *rest) for rest in shares(others, points - given, most_each)]
    ways += shares(others, points, most_each)
    return tuple(sorted(ways, key=lambda way: -sum(part.points for part in way)))


def pointed(share: Iterable[Raise]) -> list[Space | Die]:
    """The dice that the player taps: each once for every point that it gains."""
    return [die for die, points in share for _ in range(points)]


def name_share(state: State, share: Iterable[Raise]) -> str:
    def name(die: Space | Die) -> str:
        return name_die(state, die) if isinstance(die, Die) else f"die in {name_square(die)}"

    return joined(f"the {name(die)} by {points}" for die, points in share)


def turn_up(state: State, share: Iterable[Raise], cause: str) -> Effects:
    for die, points in share:
        if isinstance(die, Die):
            yield DieTurned(cause, die, Die(die.colour, die.value + points))
        elif worker := state.worker_on(die):
            turned = Die(worker.die.colour, worker.die.value + points)
            yield WorkerChanged(cause, worker, Worker(die, turned))
        elif robot := state.robot_on(die):
            yield RobotChanged(cause, robot, robot._replace(value=robot.value + points))


def pinned(state: State, space: Space) -> bool:
    """Whether the worker there may be neither raised nor transferred."""
    return any(power.forbids(state, "alter", space) for power in state.board.powers)


def placed_faces(state: State) -> Faces:
    """The workers on the base that may be raised, each with its value."""
    return tuple((space, die.value) for space, die in state.workers if not pinned(state, space))


def movable(state: State) -> list[Worker]:
    """The workers that may be transferred."""
    return [w for w in state.workers if state.excavated(w.space) and not pinned(state, w.space)]


def vacancies(state: State, effect: str | None = None) -> list[Space]:
    """Where a die may be transferred to: in any room, or in one with that effect."""
    return sorted(
        space
        for space, room in state.board.room_at.items()
        if state.excavated(space) and not (state.worker_on(space) or state.robot_on(space))
        if effect in (None, *room.effects)
    )


def transfer(state: State, origin: Space, target: Space, cause: str) -> Effects:
    if worker := state.worker_on(origin):
        yield WorkerChanged(cause, worker, worker._replace(space=target))
    elif robot := state.robot_on(origin):
        yield RobotChanged(cause, robot, robot._replace(space=target))
