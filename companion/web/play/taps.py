"""The route that says what some taps come to, for every page on which a move is picked."""

from dataclasses import asdict
from typing import Annotated

from flask import Blueprint, abort
from pydantic import BaseModel, Field

from companion.events import Game
from companion.library.games import Games
from companion.rules import State, parse_move
from companion.rules.engine import attempt
from companion.rules.moves import VALUES, End
from companion.rules.picking.draft import TAP
from companion.rules.picking.placing import hand
from companion.rules.picking.resolving import usable_spaces
from companion.rules.picking.tapping import tapped, usable_powers
from companion.rules.records.record import MAX_MOVES, play_through
from companion.rules.steps.dice_phase import thrown
from companion.web.bodies import Line, body
from companion.web.play.views import Json, outcome_json

MOST_TAPS = 20  # no move takes more than about eight


class Taps(BaseModel):
    taps: list[Annotated[Line, Field(pattern=f"^({TAP})$")]] = Field([], max_length=MOST_TAPS)
    number: int | None = Field(None, ge=0)  # of the move after which to pick, if not the last
    moves: list[Line] = Field([], max_length=MAX_MOVES)  # of a variation from there


def position_after(game: Game, number: int) -> State:
    if number > len(game.outcomes):
        abort(404, f"There is no move {number}.")
    return game.outcomes[number].before if number < len(game.outcomes) else game.state


def picked_json(state: State, taps: list[str]) -> Json:
    draft, refusal = tapped(state, taps)
    view = draft.view()
    return {
        "taps": draft.taps,
        "refusal": refusal.message if refusal else None,
        "move": outcome_json(view.outcome) if view.outcome else None,
        "prompt": view.prompt,
        "note": view.note,
        "hand": [{"tap": tap, "die": str(die)} for tap, die in hand(state)],
        "chosen": view.chosen,
        "open": view.open,
        "closed": view.closed,
        "confirms": view.confirms,
        "menus": [asdict(menu) for menu in view.menus],
        "actions": [asdict(action) for action in view.actions],
        "powers": [power.id for power in usable_powers(state)],
        "may_roll": attempt(state, thrown(state, lambda: VALUES[-1])) is not None,
        "may_end": attempt(state, End()) is not None,
        "usable_rooms": [space.spot for space in usable_spaces(state)],
    }


def taps_routes(games: Games) -> Blueprint:
    routes = Blueprint("taps", __name__)

    @routes.post("/taps/preview")
    def preview(game_id: int) -> Json:
        asked, game = body(Taps), games.get(game_id)
        if asked.number is None:
            state = games.rolled(game_id, game) or game.state
        else:
            state = position_after(game, asked.number)
        for outcome in play_through(state, [parse_move(line) for line in asked.moves]):
            state = outcome.after
        return picked_json(state, asked.taps)

    return routes
