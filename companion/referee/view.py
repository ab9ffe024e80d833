"""What is in sight now, and how well a position explains it."""

import math
from collections.abc import Collection, Iterable
from functools import lru_cache

from companion.rules import State
from companion.rules.moves import GREY, WHITE, Die
from companion.rules.places import Space, Spot
from vision.observation import COLOURS, TRACKS, Observation, SeenDie

WORST = 4.0  # the most that one spot can count against a position
SURE = 0.9
PLAIN = math.log(SURE / (1 - SURE))  # a fault that counts for this much is beyond doubt

# What a spot shows. A robot is "robot" and its value.
EMPTY, PIECE, WORKER = "", "piece", "worker"
BESIDE = Spot("beside:dice")  # the spot of a ruling on the dice that lie beside the board


def surprise(likelihood: float) -> float:
    return -math.log(max(likelihood, 1e-9))


def is_robot(die: SeenDie) -> bool:
    return die.colour == "blue"


def likelihood_of(seen: SeenDie, die: Die) -> float:
    white, dark = (seen.colours[COLOURS.index(colour)] + 1e-9 for colour in ("white", "dark"))
    return seen.values[die.value - 1] * (white if die.colour == WHITE else dark) / (white + dark)


def face(seen: SeenDie) -> Die:
    return max((Die(c, seen.value) for c in (GREY, WHITE)), key=lambda d: likelihood_of(seen, d))


def robot_showing(value: int) -> str:
    return f"robot{value}"


ROBOTS = {robot_showing(value): value for value in range(1, 7)}


@lru_cache(maxsize=4096)
def expected(state: State) -> dict[Spot, str]:
    """What each spot that is not empty should show."""
    spots = [ship.space.spot for ship in state.ships]
    spots += [Spot.on(track, getattr(state, track)) for track in (*TRACKS, "mothership")]
    return (
        dict.fromkeys([*spots, state.excavator.spot], PIECE)
        | {worker.space.spot: WORKER for worker in state.workers}
        | {robot.space.spot: robot_showing(robot.value) for robot in state.robots}
    )


def changed(one: State, other: State) -> set[Spot]:
    """Where two positions look different. For what one move did, see `Outcome.causes`."""
    return {spot for spot, _ in expected(one).items() ^ expected(other).items()}


def _shown(seen: Observation, spot: Spot) -> str:
    die = seen.dice.get(spot.space) if spot.space else None
    if die:
        return robot_showing(die.value) if is_robot(die) else WORKER
    return PIECE if seen.pieces[spot] > 0.5 else EMPTY


class View:
    """The latest observation, less the spots that the referee was told to leave alone."""

    def __init__(self) -> None:
        self.seen = Observation(0.0)
        self.shows: dict[Spot, str] = {}
        self.ignored_areas: Collection[str] = ()
        self.version = 0  # goes up whenever anything in sight differs from before
        self.changed_at = 0.0  # when a piece last came or went
        self._since: dict[Spot, tuple[str, float]] = {}
        self._excused: set[str] = set()
        self._taken: set[Spot] = set()
        self._moved_at = 0.0

    def update(self, seen: Observation) -> None:
        self._moved_at = seen.time if seen.moving else self._moved_at
        same = (seen.pieces, seen.dice, seen.beside) == (
            self.seen.pieces,
            self.seen.dice,
            self.seen.beside,
        )
        self.seen = seen
        if not same:
            self.refresh()

    def refresh(self) -> None:
        shows = {spot: _shown(self.seen, spot) for spot in map(Spot, self.seen.pieces)}
        for spot, what in shows.items():
            if self._since.get(spot, (None,))[0] != what:
                self._since[spot], self.changed_at = (what, self.time), self.time
                self._excused.discard(spot)
        shows = {
            spot: what
            for spot, what in shows.items()
            if spot not in self._excused and spot.area not in self.ignored_areas
        }
        self.shows, self.version = shows, self.version + 1
        self._taken = {spot for spot, what in shows.items() if what}

    @property
    def time(self) -> float:
        return self.seen.time

    @property
    def steady(self) -> float:
        """Seconds since a piece last came or went."""
        return self.time - self.changed_at

    @property
    def quiet(self) -> float:
        """Seconds since anything moved at all."""
        return min(self.steady, self.time - self._moved_at)

    def age(self, spot: Spot) -> float:
        """Seconds for which the spot has shown what it was last seen to show."""
        return self.time - self._since[spot][1] if spot in self._since else 0.0

    def excuse(self, spots: Iterable[str]) -> None:
        """Leaves these spots out until they change."""
        self._excused.update(spots)
        self.refresh()

    def workers(self) -> dict[Space, SeenDie]:
        dice = ((Space(space), die) for space, die in self.seen.dice.items() if die)
        return {space: die for space, die in dice if self.shows.get(space.spot) == WORKER}

    def robots(self) -> dict[Space, int]:
        return {
            s.space: ROBOTS[what] for s, what in self.shows.items() if s.space and what in ROBOTS
        }

    def cost_of(self, spot: Spot, wanted: str) -> float:
        """How much it counts against a position that it wants this on the spot."""
        if self.shows.get(spot, wanted) == wanted:
            return 0.0
        piece = self.seen.pieces[spot]
        die = self.seen.dice.get(spot.space) if spot.space else None
        if die and is_robot(die) and wanted in ROBOTS:
            odds = die.values[ROBOTS[wanted] - 1] / max(die.values)
        elif die:
            odds = (1 - die.presence) / max(die.presence, 0.5)
        elif wanted in (EMPTY, PIECE):
            odds = min(piece, 1 - piece) / max(piece, 1 - piece)
        else:  # a piece where a die should be may be that die, unread
            odds = min(piece, 0.3)
        return min(WORST, surprise(odds))

    def faults(self, state: State, *halfway: State) -> dict[Spot, float]:
        """The spots that speak against the position. A spot may also still be as in `halfway`."""
        wanted, others = expected(state), [expected(other) for other in halfway]
        costs = {}
        for spot in wanted.keys() | self._taken:
            cost = self.cost_of(spot, wanted.get(spot, EMPTY))
            if cost and (
                cost := min([cost, *(self.cost_of(spot, o.get(spot, EMPTY)) for o in others)])
            ):
                costs[spot] = cost
        return costs

    def leniently(self, state: State, start: State, *halfway: State) -> dict[Spot, float]:
        """As `faults`, where a piece not yet moved from `start` counts for half."""
        moved = self.faults(state, start, *halfway)
        return {s: c if s in moved else c / 2 for s, c in self.faults(state, *halfway).items()}

    def misfit(self, state: State, *halfway: State, only: str = "") -> float:
        faults = self.faults(state, *halfway)
        return sum(cost for spot, cost in faults.items() if only in ("", spot.area))

    def plain_faults(self, state: State, *halfway: State) -> set[Spot]:
        """The faults that are beyond doubt."""
        return {spot for spot, cost in self.faults(state, *halfway).items() if cost > PLAIN}
