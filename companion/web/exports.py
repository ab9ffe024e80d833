"""A game as a spreadsheet, and as a page that needs nothing else."""

import base64
import csv
import io
import re
from collections.abc import Mapping
from importlib.resources import files

import jinja2

from companion.events import Game
from companion.rules import describe
from companion.web.views import Json

STATIC = files("companion.web") / "static"
SCRIPTS = ("dom", "board", "log", "plots", "stepper", "report")  # each after those it imports
STYLES = ("page", "board", "review")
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
    """The dashboard's own modules, joined into one."""
    sources = "\n".join((STATIC / f"{name}.js").read_text("utf-8") for name in SCRIPTS)
    inlined = {
        n: f"data:image/jpeg;base64,{base64.b64encode(j).decode()}" for n, j in photos.items()
    }
    template = jinja2.Environment(autoescape=True).from_string(
        (STATIC / "report.html").read_text("utf-8")
    )
    return template.render(
        title=review.get("name") or review["title"],
        style="\n".join((STATIC / f"{name}.css").read_text("utf-8") for name in STYLES),
        script=re.sub(r"^import .*\n|^export ", "", sources, flags=re.MULTILINE),
        review=review | {"photos": inlined},
    )
