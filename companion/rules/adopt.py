"""Taking the position, or part of it, from the table."""

from collections import Counter
from dataclasses import replace

from companion.rules.board import COLUMNS
from companion.rules.errors import Illegal
from companion.rules.mothership_phase import launch_count, move_excavator, next_round
from companion.rules.moves import UNSEEN, Adopt, Die, parse_die
from companion.rules.state import WORKERS, Robot, Ship, State, Worker
from companion.rules.tracks import advance_research, lose

Changes = dict[str, str]


def _require(holds: bool, need: str) -> None:
    if not holds:
        raise Illegal("adopt-position", f"That position cannot be played on: {need}.")


def _listed(changes: Changes, name: str) -> list[str]:
    return [word for word in changes[name].split(",") if word != "none"]


def _number(changes: Changes, name: str, now: int, most: int, least: int = 0) -> int:
    value = int(changes.get(name, now))
    _require(least <= value <= most, f"{name} must be from {least} to {most}")
    return value


def _sky(state: State, changes: Changes) -> State:
    board = state.board
    skull = next(index for index, row in enumerate(board.sky) if row.action == "skull")
    mothership = _number(changes, "mothership", state.mothership, skull)

    def fleet(name: str, extra: bool) -> list[Ship]:
        if name in changes:
            return [Ship(space[0], int(space[1:]), extra) for space in _listed(changes, name)]
        kept = (ship for ship in state.ships if ship.extra == extra)
        return [s._replace(row=mothership) if s.row == state.mothership else s for s in kept]

    ships = tuple(sorted(fleet("ships", False) + fleet("extra-ships", True)))
    waiting = _number(changes, "extra-waiting", state.extra_waiting, board.extra_ships)
    state = replace(state, mothership=mothership, ships=ships, extra_waiting=waiting)
    _require(len({ship.space for ship in ships}) == len(ships), "two ships share a space")
    _require(
        all(mothership <= ship.row <= len(board.sky) for ship in ships),
        f"every ship must be in a row from {mothership} to {len(board.sky)}",
    )
    _require(
        min(state.regular_waiting, state.reserve) >= 0,
        f"there are only {len(COLUMNS)} {board.ship_colours[0]} "
        f"and {board.extra_ships} {board.ship_colours[1]} ships",
    )
    return state


def _base(state: State, changes: Changes) -> State:
    board, excavator = state.board, changes.get("excavator", state.excavator)
    _require(
        board.steps.get(excavator, -1) >= board.steps[board.excavator_start],
        f"the excavator must be on its route, at {board.excavator_start} or beyond",
    )
    state = move_excavator(state, excavator)
    if "robots" in changes:
        spent = {robot.space for robot in state.robots if robot.exhausted}
        robots = (Robot(w[2:], int(w[0]), w[2:] in spent) for w in _listed(changes, "robots"))
        state = replace(state, robots=tuple(sorted(robots)))
    if "workers" in changes:
        workers = (Worker(word[3:], parse_die(word)) for word in _listed(changes, "workers"))
        state = replace(state, workers=tuple(sorted(workers)))
    spaces = [worker.space for worker in state.workers]
    taken = [excavator, *spaces, *(robot.space for robot in state.robots)]
    _require(len(set(taken)) == len(taken), "two pieces share a space of the base")
    _require(set(taken) <= set(board.route), "a piece lies on solid rock")
    for holds, rule, need in (
        (
            len({s[0] for s in spaces}) == len(spaces),
            "one-worker-per-column",
            "a column has two workers",
        ),
        (sum(not state.excavated(s) for s in spaces) <= 1, "one-digger", "two workers are digging"),
        (len(state.robots) <= board.robot_limit, "new-york-one-robot", "there are too many robots"),
    ):
        _require(holds or board.waives(rule), need)
    _require(len(state.robots) <= 2, "there are too many robots")
    _require(all(state.excavated(r.space) for r in state.robots), "a robot is buried")
    return state


def _phase(state: State, changes: Changes) -> State:
    placed = Counter(Die(worker.die.colour, UNSEEN) for worker in state.workers)
    _require(placed <= Counter(WORKERS), "there are three dark and two white workers")
    left = tuple((Counter(WORKERS) - placed).elements())
    phase = changes.get("phase", state.phase)
    if phase == "mothership":
        _require(not state.workers, "workers leave the base before ships launch")
        state = replace(state, phase="mothership", unplaced=(), roll_due=False)
        return state if launch_count(state) else next_round(state)
    if phase == "rooms" or not left:
        return replace(state, phase="rooms", unplaced=(), roll_due=False)
    if "phase" in changes or [die.colour for die in left] != [d.colour for d in state.unplaced]:
        return replace(state, phase="dice", unplaced=left, roll_due=not placed, six_used=False)
    return state


def _dice(state: State, changes: Changes) -> State:
    if "dice" not in changes:
        return state
    dice = tuple(sorted(map(parse_die, _listed(changes, "dice"))))
    alike = [die.colour for die in dice] == [die.colour for die in state.unplaced]
    _require(alike, "'dice' must name each unplaced die")
    return replace(state, unplaced=dice, roll_due=False)


def adopt(state: State, move: Adopt) -> State:
    board, changes = state.board, dict(move.changes)
    short = move.note is None  # a misread marker must never end the game
    state = replace(
        state.lapsed(),
        energy=_number(changes, "energy", state.energy, board.energy_max),
        research=_number(changes, "research", state.research, len(board.research) - short),
        damage=_number(changes, "damage", state.damage, board.damage_limit - short),
        round=_number(changes, "round", state.round, 99, least=1),
    )
    state = _dice(_phase(_base(_sky(state, changes), changes), changes), changes)
    return lose(state) if state.damage == board.damage_limit else advance_research(state, 0)
