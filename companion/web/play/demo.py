"""The demo's routes. It can only be watched, and every dashboard serves one under /demo/."""

import tempfile
import threading
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Blueprint, Flask, request
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.wsgi import ClosingIterator

from companion.library.games import Conflict
from companion.store.database import Store
from companion.table.table import Table
from companion.web.pages import dashboard
from companion.web.play.views import Json

# The POSTs that only ask, and those that a strip needs in order to show the demo.
HARMLESS = (
    "/preview",
    "/setup",
    "/difficulty",
    "/plan",
    "/demo/again",
    "/replay.mp4",
    "/replay.gif",
)
STRIP = ("/lights/port", "/lights/settings", "/lights/pattern", "/lights/flash", "/lights/discover")
LINGER = 10.0  # seconds that it plays on unwatched, so that a reload does not restart it


def refuse_changes(app: Flask) -> None:
    @app.before_request
    def check() -> None:
        if request.method not in ("GET", "HEAD") and not request.path.endswith(HARMLESS + STRIP):
            raise Conflict("This is the demo, which plays by itself. Nothing in it can be changed.")


class DemoHost:
    """A demo beside the real table. It runs only while a page has a request open to it."""

    def __init__(self, app_for: Callable[[Table], Flask]) -> None:
        self._app_for = app_for
        self._lock, self._parts = threading.RLock(), ExitStack()
        self._app: Flask | None = None
        self._open = 0  # requests that are still being answered
        self._visits = 0  # requests so far

    def __call__(self, environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        with self._lock:
            app = self._app = self._app or self._start()
            self._open, self._visits = self._open + 1, self._visits + 1
        return ClosingIterator(app(environ, respond), self._leave)

    def _start(self) -> Flask:
        from companion.table.demo import demo_table  # a real game never loads the simulator

        folder = self._parts.enter_context(tempfile.TemporaryDirectory())
        store = self._parts.enter_context(closing(Store(Path(folder))))
        return self._app_for(self._parts.enter_context(demo_table(store, 1, 1.0, "none")))

    def _leave(self) -> None:
        with self._lock:
            self._open -= 1
            if not self._open:
                timer = threading.Timer(LINGER, self._close_if_unvisited, [self._visits])
                timer.daemon = True
                timer.start()

    def _close_if_unvisited(self, visits: int) -> None:
        with self._lock:
            if visits == self._visits:
                self.close()

    def close(self) -> None:
        with self._lock:
            self._app = None
            self._parts.close()


def replay_routes(table: Table) -> Blueprint:
    routes = Blueprint("replay", __name__, url_prefix="/api/demo")

    @routes.post("/again")
    def again() -> Json:
        from companion.table.demo import DemoTable  # A real game never loads the simulator.

        assert isinstance(table, DemoTable)
        table.play_again()
        return {"id": table.games.live_id}

    return routes


def demo_routes(host: DemoHost) -> Blueprint:
    routes = Blueprint("demo", __name__, url_prefix="/demo")
    routes.add_url_rule("/", view_func=dashboard)

    @routes.route("/api/<path:_>", methods=["GET", "POST", "PUT", "PATCH", "DELETE"])
    def forward(_: str) -> WSGIApplication:
        return DispatcherMiddleware(NotFound(), {"/demo": host})

    return routes
