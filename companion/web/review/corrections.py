"""Routes for mending a log. Each has a twin that ends in /preview, and changes nothing."""

from collections.abc import Callable
from typing import Literal, Self

from flask import Blueprint, request
from pydantic import Field, PositiveInt, model_validator

from companion.events import Corrected, Game, Removed
from companion.library import corrections, doubts
from companion.library.corrections import Correction, Edit
from companion.rules import Move, State, parse_move
from companion.rules.records.record import MAX_MOVES
from companion.rules.wording.words import counted
from companion.table.table import Table
from companion.web.bodies import Change, Line, body
from companion.web.play.games import GAME
from companion.web.play.taps import position_after
from companion.web.play.views import Json, game_json, options_json
from companion.web.review.reviews import worded

ENTRY = "<int(max=999999999):entry>"
TRACKS = ("research", "energy", "damage", "mothership")


class Edits(Change):
    number: int = Field(ge=1)
    how: Literal["replace", "insert", "remove"] = "replace"
    move: Line | None = None
    count: int = Field(1, ge=1, le=MAX_MOVES)  # of moves to remove
    also: dict[PositiveInt, Line] = Field({}, max_length=100)
    together: bool = False
    misread: bool = False
    drop: bool = False

    @model_validator(mode="after")
    def _has_a_move(self) -> Self:
        if self.move is None and self.how != "remove":
            raise ValueError("give the move")
        return self

    def edits(self) -> list[Edit]:
        index = self.number - 1
        edits: dict[int, Edit] = {
            n - 1: Corrected(n - 1, parse_move(m)) for n, m in self.also.items()
        }
        if self.how == "remove":
            return [
                *(edits | {at: Removed(at) for at in range(index, index + self.count)}).values()
            ]
        own = Corrected(index, parse_move(self.move or ""), inserted=self.how == "insert")
        return [own, *edits.values()] if own.inserted else [*({index: own} | edits).values()]


class Choice(Change):
    answer: int = Field(ge=0)


def _result(state: State) -> str:
    return f"{'unfinished' if state.status == 'playing' else state.status} in round {state.round}"


def consequences(correction: Correction) -> list[str]:
    """Says what the correction would change, with the game's result first."""
    old, new = correction.before.state, correction.after.state
    if (was := _result(old)) == (now := _result(new)):
        told = [f"The game is still {was}."]
    else:
        told = [f"The game was {was}, and with this it is {now}."]
    if count := correction.put_aside:
        last = len(correction.after.outcomes)
        told.append(f"It stops at move {last}, with {counted(count, 'move')} kept aside.")
    if count := correction.rejoined:
        told.append(f"It takes back in {counted(count, 'move')} that had been kept aside.")
    ends = ((name, getattr(old, name), getattr(new, name)) for name in TRACKS)
    told += [f"{n.capitalize()} ends at {now}, not {was}." for n, was, now in ends if was != now]
    return told


def _changed_json(correction: Correction, number: int, old: Move | None, new: Move | None) -> Json:
    return {
        "number": number,
        "old": old and str(old),
        "new": new and str(new),
        "was": old and worded(correction.before, number - 1, old),
        "is": new and worded(correction.after, number - 1, new),
    }


def correction_json(correction: Correction) -> Json:
    return {
        "status": correction.after.state.status,
        "was": correction.before.state.status,
        "consequences": consequences(correction),
        "changed": [_changed_json(correction, *changed) for changed in correction.changed],
        "refusal": refusal.message if (refusal := correction.refusal) else None,
        "kept": len(correction.after.outcomes),
        "put_aside": correction.put_aside,
        "rejoined": correction.rejoined,
        "refused": [one._asdict() | {"move": str(one.move)} for one in correction.refused()],
    }


def correction_routes(table: Table) -> Blueprint:
    routes, games = Blueprint("corrections", __name__, url_prefix=f"/api/games{GAME}"), table.games

    def mend(
        game_id: int, asked: Change, propose: Callable[[Game], Correction], drop: bool = True
    ) -> Json:
        def make() -> Json:
            correction = propose(games.get(game_id, asked.revision))
            if request.path.endswith("/preview"):
                return correction_json(correction)
            correction.check(drop)
            game = games.add(game_id, [(event, "player") for event in correction.events])
            return game_json(games, game_id, game) | {"correction": correction_json(correction)}

        return table.queue.do(make)

    @routes.get("/positions/<int:number>/legal")
    def legal(game_id: int, number: int) -> Json:
        return {"moves": options_json(position_after(games.get(game_id), number))}

    @routes.post("/corrections")
    @routes.post("/corrections/preview", endpoint="foresee")
    def correct(game_id: int) -> Json:
        asked = body(Edits)

        def propose(game: Game) -> Correction:
            return corrections.editing(game, asked.edits(), asked.together, asked.misread)

        return mend(game_id, asked, propose, asked.drop)

    @routes.post(f"/corrections/{ENTRY}/undo")
    @routes.post(f"/corrections/{ENTRY}/undo/preview", endpoint="foresee_undo")
    def undo(game_id: int, entry: int) -> Json:
        return mend(game_id, body(Change), lambda game: corrections.undoing(game, entry))

    @routes.post("/rejoin")
    @routes.post("/rejoin/preview", endpoint="foresee_rejoin")
    def rejoin(game_id: int) -> Json:
        return mend(game_id, body(Change), corrections.rejoining)

    @routes.post(f"/doubts/{ENTRY}")
    @routes.post(f"/doubts/{ENTRY}/preview", endpoint="foresee_answer")
    def settle(game_id: int, entry: int) -> Json:
        asked = body(Choice)
        return mend(game_id, asked, lambda game: doubts.settling(game, entry, asked.answer))

    return routes
