"""Pieces that are left in the wrong place, by a move made wrongly or by a knock."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from companion.referee import timing
from companion.referee.costs import COSTS, Cost
from companion.referee.evidence.score import in_full
from companion.referee.footprint import WORKERS, Footprint, legal
from companion.referee.hypothesis import Fault, Hypothesis, PendingChange
from companion.referee.layout import (
    BASE,
    EMPTY,
    MARKERS,
    SKY,
    Site,
    area_of,
    layout_of,
)
from companion.referee.sensing.readings import Reading
from companion.referee.transitions.blame import KNOCKED, blame
from companion.referee.transitions.clues import Clues
from companion.referee.transitions.table import as_it_lies
from companion.rules import State
from companion.rules.moves import Place, Slip, Spawn, Use
from companion.rules.steps.adopt import changes_between
from vision.observation import MOTHERSHIP, TRACKS

FARTHEST = 2  # places, beyond which an error is no rarer


def propose(clues: Clues) -> Iterator[Hypothesis]:
    readings = _worth_a_slip(clues)
    yield from _by_area(clues, readings)
    if (newest := _newest(readings)) != readings:
        yield from _by_area(clues, newest)
    # If the next move has begun, it starts from the table as the last one left it.
    unmoved = _markers_passed_over(clues)
    if clues.new_workers or clues.lifted or clues.off_the_base:
        unmoved += _unmoved(clues)
    for left_undone in _by_area(clues, unmoved):
        yield left_undone.paying(Cost.OWED)


def _worth_a_slip(clues: Clues) -> list[Reading]:
    """The odd readings of each area where they cost nearly as much as a slip would."""
    weights: dict[str, float] = defaultdict(float)
    for mismatch in clues.faults:
        weights[area_of(mismatch.reading.site)] += in_full(mismatch)
    owed_areas = {owed.change.part for owed in clues.hypothesis.pending}
    worth = set()
    for area, weight in weights.items():
        cheapest = COSTS[Cost.OMISSION if area in owed_areas else Cost.KNOCK]
        if weight > cheapest - timing.CLOSE:
            worth.add(area)
    if MOTHERSHIP in worth:
        worth.add(SKY)
    return [reading for reading in clues.on_board if area_of(reading.site) in worth]


def _newest(readings: list[Reading]) -> list[Reading]:
    """Without those that had long gone unexplained when the last one came. They may be ghosts."""
    last = max((reading.since for reading in readings), default=timing.NEVER)
    return [reading for reading in readings if reading.since > last - timing.PATIENCE]


def _by_area(clues: Clues, readings: list[Reading]) -> Iterator[Hypothesis]:
    for area in sorted({area_of(reading.site) for reading in readings}):
        # Ships ride on the mothership, and are taken in by it.
        together = {MOTHERSHIP, SKY} if area == MOTHERSHIP else {area}
        own = [reading for reading in readings if area_of(reading.site) in together]
        yield from _left_wrongly(clues, area, own)


def _unmoved(clues: Clues) -> list[Reading]:
    """What shows that the moves so far are not complete, which is no fault as yet."""
    hypothesis, sensor = clues.hypothesis, clues.sensor
    found: dict[Reading, None] = {}
    for owed in hypothesis.pending:
        if owed.overdue or owed.undoing or owed.change.part == WORKERS:
            continue
        for site in sorted(owed.change.allowed):
            reading = sensor.readings.get(site)
            if reading is None or reading.seen_at < owed.time or reading in clues.on_board:
                continue
            if reading.label != hypothesis.layout.get(site, EMPTY):
                found[reading] = None
    return list(found)


def _markers_passed_over(clues: Clues) -> list[Reading]:
    """How each odd marker stood, if the last move left it alone and the next has moved it."""
    hypothesis, found = clues.hypothesis, []
    for owed in hypothesis.pending_of(len(hypothesis.steps) - 1):
        marker = owed.change.part
        if marker in TRACKS and marker in clues.sites and clues.state.phase == "rooms":
            before = layout_of(hypothesis.steps[-1].footprint.before)
            found.append(replace(clues.sensor.readings[marker], label=before[marker]))
    return found


def _owing(hypothesis: Hypothesis, area: str, readings: list[Reading]) -> list[PendingChange]:
    """The changes that could have been made wrongly so as to give these readings."""
    sites = {reading.site for reading in readings}
    found = []
    for owed in hypothesis.pending:
        concerned = owed.change.part == area or not sites.isdisjoint(owed.change.sites)
        if not concerned or owed.undoing:
            continue
        # A room's marker is often moved before its die is lifted.
        if hypothesis.has_begun(owed.step) or isinstance(hypothesis.steps[owed.step].move, Use):
            found.append(owed)
    return found


def _landings(clues: Clues, owing: list[PendingChange], readings: list[Reading]) -> list[Reading]:
    """The empty spaces that a stray piece may have been meant for."""
    layout, found = clues.hypothesis.layout, []
    for owed in owing:
        for site in sorted(owed.change.sites):
            reading = clues.sensor.readings.get(site)
            if reading and site in layout and reading.label == EMPTY and reading not in readings:
                found.append(reading)
    return found


def _left_wrongly(clues: Clues, area: str, readings: list[Reading]) -> Iterator[Hypothesis]:
    hypothesis, state = clues.hypothesis, clues.state
    owing = _owing(hypothesis, area, readings)
    spare = _landings(clues, owing, readings) if area in (SKY, BASE) else []
    lying = as_it_lies(state, readings, spare, clues.sensor)
    if lying is None or not (changes := changes_between(state, lying)):
        return
    if sorted(die for _, die in lying.workers) != sorted(die for _, die in state.workers):
        return  # a worker may be knocked aside, but comes and goes only by a move
    if state.phase == "rooms" and lying.mothership == state.mothership + 1:
        return  # that is how a round ends
    blamed, rule, cost = blame(hypothesis, owing, lying)
    if blamed and isinstance(blamed.move, Spawn) and len(lying.ships) >= len(state.ships):
        blamed, rule, cost = KNOCKED  # a ship on the wrong drop point is an illegal launch
    if area == SKY and (_may_be_unseen(clues, readings) or _has_a_ship_too_many(lying, blamed)):
        blamed, rule, cost = KNOCKED
    if footprint := legal(state, Slip(rule, changes)):
        sites = [reading.site for reading in (*readings, *spare)]
        shown = [clues.sensor.readings[site] for site in sites if site in footprint.changed]
        fault = Fault(tuple(shown), blamed)
        slipped = hypothesis.paying(cost).then(footprint, clues.sensor.time, fault=fault)
        # Each further ship that is out of place is a further slip.
        for _ in range(1, _ships_astray(footprint, blamed)):
            slipped.charge(Cost.KNOCK)
        if area in MARKERS:
            slipped.charge(Cost.FAR, _places_astray(area, footprint, owing))
        elif area == SKY and not blamed:
            slipped.charge(Cost.FAR, _spaces_knocked(footprint))
        yield slipped


def _may_be_unseen(clues: Clues, readings: list[Reading]) -> bool:
    """Whether ships are only missing. They may be hard to see, unless they are seen to wait."""
    if any(reading.label for reading in readings):
        return False
    waiting = [ship for ship in clues.sensor.seen.waiting or () if ship.presence > 0.5]
    return len(waiting) <= sum(clues.state.waiting)


def _has_a_ship_too_many(lying: State, blamed: Footprint | None) -> bool:
    """No way of making a placement wrongly brings a new ship into the sky."""
    if blamed is None or not isinstance(blamed.move, Place):
        return False
    return len(lying.ships) > max(len(blamed.before.ships), len(blamed.after.ships))


def _places_astray(marker: Site, slip: Footprint, owing: list[PendingChange]) -> int:
    """Beyond the first. A marker that was not moved on is no further astray for a longer move."""
    place = slip.layout[marker]
    if any(place in owed.change.allowed.get(marker, ()) for owed in owing):
        return 0
    return min(abs(int(place) - int(layout_of(slip.before)[marker])) - 1, FARTHEST)


def _spaces_knocked(slip: Footprint) -> int:
    """Beyond the first. A ship that comes from nowhere, or vanishes, has gone as far as any."""
    before, after = set(slip.before.ships), set(slip.after.ships)
    distances = [max(gone.distance_to(came)) for gone in before - after for came in after - before]
    if not distances:
        return FARTHEST
    return min(max(min(distances) - 1, 0), FARTHEST)


def _ships_astray(slip: Footprint, blamed: Footprint | None) -> int:
    """How many ships the slip concerns, with all that the blamed move touched counted as one."""
    before, after = set(slip.before.ships), set(slip.after.ships)
    gone, came = before - after, after - before
    if blamed is None:
        return max(len(gone), len(came))
    others_gone = [ship for ship in gone if ship.space.spot not in blamed.sites]
    others_came = len(came) - (len(gone) - len(others_gone)) - 1
    return 1 + max(len(others_gone), others_came)
