"""Which readings of the board contradict a hypothesis, while its moves may be half made."""

from collections.abc import Iterator

from companion.referee import timing
from companion.referee.costs import COSTS, Cost
from companion.referee.footprint import Change, Footprint, legal
from companion.referee.hypothesis import Hypothesis, Mismatch, PendingChange
from companion.referee.layout import (
    EMPTY,
    SKY,
    Site,
    area_of,
    differing_sites,
    extra_ships,
    is_die,
    is_worker,
)
from companion.referee.sensing.readings import FAINT, PLAIN, UNDECIDED, Reading
from companion.referee.sensing.sensor import Sensor
from companion.rules import State
from companion.rules.moves import Place, Use
from companion.rules.places import Spot
from vision.observation import EXCAVATOR, EXTRA, MOTHERSHIP, SHIP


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


def is_complete(owed: PendingChange, hypothesis: Hypothesis, sensor: Sensor) -> bool:
    """Whether the table has been seen to follow that part of a move."""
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


def on_the_board(hypothesis: Hypothesis, sensor: Sensor) -> Iterator[Mismatch]:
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
