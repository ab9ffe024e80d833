"""The rolls and placements, legal or not, that might explain a story's faults."""

import math
from collections.abc import Iterator
from itertools import product

from companion.referee import prices
from companion.referee.acts import Act, legal, stand_ins, tried
from companion.referee.scoring import BESIDE
from companion.referee.steps import Steps
from companion.referee.story import Refusal, Sighting, Step, Story
from companion.referee.throws import Throws
from companion.referee.view import EMPTY, PIECE, View, face, is_worker, misread
from companion.rules import Illegal, Outcome
from companion.rules.board import COLUMNS
from companion.rules.engine import resolve
from companion.rules.moves import (
    GREY,
    UNSEEN,
    VALUES,
    WHITE,
    Die,
    Place,
    Roll,
    Use,
)
from companion.rules.places import Space, Spot
from companion.rules.steps.dice_phase import faces, on_gun
from companion.rules.steps.sky import descend_column
from vision.observation import MOTHERSHIP, TRACKS

FACES = [Die(colour, value) for colour in (GREY, WHITE) for value in VALUES]


class DiceSteps:
    def __init__(self, view: View, throws: Throws, steps: Steps) -> None:
        self._view, self._throws, self._steps = view, throws, steps

    def propose(
        self, story: Story, odd: set[Spot], strays: list[Spot], wide: bool
    ) -> Iterator[Story]:
        state, view = story.state, self._view
        placed = [spot for spot in strays if not is_worker(story.layout.looks.get(spot, EMPTY))]
        if state.roll_due:
            yield from self._rolls(story, placed)
        elif BESIDE in odd:
            yield from self._free_reroll(story)
        if BESIDE in odd or (placed and not state.roll_due):
            yield from self._rereadings(story, [] if state.roll_due else placed)
        gone = [w for w in state.workers if w.space.spot in odd and w.space.spot not in view.dice]
        for spot in placed:
            yield from self._placements(story, spot, knocked=[worker.die for worker in gone])
        for worker in gone if any(spot.area in (*TRACKS, "sky") for spot in odd) else ():
            yield from self._steps.refused(story, Use(worker.space), [worker.space.spot], odd)
        in_hand = any(space.spot not in view.taken for space, _ in state.workers)  # only one can be
        if wide and not (state.roll_due or placed or in_hand):
            yield from self._unseen_placements(story, odd)

    def _rolls(self, story: Story, placed: list[Spot]) -> Iterator[Story]:
        view, state = self._view, story.state
        until, first = min(((view.since[spot], spot) for spot in placed), default=(math.inf, None))
        for roll, price, seen, time in self._throws.for_roll(story, until):
            if first and not seen.dice and len(roll.dice) == 1:  # no other die is left to tell
                lay = until - self._throws.last_seen(seen.old, face(view.dice[first]))
                price += prices.REPEAT * (lay < prices.HIDDEN)
                price += prices.HURRIED * (lay < prices.QUICKEST_ROLL)
            if isinstance(act := tried(state, roll), Act):
                yield story.then(Step(act, time, time, price, not seen.whole, seen))
            elif seen.whole and placed and not seen.became:
                yield story._replace(refusal=Refusal(roll, act, (BESIDE, *placed)))

    def _free_reroll(self, story: Story) -> Iterator[Story]:
        lying, rolled = self._throws.now, story.sighting
        if rolled.dice and lying.dice.keys().isdisjoint(die.identity for die in rolled.dice):
            roll = Roll(tuple(map(face, lying.dice.values())))
            if isinstance(act := tried(story.state, roll), Act):
                seen = Sighting(tuple(lying.dice.values()), whole=True)
                yield story.then(Step(act, lying.first, lying.first, prices.WAIVED, False, seen))
            elif len(roll.dice) == len(story.state.unplaced):
                yield story._replace(refusal=Refusal(roll, act, (BESIDE,)))

    def _rereadings(self, story: Story, placed: list[Spot]) -> Iterator[Story]:
        """A die of the roll was out of sight then, or was misread."""
        odd, left = self._throws.unmatched(story)
        new = {face(self._view.dice[spot]) for spot in placed} - set(story.state.unplaced)
        for die in sorted(new | {*map(face, odd)}):
            if (blank := Die(die.colour, UNSEEN)) in left and die in map(face, odd):
                yield from filter(None, [self._steps.reread(story, blank, die, 0.0)])
                return
            for seen in story.sighting.dice:
                if (doubt := misread(seen, die)) < 1 and face(seen) != die:
                    price = doubt * prices.STRAY_DIE
                    yield from filter(None, [self._steps.reread(story, face(seen), die, price)])

    def _placements(self, story: Story, spot: Spot, knocked: list[Die]) -> Iterator[Story]:
        state, seen, space = story.state, self._view.dice[spot], Space(spot.place)
        for die in FACES:
            if misread(seen, die) < 1:
                yield from self._steps.if_legal(story, Place(die, space), 0.0)
        if not is_worker(self._view.looks[spot]) or face(seen) in knocked:
            return
        if state.roll_due:  # only a die that was lying there can have missed its roll
            *throws, unseen = self._throws.for_roll(story, since := self._view.since[spot])
            lay = since - self._throws.last_seen(unseen.seen.old, face(seen))
            if lay > prices.HIDDEN or any(throw.seen.whole for throw in throws):
                return
        move = Place(face(seen), space)
        if isinstance(error := tried(story.state, move), Illegal):
            rows = seen.value - on_gun(state, space)
            fall = resolve(state, lambda now: descend_column(now, space.column, rows, "descend"))
            also = Act(Outcome(state, move, *fall)).spots
            yield story._replace(refusal=Refusal(move, error, (spot,), also))

    def _unseen_placements(self, story: Story, odd: set[Spot]) -> Iterator[Story]:
        """Of a die that is in hand while its ships are moved, or that passes for another piece."""
        state, looks = story.state, self._view.looks
        left = self._throws.unmatched(story)[1]
        away = [d for d in faces(state) if d in left or d._replace(value=UNSEEN) in left]
        away += [die for die in faces(state) if state.unrolled and die not in state.unplaced]
        unread = [spot.space for spot in odd if spot.space and looks[spot] == PIECE]
        columns = {spot.sky.column for spot in odd if spot.sky and not looks[spot]}
        columns = {*COLUMNS} if any(spot.area == MOTHERSHIP for spot in odd) else columns
        for space, die in product(sorted({*unread, *stand_ins(state, columns)}), away):
            if (act := legal(state, Place(die, space))) and act.spots & odd:
                yield self._steps.then(story, act, prices.POWER)
