"""Resolving rooms, and digging."""

from companion.rules.board import Room
from companion.rules.effects import Effects, Giving, RoomUsed, ShipShot, Waived, WorkerChanged
from companion.rules.errors import Illegal
from companion.rules.moves import Skip, Use
from companion.rules.places import Space
from companion.rules.power import Work
from companion.rules.state import Robot, Ship, State, Worker
from companion.rules.steps import robots
from companion.rules.steps.actions import (
    Caption,
    affordable,
    breach,
    choose,
    listed,
    move_excavator,
    move_track,
    taken_over,
)
from companion.rules.steps.sky import explosion_under
from companion.rules.wording.words import counted, joined, name_sky

CHOICES = {"research": "research-room", "shoot": "fighter-room"}  # with the rule that offers each


def skip(state: State, move: Skip) -> Effects:
    if not (worker := state.worker_on(move.space)):
        raise Illegal("skip-worker", "No worker lies there: choose a space that has one.")
    yield WorkerChanged("skip-worker", worker, None)


def use(state: State, move: Use) -> Effects:
    if not state.excavated(move.space) and (digger := state.worker_on(move.space)):
        return _dig(state, move, digger)
    return taken_over(state, lambda power: power.use(state, move)) or _use_room(state, move)


def check_worker(state: State, worker: Worker) -> None:
    """Raises Illegal if a power keeps that worker from working."""
    for power in state.board.powers:
        if why := power.forbids(state, "work", worker.space):
            raise Illegal(power.id, why)


def _dig(state: State, move: Use, digger: Worker) -> Effects:
    check_worker(state, digger)
    steps = state.board.steps[digger.space] - state.board.steps[state.excavator]
    if steps:  # none if a power has already brought the excavator there
        yield from _pay(state, 1, "Digging")
        for power in state.board.powers:
            steps = power.dig_steps(state, digger, steps)
    if move.robot_space:
        raise Illegal("robot-install", "Digging builds no robot: name only the die's space.")
    yield WorkerChanged("dig", digger, None)
    yield from move_excavator(state, steps, "dig")


def _use_room(state: State, move: Use) -> Effects:
    works = yield from open_room(state, move, move.space)
    yield from resolve(state, move, with_bonuses(state, works))


def _pay(state: State, cost: int, what: str) -> Effects:
    if cost > state.energy:
        yield breach(
            state,
            "pay-energy",
            f"{what} costs {cost} energy and you have {state.energy}: "
            "gain energy first, or leave it unused.",
        )
    yield from move_track(state, "energy", -cost, "pay-energy")


def _check_filled(state: State, room: Room, dice: list[Worker | Robot]) -> Effects:
    for die in dice:
        if isinstance(die, Robot) and die.exhausted:
            why = "A robot in that room is exhausted: wait for next round."
            yield breach(state, "robot-exhausted", why)
    if len(dice) < len(room.spaces):
        needed = "a die on each of its spaces" if len(room.spaces) > 1 else "a die"
        why = f"The {room.name} works only with {needed}: leave it unused."
        if not dice:
            raise Illegal("fill-every-space", why)
        yield breach(state, "fill-every-space", why)


def open_room(state: State, move: Use, space: Space) -> Giving[list[Work]]:
    """Pays for the room that has the space, takes its workers off and wears its robots."""
    board = state.board
    room = board.room_at.get(space)
    if room is None or room.effects == ("aa",):
        what = "A tunnel" if space in board.steps else "Rock"
        if room:
            what = "An AA gun"
        raise Illegal("no-effect", f"{what} has nothing to resolve: leave it unused.")
    inside = [worker for worker in state.workers if worker.space in room.spaces]
    workers = tuple(worker for worker in inside if state.excavated(worker.space))
    powering = [robot for robot in state.robots if robot.space in room.spaces]
    yield from _check_filled(state, room, [*workers, *powering])
    value = room.modifier + sum(robot.value + board.robot_bonus for robot in powering)
    for worker in workers:
        check_worker(state, worker)
        share = worker.die.value
        for power in board.powers:
            share = power.worker_value(state, worker, share)
        value += share
    yield from _pay(state, room.cost, f"The {room.name} in column {space.column.upper()}")
    yield RoomUsed("room-value", room, value)
    for worker in inside:
        yield WorkerChanged("pay-energy", worker, None)
    for robot in powering:
        yield from robots.wear(state, robot)
    return [Work(kind, value, move, room.spaces, workers) for kind in room.effects]


