"""Explaining new workers on the base as rolls and placements."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import permutations, takewhile
from math import prod

from companion.events import Answer, Question, Ruling
from companion.referee.story import Story
from companion.referee.throws import Throw, Throws, colours
from companion.referee.view import SURE, View, face, likelihood_of, surprise
from companion.rules import Illegal, State
from companion.rules.dice_phase import fixed_dice
from companion.rules.effects import DieTurned
from companion.rules.legal import power_outcomes
from companion.rules.moves import GREY, UNSEEN, WHITE, Adopt, Die, Place, Roll
from companion.rules.places import Space
from companion.rules.words import count_dice
from vision.observation import SeenDie

PLAUSIBLE = 0.01  # a reading this likely is preferred to an accusation
UNSEEN_ROLL = 3.0  # the cost of supposing a roll that nobody saw
QUICKEST_ROLL = 2.0  # seconds to pick up a die, roll it and place it
TOGETHER = 0.5  # seconds within which two things are uncovered by one movement
HIDDEN_PATIENCE = 6.0  # seconds to wait for a sight of the other dice


class Undecided(Exception):
    """The evidence is not in yet."""


@dataclass(frozen=True)
class Source:
    """Where a roll's values came from."""

    throw: Throw | None
    dice: tuple[SeenDie, ...] = ()


@dataclass(frozen=True)
class Telling:
    story: Story
    sources: Mapping[int, Source]  # by the index of each roll


def _needed(state: State) -> Counter[str]:
    return Counter(die.colour for die in state.unplaced)


def _written(seen: SeenDie) -> Die:
    return face(seen) if max(seen.values) > 0.6 else Die(face(seen).colour, UNSEEN)


