"""What a fact means on these tiles, as the names of the network's inputs.

Every name is read off the tile values: "a 4 lands this ship on an explosion of 3". Names that
begin with "=" spell out a whole stretch of a tile, so that the network can know the shipped tiles
by heart. Other tiles do not have them, and are judged by the general names alone.

The names and their caps are fixed by the trained network, which ignores a name that it lacks.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from zlib import crc32

from companion.coach.value.facts import DOOMED, EXTRA, MAX_DEBT, OPEN, Fact
from companion.rules.board import CITIES, COLUMNS, Board, Room
from companion.rules.engine import resolve, start
from companion.rules.steps import actions

Names = Iterator[str]


def features(board: Board, fact: Fact) -> list[str]:
    kind, a, b, c = fact[0], *map(int, fact[1:])
    if kind in _MEANINGS:
        return list(_MEANINGS[kind](board, int(a), int(b), int(c)))
    return [f"{kind} {a} {b} {c}"]


def _kind(room: Room) -> str:
    return f"{'+'.join(room.effects)}*{min(len(room.spaces), 3)}"


def _terms(room: Room) -> str:
    """Names a room by its kind, its modifier and its cost."""
    return f"{_kind(room)} {max(-4, min(room.modifier, 3))} for {min(room.cost, 5)}"


def _whole(room: Room) -> str:
    return f"{''.join(room.spaces)} {_terms(room)}"


def _mark(*values: object) -> str:
    """Gives a short name that only these values have."""
    return f"{crc32(repr(values).encode()):08x}"


@lru_cache(maxsize=8)
def _base_mark(board: Board) -> str:
    return _mark(board.route, sorted(map(_whole, board.rooms)))


def _actions(board: Board, mothership: int) -> list[str]:
    """Gives the mothership's actions that are still to come, up to the skull."""
    actions = [f"{row.action} {min(row.amount, 3)}" for row in board.sky[mothership:]]
    return actions[: next((n for n, a in enumerate(actions) if a.startswith("skull")), None)]


def _uses(costs: tuple[int, ...], value: int) -> int:
    """Counts the uses of a research room of this value that would pay for all these spaces."""
    uses = left = 0
    for cost in costs:
        if cost > left:
            uses, left = uses + 1, value
        left -= cost
    return uses


def _board(board: Board, *_: int) -> Names:
    yield f"edition {board.setup.edition}"
    yield f"ability {board.ability if board.city in CITIES else None}"
    yield f"extra ships {min(board.extra_ships, 5)}"
    yield f"=base {_base_mark(board)}"
    for first in range(0, len(board.sky), 4):
        symbols = [list(row.symbols.values()) for row in board.sky[first : first + 4]]
        yield f"=sky {first} {_mark(symbols)}"


def _mothership(board: Board, row: int, *_: int) -> Names:
    actions = _actions(board, row)
    yield f"rounds {min(len(actions), 13)}"
    yield f"rounds about {min(len(actions), 13) // 3}"
    yield f"drop height {min(board.lowest_row - row, 18)}"
    for wait, action in enumerate(actions[:4]):
        yield f"action {wait} {action}"
    for name in ("ships", "research", "excavator", "damage"):
        total = sum(int(action[-1]) for action in actions if action.startswith(name))
        yield f"to come {name} {min(total, 8)}"
    yield f"=mothership {row} {actions[:3]}"


def _research(board: Board, step: int, *_: int) -> Names:
    costs = board.research[step:]
    yield f"owed {min(sum(costs), 66) // 3}"
    yield f"now next {min(sum(costs[:1]), 12)}"
    yield f"=research {costs[:3]}"


def _research_ahead(board: Board, step: int, *_: int) -> Names:
    costs = board.research[step:]
    yield f"spaces {min(len(costs), 17)}"
    yield f"owed ahead {min(sum(costs), 66)}"
    yield f"dearest {min(max(costs, default=0), 13)}"
    for count in range(1, 5):
        yield f"next {count} cost {min(sum(costs[:count]), 19)}"
    for value in (4, 6, 9, 12):
        yield f"uses of {value} {min(_uses(costs, value), 14)}"
    yield f"behind {min(sum(board.research[:step][-1:]), 7)}"
    yield f"=research ahead {costs[:6]}"


def _pace(board: Board, step: int, row: int, _: int) -> Names:
    """Compares the research that is left with the rounds that are left."""
    costs, rounds = board.research[step:], len(_actions(board, row)) + 1
    yield f"owed after {min(sum(costs), 66) // 2}"
    yield f"pace {min(sum(costs) // rounds, 20)}"
    yield f"slack {max(-6, min(rounds - _uses(costs, 9), 6))}"
    yield f"race {min(sum(costs), 66) // 6} {min(rounds, 12)}"
    yield f"=research after {costs[:3]}"


def _excavator(board: Board, step: int, dig: int, _: int) -> Names:
    yield f"dig {min(dig, 6)}"
    yield f"=excavator {step} {_base_mark(board)}"