def with_bonuses(state: State, works: list[Work]) -> list[Work]:
    """The same effects, with what the powers add to their values."""
    changed = []
    for work in works:
        value = work.value
        for power in state.board.powers:
            value = power.work_value(state, work.kind, value)
        changed.append(work if value == work.value else work._replace(value=value))
    return changed


def _by_power(state: State, work: Work) -> Effects | None:
    return taken_over(state, lambda power: power.work(state, work))


def _places_a_robot(state: State, work: Work) -> bool:
    return work.kind == "robot" and work.value >= 1 and _by_power(state, work) is None


def resolve(state: State, move: Use, works: list[Work]) -> Effects:
    """Carries out the effects of the rooms that the move has opened."""
    building = next((work for work in works if _places_a_robot(state, work)), None)
    if move.robot_space and not building:
        raise Illegal("robot-install", "No robot is placed now: name only the room's space.")
    if building and not move.robot_space and len(works) == 1:
        raise Illegal("robot-install", "Say which empty, excavated space the new robot goes on.")
    if len(works) > 1 and (ordering := taken_over(state, lambda power: power.order_works(works))):
        works = yield from ordering
    for work in works:
        if (effects := _by_power(state, work)) is not None:
            yield from effects
        elif work.kind == "fighter":
            yield from shoot(state, work)
        elif work.value < 1:
            continue
        elif work.kind == "energy":
            yield from move_track(state, "energy", work.value, "energy-room")
        elif work.kind == "research":
            yield from _research(state, work)
        elif work is building and move.robot_space:
            new = Robot(move.robot_space, work.value, exhausted=True)
            yield from robots.build(state, new, "robot-install", work)


def _advancing(spaces: int) -> Caption:
    return f"advance {counted(spaces, 'space')}", ()


def _aiming(volley: tuple[Ship, ...]) -> Caption:
    spaces = sorted(ship.space for ship in volley)
    return f"shoot at {joined(map(name_sky, spaces)) or 'nothing'}", spaces


def _research(state: State, work: Work) -> Effects:
    if spaces := affordable(state, work.value):
        least = 1 if state.board.revision >= 2 else spaces
        stops = {str(stop): stop for stop in range(spaces, least - 1, -1)}
        spaces = yield from choose(work.move, "research", "research-room", stops, _advancing)
        yield from move_track(state, "research", spaces, "research-room")


def _reached(state: State, value: int) -> tuple[Ship, ...]:
    return tuple(ship for ship in state.ships if 0 < explosion_under(state, ship) <= value)


def volleys(state: State, value: int) -> dict[str, tuple[Ship, ...]]:
    """Each set of ships that a fighter effect may shoot down, by its spelling."""
    found = [_reached(state, value)]
    for power in state.board.powers:
        found = power.volleys(state, max(value, 0), found)
    return {listed(ship.space for ship in volley): volley for volley in found}


def shoot(state: State, work: Work) -> Effects:
    options = volleys(state, work.value)
    if (named := dict(work.move.choices).get("shoot")) and named not in options:
        reached = _reached(state, work.value)
        aimed = tuple(ship for ship in reached if ship.space in named.split(","))
        if lenient := next(
            (p for p in state.board.powers if p.allows_any_volley(state, reached)), None
        ):
            options[listed(ship.space for ship in aimed)] = aimed
            yield Waived(lenient.id)
    for ship in sorted((yield from choose(work.move, "shoot", "fighter-room", options, _aiming))):
        yield ShipShot("fighter-room", ship)
