"""A position as a short list of facts, such as "a ship in column 2, row 7, still to move".

Facts only describe a position to the network; moves are made by the rules engine alone.
tools/coach/game.c lists the same facts for training, and a test holds the two together.
"""

from functools import lru_cache
from typing import NamedTuple

from companion.rules.board import COLUMNS, Board, Kind, Room
from companion.rules.effects import DieTurned
from companion.rules.engine import attempt
from companion.rules.moves import WHITE, Die
from companion.rules.places import Space
from companion.rules.power import City
from companion.rules.state import WORKERS, Robot, Ship, State, Worker
from companion.rules.steps.dice_phase import holds_column
from companion.rules.steps.sky import blast, explosion_under

Fact = tuple[str, int, int, int]

OPEN, DOOMED, EXTRA = 1, 2, 4  # the flags of a ship
MAX_DEBT = 4
DAMAGE_FACT = 2  # its place in every list of facts
WORKS = ("energy", "fighter", "research", "robot")
_COLUMN = {column: number for number, column in enumerate(COLUMNS)}


class _Outlook(NamedTuple):
    """What the base would yield if every ready room were used, whatever it costs."""

    facts: list[Fact]
    balance: int
    fighters: int


def is_known(room: Room) -> bool:
    """False for a room that only a power explains. The network takes it for a tunnel."""
    return room.effects[0] in ("aa", *WORKS)


def facts(state: State) -> list[Fact]:
    board = state.board
    taken = {s.column for s, _ in state.workers if not board.chapter or holds_column(state, s)}
    free = "" if state.phase == "rooms" else "".join(c for c in COLUMNS if c not in taken)
    base = _base(
        board, free, state.workers, state.robots, state.excavator, state.research, state.mothership
    )
    balance = max(-MAX_DEBT, min(state.energy + base.balance, board.energy_max))
    covered = _covered(state) if base.fighters and state.tokens else ()
    found = [
        ("energy", state.energy, 0, 0),
        ("balance", balance + MAX_DEBT, 0, 0),
        ("damage", state.damage + board.damage_limit - state.damage_limit, 0, 0),
        _waiting(state),
        *base.facts,
        *_sky(board, free, state.ships, state.mothership, base.fighters, covered),
    ]
    found += [("new robot", value, len(state.robots), 0) for value in state.built]
    if state.phase != "dice":
        return [*found, ("phase", state.phase == "mothership", 0, 0)]
    if state.roll_due and not state.workers:  # the network knows no round with fewer dice
        dice = WORKERS
    else:
        dice = _in_hand(state) if state.unrolled else state.unplaced
    whites, unknown = sum(die.colour == WHITE for die in dice), not all(d.value for d in dice)
    found.append(("dice", len(dice) - whites, whites, state.roll_due or unknown))
    if not (state.roll_due or unknown):
        for index, die in enumerate(dice):
            found.append(("die", die.colour == WHITE, die.value, dice[:index].count(die)))
        if not state.workers and _may_turn_a_die(state):
            found.append(("six", 0, 0, 0))
    return found


def _in_hand(state: State) -> tuple[Die, ...]:
    """A die that is never rolled is guessed to be as good as the best of its colour."""
    seen = [*state.unplaced, *(worker.die for worker in state.workers)]
    best = {die.colour: die for die in sorted(seen)}
    return (*state.unplaced, *(best.get(die.colour, die) for die in state.unrolled))


def _may_turn_a_die(state: State) -> bool:
    cities = (power for power in state.board.powers if isinstance(power, City) and power.verb)
    tried = (attempt(state, move) for city in cities for move in city.moves(state)[:1])
    return any(outcome and any(outcome.of(DieTurned)) for outcome in tried)


def _waiting(state: State) -> Fact:
    regular, extra, special = state.waiting
    if state.board.special == Kind.REGULAR:
        return ("waiting", min(regular + special, len(COLUMNS)), extra, state.reserve)
    return ("waiting", regular, extra + special, state.reserve + state.special_reserve)


def _covered(state: State) -> tuple[Ship, ...]:
    """The ships under which a token hides any explosion."""
    spaces = {token.spot.sky for token in state.tokens}
    return tuple(s for s in state.ships if s.space in spaces and not explosion_under(state, s))


@lru_cache(maxsize=4096)
def _sky(
    board: Board,
    free: str,
    ships: tuple[Ship, ...],
    row: int,
    fighters: int,
    covered: tuple[Ship, ...],
) -> list[Fact]:
    found: list[Fact] = [("mothership", row, 0, 0)]
    counts = [0] * len(COLUMNS)
    for ship in ships:
        column, is_open = _COLUMN[ship.column], ship.column in free
        exposed = fighters and ship.row > row and ship not in covered
        doomed = bool(exposed) and 0 < blast(board.symbol(ship.column, ship.row)) <= fighters
        extra = (board.special if ship.kind == Kind.SPECIAL else ship.kind) == Kind.EXTRA
        found.append(("ship", column, ship.row, OPEN * is_open + DOOMED * doomed + EXTRA * extra))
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


@lru_cache(maxsize=8)
def _room_numbers(board: Board) -> dict[Space, int]:
    rooms = (pair for pair in enumerate(board.rooms) if pair[1].effects[0] in WORKS)
    return {space: number for number, room in rooms for space in room.spaces}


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
    yields: dict[str, list[int]] = {work: [] for work in WORKS}
    cost, working, half_full = int(dug > step), set[Space](), []
    numbers = _room_numbers(board)
    for number in {numbers[space] for space in dice if space in numbers}:
        room = board.rooms[number]
        filled = sum([dice.get(space, 0) for space in room.spaces])
        value = max(0, filled + room.modifier)
        empty = [space for space in room.spaces if space not in dice]
        if not empty and value:
            found.append(("ready", number, min(value, 18), 0))
            cost += room.cost
            working.update(room.spaces)
            for effect in room.effects:
                yields.setdefault(effect, []).append(value)
        elif empty and all(space.column in free and steps[space] < step for space in empty):
            found.append(("partial", number, min(filled, 18), len(empty)))
            if "research" in room.effects:
                half_full.append((filled + room.modifier, len(empty)))

    labs = sorted(yields["research"])
    ahead = _advance(board.research, research, labs)
    if len(labs) > 1:
        ahead = max(ahead, _advance(board.research, research, labs[::-1]))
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
