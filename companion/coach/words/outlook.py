"""What a line leads to by the end of the round, as the moves and effects that the engine gives."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from companion.coach.choices import Line, choices
from companion.coach.value.judgement import judge
from companion.rules import Outcome, State
from companion.rules.effects import (
    ExcavatorMoved,
    RerollOwed,
    RobotChanged,
    Track,
    TrackMoved,
    WorkerPlaced,
)
from companion.rules.moves import Die, End
from companion.rules.records.record import play_through
from companion.rules.state import Robot


class Outlook(NamedTuple):
    line: Line
    outcomes: tuple[Outcome, ...]  # of the line, and then of the rooms that it has filled
    rerolled: tuple[int, ...]  # the values that the line gives up, if it stops at a reroll


def _rooms(state: State) -> list[Outcome]:
    """What the workers that are placed would do, with no help from the others."""
    state, done = replace(state, phase="rooms", unplaced=(), unrolled=(), roll_due=False), []
    while found := [choice for choice in choices(state) if choice[0] != (End(),)]:
        values = judge([after for _, after in found])
        line, after = max(zip(values, found, strict=True), key=lambda pair: pair[0])[1]
        done += play_through(state, line)
        state = after
    return done


def outlook(state: State, line: Line) -> Outlook:
    outcomes = list(play_through(state, line))
    last, in_hand = outcomes[-1], Counter[Die]()
    if any(last.of(RerollOwed)):
        placed = (placing.worker.die for placing in last.of(WorkerPlaced))
        in_hand = Counter(last.before.unplaced) - Counter(placed)
    if last.after.workers and last.after.phase != "over":
        outcomes += _rooms(last.after)
    rerolled = sorted((die.value for die in in_hand.elements()), reverse=True)
    return Outlook(line, tuple(outcomes), tuple(rerolled))


def rise(outcome: Outcome, track: Track) -> int:
    return sum(moved.new - moved.old for moved in outcome.of(TrackMoved) if moved.track == track)


def dug(outcome: Outcome) -> int:
    steps = outcome.before.board.steps
    return sum(steps[moved.new] - steps[moved.old] for moved in outcome.of(ExcavatorMoved))


def built(outcome: Outcome) -> list[Robot]:
    return [change.new for change in outcome.of(RobotChanged) if change.new and not change.old]
