"""What is left to luck: the rolls, and the draws that powers ask for."""

from collections.abc import Callable, Sequence
from typing import Any

from companion.rules.engine import owed
from companion.rules.moves import VALUES, Invoke, Move
from companion.rules.state import State
from companion.rules.steps.dice_phase import thrown


def draws(state: State) -> list[Invoke]:
    """If chance other than a roll is due, each way that it can fall. All are equally likely."""
    due = owed(state)
    return due[0].moves(state) if due and due[1].chance else []


def chance_due(state: State) -> bool:
    due = owed(state)
    return due[1].chance if due else state.phase == "dice" and state.roll_due


def by_chance(state: State, pick: Callable[[Sequence[Any]], Any]) -> Move:
    """The draw that is due, or else a roll. `pick` takes one of several things at random."""
    move: Move = pick(ways) if (ways := draws(state)) else thrown(state, lambda: pick(VALUES))
    return move
