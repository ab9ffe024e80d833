"""Routes for the live table: its news, the camera, calibration and the strip."""

import json
import threading
from collections.abc import Iterator
from dataclasses import asdict
from time import monotonic

from flask import Blueprint, Response, abort, request

from calibration.clicks import lay_grid, wanted_clicks
from companion.lights.colours import Strip
from companion.rules import Unreadable
from companion.table.table import Table
from companion.table.tiles import layout_of
from companion.web import bodies
from companion.web.bodies import body
from companion.web.views import Json, game_json
from vision.dice import shrink
from vision.photos import jpeg

MOST_STREAMS = 16
BEAT = 0.08  # seconds between looks at the lights
KEEP_ALIVE = 2.0  # a page that has gone is noticed only by writing to it
PREVIEW_SIDE = 1280


def _status(table: Table) -> Json:
    games = table.games
    with games.lock:
        game_id, game = games.live_id, games.live
    return {
        "game": game_json(games, game_id, game) if game and game_id else None,
        "camera": {
            "present": table.camera is not None,
            "picture": bool(table.camera and table.camera.latest),
            "calibrated": table.calibrated,
            "problem": table.camera_problem,
        },
        "lights": {"port": table.lighting.port, "problem": table.lighting.problem},
        "settings": {**asdict(table.lighting.strip), "markers": table.markers},
    }


def _lights(table: Table) -> Json:
    game, strip = table.games.live, table.lighting.strip
    rows = [strip.row_of(led, len(game.board.sky)) for led in range(strip.count)] if game else []
    return {"leds": table.lighting.colours(game), "rows": rows}


def _news(table: Table) -> Iterator[str]:
    sent: dict[str, Json] = {}
    version, written_at = -1, monotonic()
    while not table.stop.is_set():
        version = table.wait_for_news(version, BEAT)
        for name, now in (("table", _status(table)), ("lights", _lights(table))):
            if sent.get(name) != now:
                sent[name], written_at = now, monotonic()
                yield f"retry: 1000\nevent: {name}\ndata: {json.dumps(now)}\n\n"
        if monotonic() > written_at + KEEP_ALIVE:
            written_at = monotonic()
            yield ":\n\n"


def table_routes(table: Table) -> Blueprint:
    routes = Blueprint("table", __name__, url_prefix="/api")
    streams = threading.BoundedSemaphore(MOST_STREAMS)

    @routes.get("/table")
    def status() -> Json:
        return _status(table)

    @routes.get("/lights")
    def lights() -> Json:
        return _lights(table)

    @routes.get("/events")
    def events() -> Response:
        if not streams.acquire(blocking=False):
            abort(503, f"At most {MOST_STREAMS} pages can be open at once: close one.")
        response = Response(_news(table), mimetype="text/event-stream")
        response.call_on_close(streams.release)
        return response

    @routes.get("/camera.jpg")
    def camera() -> Response:
        if "plain" in request.args:
            return Response(jpeg(table.still(), 90), mimetype="image/jpeg")
        picture = table.annotated()
        small = shrink(picture, min(1, PREVIEW_SIDE / max(picture.shape)))
        return Response(jpeg(small), mimetype="image/jpeg")

    @routes.get("/capture")
    def capture() -> Response:
        response = Response(table.capture(), mimetype="application/zip")
        response.headers.set("Content-Disposition", "attachment", filename="what-happened.ufscap")
        return response

    @routes.get("/calibration")
    def calibration() -> Json:
        layout, profile = layout_of(table.live_game().board), table.profile
        return {
            "wanted": [
                [area, place] for area, places in wanted_clicks(layout).items() for place in places
            ],
            "clicks": profile.clicks if profile and profile.grid.layout == layout else {},
        }

    @routes.post("/calibration/grid")
    def grid() -> Json:
        height, width = table.still().shape[:2]
        layout = layout_of(table.live_game().board)
        spots = lay_grid(layout, body(bodies.Calibration).clicks, (width, height)).spots
        return {"spots": {spot: at.round(1).tolist() for spot, at in spots.items()}}

    @routes.post("/calibration")
    def calibrate() -> Json:
        return {"advice": table.calibrate(body(bodies.Calibration).clicks)}

    @routes.put("/settings")
    def settings() -> Json:
        new = body(bodies.Settings)
        if new.first == new.last or max(new.first, new.last or 0) >= new.count:
            raise Unreadable(
                f"The first and last rows need different LEDs, from 0 to {new.count - 1}."
            )
        table.configure(Strip(new.count, new.first, new.last, new.brightness), new.markers)
        return _status(table)

    return routes
