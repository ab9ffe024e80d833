"""How badly a hypothesis fits what is seen. Each reading counts once, however long it lasts."""

from collections.abc import Iterator

from companion.referee import timing
from companion.referee.costs import COSTS, Cost
from companion.referee.dice_evidence import beside_the_board
from companion.referee.footprint import Change, Footprint, legal
from companion.referee.hypothesis import Hypothesis, Mismatch, PendingChange
from companion.referee.layout import (
    BESIDE,
    EMPTY,
    SKY,
    Site,
    area_of,
    differing_sites,
    extra_ships,
    is_die,
    is_worker,
)
from companion.referee.readings import Reading
from companion.referee.sensor import Sensor
from companion.rules import State
from companion.rules.moves import End, Place, Use
from companion.rules.places import Spot
from vision.observation import EXCAVATOR, EXTRA, MOTHERSHIP, SHIP

# A plain reading that stays in sight is surer than one that comes and goes. A doubtful one is not.
LASTING = 0.45
RECENT = 12  # steps, which always hold a placement, a room or the end of a round
UNDECIDED = 0.2  # a reading with a lower cost says nothing either way
NOTICEABLE = 0.5  # a lower cost sets off no search
FAINT = 1.0  # a lower cost is hardly a sight of anything
PLAIN = 2.2  # a lower cost is a doubtful reading: under 90% sure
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
    hypothesis.pending = tuple(owed for owed in pending if not _is_made(owed, hypothesis, sensor))
    if hypothesis.packed_up or hypothesis.has_ended:
        # What was amiss before the game ended is not excused.
        ended = timing.NEVER
        if hypothesis.steps and not hypothesis.packed_up:
            ended = hypothesis.steps[-1].time
        found = [
            mismatch
            for mismatch in _on_the_board(hypothesis, sensor)
            if mismatch.kind in NOT_FROM_PACKING or mismatch.reading.since <= ended
        ]
    else:
        found = [*_on_the_board(hypothesis, sensor), *beside_the_board(hypothesis, sensor)]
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
    if moves and not any(moves[-1] is step for step in parent.steps[-RECENT:]):
        moves.pop()
    latest = moves[-1].time if moves else timing.NEVER
    child.paid = dict(child.paid)
    for reading, paid in parent.paid.items():
        if reading.since >= latest - timing.SETTLED and _explains(child, parent, reading):
            child.cost -= paid
            child.score -= paid
            del child.paid[reading]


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


def is_unwitnessed(footprint: Footprint, sensor: Sensor) -> bool:
    """Whether the camera can read nothing of the move but that workers leave."""
    for site in footprint.changed - footprint.lifted:
        dug = EXCAVATOR in sensor.unread and site == footprint.before.excavator.spot
        if sensor.can_read(site) and not dug:
            return False
    return True


def _is_unreadable(site: Site, state: State, label: str, sensor: Sensor) -> bool:
    """Whether the camera could not see that piece there, or its absence."""
    if label == EXCAVATOR or site == state.excavator.spot:
        # Nobody can say how the excavator looks on top of a die.
        return is_worker(label) or (EXCAVATOR in sensor.unread and not sensor.readings[site].die)
    if area_of(site) != SKY:
        return False
    if MOTHERSHIP not in sensor.readings and (Spot(site).row or 0) <= state.mothership:
        return True
    return EXTRA in sensor.unread and extra_ships(state).get(site, False)


def _is_made(owed: PendingChange, hypothesis: Hypothesis, sensor: Sensor) -> bool:
    for site in owed.change.sites:
        reading, label = sensor.readings.get(site), hypothesis.layout.get(site, EMPTY)
        if reading is None:
            continue
        # A move that play has passed is taken as made, unless something speaks against it.
        allowance = FAINT if owed.overdue else UNDECIDED
        fits = reading.shows(label) or reading.against(label)[1] < allowance
        if fits and reading.seen_at >= owed.time:
            continue
        if not _is_unreadable(site, hypothesis.state, label, sensor):
            return False
    # A faint sight of a ship on its landing proves nothing while one plainly stands short of it.
    for site in owed.change.on_the_way.keys() & sensor.labels.keys():
        if site not in hypothesis.layout and sensor.readings[site].odds > PLAIN:
            return False
    return True


def _allowed(hypothesis: Hypothesis, reading: Reading, sensor: Sensor) -> set[str]:
    """The labels that the site may have while moves are being made."""
    labels: set[str] = set()
    for owed in hypothesis.pending:
        change = owed.change
        if owed.overdue or _rooms_have_begun(hypothesis, owed, sensor):
            continue
        labels.update(change.allowed.get(reading.site, ()))
        if reading.site not in change.on_the_way or sensor.was_left_alone(reading):
            continue
        if change.part != SKY or owed.undoing or _has_set_out(change, sensor):
            labels.update(change.on_the_way[reading.site])
    return labels


def _rooms_have_begun(hypothesis: Hypothesis, owed: PendingChange, sensor: Sensor) -> bool:
    """Whether the change is of the last placement, and another die has since been lifted."""
    if hypothesis.state.phase != "rooms" or owed.undoing:
        return False
    move = hypothesis.steps[owed.step].move
    if not isinstance(move, Place) or not hypothesis.has_begun(owed.step):
        return False
    for space, _ in hypothesis.state.workers:
        reading = sensor.readings.get(space.spot)
        if space != move.space and reading and reading.odds < -PLAIN and reading.since > owed.time:
            return True
    return False