class Placements:
    def __init__(self, view: View, throws: Throws) -> None:
        self._view, self._throws = view, throws
        self.sources: Mapping[int, Source] = {}

    def _fresh_throws(self, telling: Telling) -> list[Throw]:
        """The throws since the last roll of the story, latest first."""
        source = telling.sources.get(telling.story.last(Roll, Adopt))
        spent = source.throw.serial if source and source.throw else -1
        state = telling.story.state
        this_round = (
            t for t in self._throws.all[::-1] if t.serial > spent and t.round == state.round
        )
        # A throw of more dice than are left was made before the last placement, as were its elders.
        return list(takewhile(lambda throw: throw.size <= len(state.unplaced), this_round))

    def provisional(self, story: Story) -> Telling | None:
        """The story with the roll that lies on the table, if one is due and has been thrown."""
        if story.state.phase != "dice" or not story.state.roll_due:
            return None
        telling = Telling(story, self.sources)
        for throw in self._fresh_throws(telling):
            if throw.in_turn and throw.showings(_needed(story.state)):
                try:
                    return self._whole(telling, throw)
                except Illegal:
                    return None
        return None

    def missing_die(self, story: Story) -> SeenDie | None:
        """The one die that has left the roll: it stands in for a die that cannot be read."""
        rolled = self.provisional(story)
        state = rolled.story.state if rolled else story.state
        if state.phase != "dice" or state.roll_due or not self._throws.settled:
            return None
        gone = list((Counter(state.unplaced) - Counter(map(face, self._throws.in_view))).elements())
        if (
            len(gone) != 1
            or not gone[0].value
            or len(self._throws.in_view) != len(state.unplaced) - 1
        ):
            return None
        values = tuple(float(value == gone[0].value) for value in range(1, 7))
        colours = (float(gone[0].colour == WHITE), float(gone[0].colour == GREY), 0.0, 0.0)
        return SeenDie(0, 0, 0, 0, presence=0.8, values=values, colours=colours)

    def free_reroll(self, story: Story) -> Telling | None:
        """A throw to other values when no roll was due. Raises Illegal, unless that is waived."""
        state, lying = story.state, self._throws.in_view
        if state.phase != "dice" or state.roll_due or story.last(Roll) < story.vouched:
            return None
        known = all(die.value for die in state.unplaced) and all(d.confidence > SURE for d in lying)
        telling = Telling(story, self.sources)
        if not (known and colours(lying) == _needed(state) and self._fresh_throws(telling)):
            return None
        if Roll(tuple(map(face, lying))).dice == state.unplaced:
            return None
        return self._rolled(telling, self._fresh_throws(telling)[0], lying)

    def _whole(self, telling: Telling, throw: Throw) -> Telling:
        """The throw as it first lay, or as it lay once its fixed dice were set."""
        *earlier, last = throw.showings(_needed(telling.story.state))
        for dice in earlier:
            with suppress(Illegal):
                return self._rolled(telling, throw, dice)
        return self._rolled(telling, throw, last)

    def _rolled(self, telling: Telling, throw: Throw | None, dice: list[SeenDie]) -> Telling:
        story = telling.story
        unseen = _needed(story.state) - colours(dice)
        faces = [*map(_written, dice), *(Die(colour, UNSEEN) for colour in unseen.elements())]
        for fixed in fixed_dice(story.state):
            if fixed not in faces and Die(fixed.colour, UNSEEN) in faces:
                faces[faces.index(Die(fixed.colour, UNSEEN))] = fixed
        confidence = prod(die.confidence for die in dice)
        story = story.then(Roll(tuple(faces)), confidence=confidence, inferred=bool(unseen))
        return Telling(story, {**telling.sources, len(story) - 1: Source(throw, tuple(dice))})

    def _roll(self, telling: Telling, placed: dict[Space, SeenDie]) -> Telling:
        """Adds the roll that the first of `placed` came from, unless there visibly was none."""
        story, throws = telling.story, self._throws
        needed, (space, first) = _needed(story.state), next(iter(placed.items()))
        fresh = [throw for throw in self._fresh_throws(telling) if throw.thrown]
        whole = next((throw for throw in fresh if throw.showings(needed)), None)
        rest = [*throws.in_view, *placed.values()]
        fits = colours(rest) <= needed
        # After a white die, a later and smaller throw is the next roll, not part of this one.
        white = any(face(die).colour == WHITE for die in placed.values())
        if whole and (whole is fresh[0] or (white and whole.in_turn)):
            return self._whole(telling, whole)
        waited = self._view.age(space.spot)
        under_hand = not throws.in_view and len(placed) < needed.total()
        if (under_hand or not throws.settled) and waited < HIDDEN_PATIENCE:
            raise Undecided
        if fresh and fits and white and fresh[0].seen_at > self._view.time - waited - TOGETHER:
            # They came into sight with the white die, so they may be its reroll already.
            earlier = next((t for t in throws.all[::-1] if t.serial < fresh[0].serial), None)
            known = rest if len(placed) == 1 else list(placed.values())
            return self._supposed(self._rolled(telling, earlier, known))
        if fresh and fits:
            return self._supposed(self._rolled(telling, fresh[0], rest))
        if whole:
            return self._whole(telling, whole)
        if fresh:
            raise Illegal(
                "roll-unplaced-dice", f"Roll just the unplaced dice: {count_dice(story.state)}."
            )
        if throws.in_view and throws.all:
            return telling  # they kept their place and angle
        stale = throws.all[-1] if throws.all else None
        repeats = stale is not None and face(first) in map(face, stale.latest)
        hidden_for = self._view.time - waited - throws.last_in_view
        if repeats and needed.total() == 1 and hidden_for < QUICKEST_ROLL:
            return telling
        rolled = self._supposed(self._rolled(telling, stale, list(placed.values())[:1]))
        if repeats or needed.total() > 1:
            answers = Answer("Yes, I rolled"), Answer("No, I will take it back", undo=2)
            text = f"The roll before the die on {space} was not seen. Did you roll?"
            doubt = Question(text, (space.spot,), answers)
            return replace(rolled, story=rolled.story.asking(doubt))
        return rolled

    @staticmethod
    def _supposed(telling: Telling) -> Telling:
        story = telling.story
        told = (*story.told[:-1], replace(story.told[-1], inferred=True))
        return replace(telling, story=replace(story, told=told, cost=story.cost + UNSEEN_ROLL))

    def _turned(self, telling: Telling, placed: dict[Space, SeenDie]) -> Telling:
        """Adds a power's move that turns a die, if the dice differ from the roll by that."""
        story, state = telling.story, telling.story.state
        index = story.last(Roll)
        if index < max(0, story.vouched - 1):
            return telling
        turns = {
            (turned.old, turned.new): outcome.move
            for outcome in power_outcomes(story.outcomes[index].after)
            for turned in outcome.of(DieTurned)
        }
        if not turns or any(any(o.of(DieTurned)) for o in story.outcomes[index:]):
            return telling
        source = telling.sources.get(index)
        throws = self._throws
        if source and source.throw and not (source.throw is throws.all[-1] and throws.settled):
            beside = [*source.throw.latest]  # they are under a hand, or have been thrown again
            beside = beside if len(beside) == len(state.unplaced) else [*beside, *placed.values()]
        else:
            beside = [*self._throws.in_view, *placed.values()]
        now, rolled = Counter(map(face, beside)), Counter(state.unplaced)
        gained, lost = list((now - rolled).elements()), list((rolled - now).elements())
        if len(gained) != 1 or all(new != gained[0] for _, new in turns):
            return telling
        lost = [die for die in lost if die.colour == gained[0].colour]
        if len(set(lost)) > 1 and not self._throws.settled:
            raise Undecided
        if not lost or not (turn := turns.get((lost[0], gained[0]))):
            return telling
        amended = story.amended(index, [story.outcomes[index].move, turn], 0.0)
        if amended is None:
            return telling
        told = (*story.told[: index + 1], *amended.told[index + 1 :])
        return replace(telling, story=replace(amended, told=told))

    def _readings(self, telling: Telling, seen: SeenDie) -> Iterator[tuple[Story, Die]]:
        """Each way to make the placed die one of the roll, by doubting one reading or the other."""
        story, index = telling.story, telling.story.last(Roll, Adopt)
        roll, source = story.outcomes[index].move, telling.sources.get(index, Source(None))
        for die in (Die(colour, value) for colour in (GREY, WHITE) for value in range(1, 7)):
            if (likelihood := likelihood_of(seen, die)) < PLAUSIBLE:
                continue
            read = replace(story, cost=story.cost + surprise(likelihood))
            if die in story.state.unplaced:
                yield read, die
                continue
            doubts = {_written(other): likelihood_of(other, die) for other in source.dice}
            doubts[Die(die.colour, UNSEEN)] = 1 / 6
            for written in set(story.state.unplaced):
                if written.colour == die.colour and doubts.get(written, 0) > PLAUSIBLE:
                    if index < story.vouched or not isinstance(roll, Roll):
                        yield from [(read, die)] * (not written.value)
                        continue
                    if written not in roll.dice:  # it was turned since
                        continue
                    dice = list(roll.dice)
                    dice[dice.index(written)] = die
                    if amended := read.amended(
                        index, [Roll(tuple(dice))], surprise(doubts[written])
                    ):
                        yield amended, die

    def _place(self, telling: Telling, placed: dict[Space, SeenDie]) -> Telling:
        """Places the first of `placed`. Raises Illegal or Undecided."""
        space, seen = next(iter(placed.items()))
        if telling.story.state.phase == "dice" and telling.story.state.roll_due:
            telling = self._roll(telling, placed)
        readings = []
        if telling.story.state.phase == "dice" and not telling.story.state.roll_due:
            telling = self._turned(telling, placed)
            readings = sorted(self._readings(telling, seen), key=lambda reading: reading[0].cost)
        story, die = readings[0] if readings else (telling.story, face(seen))
        confidence = seen.presence * likelihood_of(seen, die)
        return replace(telling, story=story.then(Place(die, space), confidence=confidence))

    def explain(self, story: Story, placed: dict[Space, SeenDie]) -> tuple[Telling, Ruling | None]:
        """The order that places most of the dice and fits best, and a ruling on any it leaves."""
        tries = []
        for order in permutations(sorted(placed, key=lambda s: -self._view.age(s.spot))[:5]):
            telling, ruling, left = (
                Telling(story, self.sources),
                None,
                {s: placed[s] for s in order},
            )
            for space in order:
                try:
                    telling = self._place(telling, left)
                except Illegal as error:
                    ruling = Ruling(error.rule, error.message, (space.spot,))
                    break
                except Undecided:
                    break
                del left[space]
            sky = self._view.misfit(telling.story.state, story.state, only="sky")
            tries.append(((len(left), round(telling.story.cost + sky, 1)), telling, ruling))
        return min(tries, key=lambda attempt: attempt[0])[1:]
