"""Routes for the player's record: totals, rule habits, dates and results entered by hand."""

import io
from datetime import date
from typing import Annotated, TypeVar

import segno
from flask import Blueprint, Response, abort
from pydantic import BaseModel, BeforeValidator, ValidationError

from companion.coach.analysis import Json
from companion.library import coaching
from companion.rules import Unreadable
from companion.rules.wording.invalid import why_invalid
from companion.store.database import Store
from companion.store.history import every_game, games_that_count
from companion.store.statistics import results
from companion.store.statistics.results import NewResult, checked_day, title_of
from companion.store.statistics.rule_habits import reminder, rule_habits
from companion.store.statistics.totals import totals
from companion.table.table import Table
from companion.web.bodies import attachment, raw_body
from companion.web.play.games import GAME
from companion.web.review.bg_stats import bg_stats_link
from companion.web.review.exports import games_csv

RESULT = "/results/<int(max=999999999):result_id>"
Form = TypeVar("Form", bound=BaseModel)


class NewDay(BaseModel, extra="forbid"):
    day: Annotated[str, BeforeValidator(checked_day)] | None


def _filled_in(form: type[Form]) -> Form:
    """Reads the request. What is wrong with it is told as it would be to a player."""
    try:
        return form.model_validate_json(raw_body() or b"{}")
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "value_error":
            cause = str(fault["ctx"]["error"])
        else:
            field = ".".join(map(str, fault["loc"]))[:60] or "the request"
            cause = f"{field}: {why_invalid(fault)}"
        raise Unreadable(f"That was not saved: {cause}.") from None


def _with_photos(store: Store, habit: Json) -> Json:
    """Gives each case the entry of its photo, if that has not been trimmed since."""
    cases = [
        case | {"photo": store.photographed(case["game"]).get(case["entry"])}
        for case in habit["cases"]
    ]
    return habit | {"cases": cases}


def record_routes(table: Table) -> Blueprint:
    routes = Blueprint("record", __name__, url_prefix="/api")
    games, store = table.games, table.games.store

    @routes.get("/record")
    def record() -> Json:
        counted = games_that_count(store)
        habits = [_with_photos(store, habit) for habit in rule_habits(counted)]
        return totals(counted) | {"habits": habits}

    @routes.get("/record/reminder")
    def remind() -> Json:
        return {"reminder": reminder(games_that_count(store))}

    @routes.get("/record/slips")
    def slip_worths() -> Json:
        return coaching.slip_worths(games, table.analyst)

    @routes.get("/record/games.csv")
    def export_all() -> Response:
        text = games_csv(every_game(store))
        return attachment(text, "text/csv", f"ufs-games-{date.today()}.csv")

    @routes.get("/results")
    def entered() -> Json:
        listed = [
            {"id": result_id, "title": title_of(result)} | result.model_dump()
            for result_id, result in results.entered(store).items()
        ]
        return {"results": sorted(listed, key=lambda result: str(result["day"]), reverse=True)}

    @routes.post("/results")
    def enter() -> tuple[Json, int]:
        return {"id": results.add(store, _filled_in(NewResult))}, 201

    @routes.put(RESULT)
    def change(result_id: int) -> Json:
        results.change(store, result_id, _filled_in(NewResult))
        return {"id": result_id}

    @routes.delete(RESULT)
    def remove(result_id: int) -> Json:
        results.remove(store, result_id)
        return {"id": result_id}

    @routes.put(f"/games{GAME}/day")
    def set_day(game_id: int) -> Json:
        day = _filled_in(NewDay).day or ""
        games.relabel(game_id, day=day)
        return {"day": day}

    @routes.get(f"/games{GAME}/bg-stats.svg")
    def bg_stats_code(game_id: int) -> Response:
        link = bg_stats_link(store, game_id, games.get(game_id))
        if link is None:
            abort(409, "Only a finished game can be posted to BG Stats.")
        picture = io.BytesIO()
        segno.make(link).save(picture, "svg", scale=4, light="#fff", omitsize=True)
        return Response(picture.getvalue(), mimetype="image/svg+xml")

    return routes
