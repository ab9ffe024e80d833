"""Routes for “The referee was wrong here”.

A report is gathered as soon as the player asks, because the camera keeps only its last minute.
It waits as a draft while the player looks at it and says what really happened.
"""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from flask import Blueprint, Response, abort
from pydantic import BaseModel, Field

from companion.events import Game
from companion.library.reporting.gathering import gather
from companion.library.reporting.replaying import true_move
from companion.library.reporting.report_file import Claim, Report
from companion.rules import State, Unreadable, play
from companion.rules.chance import draws
from companion.rules.legal import legal_outcomes
from companion.rules.wording.narration import headline
from companion.table.table import Table
from companion.web.bodies import attachment, body
from companion.web.play.games import GAME
from companion.web.play.taps import position_after
from companion.web.play.views import Json

DRAFT = "/reports/<int(max=999999999):draft_id>"


class NewDraft(BaseModel, extra="forbid"):
    number: int = Field(ge=0)


class Statement(Claim, extra="forbid"):
    pictures: bool = True


class _Draft(NamedTuple):
    report: Report
    game_id: int
    game: Game


def _possible_in(state: State) -> Json:
    """Gives the colours of the dice to roll, if a roll is due, and every other possible move."""
    outcomes = [*legal_outcomes(state, rolls=False), *(play(state, move) for move in draws(state))]
    rolling = state.phase == "dice" and state.roll_due
    return {
        "dice": [die.colour for die in state.unplaced] if rolling else [],
        "moves": list({str(outcome.move): headline(outcome) for outcome in outcomes}.items()),
    }


def _draft_json(report: Report, game: Game) -> Json:
    """Tells all that the file will hold, and the moves from which the player picks the true one."""
    index, number = report.index, report.index.number
    logged = game.outcomes[number - 1] if number else None
    return {
        "move": logged and str(logged.move),
        "instead": logged and _possible_in(logged.before),
        "next": _possible_in(position_after(game, number)),
        "version": index.version,
        "record": index.record,
        "logged": index.logged,
        "observed": bool(report.seen),
        "pictures": list(report.pictures),
        "cropped": bool(report.profile),
        "campaign": game.board.chapter > 0,
        "bytes": report.size,
    }


def _insist_on_a_difference(game: Game, number: int, move: str) -> None:
    by_camera = game.entries[game.origins[number - 1]].source == "camera"
    if by_camera and move == str(game.outcomes[number - 1].move):
        raise Unreadable("That is the move that the referee logged. Pick the one that you made.")


def report_routes(table: Table) -> Blueprint:
    routes = Blueprint("reports", __name__, url_prefix="/api")
    drafts: dict[int, _Draft] = {}  # Only the one that was begun last is kept, as they are large.
    ids = count(1)

    def draft_of(draft_id: int) -> _Draft:
        return drafts.get(draft_id) or abort(404, "That report is no longer open: begin it again.")

    @routes.post(f"/games{GAME}/reports")
    def begin(game_id: int) -> tuple[Json, int]:
        number, game = body(NewDraft).number, table.games.get(game_id)
        if number > len(game.outcomes):
            raise Unreadable(f"The game has no move {number}.")
        draft_id = next(ids)  # One that is begun later may be ready sooner.
        report = gather(table.games.store, game_id, game, number, table.watcher.recent_frames())
        drafts[draft_id] = _Draft(report, game_id, game)
        for older in sorted(drafts)[:-1]:
            drafts.pop(older, None)
        return {"id": draft_id} | _draft_json(report, game), 201

    @routes.get(f"{DRAFT}/pictures/<int(max=999):number>")
    def picture(draft_id: int, number: int) -> Response:
        pictures = list(draft_of(draft_id).report.pictures.values())
        if number >= len(pictures):
            abort(404, "The report has no such picture.")
        return Response(pictures[number], mimetype="image/jpeg")

    @routes.post(DRAFT)
    def finish(draft_id: int) -> Response:
        statement, (report, game_id, game) = body(Statement), draft_of(draft_id)
        claim = Claim(fault=statement.fault, words=statement.words, move=statement.move)
        index = report.index.model_copy(update={"claim": claim})
        if (truth := true_move(index)) and claim.fault == "wrong-move":
            _insist_on_a_difference(game, index.number, str(truth.move))
        report = replace(report, index=index)
        packed = (report if statement.pictures else report.without_pictures()).packed()
        return attachment(packed, "application/zip", f"report-{game_id}-move-{index.number}.zip")

    return routes
