"""Changes of mind: moves that are taken back, that were others, or that are completed late."""

from collections.abc import Iterator
from dataclasses import replace

from companion.referee.costs import Cost
from companion.referee.footprint import WORKERS
from companion.referee.hypothesis import Hypothesis, PendingChange, Step
from companion.referee.layout import EMPTY, ROBOT
from companion.referee.sensing.readings import worker_face
from companion.referee.transitions import rolls
from companion.referee.transitions.clues import Clues
from companion.referee.transitions.rooms import manned_rooms, ways_to_use
from companion.rules.moves import Adopt, End, Place, Roll, Skip, Slip, Use
from companion.rules.places import Spot

MOST_PLACEMENTS = 4  # that are taken back at once


def propose(clues: Clues) -> Iterator[Hypothesis]:
    yield from _take_backs(clues)
    yield from _other_placements(clues)
    yield from _late_rooms(clues)
    if clues.wide:
        yield from _other_ways(clues)


def _undoing_cost(clues: Clues, index: int) -> list[Cost]:
    hypothesis = clues.hypothesis
    step = hypothesis.steps[index]
    if isinstance(step.move, Slip):
        return [Cost.MENDED if step.fault and step.fault.stood else Cost.PUT_RIGHT]
    if isinstance(step.move, Skip) or not step.footprint.changed or step.footprint.before.breaking:
        return []
    if not hypothesis.has_begun(index):
        return []
    if isinstance(step.move, Place):
        lies_there = clues.sensor.labels.get(step.move.space.spot) == str(step.move.die)
        ships_going_back = (
            index == hypothesis.last(Place) and not clues.sites - step.footprint.sites
        )
        return [Cost.REORDERED if lies_there and not ships_going_back else Cost.TAKE_BACK]
    if isinstance(step.move, Adopt) or hypothesis.pending_of(index):
        return [Cost.SECOND_THOUGHT]
    return [Cost.TAKE_BACK_ROOM if isinstance(step.move, Use) else Cost.TAKE_BACK]


def _is_questioned(step: Step, clues: Clues, odd_sites: set[str]) -> bool:
    """Whether taking the step back could explain an odd reading."""
    footprint = step.footprint
    if isinstance(step.move, Roll):
        return bool(footprint.before.breaking and clues.beside)
    if isinstance(step.move, Slip | Adopt):
        return not footprint.changed.isdisjoint(clues.sites)
    if isinstance(step.move, Use) and (target := step.move.robot_space):
        astray = any(reading.label[0] == ROBOT for reading in clues.dice)
        if astray and target.spot not in clues.sensor.labels:
            return True
    return not footprint.sites.isdisjoint(odd_sites)


def _take_backs(clues: Clues) -> Iterator[Hypothesis]:
    """They reach back to the latest placement or, in the wide search, a few of this round's."""
    hypothesis, costs, placements = clues.hypothesis, list[Cost](), 0
    odd_sites: set[str] = set()
    if clues.faults:
        unbegun = [m for m in clues.odd if m.kind in (Cost.UNBEGUN, Cost.UNLIFTED)]
        odd_sites = clues.sites | {mismatch.reading.site for mismatch in unbegun}
    for index in reversed(range(len(hypothesis.steps))):
        step = hypothesis.steps[index]
        earliest_round = clues.state.round if placements else clues.state.round - 1
        if step.fixed or step.footprint.before.round < earliest_round:
            return
        costs += _undoing_cost(clues, index)
        sites = odd_sites
        if isinstance(step.move, Place):
            placements += 1
            if placements == 1:  # a lifted die speaks only against the latest placement
                sites = odd_sites | clues.lifted
        if _is_questioned(step, clues, sites):
            yield _taken_back(clues, index, costs)
        if placements >= (MOST_PLACEMENTS if clues.wide else 1):
            return


