"""How long a slip must lie on the table before it is named. Half a move is no mistake."""

from dataclasses import replace

from companion.referee import timing
from companion.referee.evidence.score import plain_faults
from companion.referee.footprint import legal
from companion.referee.hypothesis import Fault, Hypothesis
from companion.referee.layout import EMPTY, SKY, area_of, layout_of
from companion.referee.output.wording import illegal_move
from companion.referee.sensing.readings import Reading
from companion.referee.sensing.sensor import Sensor
from companion.rules import State
from companion.rules.moves import UNSEEN, Place, Use
from companion.rules.places import SkySpace, Spot
from companion.rules.state import Ship
from vision.observation import MOTHERSHIP, TRACKS

MOVED_BY_A_DIE = (SKY, MOTHERSHIP, "damage")


def has_lain_long_enough(leader: Hypothesis, index: int, sensor: Sensor, moved_on: bool) -> bool:
    """Of the slip at that index. With `moved_on`, a later move has begun."""
    step = leader.steps[index]
    fault = step.fault
    assert fault
    age = sensor.time - step.time
    if moved_on and age >= timing.LEFT_ALONE:
        # The player may have made two moves at once, and be catching up with the pieces.
        calm = sensor.quiet if age < timing.PATIENCE / 2 else sensor.steady
        if calm >= timing.SETTLED:
            return True
    if not any(reading.visible for reading in fault.readings):
        return False
    if index == 0 and all(reading.before == timing.NEVER for reading in fault.readings):
        return False  # a table that has never been right is still being set up
    if fault.refusal:
        illegal = illegal_move(leader, index)
        if isinstance(move := leader.steps[illegal].move, Place):
            die = sensor.readings.get(move.space.spot)
            if die is None or not leader.has_begun(illegal):
                return False
            return sensor.time - die.since >= timing.WRONG_DIE
    elif fault.blamed is None:
        if _may_be_for_a_die_in_hand(leader, fault, sensor):
            return sensor.steady >= 2 * timing.LEFT_ALONE
        if step is leader.steps[-1] and _is_plain_knock(step.footprint.before, fault):
            fresh = [m for m in plain_faults(leader) if m.reading not in leader.paid]
            if not fresh and sensor.steady >= timing.SECOND_LOOK:
                return True
    elif strays := _stray_ships(fault):
        return all(map(sensor.was_left_alone, strays))
    return sensor.at_rest


def _may_be_for_a_die_in_hand(leader: Hypothesis, fault: Fault, sensor: Sensor) -> bool:
    """Whether a piece that a placement could move has moved, while a die of the roll is gone."""
    if not any(area_of(site) in MOVED_BY_A_DIE for site in fault.sites):
        return False
    if leader.state.phase != "dice" or leader.state.roll_due or not leader.throw.dice:
        return False
    return len(sensor.loose.lying) < sum(die.value != UNSEEN for die in leader.state.unplaced)


def _stray_ships(fault: Fault) -> list[Reading]:
    """Those that stand neither where the blamed placement found them nor where it sends them."""
    if fault.blamed is None or not isinstance(fault.blamed.move, Place):
        return []
    ships = [r for r in fault.readings if area_of(r.site) == SKY and r.label != EMPTY]
    return [ship for ship in ships if ship.site not in fault.blamed.changed]


def _is_plain_knock(state: State, fault: Fault) -> bool:
    """Whether one piece has moved to the next place, and no move could begin so."""
    if state.phase != "dice" or not all(reading.visible for reading in fault.readings):
        return False
    if len(fault.readings) == 1:
        (reading,) = fault.readings
        if reading.site not in TRACKS or _fits_a_room(state, reading):
            return False
        return abs(int(reading.label) - int(layout_of(state)[reading.site])) == 1
    origins = [Spot(reading.site).sky for reading in fault.readings if reading.label == EMPTY]
    targets = [Spot(reading.site).sky for reading in fault.readings if reading.label != EMPTY]
    match origins, targets:
        case [SkySpace() as origin], [SkySpace() as target]:
            apart = Ship(origin.column, origin.row).distance_to(Ship(target.column, target.row))
            return max(apart) == 1 and not _fits_a_descent(state, origin, target)
    return False


def _fits_a_room(state: State, marker: Reading) -> bool:
    """Whether a room that is used too early would put the marker there."""
    rooms_phase = replace(state, phase="rooms")
    for worker in state.workers:
        use = legal(rooms_phase, Use(worker.space))
        if use and use.layout[marker.site] == marker.label:
            return True
    return False


def _fits_a_descent(state: State, origin: SkySpace, target: SkySpace) -> bool:
    """Whether the ship may have been moved for a die that is still in the hand."""
    rows = target.row - origin.row
    if rows <= 0 or any(worker.space.column == origin.column for worker in state.workers):
        return False
    return any(die.value == UNSEEN or die.value >= rows for die in state.unplaced)
