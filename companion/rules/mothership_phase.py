"""The mothership's descent, its action and the launch."""

from dataclasses import replace

from companion.rules.board import COLUMNS, SkyRow
from companion.rules.errors import Illegal
from companion.rules.moves import Spawn
from companion.rules.state import WORKERS, Robot, Ship, State
from companion.rules.tracks import lower_mothership, take_damage


def end(state: State) -> State:
    wear = state.board.house("robots-wear-every-round")  # the exhausted ones are new, or have worn
    robots = (Robot(space, n - (wear and not used), False) for space, n, used in state.robots)
    state = replace(state, workers=(), robots=tuple(robot for robot in robots if robot.value))
    row = state.board.sky[state.mothership]
    steps = [lower_mothership, lambda now: _act(now, row)]
    for step in reversed(steps) if state.board.cards else steps:
        state = step(state)
        if state.phase == "over":
            return state
    return replace(state, phase="mothership") if launch_count(state) else next_round(state)


def _act(state: State, row: SkyRow) -> State:
    board = state.board
    if board.waives("mothership-action") and row.action not in ("none", "skull"):
        return state.lapsed()
    match row.action:
        case "ships":
            waiting = state.extra_waiting + min(row.amount, state.reserve)
            return replace(state, extra_waiting=waiting)
        case "research":
            return replace(state, research=max(0, state.research - row.amount))
        case "excavator":
            step = max(
                board.steps[state.excavator] - row.amount, board.steps[board.excavator_start]
            )
            return move_excavator(state, board.route[step])
        case "damage":
            return take_damage(state)
    return state


def move_excavator(state: State, space: str) -> State:
    """Buries any robot that is no longer behind it."""
    state = replace(state, excavator=space)
    return replace(state, robots=tuple(r for r in state.robots if state.excavated(r.space)))


def next_round(state: State) -> State:
    return replace(
        state, phase="dice", round=state.round + 1, unplaced=WORKERS, roll_due=True, six_used=False
    )


def _room_below(state: State) -> dict[str, int | None]:
    """For each free drop point, the row of the highest ship under it."""
    highest = {
        column: min((ship.row for ship in state.ships if ship.column == column), default=None)
        for column in COLUMNS
    }
    return {column: row for column, row in highest.items() if row != state.mothership}


def launch_count(state: State) -> int:
    return min(state.regular_waiting + state.extra_waiting, len(_room_below(state)))


def launch_columns(state: State) -> list[str]:
    """Where the next waiting ship may go."""
    free = _room_below(state)
    if state.board.house("launch-anywhere"):
        return list(free)
    if empty := [column for column, row in free.items() if row is None]:
        return empty
    lowest = max((row or 0 for row in free.values()), default=0)
    return [column for column, row in free.items() if state.board.cards or row == lowest]


def launch(state: State, column: str) -> State:
    free, allowed = _room_below(state), launch_columns(state)
    if column not in allowed:
        if column not in free:
            rule, why = "spawn-free-point", f"Drop point {column} is taken"
        elif None in free.values():
            rule, why = "spawn-empty-column", "Columns with no ships come first"
        else:
            rule, why = "spawn-farthest", "A ship takes the drop point farthest above another ship"
        state = state.breaking(
            rule, f"{why}: launch in column {' or '.join(allowed)}, not {column}."
        )
    ship = Ship(column, state.mothership, extra=not state.regular_waiting)
    ships = tuple(sorted([*state.ships, ship]))
    return replace(state, ships=ships, extra_waiting=state.extra_waiting - ship.extra)


def spawn(state: State, move: Spawn) -> State:
    if len(move.columns) != (count := launch_count(state)):
        raise Illegal("spawn-all", f"Name a column for each ship that launches: {count} in all.")
    for column in move.columns:
        state = launch(state, column)
    return next_round(state)
