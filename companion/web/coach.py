"""Routes for hints and analysis."""

from flask import Blueprint, abort
from pydantic import BaseModel, Field

from companion.coach.difficulty import difficulty
from companion.coach.hints import hint
from companion.events import Hinted
from companion.rules import Record, lay_out, parse_record
from companion.rules.difficulty import difficulty_steps
from companion.table.analyst import Analyst
from companion.table.table import Table
from companion.web.bodies import Change, Header, body
from companion.web.games import GAME
from companion.web.views import Json


class Practice(BaseModel):
    number: int = Field(ge=0)


def coach_routes(table: Table) -> Blueprint:
    routes = Blueprint("coach", __name__, url_prefix="/api")
    games, analyst = table.games, Analyst()

    @routes.post(f"/games{GAME}/hint")
    def take_hint(game_id: int) -> Json:
        game = games.get(game_id, body(Change).revision)
        given = hint(games.rolled(game_id, game) or game.state)
        if given.move:
            games.add(game_id, [(Hinted(given.move), "player")])
        return given.to_json()

    @routes.get(f"/games{GAME}/analysis")
    def analyse(game_id: int) -> Json:
        return analyst.ask(game_id, games.get(game_id))

    @routes.post(f"/games{GAME}/practice")
    def try_again(game_id: int) -> tuple[Json, int]:
        game, number = games.get(game_id), body(Practice).number
        if number > len(game.outcomes):
            abort(404, f"There is no move {number}.")
        record = Record(game.board.setup, tuple(o.move for o in game.outcomes[:number]))
        name = f"Practice: game {game_id} from move {number + 1}"
        return {"id": games.start(record, name=name, practice=True)}, 201

    @routes.post("/difficulty")
    def how_hard() -> Json:
        setup = parse_record(body(Header).record).setup
        return difficulty(setup) | {"steps": difficulty_steps(lay_out(setup))}

    return routes