def _depth(board: Board, step: int, *_: int) -> Names:
    """Names the rooms that are dug out or near. A "great lab" can pay for any research space."""
    yield f"depth {step}"
    yield f"=depth {step} {_base_mark(board)}"
    bonus, to_lab = board.robot_bonus, 20
    for room in board.rooms:
        if "aa" in room.effects:
            continue
        distance = max(board.steps[space] for space in room.spaces) + 1 - step
        if distance <= 0:
            yield f"has {_terms(room)}"
            yield f"has {_kind(room)} in {room.spaces[0].column}"
        elif distance <= 12:
            yield f"soon {_kind(room)} {(distance + 1) // 2}"
        most = len(room.spaces) * 6 + room.modifier + bonus
        if "research" in room.effects and most >= max(board.research):
            to_lab = min(to_lab, max(distance, 0))
            yield f"great lab {_kind(room)} {max(0, min(distance, 18)) // 2}"
    yield f"to great lab {to_lab}"


def _column(board: Board, column: int, step: int, digging: int) -> Names:
    letter = COLUMNS[column]
    yield f"open {letter} {digging}"
    for at, space in enumerate(board.route):
        room = board.room_at.get(space)
        if space.column != letter:
            continue
        if not digging and 0 < at - step <= 6:
            yield f"can dig {at - step}"
            yield f"can dig {letter} {at - step}"
        elif room and max(board.steps[part] for part in room.spaces) < step:
            yield f"open {letter} {_kind(room)}"
            yield f"open {_terms(room)}"
            yield f"=open {letter} {_whole(room)}"


def _ship(board: Board, column: int, row: int, flags: int) -> Names:
    letter, bottom = COLUMNS[column], board.lowest_row
    colour = "extra" if flags & EXTRA else "regular"
    if flags & DOOMED:
        yield f"doomed {colour} {flags & OPEN}"
        yield f"doomed {letter} {flags & OPEN}"
        yield f"doomed at {min(bottom - row, 16) // 2}"
        if not flags & OPEN:
            return
    when = "moves" if flags & OPEN else "rests"
    path = [board.symbol(letter, r) if 0 < r <= bottom else "X" for r in range(row, row + 7)]
    height = min(bottom - row, 17)
    yield f"{when} {colour} {height // 3}"
    yield f"{when} at {height}"
    yield f"{when} {letter} at {height // 2}"
    yield f"{when} on {path[0]} {colour}"
    for die, symbol in enumerate(path[1:], 1):
        if symbol != ".":
            yield f"{when} {die} to {symbol}"
            yield f"{when} {letter} {die} to {'blast' if symbol.isdigit() else symbol}"
    yield f"={when} {letter}{row} {''.join(path[:5])}"


def _ready(board: Board, number: int, value: int, _: int) -> Names:
    room = board.rooms[number]
    for effect in room.effects:
        yield f"ready {effect} {value}"
        yield f"ready {effect} for {min(room.cost, 5)}"


def _partial(board: Board, number: int, filled: int, missing: int) -> Names:
    room = board.rooms[number]
    for effect in room.effects:
        yield f"partial {effect} {min(missing, 2)} {max(-3, min(filled + room.modifier, 14))}"
        yield f"partial {effect} for {min(room.cost, 5)}"
    yield f"=partial {_whole(room)} {missing}"


def _robot(board: Board, step: int, value: int, spent: int) -> Names:
    space = board.route[step]
    room = board.room_at.get(space)
    yield f"robot {value} {spent}"
    if room and value:
        yield f"robot {value} in {_kind(room)}"
        yield f"robot in {_terms(room)}"
        yield f"robot in {space.column} {_kind(room)} {spent}"
        yield f"=robot {space} {_whole(room)} {value // 2}"


def _energy(board: Board, energy: int, *_: int) -> Names:
    yield f"energy {min(energy, 10)}"


def _balance(board: Board, shifted: int, *_: int) -> Names:
    """`shifted` is the energy left once every ready room is used, plus MAX_DEBT."""
    yield f"balance {min(shifted - MAX_DEBT, 10)}"
    yield f"energy room {min(board.energy_max - shifted + MAX_DEBT, 6)}"


def _damage(board: Board, damage: int, *_: int) -> Names:
    yield f"lives {min(board.damage_limit - damage, 8)}"
    before = replace(start(board), damage=damage)
    if resolve(before, lambda now: actions.damage(now, "city-hit"))[0].research > before.research:
        yield "breakthrough"


def _waiting(board: Board, regular: int, extra: int, reserve: int) -> Names:
    yield from (
        f"waiting {regular}",
        f"waiting extra {min(extra, 4)}",
        f"reserve {min(reserve, 4)}",
    )


_MEANINGS: dict[str, Callable[[Board, int, int, int], Names]] = {
    "board": _board,
    "mothership": _mothership,
    "research": _research,
    "research ahead": _research_ahead,
    "pace": _pace,
    "excavator": _excavator,
    "depth": _depth,
    "column": _column,
    "ship": _ship,
    "ready": _ready,
    "partial": _partial,
    "robot": _robot,
    "energy": _energy,
    "balance": _balance,
    "damage": _damage,
    "waiting": _waiting,
}
