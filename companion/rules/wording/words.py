"""The names of things, in a player's words."""

from collections.abc import Iterable

from companion.rules.board import Board
from companion.rules.moves import GREY, WHITE, Die
from companion.rules.places import Space, Spot, Square
from companion.rules.state import State

PART_NAMES = {
    "mothership": "mothership",
    "sky-1": "top sky",
    "sky-2": "second sky",
    "sky-3": "third sky",
    "sky-4": "bottom sky",
    "city": "city",
    "upper-base": "upper base",
    "lower-base": "lower base",
    "tracks": "tracks",
}


def name_part(part: str) -> str:
    """The name of a part of the board. A tile that a power adds is named by its id."""
    return PART_NAMES.get(part, part)


def counted(count: int, thing: str) -> str:
    """As in "1 ship" or "3 ships"."""
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def joined(words: Iterable[object], last_link: str = "and") -> str:
    """As in "a, b and c"."""
    *others, last = [*map(str, words)] or [""]
    return f"{', '.join(others)} {last_link} {last}" if others else last


def name_colour(state: State, colour: str) -> str:
    """The print-and-play has black dice where the box has grey ones."""
    if colour == WHITE:
        return "white"
    return "black" if state.board.cards else "grey"


def name_die(state: State, die: Die) -> str:
    return f"{name_colour(state, die.colour)} {die.value or '(unseen)'}"


def count_dice(state: State) -> str:
    """The unplaced dice, as in "2 grey and 1 white"."""
    colours = [die.colour for die in state.unplaced]
    counts = (f"{colours.count(c)} {name_colour(state, c)}" for c in (GREY, WHITE) if c in colours)
    return " and ".join(counts)


def name_square(square: Square) -> str:
    return f"column {square.column.upper()}, row {square.row}"


def name_sky(space: Square) -> str:
    return f"row {space.row} of column {space.column.upper()}"


def name_room(board: Board, space: Space) -> str:
    if room := board.room_at.get(space):
        return room.name
    return "tunnel" if space in board.steps else "rock"


def name_space(board: Board, space: Space) -> str:
    """As in "the energy room in column B". The row is told only if the column has two alike."""
    room = name_room(board, space)
    alike = [s for s in board.route if s.column == space.column and name_room(board, s) == room]
    where = f"column {space.column.upper()}" if alike == [space] else name_square(space)
    return f"the {room} in {where}"


def name_spot(board: Board, spot: Spot) -> str:
    if spot.space:
        return name_space(board, spot.space)
    if spot.sky:
        return name_sky(spot.sky)
    if spot.step is None:
        return f"{spot.area} {spot.place.upper()}" if spot.place else f"the {spot.area}"
    return f"{'row' if spot.area == 'mothership' else spot.area} {spot.step}"
