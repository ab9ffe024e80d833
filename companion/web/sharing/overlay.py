"""The overlay for streaming software such as OBS, and the dashboard's routes that manage it.

The overlay is a small app on a port of its own. It has no route that changes anything or shows a
picture, so its link is safe to hand to another program.
"""

import secrets
import threading
from contextlib import ExitStack

from flask import Blueprint, Flask, abort, request
from pydantic import BaseModel, Field, ValidationError

from companion.library.games import Games
from companion.store.durable import write_privately
from companion.store.errors import StoreError
from companion.web.access.addresses import firewall_advice, lan_addresses
from companion.web.access.guard import from_this_computer, refuse_other_sites
from companion.web.access.screens import same_secret
from companion.web.bodies import body
from companion.web.failures import explain_failures
from companion.web.pages import IMPORT_MAP, STATIC, filled
from companion.web.play.views import Json
from companion.web.server import EVERYWHERE, LOOPBACK, running
from companion.web.sharing.overlay_view import overlay_json

USUAL_PORT = 8645
THREADS = 4


class Options(BaseModel, extra="forbid"):
    spoilers: bool = False  # It names the parts of a campaign battle.
    network: bool = False  # Other computers can open it.


class _Saved(BaseModel):
    """The overlay's settings, which are kept so that its link still works after a restart."""

    secret: str
    port: int = Field(default=USUAL_PORT, ge=1, le=65535)
    options: Options = Options()


class Overlay:
    """The server of the streaming overlay. It is off until the player turns it on."""

    def __init__(self, games: Games) -> None:
        self._games, self._file = games, games.store.secrets / "overlay.json"
        self._lock, self._listener = threading.RLock(), ExitStack()
        self._saved: _Saved | None = None

    @property
    def options(self) -> Options:
        saved = self._saved
        return saved.options if saved else Options()

    def links(self) -> list[str]:
        if (saved := self._saved) is None:
            return []
        hosts = lan_addresses() if saved.options.network else [LOOPBACK]
        return [f"http://{host}:{saved.port}/?secret={saved.secret}" for host in hosts]

    def resume(self) -> None:
        """Serves the overlay again, if it was on when the app last stopped."""
        try:
            self._serve(_Saved.model_validate_json(self._file.read_bytes()))
        except (OSError, ValidationError, StoreError):  # The player can turn it on again.
            self.close()

    def turn_on(self, options: Options) -> None:
        """Keeps the link, if it is on already."""
        with self._lock:
            saved = self._saved or _Saved(secret=secrets.token_urlsafe(16))
            self._serve(saved.model_copy(update={"options": options}))

    def turn_off(self) -> None:
        """The link stops working for good."""
        with self._lock:
            self._file.unlink(missing_ok=True)
            self.close()

    def close(self) -> None:
        with self._lock:
            self._saved = None
            self._listener.close()

    def _serve(self, saved: _Saved) -> None:
        if self._saved is None or saved.options.network != self.options.network:
            self.close()
            host = EVERYWHERE if saved.options.network else LOOPBACK
            saved.port = self._listen(host, saved.port)
        try:
            write_privately(self._file, saved.model_dump_json().encode())
        except OSError:
            self.close()
            raise StoreError("The overlay's link cannot be saved: is the disk full?") from None
        self._saved = saved

    def _listen(self, host: str, port: int) -> int:
        """Gives the port, which is any free one if the wanted one is taken."""
        try:
            return self._listener.enter_context(running(self._app(), (host, port), THREADS))
        except OSError:
            return self._listener.enter_context(running(self._app(), (host, 0), THREADS))

    def _app(self) -> Flask:
        app = Flask(__name__, static_folder=STATIC)
        refuse_other_sites(app, lambda: self.options.network)
        explain_failures(app)

        @app.before_request
        def admit() -> None:
            saved = self._saved
            has_secret = saved and same_secret(request.args.get("secret", ""), saved.secret)
            if not has_secret and request.endpoint != "static":
                abort(403, "This link is out of date. Copy the new one from Set-up, Screens.")

        @app.get("/")
        def page() -> str:
            return filled("sharing/overlay.html", import_map=IMPORT_MAP)

        @app.get("/game")
        def game() -> Json:
            return {"game": overlay_json(self._games, self.options.spoilers)}

        return app


def overlay_routes(overlay: Overlay) -> Blueprint:
    routes = Blueprint("overlay", __name__, url_prefix="/api/overlay")

    @routes.before_request
    def insist_on_this_computer() -> None:
        if not from_this_computer():
            abort(403, "Only the computer that runs the app can set up the overlay.")

    @routes.get("")
    def status() -> Json:
        links, options = overlay.links(), overlay.options
        advice = firewall_advice(links) if options.network else None
        return {"links": links, "advice": advice, **options.model_dump()}

    @routes.put("")
    def turn_on() -> Json:
        overlay.turn_on(body(Options))
        return status()

    @routes.delete("")
    def turn_off() -> Json:
        overlay.turn_off()
        return status()

    return routes
