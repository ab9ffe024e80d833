"""Routes for the live table: its status, and the stream of its news."""

import json
import threading
from collections.abc import Iterator
from time import monotonic

from flask import Blueprint, Response, abort
from pydantic import BaseModel

from calibration.trust import left_to_the_rules
from companion.table.table import Table
from companion.web.bodies import body
from companion.web.play.views import Json, game_json
from companion.web.setup.lights import lights_json, link_json

MOST_STREAMS = 16
BEAT = 0.08  # seconds between looks at the lights
KEEP_ALIVE = 2.0  # a page that has gone is noticed only by writing to it


class Markers(BaseModel):
    markers: bool


def _wanted(table: Table) -> bool:
    """The first webcam is tried unasked. Until it has been calibrated, nobody relies on it."""
    camera = table.watcher.camera
    return camera is not None and (
        camera.source != "0" or table.watcher.profiles.in_use is not None
    )


def _status(table: Table, demo: bool) -> Json:
    games, watcher = table.games, table.watcher
    game_id, game = games.current or (None, None)
    seen, unsettled = watcher.seen(), game and not (game.outcomes and watcher.calibrated)
    return {
        "game": game_json(games, game_id, game) if game and game_id else None,
        "camera": {
            "present": watcher.camera is not None,
            "wanted": _wanted(table),
            "picture": bool(watcher.camera and watcher.camera.latest),
            "calibrated": watcher.calibrated,
            "known": watcher.profiles.in_use is not None,
            "problem": watcher.problem,
            "failed": watcher.failed,
            "mismatches": watcher.layout.mismatches if unsettled else [],
            "unread": left_to_the_rules(seen.unread if seen else ()),
        },
        "failures": table.owner.failures[:],
        "lights": link_json(table),
        "markers": watcher.markers,
        "demo": demo,
    }


def _news(table: Table, demo: bool) -> Iterator[str]:
    sent: dict[str, Json] = {}
    version, written_at = -1, monotonic()
    while not table.owner.stop.is_set():
        version = table.owner.wait_for_news(version, BEAT)
        for name, now in (("table", _status(table, demo)), ("lights", lights_json(table))):
            if sent.get(name) != now:
                sent[name], written_at = now, monotonic()
                yield f"retry: 1000\nevent: {name}\ndata: {json.dumps(now)}\n\n"
        if monotonic() > written_at + KEEP_ALIVE:
            written_at = monotonic()
            yield "event: heartbeat\ndata: {}\n\n"


def table_routes(table: Table, demo: bool) -> Blueprint:
    routes = Blueprint("table", __name__, url_prefix="/api")
    streams = threading.BoundedSemaphore(MOST_STREAMS)

    @routes.get("/table")
    def status() -> Json:
        return _status(table, demo)

    @routes.get("/events")
    def events() -> Response:
        if not streams.acquire(blocking=False):
            abort(503, f"At most {MOST_STREAMS} pages can be open at once: close one.")
        response = Response(_news(table, demo), mimetype="text/event-stream")
        response.call_on_close(streams.release)
        return response

    @routes.put("/markers")
    def markers() -> Json:
        table.watcher.read_markers(body(Markers).markers)
        return _status(table, demo)

    return routes
