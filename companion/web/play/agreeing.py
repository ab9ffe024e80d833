"""Routes for making the app agree with the table."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from flask import Blueprint, request
from pydantic import Field

from companion.events import Event, Game, PutBack, Retracted
from companion.library.agreeing import ways
from companion.library.agreeing.cases import Case, case_for
from companion.library.agreeing.dice import suspect_dice
from companion.library.agreeing.printed_values import suspect_values, values_of
from companion.library.agreeing.rewinding import moves_kept
from companion.library.games import Conflict
from companion.library.own_tiles import OwnTiles, tile_name
from companion.rules import Move
from companion.rules.wording.words import name_space
from companion.table.table import Table
from companion.web.bodies import Change, Line, body
from companion.web.play.views import Json, game_json


class OnRuling(Change):
    ruling: int | None = None  # its id


class MisreadDie(OnRuling):
    number: int  # of the move that placed it
    value: int = Field(ge=1, le=6)


class OtherTile(OnRuling):
    part: Line
    values: Any


def agreeing_routes(table: Table) -> Blueprint:
    routes, games, watcher = Blueprint("agreeing", __name__), table.games, table.watcher

    def change(game_id: int, asked: Change, work: Callable[[Game], Game]) -> Json:
        """Does the work in the queue. Any change to a tile is kept for later games too."""

        def in_turn() -> Json:
            before = games.get(game_id, asked.revision)
            after = work(before)
            if after.board is not before.board:
                OwnTiles(games.store).keep_corrections(before.board, after.board)
            return game_json(games, game_id, after)

        return table.queue.do(in_turn)

    def add(game_id: int, events: list[Event], photo: bytes | None = None) -> Game:
        return games.add(game_id, [(event, "player") for event in events], photo)

    def answer(game_id: int, asked: OnRuling, way: Callable[[Case], list[Event]]) -> Json:
        return change(game_id, asked, lambda game: add(game_id, way(case_for(game, asked.ruling))))

    def camera(game_id: int) -> ways.AskCamera:
        def as_it_lies(game: Game) -> Move | None:
            if not watcher.follows(game_id):
                raise Conflict("The camera is not following this game, so it cannot see the table.")
            return watcher.table_as_it_lies(game)

        return as_it_lies

    @routes.get("")
    def suspects(game_id: int) -> Json:
        case = case_for(games.get(game_id), request.args.get("ruling", type=int))
        board = case.game.board
        return {
            "dice": [
                {"number": index + 1, "die": str(move.die), "place": name_space(board, move.space)}
                for index, move in suspect_dice(case).items()
            ],
            "values": [asdict(value) for value in suspect_values(case)],
            "tiles": [
                {"part": part, "name": tile_name(board.setup, part), "values": values}
                for part, values in values_of(board).items()
            ],
        }

    @routes.post("/stand")
    def stand(game_id: int) -> Json:
        return answer(game_id, body(OnRuling), ways.let_stand)

    @routes.post("/table")
    def table_is_right(game_id: int) -> Json:
        return answer(
            game_id, body(OnRuling), lambda case: ways.table_is_right(case, camera(game_id))
        )

    @routes.post("/camera")
    def camera_is_wrong(game_id: int) -> Json:
        return answer(game_id, body(OnRuling), ways.camera_is_wrong)

    @routes.post("/die")
    def die(game_id: int) -> Json:
        asked = body(MisreadDie)

        def way(case: Case) -> list[Event]:
            return ways.misread_die(case, asked.number, asked.value, watcher.markers)

        return answer(game_id, asked, way)

    @routes.post("/tile")
    def tile(game_id: int) -> Json:
        asked = body(OtherTile)

        def way(case: Case) -> list[Event]:
            return ways.tile_differs(case, asked.part, asked.values, watcher.markers)

        return answer(game_id, asked, way)

    @routes.post("/rewind")
    def rewind(game_id: int) -> Json:
        asked = body(OnRuling)

        def work(game: Game) -> Game:
            case, watched = case_for(game, asked.ruling), watcher.follows(game_id)
            events = ways.rewind(case, watcher.table_as_it_lies if watched else lambda _: None)
            photo = watcher.photo_of(case.before(moves_kept(case))) if watched else None
            return add(game_id, events, photo)

        return change(game_id, asked, work)

    @routes.post("/put-back")
    def put_back(game_id: int) -> Json:
        def work(game: Game) -> Game:
            return add(game_id, [PutBack()]) if game.putting_back else game

        return change(game_id, body(Change), work)

    @routes.post("/undo")
    def undo(game_id: int) -> Json:
        def work(game: Game) -> Game:
            if game.undoable is None:
                raise Conflict("There is no answer to undo. Undo any moves made since it first.")
            return add(game_id, [Retracted()])

        return change(game_id, body(Change), work)

    return routes
