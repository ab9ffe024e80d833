"""Resolving rooms, digging, and robots."""

from dataclasses import replace
from itertools import accumulate

from companion.rules.board import Room
from companion.rules.errors import Illegal
from companion.rules.moves import Dismiss, Install, Skip, Use
from companion.rules.state import Robot, State
from companion.rules.tracks import advance_research

ROBOT_BONUS = ("new-york-one-robot", "new-york-robot-bonus")


def skip(state: State, move: Skip) -> State:
    workers = tuple(worker for worker in state.workers if worker.space != move.space)
    if workers == state.workers:
        raise Illegal("skip-worker", f"No worker lies on {move.space}: name a space that has one.")
    return replace(state, workers=workers)


def dismiss(state: State, move: Dismiss) -> State:
    robots = tuple(robot for robot in state.robots if robot.space != move.space)
    if robots == state.robots:
        raise Illegal(
            "robot-dismiss", f"No robot stands on {move.space}: name a space that has one."
        )
    return replace(state, robots=robots)


def use(state: State, move: Use) -> State:
    if state.digs(move.space):
        state = _pay(state, 1, "Digging")
        if move.robot_space:
            raise Illegal("robot-install", "Digging builds no robot: name only the die's space.")
        return replace(skip(state, Skip(move.space)), excavator=move.space)
    room = state.board.room_at.get(move.space)
    if room is None or room.effects == ("aa",):
        what = "an AA gun" if room else "no room"
        raise Illegal(
            "no-effect", f"{move.space} is {what}, with nothing to resolve: skip the die."
        )
    state, value = _room_value(state, room)
    state = _empty(_pay(state, room.cost, f"The {room.name} on {move.space}"), room)
    later = state.board.house("robots-next-round")
    builds = "robot" in room.effects and value >= 1 and not later
    if move.robot_space and not builds:
        raise Illegal("robot-install", "No robot is placed now: name only the room's space.")
    if builds and not move.robot_space and len(room.effects) == 1:
        raise Illegal("robot-install", "Say which empty, excavated space the new robot goes on.")
    for effect in room.effects:
        if value < 1 or state.phase == "over":
            break
        if effect == "energy":
            state = replace(state, energy=min(state.energy + value, state.board.energy_max))
        elif effect == "fighter":
            state = _shoot(state, value)
        elif effect == "research":
            costs = accumulate(state.board.research[state.research :])
            state = advance_research(state, sum(cost <= value for cost in costs))
        elif later:  # there are only two dice to keep them on
            state = replace(state, built=tuple(sorted([*state.built, min(value, 6)])[::-1][:2]))
        elif move.robot_space:
            state = _install(
                state, Robot(move.robot_space, min(value, 6), True), room.spaces, move.space
            )
    return state


def install(state: State, move: Install) -> State:
    if not state.built:
        raise Illegal("robot-install", "No robot from last round is waiting to be placed.")
    value, *others = state.built
    return _install(replace(state, built=tuple(others)), Robot(move.space, value, False))


def _pay(state: State, cost: int, what: str) -> State:
    if cost > state.energy:
        state = state.breaking(
            "pay-energy",
            f"{what} costs {cost} energy and you have {state.energy}: "
            "gain energy first, or leave it unused.",
        )
    return replace(state, energy=max(0, state.energy - cost))


def _room_value(state: State, room: Room) -> tuple[State, int]:
    robots = [robot for robot in state.robots if robot.space in room.spaces]
    for robot in robots:
        if robot.exhausted:
            state = state.breaking(
                "robot-exhausted", f"The robot on {robot.space} is exhausted: wait for next round."
            )
    values = {w.space: w.die.value for w in state.workers if state.excavated(w.space)}
    values |= {robot.space: robot.value for robot in robots}
    if empty := [space for space in room.spaces if space not in values]:
        why = f"The {room.name} needs a working die on {' and '.join(empty)}: leave it unused."
        if len(empty) == len(room.spaces):
            raise Illegal("fill-every-space", why)
        state = state.breaking("fill-every-space", why)
    bonus = len(robots) if state.board.ability in ROBOT_BONUS else 0
    return state, sum(values.get(space, 0) for space in room.spaces) + room.modifier + bonus


def _empty(state: State, room: Room) -> State:
    """Takes the room's workers off and wears its robots."""
    wear = 1
    if state.board.waives("robot-wear") and any(r.space in room.spaces for r in state.robots):
        state, wear = state.lapsed(), 0
    robots = (
        Robot(robot.space, robot.value - wear, True) if robot.space in room.spaces else robot
        for robot in state.robots
    )
    return replace(
        state,
        workers=tuple(worker for worker in state.workers if worker.space not in room.spaces),
        robots=tuple(robot for robot in robots if robot.value),
    )


def _shoot(state: State, value: int) -> State:
    def hit(column: str, row: int) -> bool:
        symbol = state.board.symbol(column, row) if row > state.mothership else "."
        return symbol.isdigit() and int(symbol) <= value

    shot = [ship for ship in state.ships if hit(ship.column, ship.row)]
    gone = sum(ship.extra for ship in shot) * state.board.house("red-ships-gone")
    ships = tuple(ship for ship in state.ships if ship not in shot)
    return replace(state, ships=ships, extra_gone=state.extra_gone + gone)


def _install(state: State, new: Robot, room: tuple[str, ...] = (), named: str = "") -> State:
    """`room` has the spaces of the room that builds it, and `named` is the one in the move."""
    board = state.board
    robots = [r for r in state.robots if r.space != new.space or r.space not in room]
    if not state.excavated(new.space):
        raise Illegal("robot-install", f"{new.space} is not excavated: choose a space that is.")
    if new.space in {robot.space for robot in robots} | {w.space for w in state.workers}:
        raise Illegal("robot-install", f"A die lies on {new.space}: choose an empty space.")
    if board.cards and new.space not in board.room_at:
        raise Illegal("robot-install", f"{new.space} is a tunnel: put the robot in a room.")
    if len(robots) == board.robot_limit == 1 and board.waives("new-york-one-robot"):
        state = state.lapsed()
    elif len(robots) >= board.robot_limit:
        powering = [robot for robot in robots if robot.space in room]
        if not powering:
            raise Illegal(
                "new-york-one-robot" if board.robot_limit == 1 else "robot-limit",
                f"Only {'one robot' if board.robot_limit == 1 else 'two robots'} may be in play: "
                "dismiss one first.",
            )
        robots.remove(min(powering, key=lambda robot: robot.space != named))
    return replace(state, robots=tuple(sorted([*robots, new])))
