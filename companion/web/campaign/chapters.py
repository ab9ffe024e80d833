"""Routes for the box's sealed chapters. Nothing of one is sent until the player has opened it."""

from flask import Blueprint
from pydantic import BaseModel

from companion.campaign import box
from companion.campaign.procedure import PROCEDURE
from companion.rules.board import CITIES
from companion.rules.layout import all_cities
from companion.rules.power import Feature, HouseRule
from companion.rules.powers import POWERS, of_kind
from companion.store.campaigns import Chapters, open_chapters, opened_chapters
from companion.table.table import Table
from companion.web.bodies import body
from companion.web.play.layout_views import option_json
from companion.web.play.power_views import Json, graded_json, power_json


class Opening(BaseModel, extra="forbid"):
    opened: Chapters


def _sides(*ids: str | None) -> list[Json | None]:
    return [power_json(POWERS[id_]) if id_ else None for id_ in ids]


def _city_json(id_: str) -> Json:
    city = all_cities()[id_]
    sides = _sides(city["intact"]["ability"], city["damaged"]["ability"])
    return {"id": id_, "name": city["name"], "chapter": city.get("chapter", 0), "sides": sides}


def _part_json(part: box.Part, *sides: str) -> Json:
    option = POWERS[part.id].option
    return {
        "id": part.id,
        "name": part.name,
        "chapter": part.chapter,
        "sides": _sides(*sides),
        "options": [option_json(option)] if option else [],
    }


def chapters_json(opened: int) -> Json:
    rules = (rule for rule in of_kind(Feature) if rule.chapter <= opened)
    return {
        "opened": opened,
        "chapters": box.CHAPTERS,
        "cities": [
            _city_json(id_) for id_ in (*CITIES, *(c.id for c in box.unsealed("city", opened)))
        ],
        "characters": [
            _part_json(part, part.id, box.UPGRADED[part.id])
            for part in box.unsealed("character", opened)
        ],
        "scenarios": [_part_json(part, part.id) for part in box.unsealed("scenario", opened)],
        "rules": [power_json(rule) | {"chapter": rule.chapter} for rule in rules],
        "house_rules": [power_json(rule) for rule in of_kind(HouseRule)],
        "procedure": [graded_json(step) for step in PROCEDURE if step.chapter <= opened],
        "advanced": box.advanced_tiles(opened),
    }


def chapter_routes(table: Table) -> Blueprint:
    routes, store = Blueprint("chapters", __name__, url_prefix="/api"), table.games.store

    @routes.get("/chapters")
    def opened() -> Json:
        return chapters_json(opened_chapters(store))

    @routes.put("/chapters")
    def open_or_close() -> Json:
        open_chapters(store, body(Opening).opened)
        return opened()

    return routes
