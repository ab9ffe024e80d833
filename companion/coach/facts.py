"""A position as a short list of facts, such as "a ship in column 2, row 7, still to move".

Facts only describe a position to the network; moves are made by the rules engine alone.
tools/coach/game.c lists the same facts for training, and a test holds the two together.
"""

from functools import lru_cache
from typing import NamedTuple

from companion.rules.board import COLUMNS, Board
from companion.rules.moves import WHITE
from companion.rules.places import Space
from companion.rules.power import City
from companion.rules.state import Robot, Ship, State, Worker

Fact = tuple[str, int, int, int]

OPEN, DOOMED, EXTRA = 1, 2, 4  # the flags of a ship
MAX_DEBT = 4
_COLUMN = {column: number for number, column in enumerate(COLUMNS)}


class _Outlook(NamedTuple):
    """What the base would yield if every ready room were used, whatever it costs."""

    facts: list[Fact]
    balance: int
    fighters: int


def facts(state: State) -> list[Fact]:
    board = state.board
    taken = {worker.space.column for worker in state.workers}
    free = "" if state.phase == "rooms" else "".join(c for c in COLUMNS if c not in taken)
    base = _base(
        board, free, state.workers, state.robots, state.excavator, state.research, state.mothership
    )
    balance = max(-MAX_DEBT, min(state.energy + base.balance, board.energy_max))
    found = [
        ("energy", state.energy, 0, 0),
        ("balance", balance + MAX_DEBT, 0, 0),
        ("damage", state.damage, 0, 0),
        ("waiting", state.regular_waiting, state.extra_waiting, state.reserve),
        *base.facts,
        *_sky(board, free, state.ships, state.mothership, base.fighters),
    ]
    found += [("new robot", value, len(state.robots), 0) for value in state.built]
    if state.phase != "dice":
        return [*found, ("phase", state.phase == "mothership", 0, 0)]
    whites = sum(die.colour == WHITE for die in state.unplaced)
    found.append(("dice", len(state.unplaced) - whites, whites, state.roll_due))
    if not state.roll_due:
        for index, die in enumerate(state.unplaced):
            found.append(("die", die.colour == WHITE, die.value, state.unplaced[:index].count(die)))
        if any(p.verb and p.ready(state) for p in board.powers if isinstance(p, City)):
            found.append(("six", 0, 0, 0))
    return found


@lru_cache(maxsize=4096)
def _sky(board: Board, free: str, ships: tuple[Ship, ...], row: int, fighters: int) -> list[Fact]:
    found: list[Fact] = [("mothership", row, 0, 0)]
    counts = [0] * len(COLUMNS)
    for ship in ships:
        column, is_open = _COLUMN[ship.column], ship.column in free
        symbol = board.symbol(ship.column, ship.row) if ship.row > row else "."
        doomed = symbol.isdigit() and int(symbol) <= fighters
        found.append(
            ("ship", column, ship.row, OPEN * is_open + DOOMED * doomed + EXTRA * ship.extra)
        )
        if ship.row <= row + 1:
            found.append(("near", column, ship.row > row, is_open))
        counts[column] += is_open or not doomed
    found += [("crowd", c, min(count, 3), COLUMNS[c] in free) for c, count in enumerate(counts)]
    return found


def _advance(costs: tuple[int, ...], research: int, values: list[int]) -> int:
    for value in values:
        while research < len(costs) and costs[research] <= value:
            value -= costs[research]
            research += 1
    return research


@lru_cache(maxsize=4096)
def _base(
    board: Board,
    free: str,
    workers: tuple[Worker, ...],
    robots: tuple[Robot, ...],
    excavator: Space,
    research: int,
    mothership: int,
) -> _Outlook:
    steps, step = board.steps, board.steps[excavator]
    dug = max([step, *(steps.get(worker.space, 0) for worker in workers)])
    bonus = board.robot_bonus
    dice = {r.space: r.value + bonus for r in robots if not r.exhausted}
    dice |= {w.space: w.die.value for w in workers if steps.get(w.space, step) < step}

    found: list[Fact] = []
    yields: dict[str, list[int]] = {"energy": [], "fighter": [], "research": [], "robot": []}
    cost, working, half_full = int(dug > step), set[Space](), []
    for number, room in enumerate(board.rooms):
        if "aa" in room.effects or dice.keys().isdisjoint(room.spaces):
            continue
        value = max(0, sum(dice.get(space, 0) for space in room.spaces) + room.modifier)
        empty = [space for space in room.spaces if space not in dice]
        if not empty and value:
            found.append(("ready", number, min(value, 18), 0))
            cost += room.cost
            working.update(room.spaces)
            for effect in room.effects:
                yields[effect].append(value)
        elif empty and all(space.column in free and steps[space] < step for space in empty):
            filled = sum(dice.get(space, 0) for space in room.spaces)
            found.append(("partial", number, min(filled, 18), len(empty)))
            if "research" in room.effects:
                half_full.append((filled + room.modifier, len(empty)))

    labs = sorted(yields["research"])
    ahead = max(_advance(board.research, research, order) for order in (labs, labs[::-1]))
    for value, missing in half_full:
        for to_win, costs in enumerate((board.research[ahead : ahead + 1], board.research[ahead:])):
            found.append(("short", max(0, min(sum(costs) - value, 13)), missing, to_win))

    row = board.sky[mothership]
    kept, depth = ahead, dug
    if row.action == "research" and ahead < len(board.research):
        kept = max(0, ahead - row.amount)
    elif row.action == "excavator":
        depth = max(steps[board.excavator_start], dug - row.amount)
    for robot in robots:
        used = robot.space in working
        found.append(("robot", steps[robot.space], robot.value - used, used or robot.exhausted))
        if steps[robot.space] >= depth:
            found.append(("buried", robot.value, 0, 0))
    found += [("new robot", min(value, 6), len(robots), 0) for value in yields["robot"]]
    found += [("column", _COLUMN[column], step, dug > step) for column in free]
    fighters = min(max(yields["fighter"], default=0), 9)
    found += [
        ("board", 0, 0, 0),
        ("research", research, 0, 0),
        ("research ahead", ahead, 0, 0),
        ("pace", kept, mothership, 0),
        ("excavator", step, dug - step, 0),
        ("depth", depth, 0, 0),
        ("spending", min(cost, 12), 0, 0),
        ("fighters", fighters, bool(free), 0),
    ]
    return _Outlook(found, sum(yields["energy"]) - cost, fighters)
