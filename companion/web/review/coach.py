"""Routes for hints, analysis, variations, puzzles and progress."""

import random

from flask import Blueprint, abort
from pydantic import BaseModel, Field

from companion.coach.difficulty import difficulty
from companion.coach.puzzles import mark, puzzles
from companion.events import Game, Hinted
from companion.library import coaching
from companion.library.games import Conflict
from companion.rules import Record, State, lay_out, parse_move, parse_record, play, start
from companion.rules.chance import by_chance
from companion.rules.difficulty import difficulty_steps
from companion.rules.records.record import play_through
from companion.table.table import Table
from companion.web.bodies import Change, Header, Line, body
from companion.web.play.games import GAME
from companion.web.play.views import Json, options_json, outcome_json, state_json
from companion.web.review.coach_views import analysis_json, hint_json, with_outcome


class Practice(BaseModel):
    number: int = Field(ge=0)


class Variation(Practice):
    moves: list[Line] = Field([], max_length=300)
    roll: bool = False
    hint: bool = False


class Attempt(BaseModel):
    move: Line | None = None


def _after(game: Game, number: int) -> State:
    if number > len(game.outcomes):
        abort(404, f"There is no move {number}.")
    return game.outcomes[number - 1].after if number else start(game.board)


def coach_routes(table: Table) -> Blueprint:
    routes = Blueprint("coach", __name__, url_prefix="/api")
    games, analyst = table.games, table.analyst

    @routes.post(f"/games{GAME}/hint")
    def take_hint(game_id: int) -> Json:
        game = games.get(game_id, body(Change).revision)
        given = hint_json(games.rolled(game_id, game) or game.state)
        if given["move"]:
            games.add(game_id, [(Hinted(parse_move(str(given["move"]))), "player")])
        return given

    @routes.get(f"/games{GAME}/analysis")
    def analyse(game_id: int) -> Json:
        game = games.get(game_id)
        news = analyst.ask(game)
        return analysis_json(game, news) if news["progress"] == 1 else news

    @routes.post(f"/games{GAME}/variation")
    def vary(game_id: int) -> Json:
        asked = body(Variation)
        state = _after(games.get(game_id), asked.number)
        moves = [parse_move(line) for line in asked.moves]
        line = list(play_through(state, moves, range(1, len(moves) + 1)))
        state = line[-1].after if line else state
        if asked.roll:
            line.append(play(state, by_chance(state, random.choice)))
            state = line[-1].after
        return {
            "line": [outcome_json(outcome) for outcome in line],
            "position": state_json(state),
            "legal": options_json(state),
            "hint": hint_json(state) if asked.hint else None,
        }

    @routes.post(f"/games{GAME}/puzzles/<int:number>")
    def try_puzzle(game_id: int, number: int) -> Json:
        game, move = games.get(game_id), body(Attempt).move
        if (news := analyst.ask(game))["progress"] < 1:
            raise Conflict("That game is still being analysed: try again in a moment.")
        puzzle = next((one for one in puzzles(news) if one["number"] == number), None)
        if puzzle is None:
            abort(404, f"Move {number} is no puzzle.")
        state = _after(game, number - 1)
        marked = {"solved": False} if move is None else mark(puzzle, play(state, parse_move(move)))
        shown = move is None or marked["solved"]
        return marked | {
            "answer": with_outcome(state, puzzle["better"]) if shown else None,
            "played": {key: puzzle[key] for key in ("move", "words", "cost")} if shown else None,
        }

    @routes.post(f"/games{GAME}/practice")
    def try_again(game_id: int) -> tuple[Json, int]:
        game, number = games.get(game_id), body(Practice).number
        _after(game, number)
        record = Record(game.board.setup, tuple(o.move for o in game.outcomes[:number]))
        name = f"Practice: game {game_id} from move {number + 1}"
        return {"id": games.start(record, name=name, practice=True)}, 201

    @routes.get("/progress")
    def progress() -> Json:
        return coaching.progress(games, analyst)

    @routes.post("/difficulty")
    def how_hard() -> Json:
        setup = parse_record(body(Header).record).setup
        steps = difficulty_steps(lay_out(setup))
        return difficulty(setup, coaching.results(games)) | {"steps": steps}

    return routes