def _has_set_out(change: Change, sensor: Sensor) -> bool:
    """Whether one of the ships that are to move may have left its space."""
    return not all(site in sensor.labels and sensor.is_visible(site) for site in change.origins)


def _on_the_board(hypothesis: Hypothesis, sensor: Sensor) -> Iterator[Mismatch]:
    state, layout = hypothesis.state, hypothesis.layout
    for site in sorted(differing_sites(layout, sensor.labels)):
        reading, label = sensor.readings.get(site), layout.get(site, EMPTY)
        if reading is None or _is_unreadable(site, state, label, sensor):
            continue
        allowed = _allowed(hypothesis, reading, sensor)
        if reading.label in allowed:
            continue
        if is_worker(label) and not is_die(reading.label) and state.phase == "rooms":
            yield _lifted(state, reading, sensor)
            if reading.label == EMPTY:
                continue
            label = EMPTY
        kind, cost = min((reading.against(own) for own in (label, *allowed)), key=lambda a: a[1])
        yield Mismatch(reading, kind, cost)
    yield from _half_made(hypothesis, sensor)
    if EXTRA not in sensor.unread:
        yield from _colours(hypothesis, sensor)
    if state.phase == "mothership":
        yield from _unlaunched(hypothesis, sensor)


def _unlaunched(hypothesis: Hypothesis, sensor: Sensor) -> Iterator[Mismatch]:
    """Ships that have left the mothership's body tell of a launch, even if they are faint."""
    if not launches_show(hypothesis.state, sensor):
        yield Mismatch(sensor.absence, Cost.UNUSED, COSTS[Cost.UNUSED])
    elif sensor.fewer_waiting and sensor.waiting.since >= hypothesis.steps[-1].time:
        yield Mismatch(sensor.waiting, Cost.UNUSED, COSTS[Cost.UNUSED])


def launches_show(state: State, sensor: Sensor) -> bool:
    """Whether there is any use in waiting to see the ships launch."""
    return MOTHERSHIP in sensor.readings and SHIP not in sensor.unread


def _lifted(state: State, reading: Reading, sensor: Sensor) -> Mismatch:
    space = Spot(reading.site).space
    use = legal(state, Use(space)) if space else None
    blind = use and not use.is_useless and is_unwitnessed(use, sensor)
    kind = Cost.UNUSED if blind else Cost.LIFTED
    return Mismatch(reading, kind, COSTS[kind])


def _half_made(hypothesis: Hypothesis, sensor: Sensor) -> Iterator[Mismatch]:
    """Rooms may be netted with all their dice still in place, so that is charged only once."""
    unbegun = []
    for owed in hypothesis.pending:
        if owed.overdue:
            continue
        for site, label in owed.change.opening.items():
            if sensor.is_visible(site) and sensor.readings[site].label == label:
                unbegun.append((sensor.readings[site], owed))
        if owed.change.part == SKY and sensor.quiet >= timing.STILL:
            yield from _in_hand(owed, hypothesis, sensor)
    for reading, owed in unbegun[:1]:
        kind = Cost.UNBEGUN
        if not owed.undoing and isinstance(hypothesis.steps[owed.step].move, Use):
            kind = Cost.OUT_OF_TURN if _is_overtaken(hypothesis, owed.step) else Cost.UNLIFTED
        yield Mismatch(reading, kind, COSTS[kind])


def _is_overtaken(hypothesis: Hypothesis, index: int) -> bool:
    """Whether a room's die is in place and its effects unmade, while a later room's die is gone."""
    steps = hypothesis.steps
    if len(hypothesis.pending_of(index)) == 1:
        return False
    for later in range(index + 1, len(steps)):
        if steps[later].footprint.lifted and hypothesis.has_begun(later):
            return True
    return False


def _in_hand(owed: PendingChange, hypothesis: Hypothesis, sensor: Sensor) -> Iterator[Mismatch]:
    """With no hand at work, a ship that has left its space should have come to another."""
    sites = owed.change.allowed
    if owed.undoing or not all(map(sensor.is_visible, sites)):
        return
    footprint = hypothesis.steps[owed.step].footprint
    fewest = min(
        sum(ship.space.spot in sites for ship in state.ships)
        for state in (footprint.before, footprint.after)
    )
    if sum(site in sensor.labels for site in sites) < fewest:
        for site in sorted(owed.change.sites):
            if site in hypothesis.layout and site not in sensor.labels:
                reading = sensor.readings[site]
                yield Mismatch(reading, Cost.IN_HAND, min(COSTS[Cost.IN_HAND], -reading.odds))
                return


def _colours(hypothesis: Hypothesis, sensor: Sensor) -> Iterator[Mismatch]:
    for site, extra in extra_ships(hypothesis.state).items():
        odds = sensor.extra_odds.get(site, 0.0)
        if site in sensor.labels and (odds < 0 if extra else odds > 0):
            if any(site in owed.change.allowed for owed in hypothesis.pending):
                continue  # the ship that is there may be one that has yet to leave
            cost = min(abs(odds), COSTS[Cost.WRONG_COLOUR])
            yield Mismatch(sensor.readings[site], Cost.WRONG_COLOUR, cost)
