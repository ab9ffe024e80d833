"""Routes for the LED strip."""

from dataclasses import asdict
from typing import Annotated

from flask import Blueprint
from pydantic import BaseModel, Field

from companion.lights.colours import MOST_LEDS, Strip
from companion.rules import Unreadable
from companion.table.table import Table
from companion.web.bodies import body
from companion.web.views import Json

Led = Annotated[int, Field(ge=0, lt=MOST_LEDS)]


class Settings(BaseModel):
    count: int = Field(ge=2, le=MOST_LEDS)
    first: Led
    last: Led | None = None
    brightness: float = Field(ge=0, le=1)


def link_json(table: Table) -> Json:
    """The `lights` field of the table's status."""
    lighting = table.lighting
    return {"port": lighting.port, "problem": lighting.problem, **asdict(lighting.strip)}


def lights_json(table: Table) -> Json:
    """What the strip shows now. The event stream sends it whenever it changes."""
    game, strip = table.games.live, table.lighting.strip
    rows = [strip.row_of(led, len(game.board.sky)) for led in range(strip.count)] if game else []
    return {"leds": table.lighting.colours(game), "rows": rows}


def lights_routes(table: Table) -> Blueprint:
    routes = Blueprint("lights", __name__, url_prefix="/api/lights")

    @routes.get("")
    def lights() -> Json:
        return lights_json(table)

    @routes.put("/settings")
    def settings() -> Json:
        new = body(Settings)
        if new.first == new.last or max(new.first, new.last or 0) >= new.count:
            raise Unreadable(
                f"The first and last rows need different LEDs, from 0 to {new.count - 1}."
            )
        table.lighting.configure(Strip(new.count, new.first, new.last, new.brightness))
        return link_json(table)

    return routes