def _taken_back(clues: Clues, index: int, costs: list[Cost]) -> Hypothesis:
    """A die and its ships are put back in any order, as they were moved in any order."""
    hypothesis, steps = clues.hypothesis, clues.hypothesis.steps
    undone = [step.footprint for step in steps[index:] if not isinstance(step.move, Slip | Adopt)]
    was_complete = not hypothesis.pending_of(index)
    while index and steps[index].footprint.before.breaking:
        index, costs = index - 1, [*costs, Cost.PUT_RIGHT]
    back = hypothesis.until(index).paying(*costs)
    placed = [
        steps[at].footprint
        for at in range(index, len(steps))
        if isinstance(steps[at].move, Place) and hypothesis.has_begun(at)
    ]
    # The die may still lie there only if its ships, having arrived, have begun to go back.
    die_may_stay = len(undone) == 1 and was_complete and clues.sites <= undone[0].sites
    pending = []
    for footprint in placed:
        for change in footprint.changes:
            if change.part == WORKERS and die_may_stay:
                opening = {site: footprint.layout[site] for site in change.opening}
                change = replace(change, opening=opening)
            elif change.part == WORKERS:
                continue
            pending.append(PendingChange(index, change, clues.sensor.time, undoing=True))
    back.pending = (*back.pending, *pending)
    return back


def _other_placements(clues: Clues) -> Iterator[Hypothesis]:
    """A die that has been placed is read anew, or one that was hidden turns up on another space."""
    hypothesis = clues.hypothesis
    for index in range(len(hypothesis.steps) - 1, -1, -1):
        step = hypothesis.steps[index]
        if not clues.dice or step.footprint.before.round < clues.state.round:
            return
        if not isinstance(step.move, Place):
            continue
        for reading in clues.dice:
            space = Spot(reading.site).space
            assert reading.die and space
            turns_up = reading in clues.new_workers and not hypothesis.has_begun(index)
            move = Place(worker_face(reading.die), space)
            if move.die.colour != step.move.die.colour:
                continue
            if turns_up and (other := hypothesis.revised(index, 1, [move])):
                yield other
            elif space == step.move.space:
                yield from _read_anew(hypothesis, index, step.move, move)


def _read_anew(hypothesis: Hypothesis, index: int, old: Place, new: Place) -> Iterator[Hypothesis]:
    if swapped := hypothesis.revised(index, 1, [new]):
        yield swapped.paying(Cost.TAKE_BACK)
    in_last_roll = index > hypothesis.last(Roll)
    if in_last_roll and rolls.is_known_only_as_placed(hypothesis, old.die):
        reread = rolls.with_face(hypothesis, old.die, new.die, {index: new})
        if reread:
            yield reread


def _other_ways(clues: Clues) -> Iterator[Hypothesis]:
    """A room of this round was used with another choice, which may take in the next room's die."""
    hypothesis = clues.hypothesis
    odd = {reading.site: reading.label for reading in clues.on_board}
    for index in range(hypothesis.last(Place) + 1, len(hypothesis.steps)):
        step = hypothesis.steps[index]
        if not isinstance(step.move, Use) or step.footprint.changed.isdisjoint(odd):
            continue
        for use, costs in ways_to_use(clues, step.footprint.before, step.move.space):
            other = hypothesis.revised(index, 1, [use.move]) or hypothesis.revised(
                index, 2, [use.move]
            )
            if other and any(other.layout.get(site, EMPTY) == odd[site] for site in odd):
                yield other.paying(Cost.SECOND_THOUGHT, *costs)


def _late_rooms(clues: Clues) -> Iterator[Hypothesis]:
    """Until the next placement, a die that was taken for unused may still have its effects."""
    hypothesis = clues.hypothesis
    end = hypothesis.last(End, Place)
    if not clues.sites or end < 0 or not isinstance(hypothesis.steps[end].move, End):
        return
    first = end
    while isinstance(hypothesis.steps[first - 1].move, Skip):
        first -= 1
    state = hypothesis.steps[first].footprint.before
    skipped = [move.space for move in hypothesis.moves[first:end] if isinstance(move, Skip)]
    for space in manned_rooms(state):
        for use, costs in ways_to_use(clues, state, space):
            if not clues.explained_by(use):
                continue
            workers_left = {worker.space for worker in use.after.workers}
            still_skipped = [Skip(space) for space in skipped if space in workers_left]
            if late := hypothesis.revised(first, end - first, [use.move, *still_skipped]):
                late.pending = tuple(
                    owed._replace(overdue=False) if owed.step == first else owed
                    for owed in late.pending
                )
                yield late.paying(Cost.LATE_ROOM, *costs)
