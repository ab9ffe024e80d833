"""What each spot of the table was last seen to show, how surely, and since when."""

import math
from collections.abc import Iterable

from companion.referee import prices
from companion.rules.moves import GREY, WHITE, Die
from companion.rules.places import Spot
from vision.observation import (
    COLOURS,
    EXCAVATOR,
    MOTHERSHIP,
    SHIP,
    TRACKS,
    Observation,
    SeenDie,
)

# A look is one of these two, or a die's colour and value, such as "g3". Robots are "r".
EMPTY, PIECE = "", "piece"
ROBOT = "r"
_COLOUR = {WHITE: COLOURS.index("white"), GREY: COLOURS.index("dark"), ROBOT: COLOURS.index("blue")}
_PARTS = {"sky": SHIP, "base": EXCAVATOR}
FAINT, PLAIN = 0.15, 0.47  # the weights of readings that are 67% and 90% sure
FEWEST_SPOTS = 50  # of about 150: with fewer in sight, the view is blocked
NEVER = float("-inf")


def is_worker(look: str) -> bool:
    return look[:1] in (GREY, WHITE)


def part_on(spot: Spot) -> str:
    """Which of the game's parts stands there, dice aside."""
    return _PARTS.get(spot.area, spot.area)


def face(seen: SeenDie) -> Die:
    grey = seen.colours[_COLOUR[GREY]] >= seen.colours[_COLOUR[WHITE]]
    return Die(GREY if grey else WHITE, seen.value)


def misread(seen: SeenDie, die: Die) -> float:
    """From 0 to 1: how firmly the reading says that it is not this die."""
    likelihood = seen.values[die.value - 1] * seen.colours[_COLOUR[die.colour]]
    best = max(seen.values) * max(seen.colours[:3])
    return min(1.0, math.log((best + 1e-9) / (likelihood + 1e-9)) / (1.5 * prices.CERTAIN))


def sureness(likelihood: float) -> float:
    """From 0 at even odds to 1, for either answer."""
    return min(1.0, abs(math.log((likelihood + 1e-9) / (1 - likelihood + 1e-9))) / prices.CERTAIN)


