"""The printed values that a ruling rests on, and what else the player's tile could say."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from companion.library.agreeing.cases import Case
from companion.rules import Board, Outcome
from companion.rules.board import COLUMNS, Room
from companion.rules.effects import RoomUsed
from companion.rules.layout import HALVES, parts_of, sky_parts
from companion.rules.moves import End, Place
from companion.rules.wording.words import name_space

SYMBOLS = {".": "Blank", "<": "←", ">": "→", "M": "Mothership"} | {n: n for n in "123456"}
ACTIONS = {
    "none": "Nothing",
    "ships": "Ships",
    "research": "Research",
    "excavator": "Excavator",
    "damage": "Damage",
}
Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Choice:
    label: str
    values: Any  # of the whole tile
    current: bool  # it is what the app has now


@dataclass(frozen=True)
class PrintedValue:
    label: str
    part: str
    choices: tuple[Choice, ...]


def values_of(board: Board) -> dict[str, Any]:
    """Gives the printed values of each tile or card in play, by part."""
    return parts_of(board.setup, board.tiles)


def _at(values: Any, path: Path) -> Any:
    for step in path:
        values = values[step]
    return values


def _printed(board: Board, label: str, part: str, path: Path, ways: dict[Any, str]) -> PrintedValue:
    """The value at that path of the part, with a choice for each of the `ways` that it could be."""
    tile, choices = values_of(board)[part], []
    for value, name in ways.items():
        changed = deepcopy(tile)
        _at(changed, path[:-1])[path[-1]] = value
        choices.append(Choice(name, changed, value == _at(tile, path)))
    return PrintedValue(label, part, tuple(choices))


def _around(value: int, least: int, signed: bool = False) -> dict[Any, str]:
    """Seven numbers, with this one as near to their middle as may be."""
    first = max(least, value - 3)
    numbers = range(first, first + 7)
    return {n: f"{n:+}".replace("-", "\N{MINUS SIGN}") if signed and n else str(n) for n in numbers}


def _of_room(board: Board, room: Room) -> Iterator[PrintedValue]:
    name = name_space(board, room.spaces[0])
    for part in (f"{half}-base" for half in HALVES):
        for index, printed in enumerate(values_of(board)[part]["rooms"]):
            if tuple(printed["spaces"]) == room.spaces:
                modifiers = _around(room.modifier, -9, signed=True)
                path = "rooms", index
                yield _printed(board, f"Modifier of {name}", part, (*path, "modifier"), modifiers)
                costs = _around(room.cost, 0)
                yield _printed(board, f"Energy cost of {name}", part, (*path, "cost"), costs)


def _row_on_tile(board: Board, row: int) -> tuple[str, int]:
    part = board.sky_parts[row - 1]
    return part, row - 1 - board.sky_parts.index(part)


def _of_sky_space(board: Board, column: str, row: int) -> Iterator[PrintedValue]:
    if not 1 <= row <= len(board.sky):
        return
    symbols, ways = board.sky[row - 1].symbols, {}
    for symbol, name in (
        SYMBOLS | {symbols[column]: SYMBOLS.get(symbols[column], "As it is")}
    ).items():
        ways[" ".join(symbol if own == column else symbols[own] for own in COLUMNS)] = name
    part, index = _row_on_tile(board, row)
    label = f"Symbol in row {row} of column {column.upper()}"
    yield _printed(board, label, part, (index, "spaces"), ways)


def _of_action(board: Board, row: int) -> Iterator[PrintedValue]:
    (part, index), printed = _row_on_tile(board, row), board.sky[row - 1]
    if printed.action in ACTIONS:
        label = f"The mothership's action in row {row}"
        amounts = _around(printed.amount, 0)
        yield _printed(board, f"{label}: how many", part, (index, "amount"), amounts)
        yield _printed(board, label, part, (index, "action"), ACTIONS)


def _research_places(board: Board) -> list[tuple[str, Path]]:
    """Where the cost of each research space is printed, in the order that they are entered."""
    values, places = values_of(board), list[tuple[str, Path]]()
    if board.cards:
        places = [
            ("tracks", ("research", step)) for step in range(len(values["tracks"]["research"]))
        ]
    else:
        for part in reversed(sky_parts(board.setup)):
            places += [(part, (row, "research")) for row in reversed(range(len(values[part])))]
        if values["city"]["research"]:
            places.insert(0, ("city", ("research",)))
    if board.skipped is not None:
        del places[board.skipped - 1]
    return places


def _of_research(board: Board, first: int, last: int) -> Iterator[PrintedValue]:
    """The costs of the spaces that the marker enters on its way between those two."""
    for step, (part, path) in enumerate(_research_places(board)[first:last], first + 1):
        costs = _around(_at(values_of(board)[part], path), 1)
        yield _printed(board, f"Cost of research space {step}", part, path, costs)


def _relied_on(outcome: Outcome, research: int) -> Iterator[PrintedValue]:
    """`research` is where the table has that marker in the end."""
    before, board = outcome.before, outcome.before.board
    for used in outcome.of(RoomUsed):
        yield from _of_room(board, used.room)
        if "research" in used.room.effects:
            yield from _of_research(
                board, before.research, max(outcome.after.research + 1, research)
            )
        if "fighter" in used.room.effects:
            for ship in before.ships:
                if ship.row > before.mothership:
                    yield from _of_sky_space(board, ship.column, ship.row)
    for descent in outcome.descents:
        yield from _of_sky_space(board, descent.ship.column, descent.row)
    if isinstance(outcome.move, End):
        yield from _of_action(board, before.mothership + 1)


def turn_in_question(case: Case) -> range:
    """The indices of the moves from the placement before the ruling, up to its slip."""
    if case.focus is None:
        return range(0)
    first = case.focus
    while first and not isinstance(case.outcomes[first].move, Place):
        first -= 1
    return range(first, max(case.focus + 1, case.span.stop))


def suspect_values(case: Case) -> list[PrintedValue]:
    """Gives the values that the blamed move relied on, and then those of the rest of its turn.

    A wrong value can make a room look unused, so every room with a die in it is included.
    """
    board, turn = case.game.board, turn_in_question(case)
    found: list[PrintedValue] = []
    for index in sorted(turn, key=lambda index: (index != case.focus, -index)):
        found += _relied_on(case.outcomes[index], case.outcomes[turn[-1]].after.research)
    for index in turn[:1]:
        state = case.outcomes[index].after
        spaces = [worker.space for worker in state.workers] + [
            robot.space for robot in state.robots
        ]
        for space in spaces if state.phase == "rooms" else ():
            room = board.room_at.get(space)
            if room and room.effects != ("aa",) and state.excavated(space):
                found += _of_room(board, room)
    return list({value.label: value for value in found}.values())
