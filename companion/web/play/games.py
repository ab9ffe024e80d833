"""Routes for games and their moves."""

from flask import Blueprint, Response, abort, request

from companion.events import Game
from companion.library.games import Games
from companion.rules import Illegal, parse_move, parse_record, play
from companion.store.campaigns import stand_ins
from companion.store.history import games_that_count, search, win_rates
from companion.verdict import verdict
from companion.web import bodies
from companion.web.bodies import attachment, body
from companion.web.play.power_views import draws_json
from companion.web.play.taps import position_after, taps_routes
from companion.web.play.views import (
    Json,
    board_json,
    game_json,
    legal_json,
    log_json,
    outcome_json,
    state_json,
)

GAME = "/<int(max=999999999):game_id>"
PAGE = 100  # games in one answer
LONGEST_SEARCH = 200  # characters


def games_routes(games: Games) -> Blueprint:
    routes = Blueprint("games", __name__, url_prefix="/api/games")
    routes.register_blueprint(taps_routes(games), url_prefix=GAME)

    def as_json(game_id: int, game: Game | None = None) -> Json:
        return game_json(games, game_id, game or games.get(game_id))

    @routes.get("")
    def history() -> Json:
        words, shelf = request.args.get("q", "")[:LONGEST_SEARCH], request.args.get("shelf", "")
        found = search(games.store.summaries(), words, shelf)
        first = request.args.get("first", 0, int)
        return {"games": found[first:][:PAGE], "total": len(found), "live": games.live_id}

    @routes.get("/statistics")
    def statistics() -> Json:
        return {"win_rates": win_rates(games_that_count(games.store), stand_ins(games.store))}

    @routes.post("")
    def create() -> tuple[Json, int]:
        new = body(bodies.NewGame)
        game_id = games.start(parse_record(new.record), **new.model_dump(exclude={"record"}))
        return {"id": game_id}, 201

    @routes.get(GAME)
    def state(game_id: int) -> Json:
        return as_json(game_id)

    @routes.patch(GAME)
    def relabel(game_id: int) -> Json:
        games.relabel(game_id, **body(bodies.Labels).model_dump(exclude_none=True))
        return as_json(game_id)

    @routes.delete(GAME)
    def delete(game_id: int) -> Json:
        games.delete(game_id, body(bodies.Confirmation).confirmed)
        return as_json(game_id)

    @routes.post(f"{GAME}/undelete")
    def undelete(game_id: int) -> Json:
        games.relabel(game_id, deleted=False)
        return as_json(game_id)

    @routes.post(f"{GAME}/abandon")
    def abandon(game_id: int) -> Json:
        games.abandon(game_id)
        return as_json(game_id)

    @routes.post(f"{GAME}/resume")
    def resume(game_id: int) -> Json:
        games.resume(game_id)
        return as_json(game_id)

    @routes.post(f"{GAME}/rematch")
    def rematch(game_id: int) -> tuple[Json, int]:
        return {"id": games.rematch(game_id)}, 201

    @routes.get(f"{GAME}/board")
    def board(game_id: int) -> Json:
        return board_json(games.get(game_id).board)

    @routes.get(f"{GAME}/positions/<int:number>")
    def position(game_id: int, number: int) -> Json:
        return state_json(position_after(games.get(game_id), number))

    @routes.get(f"{GAME}/legal")
    def legal(game_id: int) -> Json:
        game = games.get(game_id)
        return {"moves": legal_json(games, game_id, game), "draws": draws_json(game.state)}

    @routes.post(f"{GAME}/preview")
    def preview(game_id: int) -> Json:
        move, game = parse_move(body(bodies.NewMove).move), games.get(game_id)
        try:
            return outcome_json(play(games.rolled(game_id, game) or game.state, move))
        except Illegal as error:
            return {"move": str(move), "refusal": error.message, "rule": error.rule}

    @routes.get(f"{GAME}/log")
    def log(game_id: int) -> Json:
        return {"log": log_json(games.get(game_id), games.store.photographed(game_id))}

    @routes.get(f"{GAME}/record")
    def record(game_id: int) -> Response:
        game = games.get(game_id)
        if "download" in request.args:
            text = f"{game.record}\n# {verdict(game).sentence}\n"
            return attachment(text, "text/plain", f"game-{game_id}.ufs")
        return Response(game.record, mimetype="text/plain")

    @routes.get(f"{GAME}/photos/<int(max=999999999):entry>")
    def photo(game_id: int, entry: int) -> Response:
        found = games.store.photo(game_id, entry) or abort(404, "That entry has no photo.")
        return Response(found, mimetype="image/jpeg")

    @routes.post(f"{GAME}/moves")
    def move(game_id: int) -> Json:
        new = body(bodies.NewMove)
        return as_json(game_id, games.play(game_id, parse_move(new.move), new.revision))

    @routes.post(f"{GAME}/roll")
    def roll(game_id: int) -> Json:
        return as_json(game_id, games.roll(game_id, body(bodies.Change).revision))

    @routes.post(f"{GAME}/<any(undo, redo):way>")
    def undo(game_id: int, way: str) -> Json:
        asked, step = body(bodies.Undo), games.undo if way == "undo" else games.redo
        return as_json(game_id, step(game_id, asked.count, asked.revision))

    @routes.post(f"{GAME}/answer")
    def answer(game_id: int) -> Json:
        reply = body(bodies.Reply)
        return as_json(game_id, games.answer(game_id, reply.answer, reply.revision, reply.question))

    @routes.post(f"{GAME}/overrule")
    def overrule(game_id: int) -> Json:
        return as_json(game_id, games.overrule(game_id, body(bodies.Overruling).rule))

    return routes
