"""The choices worth weighing in a position. The rules engine makes every move."""

from collections.abc import Iterator

from companion.rules import Move, State, play
from companion.rules.engine import attempt
from companion.rules.mothership_phase import launch, launch_columns, launch_count
from companion.rules.moves import Dismiss, End, Install, Place, Six, Skip, Spawn, Use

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
    board, taken = state.board, {worker.space[0] for worker in state.workers}
    dug, digging = board.steps[state.excavator], state.digger is not None
    spaces, tunnels = [], set()
    for step, space in enumerate(board.route[: dug if digging else dug + 7]):
        if space[0] in taken or step == dug:
            continue
        if step < dug and space not in board.room_at:  # a column's tunnels are all alike
            if board.cards or space[0] in tunnels:
                continue
            tunnels.add(space[0])
        spaces.append((step - dug, space))
    for die in dict.fromkeys(die for die in state.unplaced if die.value):
        for distance, space in spaces:
            if distance <= die.value:
                yield from _after(state, (Place(die, space),))
        if die.value < 6 and board.ability == "washington-choice" and not state.workers:
            yield from _after(state, (Six(die),))


def _homes(state: State) -> list[str]:
    """Where a robot can be of use."""
    rooms = (room for room in state.board.rooms if "aa" not in room.effects)
    return [space for room in rooms for space in room.spaces if state.excavated(space)]


def _making_way(state: State, move: Move, home: str, room: tuple[str, ...]) -> Iterator[Choice]:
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
    taken = {worker.space for worker in state.workers}
    for home in _homes(state) if state.built else ():
        if home not in taken:
            yield from _making_way(state, Install(home), home, ())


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
        yield from _after(state, (Use(room.spaces[0]),))
        if "robot" in room.effects and not board.house("robots-next-round"):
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
