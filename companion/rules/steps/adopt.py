"""Taking the position, or part of it, from the table."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from companion.rules.board import COLUMNS, MOST_ROBOTS, Kind
from companion.rules.effects import (
    DiceRolled,
    Effects,
    ExcavatorMoved,
    GameOver,
    MothershipMoved,
    NotesDropped,
    PhaseBegan,
    PositionTaken,
    RobotChanged,
    ShipLaunched,
    ShipMoved,
    ShipRecalled,
    Track,
    TrackMoved,
)
from companion.rules.errors import Illegal
from companion.rules.moves import UNSEEN, Adopt, Die, parse_die
from companion.rules.places import SkySpace, Space
from companion.rules.state import WORKERS, Robot, Ship, State, Worker
from companion.rules.steps.actions import NONE, excused, listed
from companion.rules.steps.dice_phase import gather, holds_column
from companion.rules.steps.mothership_phase import launch_count, next_round

ADOPT = "adopt-position"
Changes = dict[str, str]
_FLEETS = {Kind.REGULAR: "ships", Kind.EXTRA: "extra-ships", Kind.SPECIAL: "special-ship"}


def _require(holds: bool, need: str) -> None:
    if not holds:
        raise Illegal(ADOPT, f"That position cannot be played on: {need}.")


def _listed(changes: Changes, name: str) -> list[str]:
    return [word for word in changes[name].split(",") if word not in ("none", "waiting")]


def _on_base(changes: Changes, name: str) -> list[tuple[str, Space]]:
    return [(die, Space(space)) for die, space in (w.split("@") for w in _listed(changes, name))]


def _number(changes: Changes, name: str, now: int, most: int, least: int = 0) -> int:
    value = int(changes.get(name, now))
    _require(least <= value <= most, f"{name} must be from {least} to {most}")
    return value


def _sky(state: State, changes: Changes) -> State:
    board = state.board
    skull = next(index for index, row in enumerate(board.sky) if row.action == "skull")
    mothership = _number(changes, "mothership", state.mothership, skull)

    def fleet(kind: Kind, name: str) -> list[Ship]:
        if name in changes:
            return [Ship(s.column, s.row, kind) for s in map(SkySpace, _listed(changes, name))]
        kept = (ship for ship in state.ships if ship.kind == kind)
        return [s._replace(row=mothership) if s.row == state.mothership else s for s in kept]

    ships = tuple(sorted(ship for kind, name in _FLEETS.items() for ship in fleet(kind, name)))
    others = tuple(ship for ship in ships if ship.kind != Kind.SPECIAL)
    if _FLEETS[Kind.SPECIAL] not in changes:
        for unnamed in set(ships) - set(others):
            if unnamed.row < mothership or any(ship.space == unnamed.space for ship in others):
                ships, state = others, replace(state, special_waiting=1)  # it has no space left
    waiting = _number(changes, "extra-waiting", state.extra_waiting, board.extra_ships)
    state = replace(state, mothership=mothership, ships=ships, extra_waiting=waiting)
    if special := changes.get("special-ship"):
        waits = special == "waiting" or (special == "none" and board.special == Kind.REGULAR)
        state = replace(state, special_waiting=int(waits))
    _require(
        len({(ship.column, ship.row) for ship in ships}) == len(ships), "two ships share a space"
    )
    _require(
        all(mothership <= ship.row <= board.lowest_row for ship in ships),
        f"every ship must be in a row from {mothership} to {board.lowest_row}",
    )
    _require(
        min(state.regular_waiting, state.reserve, state.special_reserve) >= 0,
        f"there are only {len(COLUMNS) - state.aside.count(Kind.REGULAR)} {board.ship_colours[0]} "
        f"and {board.extra_ships} {board.ship_colours[1]} ships",
    )
    return state


def _base(before: State, changes: Changes) -> State:
    board, excavator = before.board, Space(changes.get("excavator", before.excavator))
    _require(
        board.steps.get(excavator, -1) >= board.steps[board.excavator_start],
        f"the excavator must be on its route, at {board.excavator_start} or beyond",
    )
    state = replace(before, excavator=excavator)
    robots = [robot for robot in state.robots if state.excavated(robot.space)]
    if "robots" in changes:
        spent = {robot.space for robot in robots if robot.exhausted}
        robots = [Robot(at, int(value), at in spent) for value, at in _on_base(changes, "robots")]
    state = replace(state, robots=tuple(sorted(robots)))
    if "workers" in changes:
        workers = (Worker(space, parse_die(die)) for die, space in _on_base(changes, "workers"))
        state = replace(state, workers=tuple(sorted(workers)))
    spaces = [worker.space for worker in state.workers]
    taken = [*spaces, *(robot.space for robot in state.robots)]
    # A power may have put the excavator on the digging die, or moved dice into one column.
    if excavator != before.excavator or not before.digs(excavator):
        taken.append(excavator)
    moved = bool(board.chapter) and changes.get("phase", state.phase) != "dice"
    columns = [space.column for space in spaces if holds_column(state, space) and not moved]
    _require(len(set(taken)) == len(taken), "two pieces share a space of the base")
    _require(set(taken) <= set(board.route), "a piece lies on solid rock")
    # A slip may have left the base so already.
    if state.workers != before.workers:
        if not excused(state, "one-worker-per-column"):
            _require(len(set(columns)) == len(columns), "a column has two workers")
        if not excused(state, "one-digger"):
            _require(sum(not state.excavated(s) for s in spaces) <= 1, "two workers are digging")
    if len(state.robots) > len(before.robots) and not excused(state, board.robot_rule):
        _require(len(state.robots) <= board.robot_limit, "there are too many robots")
    _require(len(state.robots) <= MOST_ROBOTS, "there are too many robots")
    _require(all(state.excavated(r.space) for r in state.robots), "a robot is buried")
    placed = Counter(Die(worker.die.colour, UNSEEN) for worker in state.workers)
    _require(placed <= Counter(WORKERS), "there are three dark and two white workers")
    return state


def _ships_moved(old: State, new: State) -> Effects:
    """A ship that has left its space is taken for the nearest new one of its kind."""
    gone = sorted(set(old.ships) - set(new.ships))
    for ship in sorted(set(new.ships) - set(old.ships)):
        alike = [other for other in gone if other.kind == ship.kind]
        if not alike:
            yield ShipLaunched(ADOPT, ship)
            continue
        nearest = min(alike, key=ship.distance_to)
        gone.remove(nearest)
        yield ShipMoved(ADOPT, nearest, ship.space)
    for ship in gone:
        yield ShipRecalled(ADOPT, ship)


def _differences(old: State, new: State) -> Effects:
    """They are there to be read: the position itself is then taken whole."""
    yield from _ships_moved(old, new)
    if new.mothership != old.mothership:
        yield MothershipMoved(ADOPT, old.mothership, new.mothership)
    for track in get_args(Track):
        if getattr(old, track) != getattr(new, track):
            yield TrackMoved(ADOPT, track, getattr(old, track), getattr(new, track))
    if new.excavator != old.excavator:
        yield ExcavatorMoved(ADOPT, old.excavator, new.excavator)
    for space in sorted({robot.space for robot in old.robots + new.robots}):
        if old.robot_on(space) != new.robot_on(space):
            yield RobotChanged(ADOPT, old.robot_on(space), new.robot_on(space))


def _spelt(state: State) -> Changes:
    """The pieces on the table, in the words of `adopt`."""
    words = {name: str(getattr(state, name)) for name in (*get_args(Track), "mothership")}
    for kind, name in _FLEETS.items():
        words[name] = listed(ship.space for ship in state.ships if ship.kind == kind)
    if state.special_waiting:
        words["special-ship"] = "waiting"
    return words | {
        "extra-waiting": str(state.extra_waiting),
        "excavator": str(state.excavator),
        "workers": listed(f"{die}@{space}" for space, die in state.workers),
        "robots": listed(f"{robot.value}@{robot.space}" for robot in state.robots),
    }


def changes_between(old: State, new: State) -> tuple[tuple[str, str], ...]:
    """What `adopt` or `slip` must name, for the pieces of one position to lie as in the other."""
    before, after = _spelt(old), _spelt(new)
    named = [name for name in after if after[name] != before[name]]
    if old.mothership != new.mothership:  # or ships on its drop points would ride along
        named += [name for name in _FLEETS.values() if name not in named and after[name] != NONE]
    return tuple((name, after[name]) for name in named)


def _colours(dice: Iterable[Die]) -> list[str]:
    return sorted(die.colour for die in dice)


def _phase(state: State, changes: Changes) -> Effects:
    gathered, phase = gather(state), changes.get("phase", state.phase)
    left = gathered.dice + gathered.unrolled
    if phase == "dice" and left:
        if "phase" in changes or _colours(left) != _colours(state.unplaced + state.unrolled):
            yield from (PhaseBegan(ADOPT, "dice"), gathered)
        return
    yield from (replace(gathered, cause=ADOPT, dice=(), unrolled=()), DiceRolled(ADOPT, ()))
    yield PhaseBegan(ADOPT, "mothership" if phase == "mothership" else "rooms")
    if phase == "mothership":
        _require(not state.workers, "workers leave the base before ships launch")
        if not launch_count(state):
            yield from next_round(state)


def adopt(state: State, before: State, move: Adopt) -> Effects:
    # A misread marker must never end the game, but the player's own change may.
    return take_position(state, before, dict(move.changes), may_end=move.note is not None)


def take_position(state: State, before: State, changes: Changes, may_end: bool) -> Effects:
    board, short = state.board, 0 if may_end else 1
    position = replace(
        state,
        energy=_number(changes, "energy", state.energy, board.energy_max),
        research=_number(changes, "research", state.research, len(board.research) - short),
        damage=_number(changes, "damage", state.damage, state.damage_limit - short),
        round=_number(changes, "round", state.round, 99, least=1),
    )
    position = _base(_sky(position, changes), changes)
    yield from _differences(before, position)
    yield PositionTaken(ADOPT, position)
    if state.round != before.round and board.chapter:
        yield NotesDropped(ADOPT, "round")
    yield from _phase(state, changes)
    if "dice" in changes:
        dice = tuple(sorted(map(parse_die, _listed(changes, "dice"))))
        _require(_colours(dice) == _colours(state.unplaced), "'dice' must name each unplaced die")
        yield DiceRolled(ADOPT, dice)
    if state.damage >= state.damage_limit:
        yield GameOver("lose", "lost")
    elif state.research == len(board.research):
        yield GameOver("win", "won")
