"""Routes for the LED strip."""

from dataclasses import asdict, replace
from typing import Annotated, Literal

from flask import Blueprint
from pydantic import BaseModel, Field

from companion.library.games import Conflict
from companion.lights import discovery, flashing, ports, wifi
from companion.lights.colours import DARK, LANDING, LEGEND, walking_pattern
from companion.lights.strip import MOST_LEDS, USB_MILLIAMPS, Run, Strip, flaws, roles
from companion.rules import Unreadable, parse_move
from companion.rules.engine import attempt
from companion.table.led_mapping import map_leds
from companion.table.table import Table
from companion.web.bodies import Line, body
from companion.web.play.views import Json

Led = Annotated[int, Field(ge=0, lt=MOST_LEDS)]
PATTERN_SECONDS = 8
BOXED_SKY_ROWS = 16


class MarkedRun(BaseModel):
    along: Literal["sky", "columns", "energy", "research", "damage"] = "sky"
    first: Led
    last: Led | None = None


class Settings(BaseModel, extra="forbid"):
    count: int | None = Field(None, ge=2, le=MOST_LEDS)
    runs: list[MarkedRun] | None = Field(None, max_length=12)
    brightness: float | None = Field(None, ge=0, le=1)
    milliamps: int | None = Field(None, ge=USB_MILLIAMPS, le=20_000)


class Port(BaseModel):
    port: Line


class Flash(Port):
    confirmed: bool = False


class Preview(BaseModel):
    move: Line | None = None


class Pattern(BaseModel):
    led: Led | None = None


def link_json(table: Table) -> Json:
    """The `lights` field of the table's status."""
    lighting = table.lighting
    told = ("port", "device", "problem", "warnings", "length", "limits_current")
    link, strip = {name: getattr(lighting, name) for name in told}, lighting.strip
    game = table.games.live
    return (
        link
        | vars(strip)
        | {
            "runs": [asdict(run) for run in strip.runs],
            "flaws": flaws(strip, len(game.board.sky) if game else BOXED_SKY_ROWS),
        }
    )


def lights_json(table: Table) -> Json:
    """What the strip shows now. The event stream sends it whenever it changes."""
    game, strip = table.games.live, table.lighting.strip
    rows = roles(strip, len(game.board.sky)).rows if game else {}
    leds, means = table.lighting.shown(game)
    return {
        "leds": leds,
        "means": means,
        "rows": [round(rows[led]) if led in rows else None for led in range(strip.count)],
    }


def _check_runs(strip: Strip) -> None:
    if any(run.first == run.last or run.end >= strip.count for run in strip.runs):
        raise Unreadable(f"A run's ends are two different LEDs, from 0 to {strip.count - 1}.")


def lights_routes(table: Table) -> Blueprint:
    routes, lighting = Blueprint("lights", __name__, url_prefix="/api/lights"), table.lighting

    def offered(port: str) -> str:
        """A page may not name any file: only WLED, a board, or what the app started with."""
        if wifi.is_wifi(port):
            wifi.address_of(port)
        elif port not in (
            "auto",
            "none",
            lighting.started_with,
            lighting.port,
            *ports.likely_ports(),
        ):
            raise Conflict("That port is not there: plug the board in, and choose it again.")
        return port

    @routes.get("")
    def lights() -> Json:
        return lights_json(table)

    @routes.get("/legend")
    def legend() -> Json:
        return {"legend": [dict(zip(("colour", "look", "means"), e, strict=True)) for e in LEGEND]}

    @routes.get("/ports")
    def plugged_in() -> Json:
        found = ports.likely_ports()
        return {
            "ports": found,
            "started_with": lighting.started_with,
            "advice": None if found else f"No board has a USB port: {ports.why_missing()}.",
        }

    @routes.post("/discover")
    def discover() -> Json:
        found = discovery.discover()
        return {"ports": found, "advice": None if found else discovery.NONE_FOUND}

    @routes.put("/port")
    def choose_port() -> Json:
        lighting.choose_port(offered(body(Port).port))
        return link_json(table)

    @routes.put("/settings")
    def settings() -> Json:
        new = body(Settings)
        strip = replace(lighting.saved, **new.model_dump(exclude_none=True, exclude={"runs"}))
        if new.runs is not None:
            runs = tuple(Run(**dict(run)) for run in new.runs)
            strip = replace(strip, runs=runs, places=())
            if new.count is None:
                strip = replace(strip, count=max([strip.count, *(run.end + 1 for run in runs)]))
        elif strip.count != lighting.saved.count:
            strip = replace(strip, places=())
        if not strip.places:
            _check_runs(strip)
        lighting.configure(strip)
        return link_json(table)

    @routes.post("/preview")
    def preview() -> Json:
        move, game = body(Preview).move, table.games.on_table()
        state = table.games.rolled(table.games.live_id, game) or game.state
        lighting.preview(game, attempt(state, parse_move(move)) if move else None)
        return lights_json(table)

    @routes.post("/pattern")
    def pattern() -> Json:
        led, count = body(Pattern).led, lighting.strip.count
        reach = max(count, (led or 0) + 1)  # the strip may be longer than we know yet
        one = [LANDING if other == led else DARK for other in range(reach)]
        lighting.pattern(walking_pattern(count, -1) if led is None else one, PATTERN_SECONDS)
        return lights_json(table)

    @routes.post("/map")
    def find() -> Json:
        lag = map_leds(table)
        return link_json(table) | {"lag": round(lag, 2)}

    @routes.post("/flash")
    def flash() -> Json:
        asked = body(Flash)
        if offered(asked.port) in ("auto", "none") or wifi.is_wifi(asked.port):
            raise Conflict("Choose the Arduino's port first.")
        if not asked.confirmed:
            return {"flashed": False, "warning": flashing.warning(asked.port)}
        lighting.flash(asked.port)
        lighting.pattern(walking_pattern(lighting.strip.count, -1), PATTERN_SECONDS)
        return {"flashed": True}

    return routes
