"""Totals, streaks and the trend of the player's results."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import Any

from companion.store.history import Summary, day_of

TREND_GAMES = 10  # that each point of the trend averages, at the least
TREND_POINTS = 40  # at the most


def _streaks(finished: Sequence[Summary]) -> dict[str, Any]:
    by_status = groupby(game["status"] for game in finished)
    runs = [(status, len(list(games))) for status, games in by_status]
    status, length = runs[-1] if runs else (None, 0)
    return {
        "current": {"status": status, "games": length},
        "most_wins": max((length for status, length in runs if status == "won"), default=0),
        "most_defeats": max((length for status, length in runs if status == "lost"), default=0),
    }


def _trend(finished: Sequence[Summary]) -> dict[str, Any]:
    """Gives the win rate over a moving window of games, at evenly spaced games."""
    count = len(finished)
    window = max(TREND_GAMES, 2 * count // TREND_POINTS)
    wins = [0, *accumulate(int(game["status"] == "won") for game in finished)]
    step = -(-count // TREND_POINTS) or 1
    points = []
    for end in reversed(range(count, 0, -step)):
        start = max(0, end - window)
        rate = (wins[end] - wins[start]) / (end - start)
        points.append({"game": end, "day": day_of(finished[end - 1]), "win_rate": round(rate, 3)})
    return {"window": window, "points": points}


def totals(games: Sequence[Summary]) -> dict[str, Any]:
    """Sums up the games that count, which are given with the oldest first."""
    finished = [game for game in games if game["status"] != "playing"]
    won = [game for game in finished if game["status"] == "won"]
    clean = [game for game in won if game["validated"]]
    timed = [game["seconds"] for game in finished if game["seconds"]]
    causes = Counter(game["cause"] or "unknown" for game in finished if game["status"] == "lost")
    return {
        "games": len(finished),
        "won": len(won),
        "lost": len(finished) - len(won),
        "unfinished": len(games) - len(finished),
        "clean_wins": len(clean),
        "clean_wins_without_hints": sum(not game["hints"] for game in clean),
        "seconds": sum(game["seconds"] for game in games),
        "seconds_a_game": round(sum(timed) / len(timed)) if timed else None,
        "streaks": _streaks(finished),
        "causes": dict(causes.most_common()),
        "trend": _trend(finished),
    }
