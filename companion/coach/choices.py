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


def _offers_no_choice(state: State) -> bool:
    """Whether the game is over, or the next move is left to chance or announced as a slip."""
    return state.phase == "over" or bool(state.breaking) or awaits_chance(state)


def choices(state: State) -> list[Choice]:
    """Gives the legal choices, none of which leans on a waived rule."""
    if _offers_no_choice(state):
        return []
    if owed(state):
        return _offered(state)
    if state.phase == "dice":
        return list(_installations(state)) or list(_placements(state))
    return list(_resolutions(state) if state.phase == "rooms" else _launches(state))


def power_choices(state: State) -> list[Choice]:
    """Gives the moves that powers offer on top of those, which the player may leave unmade."""
    if _offers_no_choice(state) or state.built or owed(state):
        return []
    return _offered(state)


def _offered(state: State) -> list[Choice]:
    return [((outcome.move,), outcome.after) for outcome in power_outcomes(state)]


def _has_variations_to_weigh(use: Outcome) -> bool:
    """Whether the room could be used in another way that might be better."""
    chosen = [chose.name for chose in use.of(Chose)]
    if chosen != ["research"]:
        return bool(chosen)
    # Stopping short on the research track can only help where a power answers the advance.
    powers = {power.id for power in use.before.board.powers}
    return any(effect.cause in powers for effect in use.effects)


def _after(state: State, line: Line) -> Iterator[Choice]:
    """Plays the line if it is legal, once for each way of making its last move."""
    for move in line:
        if (outcome := attempt(state, move)) is None:
            return
        state = outcome.after
    yield line, state
    is_plain_use = isinstance(move, Use) and not move.robot_space
    if outcome and is_plain_use and _has_variations_to_weigh(outcome):
        for other in variations(outcome):
            yield (*line[:-1], other.move), other.after


def _open_spaces(state: State) -> Iterator[tuple[int, Space]]:
    """Gives each space that a worker could take, after the least value that a die needs there."""
    board = state.board
    taken = {space.column for space, _ in state.workers if holds_column(state, space)}
    excavator_step, tunnels = board.steps[state.excavator], set()
    in_reach = excavator_step if state.digger else excavator_step + max(VALUES) + 1
    for step, space in enumerate(board.route[:in_reach]):
        if step == excavator_step or (space.column in taken and holds_column(state, space)):
            continue
        if step < excavator_step and space not in board.room_at:
            # A column's tunnels differ only in their tokens, so one of each kind is enough.
            tunnel = space.column, state.token_on(space.spot)
            if board.cards or tunnel in tunnels:  # The print-and-play allows no die in a tunnel.
                continue
            tunnels.add(tunnel)
        yield step - excavator_step, space


def _placements(state: State) -> Iterator[Choice]:
    spaces = list(_open_spaces(state))
    rolled = dict.fromkeys(die for die in state.unplaced if die.value)
    unrolled = {Die(die.colour, value): None for die in state.unrolled for value in VALUES}
    for die in rolled | unrolled:
        for move in (Place(die, space) for least, space in spaces if least <= die.value):
            if (outcome := attempt(state, move)) and (die in rolled or _is_fair(outcome)):
                yield (move,), outcome.after


def _is_fair(outcome: Outcome) -> bool:
    """Whether an unrolled die may take that value without a waiver."""
    return all(effect.cause != "die-not-rolled" for effect in outcome.effects)


def _robot_spaces(state: State) -> list[Space]:
    """Gives the spaces where a robot can be of use."""
    rooms = (room for room in state.board.rooms if "aa" not in room.effects)
    return [space for room in rooms for space in room.spaces if state.excavated(space)]


def _making_way(state: State, move: Move, home: Space, room: tuple[Space, ...]) -> Iterator[Choice]:
    """Plays a move that puts a robot on `home`, after taking off any die that is in its way.

    `room` has the spaces of the room that builds the robot, whose dice leave in any case.
    """
    clearing: list[Move] = []
    if home not in room and state.worker_on(home):
        clearing.append(Skip(home))
    if home not in room and state.robot_on(home):
        clearing.append(Dismiss(home))
    found = list(_after(state, (*clearing, move)))
    yield from found
    has_a_spare_die = len(state.robots) < state.board.robot_limit or Dismiss(home) in clearing
    if has_a_spare_die or any(len(after.robots) > len(state.robots) for _, after in found):
        return
    for robot in state.robots:
        if robot.space not in room:
            yield from _after(state, (*clearing, Dismiss(robot.space), move))


def _installations(state: State) -> Iterator[Choice]:
    """Gives the ways to place a robot that was built last round."""
    if not state.built:
        return
    offers = power_outcomes(replace(state, robots=()))
    moves = {built.new.space: o.move for o in offers for built in o.of(RobotChanged) if built.new}
    for home in _robot_spaces(state):
        if home in moves and not state.worker_on(home):
            yield from _making_way(state, moves[home], home, ())


def _resolutions(state: State) -> Iterator[Choice]:
    """Gives each dig and room that can be resolved next, and the end of the round."""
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
            for home in _robot_spaces(state):
                yield from _making_way(state, Use(room.spaces[0], home), home, room.spaces)
    yield from _after(state, (End(),))


def _launches(state: State) -> Iterator[Choice]:
    """Gives one order of launching for each position that a launch can lead to."""
    orders: dict[State, tuple[str, ...]] = {state: ()}
    for _ in range(launch_count(state)):
        earlier, orders = orders, {}
        for now, order in earlier.items():
            for column in launch_columns(now):  # the pages too offer the first of the orders
                orders.setdefault(launch(now, column), (*order, column))
    for order in orders.values():
        yield (Spawn(order),), play(state, Spawn(order)).after
