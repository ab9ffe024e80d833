"""The choices worth weighing in a position. The rules engine makes every move."""

from collections.abc import Iterator
from dataclasses import replace

from companion.rules import Move, Outcome, State, play
from companion.rules.chance import chance_due
from companion.rules.effects import Chose, RobotChanged
from companion.rules.engine import attempt, owed
from companion.rules.legal import launch, power_outcomes, variations
from companion.rules.moves import VALUES, Die, Dismiss, End, Place, Skip, Spawn, Use
from companion.rules.places import Space
from companion.rules.steps.dice_phase import holds_column
from companion.rules.steps.mothership_phase import launch_columns, launch_count

Line = tuple[Move, ...]
Choice = tuple[Line, State]


def awaits_chance(state: State) -> bool:
    """Whether a roll or a draw is due, or was made and not seen."""
    unseen = state.phase == "dice" and state.unplaced and not any(d.value for d in state.unplaced)
    return chance_due(state) or bool(unseen and not owed(state))


def choices(state: State) -> list[Choice]:
    """None once the game is over or chance has its say. None leans on a waived rule."""
    if state.phase == "over" or awaits_chance(state):
        return []
    if owed(state):
        return _offered(state)
    if state.phase == "dice":
        return list(_installations(state)) or list(_placements(state))
    return list(_resolutions(state) if state.phase == "rooms" else _launches(state))


def power_choices(state: State) -> list[Choice]:
    """The moves that powers offer on top of those, and that the player may leave unmade."""
    closed = state.phase == "over" or state.built or awaits_chance(state) or owed(state)
    return [] if closed else _offered(state)


def _offered(state: State) -> list[Choice]:
    return [((outcome.move,), outcome.after) for outcome in power_outcomes(state)]


def _has_choice(outcome: Outcome) -> bool:
    """By the rules alone, doing less than a room can is never better."""
    powers = {power.id for power in outcome.before.board.powers}
    chosen = [chose.name for chose in outcome.of(Chose)]
    return bool(chosen) and (
        chosen != ["research"] or any(effect.cause in powers for effect in outcome.effects)
    )


def _after(state: State, line: Line) -> Iterator[Choice]:
    """With every way of making the last move."""
    for move in line:
        if (outcome := attempt(state, move)) is None:
            return
        state = outcome.after
    yield line, state
    if outcome and isinstance(move, Use) and not move.robot_space and _has_choice(outcome):
        yield from (((*line[:-1], other.move), other.after) for other in variations(outcome))


def _open_spaces(state: State) -> Iterator[tuple[int, Space]]:
    """Each with the least die that can go there."""
    board = state.board
    taken = {space.column for space, _ in state.workers if holds_column(state, space)}
    dug, tunnels = board.steps[state.excavator], set()
    for step, space in enumerate(board.route[: dug if state.digger else dug + 7]):
        if step == dug or (space.column in taken and holds_column(state, space)):
            continue
        if step < dug and space not in board.room_at:
            tunnel = space.column, state.token_on(space.spot)  # but for tokens, they are all alike
            if board.cards or tunnel in tunnels:
                continue
            tunnels.add(tunnel)
        yield step - dug, space


def _placements(state: State) -> Iterator[Choice]:
    spaces = list(_open_spaces(state))
    rolled = dict.fromkeys(die for die in state.unplaced if die.value)
    unrolled = {Die(die.colour, value): None for die in state.unrolled for value in VALUES}
    for die in rolled | unrolled:
        for move in (Place(die, space) for least, space in spaces if least <= die.value):
            if (outcome := attempt(state, move)) and (die in rolled or _is_fair(outcome)):
                yield (move,), outcome.after


def _is_fair(outcome: Outcome) -> bool:
    return all(effect.cause != "die-not-rolled" for effect in outcome.effects)


def _homes(state: State) -> list[Space]:
    """Where a robot can be of use."""
    rooms = (room for room in state.board.rooms if "aa" not in room.effects)
    return [space for room in rooms for space in room.spaces if state.excavated(space)]


def _making_way(state: State, move: Move, home: Space, room: tuple[Space, ...]) -> Iterator[Choice]:
    """The move, after skipping a worker or dismissing a robot if the new robot needs that."""
    first: Line = ()
    if home not in room:
        first += tuple(Skip(home) for worker in state.workers if worker.space == home)
        first += tuple(Dismiss(home) for robot in state.robots if robot.space == home)
    plain = list(_after(state, (*first, move)))
    yield from plain
    full = len(state.robots) >= state.board.robot_limit
    for robot in state.robots if full and Dismiss(home) not in first else ():
        if robot.space not in room and not any(len(s.robots) > len(state.robots) for _, s in plain):
            yield from _after(state, (*first, Dismiss(robot.space), move))


def _installations(state: State) -> Iterator[Choice]:
    """Of a robot that is yet to be placed."""
    if not state.built:
        return
    offers = power_outcomes(replace(state, robots=()))
    moves = {built.new.space: o.move for o in offers for built in o.of(RobotChanged) if built.new}
    for home in _homes(state):
        if home in moves and not state.worker_on(home):
            yield from _making_way(state, moves[home], home, ())


def _resolutions(state: State) -> Iterator[Choice]:
    board = state.board
    filled = {robot.space for robot in state.robots if not robot.exhausted}
    for space, _ in state.workers:
        if not state.excavated(space):
            if state.energy or space == state.excavator:
                yield from _after(state, (Use(space),))
        elif space in board.room_at:
            filled.add(space)
        elif board.chapter:  # a power may have a use for a tunnel
            yield from _after(state, (Use(space),))
    for room in board.rooms:
        if "aa" in room.effects or room.cost > state.energy or not filled.issuperset(room.spaces):
            continue
        plain = list(_after(state, (Use(room.spaces[0]),)))
        yield from plain
        if "robot" in room.effects and not any(after.built for _, after in plain):
            for home in _homes(state):
                yield from _making_way(state, Use(room.spaces[0], home), home, room.spaces)
    yield from _after(state, (End(),))


def _launches(state: State) -> Iterator[Choice]:
    orders: dict[State, tuple[str, ...]] = {state: ()}
    for _ in range(launch_count(state)):
        earlier, orders = orders, {}
        for now, order in earlier.items():
            for column in launch_columns(now):  # of orders that end alike, pages offer the first
                orders.setdefault(launch(now, column), (*order, column))
    for order in orders.values():
        yield (Spawn(order),), play(state, Spawn(order)).after
