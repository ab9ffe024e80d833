"""A position as a short list of facts, such as "a ship in column 2, row 7, still to move".

Facts only describe a position to the network; moves are made by the rules engine alone.
tools/coach/game.c lists the same facts for training, and a test checks that they agree.
The caps on the numbers are those that the network was trained with.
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
MAX_DEBT = 4  # energy that the ready rooms lack. Any more looks the same to the network
DAMAGE_FACT = 2  # its place in every list of facts
WORKS = ("energy", "fighter", "research", "robot")
_COLUMN = {column: number for number, column in enumerate(COLUMNS)}


class _Base(NamedTuple):
    """What the base would yield if every ready room were used, whatever it costs."""

    facts: list[Fact]
    balance: int  # the energy gained, less the energy spent
    fighters: int  # the value of the strongest fighter room


class _Rooms(NamedTuple):
    """The rooms that have a die in them."""

    facts: list[Fact]
    yields: dict[str, list[int]]  # by effect, the value of each room that is ready
    cost: int
    working: set[Space]  # the spaces of those rooms
    unfilled_labs: list[tuple[int, int]]  # the value so far, and the empty spaces


def is_known(room: Room) -> bool:
    """Whether the network knows the room. One that only a power explains is left to measures.py."""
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
    return found + _dice(state)


def _dice(state: State) -> list[Fact]:
    if state.roll_due and not state.workers:  # the network knows no round with fewer dice
        dice = WORKERS
    else:
        dice = _in_hand(state) if state.unrolled else state.unplaced
    whites = sum(die.colour == WHITE for die in dice)
    unknown = state.roll_due or not all(die.value for die in dice)
    found: list[Fact] = [("dice", len(dice) - whites, whites, unknown)]
    if unknown:
        return found
    for index, die in enumerate(dice):
        found.append(("die", die.colour == WHITE, die.value, dice[:index].count(die)))
    if not state.workers and _may_turn_a_die(state):
        found.append(("six", 0, 0, 0))
    return found


def _in_hand(state: State) -> tuple[Die, ...]:
    """Gives the dice to place. One that is never rolled is taken for the best of its colour."""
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
    """Gives the ships on a space whose explosion, if it has one, is hidden by a token."""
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
    """Gives the facts of the sky. `free` has the columns that have no worker yet.

    A ship is open if its column is free, so that it will still move this round. It is doomed if it
    stands where the fighters would shoot it down.
    """
    found: list[Fact] = [("mothership", row, 0, 0)]
    counts = [0] * len(COLUMNS)
    for ship in ships:
        column, is_open = _COLUMN[ship.column], ship.column in free
        exposed = fighters and ship.row > row and ship not in covered
        doomed = bool(exposed) and 0 < blast(board.symbol(ship.column, ship.row)) <= fighters
        extra = (board.special if ship.kind == Kind.SPECIAL else ship.kind) == Kind.EXTRA
        flags = (OPEN if is_open else 0) | (DOOMED if doomed else 0) | (EXTRA if extra else 0)
        found.append(("ship", column, ship.row, flags))
        if ship.row <= row + 1:
            found.append(("near", column, ship.row > row, is_open))
        if is_open or not doomed:
            counts[column] += 1
    found += [("crowd", c, min(count, 3), COLUMNS[c] in free) for c, count in enumerate(counts)]
    return found


def _advance(costs: tuple[int, ...], research: int, values: list[int]) -> int:
    """Gives the research space that rooms of these values reach, when used in this order."""
    for value in values:
        while research < len(costs) and costs[research] <= value:
            value -= costs[research]
            research += 1
    return research


@lru_cache(maxsize=8)
def _room_numbers(board: Board) -> dict[Space, int]:
    rooms = (pair for pair in enumerate(board.rooms) if pair[1].effects[0] in WORKS)
    return {space: number for number, room in rooms for space in room.spaces}


def _rooms(board: Board, free: str, dice: dict[Space, int], excavator_step: int) -> _Rooms:
    """`dice` has the value on each space. A room is "partial" if it can still be filled."""
    found: list[Fact] = []
    yields: dict[str, list[int]] = {work: [] for work in WORKS}
    cost, working, unfilled_labs = 0, set[Space](), []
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
        elif empty and all(s.column in free and board.steps[s] < excavator_step for s in empty):
            found.append(("partial", number, min(filled, 18), len(empty)))
            if "research" in room.effects:
                unfilled_labs.append((filled + room.modifier, len(empty)))
    return _Rooms(found, yields, cost, working, unfilled_labs)


def _research_reached(board: Board, research: int, labs: list[int]) -> int:
    """Tries the ready research rooms with the weakest first, and with the strongest first."""
    labs = sorted(labs)
    reached = _advance(board.research, research, labs)
    if len(labs) > 1:
        reached = max(reached, _advance(board.research, research, labs[::-1]))
    return reached


def _shortfalls(board: Board, research: int, value: int, empty: int) -> list[Fact]:
    """Says what an unfilled research room lacks: for the next space, and for the win."""
    next_space, all_spaces = board.research[research : research + 1], board.research[research:]
    return [
        ("short", max(0, min(sum(costs) - value, 13)), empty, to_win)
        for to_win, costs in enumerate((next_space, all_spaces))
    ]


@lru_cache(maxsize=4096)
def _base(
    board: Board,
    free: str,
    workers: tuple[Worker, ...],
    robots: tuple[Robot, ...],
    excavator: Space,
    research: int,
    mothership: int,
) -> _Base:
    steps, step = board.steps, board.steps[excavator]
    dug_to = max([step, *(steps.get(worker.space, 0) for worker in workers)])
    is_digging = dug_to > step
    dice = {r.space: r.value + board.robot_bonus for r in robots if not r.exhausted}
    dice |= {w.space: w.die.value for w in workers if steps.get(w.space, step) < step}
    found, yields, cost, working, unfilled_labs = _rooms(board, free, dice, step)
    if is_digging:
        cost += 1
    reached = _research_reached(board, research, yields["research"])
    for value, empty in unfilled_labs:
        found += _shortfalls(board, reached, value, empty)

    # What is left of the research and the digging after the mothership's next action.
    row, research_kept, depth_kept = board.sky[mothership], reached, dug_to
    if row.action == "research" and reached < len(board.research):
        research_kept = max(0, reached - row.amount)
    elif row.action == "excavator":
        depth_kept = max(steps[board.excavator_start], dug_to - row.amount)

    for robot in robots:
        used = robot.space in working
        value_left = robot.value - 1 if used else robot.value
        found.append(("robot", steps[robot.space], value_left, used or robot.exhausted))
        if steps[robot.space] >= depth_kept:
            found.append(("buried", robot.value, 0, 0))
    found += [("new robot", min(value, 6), len(robots), 0) for value in yields["robot"]]
    found += [("column", _COLUMN[column], step, is_digging) for column in free]
    fighters = min(max(yields["fighter"], default=0), 9)
    found += [
        ("board", 0, 0, 0),
        ("research", research, 0, 0),
        ("research ahead", reached, 0, 0),
        ("pace", research_kept, mothership, 0),
        ("excavator", step, dug_to - step, 0),
        ("depth", depth_kept, 0, 0),
        ("spending", min(cost, 12), 0, 0),
        ("fighters", fighters, bool(free), 0),
    ]
    return _Base(found, sum(yields["energy"]) - cost, fighters)
