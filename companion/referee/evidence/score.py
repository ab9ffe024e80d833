"""How badly a hypothesis fits what is seen. Each reading counts once, however long it lasts."""

from companion.referee import timing
from companion.referee.costs import COSTS, Cost
from companion.referee.evidence.board import is_complete, on_the_board
from companion.referee.evidence.dice import beside_the_board
from companion.referee.hypothesis import Hypothesis, Mismatch, Step
from companion.referee.layout import (
    BESIDE,
    EMPTY,
    area_of,
)
from companion.referee.sensing.readings import FAINT, PLAIN, Reading
from companion.referee.sensing.sensor import Sensor
from companion.rules.moves import End, Place, Use

# A plain reading that stays in sight is surer than one that comes and goes. A doubtful one is not.
LASTING = 0.45
RECENT = 12  # steps, which always hold a placement, a room or the end of a round
NOTICEABLE = 0.5  # a lower cost sets off no search
# These are not faults of the table: a move is half made, or a roll has been thrown.
INNOCENT = frozenset(
    {
        Cost.UNBEGUN,
        Cost.UNLIFTED,
        Cost.OUT_OF_TURN,
        Cost.IN_HAND,
        Cost.LIFTED,
        Cost.UNUSED,
        Cost.MOVED_BESIDE,
        Cost.TOSSED,
        Cost.MISSING_BESIDE,
        Cost.WRONG_COLOUR,
        Cost.UNREAD_DIE,
    }
)
# A room's die and its effects move in either order, so these count only while they last.
PASSING = frozenset({Cost.LIFTED, Cost.UNLIFTED})
# Packing up only takes pieces away.
NOT_FROM_PACKING = frozenset(
    {Cost.STRAY_DIE, Cost.MISREAD_DIE, Cost.STRAY_PIECE, Cost.WRONG_MARKER}
)


def weigh(hypothesis: Hypothesis, sensor: Sensor) -> Hypothesis:
    """Sets its mismatches and its score, and drops the pending changes that have been made."""
    pending = hypothesis.pending
    hypothesis.pending = tuple(
        owed for owed in pending if not is_complete(owed, hypothesis, sensor)
    )
    if hypothesis.packed_up or hypothesis.has_ended:
        # What was amiss before the game ended is not excused.
        ended = timing.NEVER
        if hypothesis.steps and not hypothesis.packed_up:
            ended = hypothesis.steps[-1].time
        found = [
            mismatch
            for mismatch in on_the_board(hypothesis, sensor)
            if mismatch.kind in NOT_FROM_PACKING or mismatch.reading.since <= ended
        ]
    else:
        found = [*on_the_board(hypothesis, sensor), *beside_the_board(hypothesis, sensor)]
    hypothesis.mismatches = found
    hypothesis.score = hypothesis.cost + _unpaid(hypothesis)
    return hypothesis


def in_full(mismatch: Mismatch) -> float:
    """All that the mismatch is to cost, if its reading is in sight for long enough."""
    lasting = mismatch.reading.seen_at >= mismatch.reading.since + timing.LEFT_ALONE
    if lasting and mismatch.kind not in INNOCENT:
        return mismatch.cost + LASTING * max(0.0, mismatch.cost - FAINT)
    return mismatch.cost


def _unpaid(hypothesis: Hypothesis) -> float:
    """What the table as it lies adds to its cost."""
    total = COSTS[Cost.OWED] * sum(not owed.overdue for owed in hypothesis.pending)
    for mismatch in hypothesis.mismatches:
        if mismatch.reading.visible:
            total += max(0.0, in_full(mismatch) - hypothesis.paid.get(mismatch.reading, 0.0))
    return total


def count_in(hypothesis: Hypothesis, ended: dict[Reading, float]) -> None:
    """Adds to its cost the mismatches that were in sight for those seconds."""
    paid: dict[Reading, float] = {}
    for mismatch in hypothesis.mismatches:
        reading, kind, cost = mismatch
        so_far = paid.get(reading, hypothesis.paid.get(reading, 0.0))
        more = min(cost * ended.get(reading, 0.0) / timing.IN_SIGHT, in_full(mismatch) - so_far)
        if more > 0 and kind not in PASSING:
            hypothesis.cost += more
            so_far += more
        if so_far:
            paid[reading] = so_far
    hypothesis.paid = paid


def refund(child: Hypothesis, parent: Hypothesis) -> None:
    """Takes back what was paid for the readings that the newest move explains.

    That move was made when the readings began, unless another move has been made since.
    """
    if not child.paid:
        return
    moves = [step for step in child.steps[-RECENT:] if isinstance(step.move, Place | Use | End)]
    if moves and _is_newly_explained(moves[-1], child, parent):
        moves.pop()
    latest = moves[-1].time if moves else timing.NEVER
    child.paid = dict(child.paid)
    for reading, paid in parent.paid.items():
        if reading.since >= latest - timing.SETTLED and _explains(child, parent, reading):
            child.cost -= paid
            child.score -= paid
            del child.paid[reading]


def _is_newly_explained(move: Step, child: Hypothesis, parent: Hypothesis) -> bool:
    """Whether the child has added that move, or a slip in making it."""
    fault = child.steps[-1].fault
    if fault and fault.blamed is move.footprint:
        return True
    return not any(move is step for step in parent.steps[-RECENT:])


def _explains(child: Hypothesis, parent: Hypothesis, reading: Reading) -> bool:
    if any(mismatch.reading is reading for mismatch in child.mismatches):
        return False
    if any(mismatch.reading is reading for mismatch in parent.mismatches):
        return True
    # The reading has ended, so it can only have shown a move on its way.
    for change in (owed.change for owed in child.pending if not owed.undoing):
        for labels in (change.allowed, change.on_the_way):
            if reading.label in labels.get(reading.site, ()):
                return True
    return reading.label == child.layout.get(reading.site, EMPTY) or area_of(reading.site) == BESIDE


def odd_readings(hypothesis: Hypothesis) -> list[Mismatch]:
    """Those in sight that a further step might explain."""
    # A launch is certain to come, so the faintest sign of it is followed up.
    least = 0.0 if hypothesis.state.phase == "mothership" else NOTICEABLE
    return [
        mismatch
        for mismatch in hypothesis.mismatches
        if mismatch.reading.visible and (mismatch.cost > least or mismatch.kind is Cost.LIFTED)
    ]


def doubtful_cost(hypothesis: Hypothesis) -> float:
    """How much of its score comes from faint pieces in sight that it has yet to pay for."""
    total = 0.0
    for reading, kind, cost in hypothesis.mismatches:
        if reading.visible and cost <= PLAIN and kind not in INNOCENT:
            total += max(0.0, cost - hypothesis.paid.get(reading, 0.0))
    return total


def plain_faults(hypothesis: Hypothesis) -> list[Mismatch]:
    """What is in sight, beyond doubt, and more than half a move."""
    return [
        mismatch
        for mismatch in hypothesis.mismatches
        if mismatch.reading.visible and mismatch.cost > PLAIN and mismatch.kind not in INNOCENT
    ]
