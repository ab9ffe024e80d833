"""What the coach makes of the player's past games."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from statistics import fmean

from companion.coach.analysis import Json
from companion.coach.progress import error_per_choice, habits, slips_by_rule, summary
from companion.coach.puzzles import puzzles
from companion.events import Game
from companion.library.analyst import Analyst
from companion.library.games import Games
from companion.rules import Setup
from companion.store.errors import StoreError
from companion.store.history import games_that_count

RECENT = 20  # games: older ones say little of how the player plays today


def _latest(games: Games, wanted: Callable[[Json], object]) -> Iterator[tuple[Json, Game]]:
    """Gives the wanted ones of the games that count, the latest first."""
    for listed in filter(wanted, reversed(games_that_count(games.store))):
        with suppress(StoreError):  # one damaged game must not hide the others
            yield listed, games.get(listed["id"])


def _finished(games: Games) -> Iterator[tuple[Json, Game]]:
    """Gives the finished games that count, with their summaries."""
    return _latest(games, lambda listed: listed["status"] != "playing" and listed["moves"])


def results(games: Games) -> list[tuple[Setup, bool]]:
    recent = islice(_finished(games), RECENT)
    return [(game.board.setup, game.state.status == "won") for _, game in recent]


def _share_done(asked: list[tuple[Json, Json]]) -> float:
    return fmean(news["progress"] for _, news in asked) if asked else 1


def slip_worths(games: Games, analyst: Analyst) -> Json:
    """Says what the slips of the recent games with any were worth. Asking again carries it on."""
    with_slips = _latest(games, lambda listed: any(r["slip"] for r in listed["rulings"]))
    recent = [
        (listed, analyst.ask(game))
        for listed, game in islice(with_slips, RECENT)
        if listed["id"] != games.live_id or listed["status"] != "playing"  # it would be a hint
    ]
    slips = [
        slip | {"game": listed["id"], "title": listed["name"] or listed["title"]}
        for listed, news in recent
        for slip in news.get("slips", [])
    ]
    return {
        "progress": _share_done(recent),
        "games": len(recent),
        "rules": slips_by_rule(slips),
        "slips": sorted(slips, key=lambda slip: -abs(slip["worth"])),
    }


def progress(games: Games, analyst: Analyst) -> Json:
    """Sums up the recent games that are analysed so far. Asking again carries the work on."""
    recent = [(listed, analyst.ask(game)) for listed, game in islice(_finished(games), RECENT)]
    done = [(listed, news) for listed, news in recent if news["progress"] == 1]
    analyses = {listed["id"]: news for listed, news in done}
    shown = ("id", "name", "title", "started", "status", "hints")
    return {
        "progress": _share_done(recent),
        "error_per_choice": error_per_choice(analyses),
        "games": [{key: listed[key] for key in shown} | summary(news) for listed, news in done],
        "habits": habits(analyses),
        "puzzles": [
            {"game": game} | {key: puzzle[key] for key in ("number", "round", "kind")}
            for game, news in analyses.items()
            for puzzle in puzzles(news)
        ],
    }
