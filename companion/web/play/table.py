"""Routes for the live table: its status, and the stream of its news."""

import threading

from flask import Blueprint, Response, abort, request
from pydantic import BaseModel

from calibration.trust import left_to_the_rules
from companion.table.table import Table
from companion.web.bodies import body
from companion.web.play.agreeing import agreeing_routes
from companion.web.play.event_stream import EventStream
from companion.web.play.games import GAME
from companion.web.play.views import Json, game_json
from companion.web.setup.lights import lights_json, link_json

MOST_STREAMS = 16


class Markers(BaseModel):
    markers: bool


class Quiet(BaseModel):
    quiet: bool


class Pause(BaseModel):
    paused: bool


def _camera_is_wanted(table: Table) -> bool:
    """Whether the player relies on a camera. Webcam 0 is only a default until it is calibrated."""
    camera = table.watcher.camera
    return camera is not None and (
        camera.source != "0" or table.watcher.profiles.in_use is not None
    )


def _stored_status(table: Table) -> Json:
    """Gives the part of the status that changes only with a request or an announcement."""
    games, offer = table.games, table.safekeeping.offer
    with games.store.connection():  # No restore can come between the live game and its rows.
        game_id, game = games.current or (None, None)
        quiet = table.watcher.hides_rulings
        return {
            "game": game_json(games, game_id, game, quiet) if game and game_id else None,
            "storage": {
                "warnings": table.safekeeping.warnings(),
                "offer": offer.sentence if offer else None,
            },
        }


def _device_status(table: Table, demo: bool) -> Json:
    """Gives the part that changes unannounced. It is read often, so it never asks the database."""
    watcher, game = table.watcher, table.games.live
    seen = watcher.seen()
    setting_up = game is not None and not (game.outcomes and watcher.calibrated)
    return {
        "camera": {
            "present": watcher.camera is not None,
            "wanted": _camera_is_wanted(table),
            "picture": bool(watcher.camera and watcher.camera.latest),
            "calibrated": watcher.calibrated,
            "known": watcher.profiles.in_use is not None,
            "problem": watcher.problem,
            "failed": watcher.failed,
            "mismatches": watcher.layout.mismatches if setting_up else watcher.layout.grid_doubts,
            "unread": left_to_the_rules(seen.unread if seen else ()),
        },
        "failures": table.queue.failures[:],
        "lights": link_json(table),
        "markers": watcher.markers,
        "quiet": watcher.quiet,
        "paused": watcher.on_a_break,
        "demo": demo,
    }


def _status(table: Table, demo: bool) -> Json:
    return _stored_status(table) | _device_status(table, demo)


def table_routes(table: Table, demo: bool) -> Blueprint:
    routes = Blueprint("table", __name__, url_prefix="/api")
    routes.register_blueprint(agreeing_routes(table), url_prefix=f"/games{GAME}/agree")
    streams = threading.BoundedSemaphore(MOST_STREAMS)
    stream = EventStream(
        table.queue,
        stored=lambda: _stored_status(table),
        devices=lambda: _device_status(table, demo),
        lights=lambda: lights_json(table),
    )

    @routes.after_app_request
    def note_change(response: Response) -> Response:
        if request.method != "GET":
            stream.note_change()
        return response

    @routes.get("/table")
    def status() -> Json:
        return _status(table, demo)

    @routes.get("/events")
    def events() -> Response:
        if not streams.acquire(blocking=False):
            abort(503, f"At most {MOST_STREAMS} pages can be open at once: close one.")
        response = Response(stream.events(), mimetype="text/event-stream")
        response.call_on_close(streams.release)
        return response

    @routes.put("/markers")
    def markers() -> Json:
        table.watcher.set_reading_markers(body(Markers).markers)
        return _status(table, demo)

    @routes.put("/quiet")
    def quiet() -> Json:
        table.watcher.set_quiet(body(Quiet).quiet)
        return _status(table, demo)

    @routes.put("/pause")
    def pause() -> Json:
        table.watcher.take_a_break(body(Pause).paused)
        return _status(table, demo)

    return routes
