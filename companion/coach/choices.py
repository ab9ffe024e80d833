"""The choices worth weighing in a position. The rules engine makes every move."""

from collections.abc import Iterator
from dataclasses import replace

from companion.rules import Move, State, play
from companion.rules.effects import DieTurned, RobotChanged
from companion.rules.engine import attempt
from companion.rules.legal import launch, power_outcomes
from companion.rules.mothership_phase import launch_columns, launch_count
from companion.rules.moves import Dismiss, End, Place, Skip, Spawn, Use
from companion.rules.places import Space

Line = tuple[Move, ...]
Choice = tuple[Line, State]


def awaits_dice(state: State) -> bool:
    return state.phase == "dice" and not any(die.value for die in state.unplaced)


def choices(state: State) -> list[Choice]:
    """None once the game is over or the dice have their say. None leans on a waived rule."""
    if state.phase == "dice":
        return list(_installations(state)) or list(_placements(state))
    if state.phase == "rooms":
        return list(_resolutions(state))
    return list(_launches(state)) if state.phase == "mothership" else []


def _after(state: State, line: Line) -> Iterator[Choice]:
    for move in line:
        if (outcome := attempt(state, move)) is None:
            return
        state = outcome.after
    yield line, state


def _placements(state: State) -> Iterator[Choice]:
    board, taken = state.board, {worker.space.column for worker in state.workers}
    dug, digging = board.steps[state.excavator], state.digger is not None
    spaces, tunnels = [], set()
    for step, space in enumerate(board.route[: dug if digging else dug + 7]):
        if space.column in taken or step == dug:
            continue
        if step < dug and space not in board.room_at:  # a column's tunnels are all alike
            if board.cards or space.column in tunnels:
                continue
            tunnels.add(space.column)
        spaces.append((step - dug, space))
    turns = [(turned, o) for o in power_outcomes(state) for turned in o.of(DieTurned)]
    for die in dict.fromkeys(die for die in state.unplaced if die.value):
        for distance, space in spaces:
            if distance <= die.value:
                yield from _after(state, (Place(die, space),))
        yield from (((o.move,), o.after) for t, o in turns if t.old == die != t.new)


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
        if home in moves:
            yield from _making_way(state, moves[home], home, ())


def _resolutions(state: State) -> Iterator[Choice]:
    board = state.board
    dice = {robot.space: robot.value for robot in state.robots if not robot.exhausted}
    for space, die in state.workers:
        if state.excavated(space):
            dice[space] = die.value
        elif state.energy:
            yield from _after(state, (Use(space),))
    for room in board.rooms:
        if "aa" in room.effects or room.cost > state.energy or not dice.keys() >= set(room.spaces):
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
        orders = {
            launch(now, column): (*order, column)
            for now, order in orders.items()
            for column in launch_columns(now)
        }
    for order in orders.values():
        yield (Spawn(order),), play(state, Spawn(order)).after
