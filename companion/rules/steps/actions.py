"""Steps that several rules and powers share. Each yields its effects, under the cause given."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from companion.rules.effects import (
    Chose,
    Effect,
    Effects,
    ExcavatorMoved,
    Giving,
    RobotChanged,
    Track,
    TrackMoved,
    Waived,
)
from companion.rules.errors import Illegal
from companion.rules.moves import Use
from companion.rules.places import Spot, Square
from companion.rules.power import Power
from companion.rules.state import State

T = TypeVar("T")
Caption = tuple[str, Iterable[Square]]  # an option in a player's words, and the places in them
NONE = "none"
MOST_NAMED = 6  # options, in one refusal


def excused(state: State, rule: str) -> bool:
    """Whether a slip or a waiver lets the move break that rule."""
    return rule in state.breaking or any(power.excuses(rule) for power in state.board.powers)


def breach(state: State, rule: str, message: str, spot: Spot | None = None) -> Effect:
    """Raises Illegal, unless the rule is excused. Then it gives the effect that marks the move."""
    if not excused(state, rule):
        raise Illegal(rule, message, spot=spot)
    return Waived(rule)


def unless_waived(state: State, rule: str, effects: Effects) -> Effects:
    """The effects, unless a power excuses the rule that calls for them."""
    return [Waived(rule)] if excused(state, rule) else effects


def taken_over(state: State, hook: Callable[[Power], T | None]) -> T | None:
    """The answer of the first power that takes this step over, if any does."""
    for power in state.board.powers:
        if (given := hook(power)) is not None:
            return given
    return None


def listed(words: Iterable[object]) -> str:
    """Spells several things as the one word of a choice, such as a4,e4."""
    return ",".join(sorted(map(str, words))) or NONE


def choose(
    move: Use, name: str, cause: str, options: Mapping[str, T], describe: Callable[[T], Caption]
) -> Giving[T]:
    """The option that the move names, or else the first."""
    named = dict(move.choices).get(name)
    pick = named or next(iter(options))
    if pick not in options:
        some = " or ".join(list(options)[:MOST_NAMED])
        if len(options) > MOST_NAMED:
            some += ", among others"
        raise Illegal(cause, f"Here '{name}' can be {some}, but not {pick}.")
    if named or len(options) > 1:
        caption, places = describe(options[pick])
        yield Chose(cause, name, pick, tuple(options), caption, tuple(p.spot for p in places))
    return options[pick]


def move_track(state: State, track: Track, steps: int, cause: str) -> Effects:
    """Moves the track's marker, which stops at either end."""
    board, old = state.board, getattr(state, track)
    ends = {"energy": board.energy_max, "research": len(board.research)}
    if (new := max(0, min(old + steps, ends.get(track, board.damage_limit)))) != old:
        yield TrackMoved(cause, track, old, new)


def damage(state: State, cause: str) -> Effects:
    return move_track(state, "damage", 1, cause)


def affordable(state: State, value: int) -> int:
    """How many research spaces that value pays for."""
    spaces = 0
    for cost in state.board.research[state.research :]:
        if (value := value - cost) < 0:
            break
        spaces += 1
    return spaces


def move_excavator(state: State, steps: int, cause: str) -> Effects:
    """The excavator stops at its start and at the route's end, and buries what it backs over."""
    board = state.board
    step = max(board.steps[state.excavator] + steps, board.steps[board.excavator_start])
    if (space := board.route[min(step, len(board.route) - 1)]) != state.excavator:
        yield ExcavatorMoved(cause, state.excavator, space)
    for robot in state.robots:
        if not state.excavated(robot.space):
            yield RobotChanged("robot-buried", robot, None)
