"""The names of things, in a player's words."""

from collections.abc import Iterable

from companion.rules.moves import GREY, WHITE, Die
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


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def joined(words: Iterable[object]) -> str:
    """As in "a, b and c"."""
    *others, last = [*map(str, words)] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def name_colour(state: State, colour: str) -> str:
    return "white" if colour == WHITE else "black" if state.board.cards else "grey"


def name_die(state: State, die: Die) -> str:
    return f"{name_colour(state, die.colour)} {die.value or '(unseen)'}"


def count_dice(state: State) -> str:
    """The unplaced dice, as in "2 grey and 1 white"."""
    colours = [die.colour for die in state.unplaced]
    counts = (f"{colours.count(c)} {name_colour(state, c)}" for c in (GREY, WHITE) if c in colours)
    return " and ".join(counts)
