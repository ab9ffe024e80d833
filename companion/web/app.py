"""The Flask app, and serving it on cheroot."""

import mimetypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from cheroot.wsgi import Server
from flask import Flask, Response
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from companion.rules import Illegal, RecordError
from companion.store.database import NoSuchGame, StoreError
from companion.table.games import Conflict
from companion.table.table import Table
from companion.web.access import guard
from companion.web.archive import archive_routes
from companion.web.bodies import MAX_BYTES
from companion.web.campaigns import campaign_routes
from companion.web.coach import coach_routes
from companion.web.games import games_routes
from companion.web.lights import lights_routes
from companion.web.table import table_routes
from companion.web.tiles import tile_routes
from companion.web.views import Json
from vision.errors import VisionError

THREADS = 32
FAILURES = {
    NoSuchGame: (404, "not-found"),
    Conflict: (409, "conflict"),
    VisionError: (422, "camera"),
    StoreError: (503, "store"),
}

mimetypes.add_type("text/javascript", ".js")  # the Windows registry often says text/plain


def _failure(status: int, rule: str, message: str) -> tuple[Json, int]:
    return RecordError(rule, message).to_json(), status


def create_app(table: Table, secret: str | None = None) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BYTES
    guard(app, secret)
    app.register_blueprint(games_routes(table.games))
    for routes in (
        table_routes,
        lights_routes,
        coach_routes,
        campaign_routes,
        tile_routes,
        archive_routes,
    ):
        app.register_blueprint(routes(table))

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.errorhandler(RecordError)
    def refused(error: RecordError) -> tuple[Json, int]:
        return error.to_json(), 422 if isinstance(error, Illegal) else 400

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(_: Exception) -> tuple[Json, int]:
        return _failure(413, "unreadable", f"A request may hold at most {MAX_BYTES:,} bytes.")

    @app.errorhandler(HTTPException)
    def unanswered(error: HTTPException) -> tuple[Json, int]:
        return _failure(
            error.code or 500, error.name.lower().replace(" ", "-"), str(error.description)
        )

    for kind, (status, rule) in FAILURES.items():
        app.register_error_handler(kind, lambda error, s=status, r=rule: _failure(s, r, str(error)))
    return app


@contextmanager
def serving(table: Table, port: int, secret: str | None = None) -> Iterator[int]:
    """Serves on loopback or, given a secret, on every interface. Yields the port."""
    address = ("0.0.0.0" if secret else "127.0.0.1", port)
    server = Server(address, create_app(table, secret), numthreads=THREADS, shutdown_timeout=1)
    server.max_request_header_size = 64_000
    server.prepare()
    thread = threading.Thread(target=server.serve, daemon=True)
    thread.start()
    try:
        yield int(server.bind_addr[1])
    finally:
        table.stop.set()  # ends the open streams
        server.stop()
        thread.join()
