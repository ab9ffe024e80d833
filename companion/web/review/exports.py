"""A game as a spreadsheet, and as a page that needs nothing else."""

import csv
import io
from collections.abc import Mapping

from companion.events import Game
from companion.rules import describe
from companion.web.pages import data_url, self_contained
from companion.web.play.views import Json

TRACKS = ("energy", "research", "damage", "mothership")


def _text(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if cell.lstrip()[:1] in tuple("=+-@") or cell[:1] in ("\t", "\r") else cell


def moves_csv(game: Game, name: str) -> str:
    rows = csv.writer(text := io.StringIO())
    rows.writerow(
        ["game", "number", "round", "move", "source", "confidence", "validated", *TRACKS, "effects"]
    )
    for number, (outcome, origin) in enumerate(zip(game.outcomes, game.origins, strict=True), 1):
        entry = game.entries[origin]
        rows.writerow(
            [
                _text(name or game.board.title),
                number,
                outcome.before.round,
                outcome.move,
                entry.source,
                getattr(entry.event, "confidence", 1.0),
                "yes" if outcome.validated else "no",
                *(getattr(outcome.after, track) for track in TRACKS),
                "; ".join(describe(outcome)),
            ]
        )
    return "\ufeff" + text.getvalue()  # or Excel takes it for the local code page


def review_page(review: Json, photos: Mapping[int, bytes]) -> str:
    inlined = {entry: data_url("image/jpeg", jpeg) for entry, jpeg in photos.items()}
    return self_contained(
        "review/report.html",
        title=review.get("name") or review["title"],
        review=review | {"photos": inlined},
    )
