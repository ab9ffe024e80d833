"""Routes for games and their moves."""

from flask import Blueprint, Response, abort, request

from companion.rules import parse_move, parse_record, start
from companion.table.games import Games
from companion.web import bodies
from companion.web.bodies import body
from companion.web.views import Json, board_json, game_json, legal_json, log_json, state_json

GAME = "/<int(max=999999999):game_id>"


def games_routes(games: Games) -> Blueprint:
    routes = Blueprint("games", __name__, url_prefix="/api/games")

    @routes.get("")
    def history() -> Json:
        return {"games": games.store.summaries(), "live": games.live_id}

    @routes.post("")
    def create() -> tuple[Json, int]:
        new = body(bodies.NewGame)
        return {"id": games.start(parse_record(new.record), new.live, new.name, new.practice)}, 201

    @routes.get(GAME)
    def state(game_id: int) -> Json:
        return game_json(games, game_id, games.get(game_id))

    @routes.get(f"{GAME}/board")
    def board(game_id: int) -> Json:
        return board_json(games.get(game_id).board)

    @routes.get(f"{GAME}/positions/<int:number>")
    def position(game_id: int, number: int) -> Json:
        game = games.get(game_id)
        if number > len(game.outcomes):
            abort(404, f"There is no move {number}.")
        return state_json(game.outcomes[number - 1].after if number else start(game.board))

    @routes.get(f"{GAME}/legal")
    def legal(game_id: int) -> Json:
        return {"moves": legal_json(games, game_id, games.get(game_id))}

    @routes.get(f"{GAME}/log")
    def log(game_id: int) -> Json:
        return {"log": log_json(games.get(game_id), games.store.photographed(game_id))}

    @routes.get(f"{GAME}/record")
    def record(game_id: int) -> Response:
        response = Response(games.get(game_id).record, mimetype="text/plain")
        if "download" in request.args:
            response.headers.set(
                "Content-Disposition", "attachment", filename=f"game-{game_id}.ufs"
            )
        return response

    @routes.get(f"{GAME}/photos/<int(max=999999999):entry>")
    def photo(game_id: int, entry: int) -> Response:
        found = games.store.photo(game_id, entry) or abort(404, "That entry has no photo.")
        return Response(found, mimetype="image/jpeg")

    @routes.post(f"{GAME}/moves")
    def move(game_id: int) -> Json:
        new = body(bodies.NewMove)
        return game_json(games, game_id, games.play(game_id, parse_move(new.move), new.revision))

    @routes.post(f"{GAME}/undo")
    def undo(game_id: int) -> Json:
        asked = body(bodies.Undo)
        return game_json(games, game_id, games.undo(game_id, asked.count, asked.revision))

    @routes.post(f"{GAME}/corrections")
    def correct(game_id: int) -> Json:
        asked = body(bodies.Correction)
        game = games.correct(game_id, {asked.number: parse_move(asked.move)}, False, asked.revision)
        return game_json(games, game_id, game)

    @routes.post(f"{GAME}/answer")
    def answer(game_id: int) -> Json:
        reply = body(bodies.Reply)
        return game_json(games, game_id, games.answer(game_id, reply.answer, reply.revision))

    @routes.post(f"{GAME}/overrule")
    def overrule(game_id: int) -> Json:
        return game_json(games, game_id, games.overrule(game_id, body(bodies.Overruling).rule))

    @routes.post(f"{GAME}/resume")
    def resume(game_id: int) -> Json:
        games.resume(game_id)
        return game_json(games, game_id, games.get(game_id))

    return routes
