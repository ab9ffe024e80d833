"""What may have happened next. Every move comes from the rules, and no power is known by name."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations

from companion.referee import prices
from companion.referee.acts import Act, legal
from companion.referee.dice_steps import DiceSteps
from companion.referee.room_steps import RoomSteps
from companion.referee.scoring import BESIDE, Rival, Scorer
from companion.referee.steps import Steps
from companion.referee.story import Refusal, Story, Unmoved
from companion.referee.throws import Throws
from companion.referee.view import View, face
from companion.rules import Illegal, Move, State
from companion.rules.board import COLUMNS
from companion.rules.chance import draws
from companion.rules.effects import Spent
from companion.rules.engine import owed
from companion.rules.legal import launch
from companion.rules.moves import (
    Dismiss,
    Place,
    Roll,
    Spawn,
)
from companion.rules.places import SkySpace, Spot
from companion.rules.steps.mothership_phase import launch_columns, launch_count

FARTHEST_BACK = 4  # placements
FEW = 24  # moves of one power


@lru_cache(maxsize=64)
def _launches(state: State) -> list[Act]:
    """One for each position that a launch can reach."""
    ways: dict[State, tuple[str, ...]] = {state: ()}
    for _ in range(launch_count(state)):
        steps = ((now, way, column) for now, way in ways.items() for column in launch_columns(now))
        ways = {launch(now, column): (*way, column) for now, way, column in reversed([*steps])}
    return [act for way in sorted(ways.values()) if (act := legal(state, Spawn(way)))]


@lru_cache(maxsize=64)
def _offers(state: State) -> list[tuple[Move, set[str]]]:
    """The powers' moves, each with the spaces that it names if there are too many to try."""
    ways = draws(state)
    offers = [ways] if ways else [p.moves(state) for p in state.board.powers if p.verb]
    return [
        (
            move,
            {*re.findall(r"\b[a-e]\d+", str(move))} or {BESIDE.place}
            if len(moves) > FEW
            else set(),
        )
        for moves in offers
        for move in moves
    ]


