"""The mothership's descent, its action and the launch."""

from companion.rules.board import COLUMNS, Kind, SkyRow
from companion.rules.effects import (
    Effects,
    MothershipActed,
    PhaseBegan,
    RobotChanged,
    RoomsClosed,
    RoundBegan,
    RoundEnded,
    ShipLaunched,
    ShipRecalled,
    ShipsCalled,
    WorkerChanged,
)
from companion.rules.errors import Illegal
from companion.rules.moves import Spawn
from companion.rules.places import SkySpace
from companion.rules.power import Feature
from companion.rules.state import Robot, Ship, State
from companion.rules.steps.actions import (
    breach,
    damage,
    move_excavator,
    move_track,
    unless_waived,
)
from companion.rules.steps.dice_phase import gather
from companion.rules.steps.sky import lower_mothership

NO_ACTION = ("none", "skull")


def end(state: State) -> Effects:
    yield RoomsClosed("phase-order")
    for worker in state.workers:
        yield WorkerChanged("skip-worker", worker, None)
    for robot in state.robots:
        if robot.exhausted:
            yield RobotChanged("robot-exhausted", robot, Robot(robot.space, robot.value, False))
    row = state.board.sky[state.mothership]
    steps = [lower_mothership(state, "mothership-descends")]
    if row.action not in NO_ACTION:
        steps.append(unless_waived(state, "mothership-action", act(state, row)))
    if state.board.cards:  # there the action comes before the descent
        steps.reverse()
    for step in steps:
        yield from step
    yield MothershipActed("mothership-action")
    if launch_count(state):
        yield PhaseBegan("phase-order", "mothership")
    else:
        yield from next_round(state)


def act(state: State, row: SkyRow, cause: str | None = None) -> Effects:
    """Carries out the row's action."""
    match row.action:
        case "ships":
            extra = min(row.amount, state.reserve)
            special = min(row.amount - extra, state.special_reserve)
            for kind, count in ((Kind.EXTRA, extra), (Kind.SPECIAL, special)):
                if count:
                    yield ShipsCalled(cause or "add-ships", kind, count)
        case "research":
            yield from move_track(state, "research", -row.amount, cause or "setback")
        case "excavator":
            yield from move_excavator(state, -row.amount, cause or "setback")
        case "damage":
            yield from damage(state, cause or "mothership-damage")
        case _:
            for power in state.board.powers:
                if isinstance(power, Feature) and power.row_action == row.action:
                    yield from power.action(state, row.amount)


def next_round(state: State) -> Effects:
    yield RoundEnded("phase-order")
    yield RoundBegan("phase-order", state.round + 1)
    yield gather(state)


def _free_drop_points(state: State) -> dict[str, int | None]:
    """For each free drop point, the row of the highest ship under it."""
    highest: dict[str, int | None] = dict.fromkeys(COLUMNS)
    highest |= {ship.column: ship.row for ship in reversed(state.ships)}
    return {column: row for column, row in highest.items() if row != state.mothership}


def launch_queue(state: State) -> list[Kind]:
    """The waiting ships, in the order in which they launch."""
    regular, extra = [Kind.REGULAR] * state.regular_waiting, [Kind.EXTRA] * state.extra_waiting
    special = [Kind.SPECIAL] * state.special_waiting
    if state.board.special == Kind.REGULAR:
        queue = regular + special + extra
    else:
        queue = regular + extra + special
    for power in state.board.powers:
        queue = power.launch_queue(state, queue)
    return queue


def _displaceable(state: State, queue: list[Kind]) -> dict[str, tuple[str, Ship]]:
    """The ships that the next one may displace, by column, each with the power that says so."""
    if not queue:
        return {}
    return {
        ship.column: (power.id, ship)
        for power in state.board.powers
        for ship in power.displaceable_ships(state, queue[0])
    }


def launch_count(state: State) -> int:
    queue = launch_queue(state)
    count = min(len(queue), len(_free_drop_points(state)))
    return count + 1 if _displaceable(state, queue) else count  # a displaced ship launches too


def launch_columns(state: State) -> list[str]:
    """Where the next waiting ship may go."""
    return list(_displaceable(state, launch_queue(state))) or _allowed_drop_points(state)


def _allowed_drop_points(state: State) -> list[str]:
    free = _free_drop_points(state)
    if not (allowed := [column for column, row in free.items() if row is None]):
        lowest = max((row or 0 for row in free.values()), default=0)
        allowed = [column for column, row in free.items() if state.board.cards or row == lowest]
    for power in state.board.powers:
        allowed = power.launch_columns(state, list(free), allowed)
    return allowed


def launch(state: State, column: str) -> Effects:
    """Launches the next waiting ship in that column."""
    queue = launch_queue(state)
    displaceable = _displaceable(state, queue)
    if column not in (allowed := list(displaceable) or _allowed_drop_points(state)):
        free, choices = _free_drop_points(state), " or ".join(map(str.upper, allowed))
        advice = f"launch in column {choices}, not {column.upper()}."
        if displaceable:
            raise Illegal(displaceable[allowed[0]][0], f"It takes another ship's space: {advice}")
        if column not in free:
            rule, why = "spawn-free-point", f"Drop point {column.upper()} is taken"
        elif None in free.values():
            rule, why = "spawn-empty-column", "Columns with no ships come first"
        else:
            rule, why = "spawn-farthest", "A ship takes the drop point farthest above another ship"
        yield breach(state, rule, f"{why}: {advice}", SkySpace.at(column, state.mothership).spot)
    if displaceable:
        cause, ousted = displaceable[column]
        yield ShipRecalled(cause, ousted)
        yield ShipLaunched(cause, ousted._replace(kind=queue[0]))
    else:
        yield ShipLaunched("spawn-all", Ship(column, state.mothership, queue[0]))


def spawn(state: State, move: Spawn) -> Effects:
    if len(move.columns) != (count := launch_count(state)):
        raise Illegal("spawn-all", f"Name a column for each ship that launches: {count} in all.")
    for column in move.columns:
        yield from launch(state, column)
    yield from next_round(state)
