"""How hard a set-up is for players of ordinary strength, and for one player by their results."""

import json
import math
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from companion.coach.value.judgement import judge
from companion.coach.value.margin import Value, chance_of
from companion.rules import Setup, lay_out, start

GRADES = ((0.75, "gentle"), (0.5, "fair"), (0.25, "hard"), (0.08, "very hard"), (0.0, "brutal"))
LEAST_HISTORY = 3  # finished games
SPREAD = 1.5  # in log odds: how far a player is expected to lie from the models, before any game


def name_of(setup: Setup) -> str:
    return " ".join(line.partition(": ")[2] for line in setup.header())


@cache
def _measured() -> dict[str, Any]:
    """Reads what tools/coach/win_rates.py found: the games won and played for each set-up."""
    return dict(json.loads((files("companion.coach") / "win-rates.json").read_text("utf-8")))


@lru_cache(maxsize=256)
def opening(setup: Setup) -> Value:
    return judge([start(lay_out(setup))])[0]


def _rated(setup: Setup) -> tuple[float, int]:
    """Gives the model players' log odds of a win, and how many games those were measured in.

    For a set-up that they have not played, the odds are estimated from the coach's margin.
    """
    table = _measured()
    won, games = table.get(name_of(setup), (0, 0))
    if not games:
        return table["slope"] * opening(setup).margin + table["shift"], 0
    return math.log((won + 0.5) / (games - won + 0.5)), games


def _strength(results: Sequence[tuple[Setup, bool]]) -> float:
    """Finds, by bisection, how much the player most likely adds to the models' log odds."""
    odds, wins = [_rated(setup)[0] for setup, _ in results], sum(won for _, won in results)
    low, high = -20.0, 20.0
    while high - low > 0.001:
        middle = (low + high) / 2
        surplus = wins - sum(chance_of(one + middle) for one in odds) - middle / SPREAD**2
        low, high = (middle, high) if surplus > 0 else (low, middle)
    return low


def difficulty(setup: Setup, results: Sequence[tuple[Setup, bool]] = ()) -> dict[str, object]:
    """Rates a set-up. `results` has the player's finished games, and whether each was won."""
    odds, games = _rated(setup)
    own = len(results) >= LEAST_HISTORY
    rate = chance_of(odds + _strength(results) if own else odds)
    return {
        "grade": next(word for least, word in GRADES if rate >= least),
        "win_rate": round(rate, 3),
        "basis": "history" if own else "models",
        "own_games": len(results),
        "model_win_rate": round(chance_of(odds), 3),
        "games": games,
        "margin": round(opening(setup).margin, 3),
        "coach_win_chance": round(opening(setup).chance, 3),
    }
