"""The one way to make a move."""

from typing import NamedTuple

from companion.rules import dice_phase, mothership_phase, rooms_phase
from companion.rules.adopt import adopt
from companion.rules.dice_phase import Descent
from companion.rules.errors import Illegal
from companion.rules.moves import (
    Adopt,
    Dismiss,
    End,
    Install,
    Move,
    Place,
    Resign,
    Roll,
    Six,
    Skip,
    Spawn,
    Use,
)
from companion.rules.state import State
from companion.rules.tracks import lose

# Stored with each game. A change that would refuse or alter a stored move must raise this
# number, and keep the old behaviour for games that carry the old one.
REVISION = 1


class Outcome(NamedTuple):
    before: State
    move: Move
    after: State
    descents: tuple[Descent, ...] = ()

    @property
    def validated(self) -> bool:
        """False if the move rests on a waived rule, or on trust."""
        return self.after.lapses == self.before.lapses


def _check_phase(state: State, move: Move) -> None:
    if state.phase == "over":
        raise Illegal("game-over", f"The game is {state.status}: start a new one, or undo a move.")
    if isinstance(move, Dismiss | Resign | Adopt):
        return
    if state.phase == "mothership":
        if not isinstance(move, Spawn):
            raise Illegal("spawn-all", "Ships are waiting on the mothership: launch them first.")
    elif isinstance(move, Spawn):
        raise Illegal("phase-order", "No launch is due: ships launch after the mothership moves.")
    elif state.phase == "dice" and isinstance(move, Use | Skip | End):
        raise Illegal("place-all-first", "Place all five workers before you resolve any room.")
    elif state.phase == "rooms" and isinstance(move, Roll | Six | Place | Install):
        raise Illegal("phase-order", "All workers are placed: resolve the rooms and end the round.")


def play(state: State, move: Move) -> Outcome:
    """What the move does. Raises Illegal, with the first rule that it breaks."""
    _check_phase(state, move)
    match move:
        case Place():
            return Outcome(state, move, *dice_phase.place(state, move))
        case Roll():
            after = dice_phase.roll(state, move)
        case Six():
            after = dice_phase.six(state, move)
        case Use():
            after = rooms_phase.use(state, move)
        case Skip():
            after = rooms_phase.skip(state, move)
        case Dismiss():
            after = rooms_phase.dismiss(state, move)
        case Install():
            after = rooms_phase.install(state, move)
        case End():
            after = mothership_phase.end(state)
        case Spawn():
            after = mothership_phase.spawn(state, move)
        case Resign():
            after = lose(state)
        case Adopt():
            after = adopt(state, move)
    return Outcome(state, move, after)


def attempt(state: State, move: Move) -> Outcome | None:
    try:
        return play(state, move)
    except Illegal:
        return None
