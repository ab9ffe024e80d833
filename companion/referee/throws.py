"""The workers beside the board, and the rolls that they may be.

Dice lie there with stale values too, and are sorted, tried and put back. So this only remembers
each way that they have lain, and each story asks which of those its own roll could be.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.referee import prices
from companion.referee.story import Sighting, Story
from companion.referee.view import NEVER, View, face, is_worker, misread
from companion.rules import State
from companion.rules.moves import UNSEEN, Adopt, Die, End, Place, Roll
from companion.rules.state import WORKERS
from companion.rules.steps.dice_phase import fixed_dice
from vision.observation import SeenDie

AT_REST = 0.08  # seconds: a tumbling die is never seen twice alike
KEPT = 80
Dice = dict[int, SeenDie]  # by identity


@dataclass
class Lying:
    """Dice that lay at rest together, and those that a hand hid meanwhile."""

    dice: Dice
    first: float
    last: float
    hidden: set[int] = field(default_factory=set)
    turned: bool = False  # some of them are left from the throw before


class Throw(NamedTuple):
    roll: Roll
    price: float
    seen: Sighting
    time: float


def _colours(dice: list[Die] | tuple[Die, ...]) -> Counter[str]:
    return Counter([die.colour for die in dice])


def _written(seen: SeenDie) -> Die:
    return face(seen) if max(seen.values) > 0.6 else face(seen)._replace(value=UNSEEN)


def spare_dice(state: State) -> Counter[str]:
    """The workers that lie off the base, but take no part in a roll."""
    dice = [*state.unplaced, *(worker.die for worker in state.workers)]
    playing = state.phase != "dice" or len(dice) == len(WORKERS)
    return Counter() if playing else _colours(WORKERS) - _colours(dice)


def _throws(lain: list[Lying], stale: set[int], room: Counter[str]) -> list[Lying]:
    """A throw is pieced together as its dice come into sight, and outlasts their being shifted."""
    throws = [Lying({}, NEVER, NEVER)]
    for lying in lain:
        throw, dice = throws[-1], {n: die for n, die in lying.dice.items() if n not in stale}
        known, new = dict(throw.dice), False
        for die in (die for n, die in dice.items() if n not in throw.dice):
            twins = (n for n in known if n not in dice and misread(known[n], face(die)) < 1)
            new |= known.pop(next(twins, 0), None) is None
        if not new:
            throw.dice = known | dice
        else:
            left = {n: die for n, die in known.items() if n in lying.hidden} | dice
            over = _colours([*map(face, left.values())]) - room
            left = {n: die for n, die in left.items() if n in dice or not over[face(die).colour]}
            if not (throw.dice and known.keys() <= left.keys()):
                throws.append(
                    throw := Lying({}, lying.first, NEVER, turned=bool(known.keys() & left))
                )
            throw.dice = left
        if dice or lying.hidden & throw.dice.keys():
            throw.last = lying.last
    return [t for t in throws[1:] if _colours([*map(face, t.dice.values())]) <= room]


class Throws:
    def __init__(self, view: View) -> None:
        self._view = view
        self.lain: list[Lying] = []
        self.now = Lying({}, NEVER, NEVER)  # it is among the `lain` once it is at rest
        self.version = 0
        self._born: dict[int, float] = {}
        self._early: set[int] = set()  # put down while workers stood on the base, or never moved
        self._beside: tuple[SeenDie, ...] | None = None
        self._known: dict[object, list[Throw]] = {}

    def update(self) -> None:
        view, seen, version = self._view, self._view.seen, self.version
        if seen.beside != self._beside:
            dice, hidden = self._workers(), {die.identity for die in seen.beside if die.hidden}
            for identity in dice.keys() - self._born.keys():
                workers = (spot for spot, look in view.taken.items() if is_worker(look))
                in_use = any(view.in_sight(spot) and view.age(spot) > 1 for spot in workers)
                if self._beside is None or dice[identity].as_at_setup or in_use:
                    self._early.add(identity)
                self._born[identity] = seen.time
            if (dice.keys(), hidden) != (self.now.dice.keys(), self.now.hidden):
                rested = seen.time - AT_REST * (dice.keys() == self.now.dice.keys())
                self.now = Lying(dice, rested, seen.time, hidden)
            elif any(_written(die) != _written(self.now.dice[n]) for n, die in dice.items()):
                self.version += 1
            self.now.dice, self._beside = dice, seen.beside
        self.now.last = seen.time
        if seen.time >= self.now.first + AT_REST and not (self.lain and self.lain[-1] is self.now):
            self.lain = [*self.lain[-KEPT:], self.now]
            self.version += 1
        if self.version != version:
            self._known = {}

    def _workers(self) -> Dice:
        """Those in sight, less whatever only resembles one."""
        seen = self._view.seen
        placed = [d for d in seen.dice.values() if d and d.presence > 0.97 and d.colour != "blue"]
        room, dice = _colours(WORKERS) - _colours([*map(face, placed)]), {}
        for die in sorted(seen.beside, key=lambda d: (d.as_at_setup, -d.presence * max(d.colours))):
            real = die.presence > (0.97 if die.as_at_setup else 0.7)
            if real and not die.hidden and die.colour in ("white", "dark"):
                if room[face(die).colour] <= 0 < min(die.colours[:2]) - 0.05:
                    # The set has no more of that colour, and the other is not ruled out.
                    die = replace(die, colours=(*die.colours[1::-1], *die.colours[2:]))
                room[face(die).colour] -= 1
                if room[face(die).colour] >= 0:
                    dice[die.identity] = die
        return dice

    def _stale(self, story: Story, index: int, lain: list[Lying]) -> set[int]:
        """The dice that have not been thrown since that placement."""
        step = story.steps[index] if index >= 0 else None
        if step and story.state.phase == "dice" and story.state.workers:
            stale, used = {die.identity for die in story.sighting.dice}, []
            left = Counter(step.act.before.unplaced)
            for lying in lain:  # a player may throw the others with the white die still in hand
                if Counter(map(face, lying.dice.values())) <= left or not all(d[1] for d in left):
                    stale.update(n for n in lying.dice if self._born[n] <= step.earliest)
        else:
            stale, used = (
                set(self._early),
                sorted(w.die for w in (step.act.after.workers if step else ())),
            )
            ended = story.steps[end].time if (end := story.last(End)) > index else NEVER
            for lying in lain:  # used workers keep their values as they are put down
                stale.update(
                    n
                    for n, die in lying.dice.items()
                    if self._born[n] < ended and face(die) in used
                )
        for lying in lain:
            if 2 * len(lying.dice.keys() & stale) > len(lying.dice):
                stale.update(lying.dice)
                used = used if len(lying.dice) < 3 else []
            elif len(lying.dice) == len(used) and sorted(map(face, lying.dice.values())) == used:
                stale.update(lying.dice)
        return stale

    def for_roll(self, story: Story, until: float = math.inf) -> list[Throw]:
        """What the story's next roll may have been by then. The last one is unseen."""
        state, index = story.state, story.last(Place, Adopt)
        since = story.steps[index].earliest if index >= 0 else NEVER
        key = state.phase == "dice" and story.layout, since, until, id(story.sighting)
        if key not in self._known:
            lain = [lying for lying in self.lain if lying.last >= since]
            stale = self._stale(story, index, lain)
            lain = [lying for lying in lain if lying.first <= until]
            old = frozenset(n for n in stale if index >= 0 and self._born[n] <= until)
            self._known[key] = list(self._rolls(story, lain, stale, old))
        return self._known[key]

    def _rolls(
        self, story: Story, lain: list[Lying], stale: set[int], old: frozenset[int]
    ) -> Iterator[Throw]:
        state, end = story.state, lain[-1].last if lain else self._view.time
        due = _colours(state.unplaced if state.phase == "dice" else WORKERS)
        throws, ignored, first = _throws(lain, stale, due + spare_dice(state)), 0.0, True
        rolls = [self._roll(throw.dice, state, due) for throw in throws]
        for throw, (roll, dice) in zip(throws, rolls, strict=True):
            whole, last = len(dice) == due.total(), throw is throws[-1]
            if last or (whole and throw.last - throw.first >= prices.PLAIN_SLIP):
                price = 0.0 if first else prices.TOUCHED if throw.turned else prices.RETHROWN
                away = len(dice) > 1 and throws[-1].last < end - prices.QUICKEST_ROLL
                price += prices.PART_UNSEEN * (not whole) + prices.TAKEN_AWAY * away
                became = () if last else tuple(die for die in rolls[-1][0].dice if die.value)
                yield Throw(roll, price, Sighting(dice, old, became, whole), throw.first)
                # Between rounds, a few dice may be used workers. Within one, they were thrown.
                share = len(dice) / due.total() * (whole or bool(state.workers)) * (not away)
                first, ignored = False, max(ignored, (prices.IGNORED_THROW + price) * share)
        again = story.last(Roll) >= 0 and not story.sighting.dice
        price = ignored + (prices.UNSEEN_AGAIN if again else prices.UNSEEN)
        yield Throw(self._roll({}, state, due)[0], price, Sighting((), old), end)

    def _roll(
        self, lying: Dice, state: State, due: Counter[str]
    ) -> tuple[Roll, tuple[SeenDie, ...]]:
        """With the dice that make it up: a power may leave the oldest out of it."""
        dice, faces = list[SeenDie](), list[Die]()
        for colour, count in due.items():
            own = [die for die in lying.values() if face(die).colour == colour]
            dice += (own := sorted(own, key=self._birth)[-count:])
            faces += [*map(_written, own), *[Die(colour, UNSEEN)] * (count - len(own))]
        for die in fixed_dice(state):
            if die not in faces and Die(die.colour, UNSEEN) in faces:
                faces[faces.index(Die(die.colour, UNSEEN))] = die
        return Roll(tuple(faces)), tuple(dice)

    def _birth(self, die: SeenDie) -> float:
        return self._born[die.identity]

    def unmatched(self, story: Story) -> tuple[list[SeenDie], list[Die]]:
        """Of the dice last seen at rest and the unplaced ones, those that do not pair off."""
        lying, state, rolled = self.lain[-1] if self.lain else self.now, story.state, story.sighting
        left, odd = list(state.unplaced), []
        if state.roll_due:  # until they are thrown again, the dice still show the last roll
            if not (state.workers and any(die.identity in lying.dice for die in rolled.dice)):
                return [], []
            act = story.steps[story.last(Place, Adopt)].act
            placed = Counter(die for _, die in {*act.after.workers} - {*act.before.workers})
            left = [*(Counter(act.before.unplaced) - placed).elements()]
        elif lying.last < story.steps[-1].time:
            return [], []
        for die in (die for n, die in lying.dice.items() if n not in rolled.old):
            if face(die) in left:
                left.remove(face(die))
            else:
                odd.append(die)
        for colour in spare_dice(state).elements() if odd else ():
            alike = [die for die in odd if face(die).colour == colour]
            odd = [die for die in odd if die is not min(alike, key=self._birth, default=None)]
        return odd, left

    def last_seen(self, identities: frozenset[int], die: Die) -> float:
        """When one of these dice last lay there with that face."""
        for lying in reversed(self.lain):
            if any(face(lying.dice[n]) == die for n in identities & lying.dice.keys()):
                return lying.last
        return NEVER
