"""The powers' own moves. They are known only by their effects."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from companion.referee.costs import Cost
from companion.referee.evidence.dice import moved_dice
from companion.referee.footprint import Footprint, legal
from companion.referee.hypothesis import Hypothesis
from companion.referee.sensing.readings import worker_face
from companion.referee.transitions.clues import Clues
from companion.rules import State
from companion.rules.chance import draws
from companion.rules.effects import Spent
from companion.rules.engine import owed
from companion.rules.moves import Die, Invoke
from companion.rules.power import Offer

FEW = 24  # a power with more moves than this is tried only on the spaces that look odd


@lru_cache(maxsize=64)
def _offers(state: State) -> list[list[Offer]]:
    """By power."""
    due = owed(state)
    return [
        power.offers(state) for power in ([due[0]] if due else state.board.powers) if power.verb
    ]


def _faces_shown(clues: Clues) -> Counter[Die]:
    """Those that a power would have to give to the unplaced dice, if it is to explain anything."""
    if clues.state.phase != "dice" or clues.state.roll_due:
        return Counter()
    shown = Counter(worker_face(reading.die) for reading in clues.new_workers if reading.die)
    if clues.beside:
        shown.update(die.face for die in moved_dice(clues.hypothesis, clues.sensor))
    return shown


def _lacking(shown: Counter[Die], state: State) -> int:
    """How many of those faces the position's unplaced dice do not have."""
    return (shown - Counter(state.unplaced)).total()


def propose(clues: Clues) -> Iterator[Hypothesis]:
    state = clues.state
    if not (state.board.powers and clues.faults):
        return
    due, shown = owed(state) is not None, _faces_shown(clues)
    lacking = _lacking(shown, state)
    odd_sites = {mismatch.reading.site for mismatch in clues.odd}

    def helps(footprint: Footprint) -> bool:
        if footprint.changed:
            return due or bool(clues.explained_by(footprint))
        if footprint.after.unplaced != state.unplaced and not due:
            return _lacking(shown, footprint.after) < lacking
        return True

    for offers in _offers(state):
        for move, spots, dice in offers:
            # A power that moves several pieces may so far have moved only one.
            begun = spots <= odd_sites or not spots.isdisjoint(clues.sites)
            if len(offers) > FEW and not due and (not begun or (dice and not lacking)):
                continue
            footprint = legal(state, move)
            if footprint and helps(footprint):
                used = clues.then(footprint, *_costs(footprint, due))
                if not due:
                    used.charge(Cost.WHICH_WAY, math.log(len(offers)))
                yield used
    yield from _other_ways(clues)


def _other_ways(clues: Clues) -> Iterator[Hypothesis]:
    """The power that was just used goes on to change more than it first seemed to."""
    hypothesis, index = clues.hypothesis, len(clues.hypothesis.steps) - 1
    if index < 0 or not isinstance(last := hypothesis.steps[index].move, Invoke):
        return
    shown = _faces_shown(clues)
    lacking = _lacking(shown, clues.state)
    for offers in _offers(hypothesis.steps[index].footprint.before):
        for move, spots, dice in offers:
            moves_more = not spots.isdisjoint(clues.sites)
            if move.verb != last.verb or not (moves_more or (dice and lacking)):
                continue
            other = hypothesis.revised(index, 1, [move])
            if other and (moves_more or _lacking(shown, other.state) < lacking):
                yield other


def _costs(footprint: Footprint, due: bool) -> list[Cost]:
    if due:
        return [Cost.UNSEEN_DRAW] if draws(footprint.before) and not footprint.changed else []
    return [Cost.POWER, Cost.ONCE_A_GAME] if any(footprint.outcome.of(Spent)) else [Cost.POWER]
