"""The margin: how many rounds a game is won by, or lost by."""

import math
from functools import lru_cache
from typing import NamedTuple

from companion.rules import Board, State

LIFE = 0.2  # rounds, for each further hit that the base could have taken
RESEARCH_A_ROUND = 8  # turns the research that a lost game still owed into rounds
DEFEAT = 3.0  # rounds that a defeat costs on top, so that a sure win beats a quick gamble
NEARLY_EQUAL = 0.15  # rounds: the coach cannot tell moves apart more finely


class Value(NamedTuple):
    """What is expected of a position, if the coach plays on."""

    margin: float
    chance: float


@lru_cache(maxsize=8)
def skull_row(board: Board) -> int:
    return next(row for row, printed in enumerate(board.sky, 1) if printed.action == "skull")


def rounds_left(state: State) -> int:
    """Counts this round too. A ship that lands on a mothership symbol takes one away."""
    return skull_row(state.board) - state.mothership


def final(state: State) -> Value:
    """Scores a game that is over. tools/coach/selfplay.c trains on the same score."""
    if state.status == "won":
        return Value(rounds_left(state) + LIFE * (state.damage_limit - state.damage - 1), 1.0)
    return Value(-DEFEAT - sum(state.board.research[state.research :]) / RESEARCH_A_ROUND, 0.0)


def chance_of(odds: float) -> float:
    """Turns log odds into a chance."""
    return 1 / (1 + math.exp(-max(odds, -30)))