class View:
    """A spot that is hidden keeps its last look. One that cannot be read has none."""

    def __init__(self, ignored: Iterable[str] = ()) -> None:
        self.seen = Observation(NEVER)
        self.looks: dict[Spot, str] = {}
        self.taken: dict[Spot, str] = {}  # the looks that are not empty
        self.dice: dict[Spot, SeenDie] = {}
        self.extra: dict[Spot, float] = {}  # the likelihood that a ship is an extra one
        self.since: dict[Spot, float] = {}  # when it was first seen to look so
        self.before: dict[Spot, float] = {}  # when it was last seen to look otherwise
        self.came: dict[tuple[Spot, str], float] = {}  # when a spot last began to look so
        self.lifts: dict[Spot, tuple[float, float]] = {}  # `since` and `before`, as a die left
        self.tokens: set[Spot] = set()  # where one lies or has lain: it may pass for a piece
        self.ignored = self.unread = frozenset(ignored)
        self.version = 0  # goes up whenever the evidence changes
        self.changed_at = self.moved_at = 0.0
        self.regained_at = self._board_seen_at = NEVER
        self._weights: dict[Spot, float] = {}
        self._hidden_at: dict[str, float] = {}
        self._excused: dict[Spot, str] = {}
        self._glimpsed: dict[Spot, Observation] = {}  # each with the observation before that
        self._top_row = 0

    def update(self, seen: Observation) -> None:
        last, self.seen = self.seen, seen
        if seen.moving:
            self.moved_at = seen.time
        if len(seen.pieces) >= FEWEST_SPOTS:
            if seen.time - self._board_seen_at > prices.BLOCKED:
                self.regained_at = seen.time
            self._board_seen_at = seen.time
        if (unread := self.ignored | seen.unread) != self.unread:
            self.unread, last = unread, Observation(last.time)
            self._forget([spot for spot in self.looks if not self._readable(spot)])
        elif seen.pieces is last.pieces and seen.dice is last.dice and not self._glimpsed:
            return
        fresh = {spot for spot, _ in seen.pieces.items() - last.pieces.items()}
        fresh.update(f"base:{at}" for at, die in seen.dice.items() if last.dice.get(at) != die)
        glimpsed, self._glimpsed = self._glimpsed, {}
        for spot in map(Spot, sorted(fresh | glimpsed.keys())):
            if spot in seen.pieces and self._readable(spot):
                self._read(spot, glimpsed.get(spot, last), spot in glimpsed or not seen.moving)
        self._hidden_at |= dict.fromkeys(last.pieces.keys() - seen.pieces.keys(), last.time)
        for space, extra in seen.extra_ships.items() - last.extra_ships.items():
            self.extra[Spot.on("sky", space)] = extra

    def _readable(self, spot: Spot) -> bool:
        if spot.sky and spot.sky.row < self._top_row:
            return False
        return spot.area == "base" or part_on(spot) not in self.unread

    def _read(self, spot: Spot, last: Observation, sure: bool) -> None:
        likelihood, die = self.seen.pieces[spot], spot.space and self.seen.dice.get(spot.space)
        look = PIECE if likelihood > 0.5 and part_on(spot) not in self.unread else EMPTY
        if die:
            colour = max(_COLOUR, key=lambda colour: die.colours[_COLOUR[colour]])
            look, likelihood = f"{colour}{die.value}", max(0.5, die.presence)
            self.version += self.dice.get(spot, die).values != die.values
            self.dice[spot] = die
        elif not sure and look != self.looks.get(spot, look):  # a moving hand casts ghosts
            self._glimpsed[spot] = last
            return
        else:
            self.dice.pop(spot, None)
        if self._excused.get(spot) == look:
            return
        self._excused.pop(spot, None)
        self._note(spot, look, sureness(likelihood), last)
        if (
            look and spot.area in (*TRACKS, MOTHERSHIP) and spot not in self.tokens
        ):  # there is only one such piece
            for other in [s for s in self.taken if s.area == spot.area and s != spot]:
                self._note(other, EMPTY, self._weights[spot], last)
            if spot.area == MOTHERSHIP and spot.step != self._top_row:
                self._top_row = spot.step or 0
                self._forget([s for s in self.looks if not self._readable(s)])

    def _note(self, spot: Spot, look: str, weight: float, last: Observation) -> None:
        old = self.looks.get(spot)
        if look == old and abs(weight - self._weights[spot]) < 0.15:
            return
        self._weights[spot], self.looks[spot], self.version = weight, look, self.version + 1
        if look != old:
            self.since[spot] = self.came[spot, look] = self.time
            if not (old and is_worker(old) and is_worker(look)):
                self.before[spot] = last.time if spot in last.pieces else self._left_sight(spot)
            if is_worker(look):
                self.lifts.pop(spot, None)
            elif old and is_worker(old):
                self.lifts[spot] = self.time, self.before[spot]
            if old or look:
                self.changed_at = self.time
                self.taken.pop(spot, None)
                self.taken |= {spot: look} if look else {}

    def _left_sight(self, spot: Spot) -> float:
        return self._hidden_at.get(spot, NEVER)

    def _forget(self, spots: Iterable[Spot]) -> None:
        for spot in spots:
            self.looks.pop(spot, None)
            self.taken.pop(spot, None)
        self.version += 1

    def excuse(self, spots: Iterable[str]) -> None:
        """Leaves these spots out until they change."""
        known = {spot: look for spot, look in self.looks.items() if spot in spots}
        self._excused |= known
        self._forget(known)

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
        return self.time - max(self.changed_at, self.moved_at)

    def age(self, spot: Spot) -> float:
        return self.time - self.since.get(spot, self.time)

    def in_sight(self, spot: str) -> bool:
        return spot in self.seen.pieces

    def seen_at(self, spot: Spot) -> float:
        return self.time if spot in self.seen.pieces else self._left_sight(spot)

    def weight(self, spot: Spot, wanted: str) -> float:
        """From 0 to 1: how firmly the spot's reading says that it does not look so."""
        if wanted not in (EMPTY, PIECE) and (die := self.dice.get(spot)):
            return misread(die, Die(wanted[0], int(wanted[1])))
        return self._weights[spot]
