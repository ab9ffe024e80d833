"""What a plan leads to by the end of the round, as the moves and effects that the engine gives."""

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
from companion.rules.moves import End
from companion.rules.records.record import play_through
from companion.rules.state import Robot


class Outlook(NamedTuple):
    planned: tuple[Outcome, ...]  # the plan's moves, as far as the next roll
    possible: tuple[Outcome, ...]  # what the workers placed by then could go on to do
    rerolled: tuple[int, ...]  # the values that the plan gives up, if it stops at a reroll

    @property
    def line(self) -> Line:
        return tuple(outcome.move for outcome in self.planned)

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        return self.planned + self.possible

    @property
    def dice_to_place(self) -> int:
        """How many of this round's workers are still to be placed when the plan stops."""
        end = self.planned[-1].after
        same_round = end.phase == "dice" and end.round == self.planned[0].before.round
        return len(end.unplaced) + len(end.unrolled) if same_round else 0


def _rooms_resolved(state: State) -> list[Outcome]:
    """Uses the rooms that are filled so far, each time the one that looks best at a glance."""
    state = replace(state, phase="rooms", unplaced=(), unrolled=(), roll_due=False)
    done = []
    while found := [choice for choice in choices(state) if choice[0] != (End(),)]:
        values = judge([after for _, after in found])
        line, after = found[values.index(max(values))]
        done += play_through(state, line)
        state = after
    return done


def _rerolled(last: Outcome) -> tuple[int, ...]:
    if last.after.phase == "over" or not any(last.of(RerollOwed)):
        return ()
    placed = Counter(placing.worker.die for placing in last.of(WorkerPlaced))
    in_hand = Counter(last.before.unplaced) - placed
    return tuple(sorted((die.value for die in in_hand.elements() if die.value), reverse=True))


def outlook(state: State, line: Line) -> Outlook:
    planned = play_through(state, line)
    end = planned[-1].after
    possible = _rooms_resolved(end) if end.workers and end.phase != "over" else []
    return Outlook(tuple(planned), tuple(possible), _rerolled(planned[-1]))


def rise(outcome: Outcome, track: Track) -> int:
    """Gives how far the move takes that marker up. A fall is negative."""
    return sum(moved.new - moved.old for moved in outcome.of(TrackMoved) if moved.track == track)


def spaces_dug(outcome: Outcome) -> int:
    steps = outcome.before.board.steps
    return sum(steps[moved.new] - steps[moved.old] for moved in outcome.of(ExcavatorMoved))


def robots_built(outcome: Outcome) -> list[Robot]:
    return [change.new for change in outcome.of(RobotChanged) if change.new and not change.old]
