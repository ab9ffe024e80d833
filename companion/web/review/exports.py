"""Games as spreadsheets, and a game as a page that needs nothing else."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence

from companion.events import Game
from companion.rules import describe
from companion.store.history import Summary, day_of, result
from companion.verdict import verdict
from companion.web.pages import data_url, self_contained
from companion.web.play.views import Json

TRACKS = ("energy", "research", "damage", "mothership")
MOVE_COLUMNS = (
    *("game", "number", "round", "move", "source", "confidence", "validated"),
    *TRACKS,
    *("effects", "by_the_rules", "verdict"),
)
GAME_COLUMNS = (
    *("id", "date", "name", "title", "edition", "city", "threat", "result", "round", "cause"),
    *("minutes", "moves", "hints", "practice", "campaign", "entered_by_hand"),
    *("validated", "verdict", "errors", "rulings", "notes"),
)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    # A spreadsheet would run text that begins like a formula.
    if isinstance(value, str) and (
        value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r"))
    ):
        return f"'{value}"
    return value


def _csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # or Excel takes the file for the local code page
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(row[column]) for column in columns] for row in rows)
    return text.getvalue()


def moves_csv(game: Game, name: str) -> str:
    """Gives a row for each move. `validated` and `verdict` speak for the whole game."""
    judged, rows = verdict(game), []
    for number, (outcome, origin) in enumerate(zip(game.outcomes, game.origins, strict=True), 1):
        entry = game.entries[origin]
        row = {
            "game": name or game.board.title,
            "number": number,
            "round": outcome.before.round,
            "move": str(outcome.move),
            "source": entry.source,
            "confidence": getattr(entry.event, "confidence", 1.0),
            "validated": judged.validated,
            "effects": "; ".join(describe(outcome)),
            "by_the_rules": outcome.validated,
            "verdict": judged.sentence,
        }
        rows.append(row | {track: getattr(outcome.after, track) for track in TRACKS})
    return _csv(MOVE_COLUMNS, rows)


def _game_row(game: Summary) -> Summary:
    rulings = (
        f"after move {ruling['after_move']}: {ruling['name']} ({ruling['rule']}, {ruling['fate']})"
        for ruling in game["rulings"]
    )
    return game | {
        "date": day_of(game),
        "result": result(game),
        "minutes": round(game["seconds"] / 60) or None,
        "entered_by_hand": game["id"] is None,
        "errors": sum(ruling["players_error"] for ruling in game["rulings"]),
        "rulings": "; ".join(rulings),
    }


def games_csv(games: Iterable[Summary]) -> str:
    """Gives a row for each game."""
    return _csv(GAME_COLUMNS, map(_game_row, games))


def review_page(review: Json, photos: Mapping[int, bytes], analysis: Json | None = None) -> str:
    """`analysis` is as `analysis_json` gives it."""
    inlined = {entry: data_url("image/jpeg", jpeg) for entry, jpeg in photos.items()}
    return self_contained(
        "review/report.html",
        title=review.get("name") or review["title"],
        review=review | {"photos": inlined, "analysis": analysis},
    )