class Proposer:
    def __init__(self, view: View, throws: Throws, scorer: Scorer, steps: Steps) -> None:
        self._view, self._throws, self._scorer, self._steps = view, throws, scorer, steps
        self._dice, self._rooms = DiceSteps(view, throws, steps), RoomSteps(view, scorer, steps)

    def next_steps(self, rival: Rival, wide: bool) -> Iterator[Story]:
        """The stories that are one step longer, and might explain a fault of this one."""
        story, state = rival.story, rival.story.state
        odd = {fault.spot for fault in rival.unexplained}
        due = owed(state) if state.board.powers else None
        unseen = self._scorer.launches_unseen(story)
        if state.phase == "over" or not (rival.faults or due or unseen):
            return
        strays = [spot for spot in sorted(odd) if spot in self._view.dice]
        yield from self._powers(rival, odd, strays, due is not None) if state.board.powers else ()
        for robot in state.robots:
            if robot.space.spot in odd:
                yield from self._steps.if_legal(story, Dismiss(robot.space), prices.DISMISS)
        if due:
            return
        if state.phase == "rooms":
            yield from self._rooms.propose(rival, odd, strays)
        elif state.phase == "mothership" and (odd or unseen):
            begun = unseen or strays or BESIDE in odd
            launches = (act for act in _launches(state) if begun or act.spots & odd)
            yield from (self._steps.then(story, act, 0.0) for act in launches)
            yield from self._wrong_launch(story)
        elif odd:
            yield from self._dice.propose(story, odd, strays, wide)

    def _powers(
        self, rival: Rival, odd: set[Spot], strays: list[Spot], due: bool
    ) -> Iterator[Story]:
        story, state, view = rival.story, rival.story.state, self._view
        # The faces that a power would have to give to dice, if it is to explain anything.
        shown = Counter(story.sighting.became if story.last(Roll) > story.last(Place) else ())
        shown |= Counter(map(face, self._throws.now.dice.values() if BESIDE in odd else ()))
        shown |= Counter(face(view.dice[spot]) for spot in strays)
        lacking = (shown - Counter(state.unplaced)).total() * (not state.roll_due)
        places = {fault.spot.place for fault in rival.faults} - {BESIDE.place}
        places |= {BESIDE.place} if lacking else set()
        for move, named in _offers(state) if odd or due else ():
            if not (named <= places or due) or (act := legal(state, move)) is None:
                continue
            if act.spots:
                helps = due or not act.spots.isdisjoint(odd)
            elif act.after.unplaced != state.unplaced and not due:
                helps = (shown - Counter(act.after.unplaced)).total() < lacking
            else:  # a draw that moves no piece cannot be seen, and is asked for
                helps = not draws(state)
            if helps:
                price = prices.POWER + prices.ONCE_A_GAME * any(act.outcome.of(Spent))
                yield self._steps.then(story, act, price * (not due))

    def _wrong_launch(self, story: Story) -> Iterator[Story]:
        """The refusal is that of the order that is kindest to the player."""
        state, view = story.state, self._view
        points = (SkySpace.at(column, state.mothership) for column in COLUMNS)
        launched = [p for p in points if p.spot in view.taken and p.spot not in story.layout.looks]
        refusals = []
        for order in permutations(launched) if len(launched) <= launch_count(state) else ():
            now = state
            for done, point in enumerate(order):
                try:
                    now = launch(now, point.column)
                except Illegal as error:
                    refusals.append((done, point.spot, error))
                    break
            else:
                return
        if refusals:
            _, spot, kindest = max(refusals, key=lambda refusal: refusal[0])
            spots = (spot, *(point.spot for point in launched if point.spot != spot))
            refusal = Refusal(Spawn((spot.place[0],)), kindest, spots, (BESIDE,))
            yield story._replace(refusal=refusal)

    def second_thoughts(self, story: Story, spots: set[Spot], wide: bool) -> Iterator[Story]:
        """The story without its last moves, which were taken back or were others."""
        areas, placements = {spot.area for spot in spots}, 0
        # Only a fault that was there before this round's first die can be last round's.
        older = any(
            self._view.before.get(s, math.inf) < story.placed.time for s in spots if story.steps
        )
        for index in range(len(story.steps) - 1, self._steps.floor - 1, -1) if spots else ():
            act = story.steps[index].act
            concerned = wide and any(owing[0] in areas for owing in act.unmoved)
            if isinstance(act.move, Place):
                placements, die = placements + 1, str(act.move.die)
                if concerned or self._view.looks.get(act.move.space.spot, die) != die:
                    yield self._back(story, index, placements, spots)
                if not wide or placements == FARTHEST_BACK or act.after.round < story.state.round:
                    return
            elif act.before.phase != "dice" and placements > older:
                return
            elif concerned or (
                wide and act.before.phase != story.steps[index - 1].act.before.phase
            ):
                yield self._back(story, index, placements + 1, spots)

    def _back(self, story: Story, length: int, placements: int, spots: set[Spot]) -> Story:
        """A die and its ships are put back in any order, as they were moved in any order."""
        undone = [step.act for step in story.steps[length:] if isinstance(step.act.move, Place)]
        while length > self._steps.floor and story.steps[length - 1].act.outcome.beside_the_board:
            length -= 1
        back = story.until(length)
        # The die may still lie there only if its ships, having arrived, have begun to go back.
        begun = len(undone) == 1 and not story.unmoved and spots <= undone[0].spots
        areas = (each for act in undone for each in act.unmoved if begun or each[0] != "base")
        owing = [Unmoved(length, *each[:2]) for each in areas]
        cost = back.cost + prices.TAKE_BACK * placements
        return back._replace(cost=cost, unmoved=(*back.unmoved, *owing))
