"""Routes for the live table: its news, the camera, calibration and the strip."""

import json
import threading
from collections.abc import Iterator
from time import monotonic

from flask import Blueprint, Response, abort, request
from pydantic import BaseModel

from calibration.clicks import ClickMap, lay_grid, wanted_clicks
from companion.table.table import Table
from companion.table.tiles import layout_of
from companion.web.bodies import body
from companion.web.lights import lights_json, link_json
from companion.web.views import Json, game_json
from vision.dice import shrink
from vision.photos import jpeg

MOST_STREAMS = 16
BEAT = 0.08  # seconds between looks at the lights
KEEP_ALIVE = 2.0  # a page that has gone is noticed only by writing to it
PREVIEW_SIDE = 1280


class Calibration(BaseModel):
    clicks: ClickMap


class Markers(BaseModel):
    markers: bool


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
        "lights": link_json(table),
        "markers": table.markers,
    }


def _news(table: Table) -> Iterator[str]:
    sent: dict[str, Json] = {}
    version, written_at = -1, monotonic()
    while not table.stop.is_set():
        version = table.wait_for_news(version, BEAT)
        for name, now in (("table", _status(table)), ("lights", lights_json(table))):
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
        spots = lay_grid(layout, body(Calibration).clicks, (width, height)).spots
        return {"spots": {spot: at.round(1).tolist() for spot, at in spots.items()}}

    @routes.post("/calibration")
    def calibrate() -> Json:
        return {"advice": table.calibrate(body(Calibration).clicks)}

    @routes.put("/markers")
    def markers() -> Json:
        table.read_markers(body(Markers).markers)
        return _status(table)

    return routes
