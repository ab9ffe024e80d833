"""What the coach makes of the player's past games."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from companion.coach.analysis import Json
from companion.coach.progress import error_per_choice, habits, summary
from companion.coach.puzzles import puzzles
from companion.events import Game
from companion.library.analyst import Analyst
from companion.library.games import Games
from companion.rules import Setup
from companion.store.errors import StoreError

RECENT = 20  # games: older ones say little of how the player plays today


def _finished(games: Games) -> Iterator[tuple[Json, Game]]:
    """The newest first. As in the win rates, no practice game or deleted one counts."""
    for listed in games.store.summaries():
        if listed["status"] != "playing" and not (listed["practice"] or listed["deleted"]):
            with suppress(StoreError):  # one damaged game must not hide the others
                yield listed, games.get(listed["id"])


def results(games: Games) -> list[tuple[Setup, bool]]:
    recent = islice(_finished(games), RECENT)
    return [(game.board.setup, game.state.status == "won") for _, game in recent]


def progress(games: Games, analyst: Analyst) -> Json:
    """Of the recent games that are analysed so far. Asking again carries the work on."""
    recent = [(listed, analyst.ask(game)) for listed, game in islice(_finished(games), RECENT)]
    done = [(listed, news) for listed, news in recent if news["progress"] == 1]
    analyses = {listed["id"]: news for listed, news in done}
    shown = ("id", "name", "title", "started", "status", "hints")
    return {
        "progress": sum(news["progress"] for _, news in recent) / len(recent) if recent else 1,
        "error_per_choice": error_per_choice(analyses),
        "games": [{key: listed[key] for key in shown} | summary(news) for listed, news in done],
        "habits": habits(analyses),
        "puzzles": [
            {"game": game} | {key: puzzle[key] for key in ("number", "round", "kind")}
            for game, news in analyses.items()
            for puzzle in puzzles(news)
        ],
    }
