"""A phone as the camera. Its browser gives a page the camera only over HTTPS."""

import secrets
import threading
from contextlib import ExitStack
from dataclasses import asdict
from typing import Annotated

from flask import Flask, Response, abort, request
from pydantic import Field

from companion.library.games import Conflict
from companion.table.aiming import aim
from companion.table.camera import Phone
from companion.table.table import Table
from companion.web.access.addresses import lan_addresses
from companion.web.access.certificate import provide
from companion.web.access.guard import guard_phone
from companion.web.failures import explain_failures
from companion.web.pages import STATIC
from companion.web.server import open_to_network

MAX_FRAME_BYTES = 8_000_000
THREADS = 6
_Kept = tuple[Annotated[int, Field(ge=0, le=65535)], str]  # the port and the secret


def phone_app(table: Table, secret: str) -> Flask:
    """Gives the phone's own app, which takes pictures and never gives one."""
    app = Flask(__name__, static_folder=STATIC)
    app.config["MAX_CONTENT_LENGTH"] = MAX_FRAME_BYTES
    guard_phone(app, secret)
    explain_failures(app)
    searching = threading.Lock()

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("phone.html")

    def phone_camera() -> Phone:
        camera = table.watcher.camera
        if not isinstance(camera, Phone):
            abort(409, "Choose the phone under Camera in the dashboard.")
        return camera

    @app.post("/frame")
    def frame() -> tuple[str, int]:
        phone_camera().receive(request.get_data())
        return "", 204

    @app.get("/aim")
    def aiming() -> dict[str, object]:
        """The search is costly, so it is not made while the referee follows a game."""
        phone_camera()
        game = table.games.live
        if game and game.moves and table.watcher.calibrated and not table.watcher.problem:
            return {"outline": [], "fits": True, "advice": []}
        with searching:
            return asdict(aim(table))

    return app


class PhoneLink:
    """Its port, secret and certificate are kept, so a phone finds it again after a restart."""

    def __init__(self, table: Table) -> None:
        self._table, self._lock, self._open = table, threading.Lock(), ExitStack()
        self._known: tuple[int, str] | None = None

    def _start(self) -> tuple[int, str]:
        store = self._table.games.store
        port, secret = store.setting("phone", (0, secrets.token_urlsafe(16)), _Kept)
        certificate, app = store.secrets / "phone.pem", phone_app(self._table, secret)
        try:
            provide(certificate, lan_addresses())
            port = open_to_network(self._open, app, port, THREADS, certificate)
        except OSError:
            raise Conflict(
                f"The phone cannot be served: delete {certificate}, and try again."
            ) from None
        store.remember("phone", (port, secret))
        return port, secret

    def links(self) -> list[str]:
        """Gives the links to scan. The port is open only while the phone is the chosen camera."""
        with self._lock:
            if not isinstance(self._table.watcher.camera, Phone):
                self.close()
                return []
            port, secret = self._known = self._known or self._start()
        return [f"https://{address}:{port}/?secret={secret}" for address in lan_addresses()]

    def close(self) -> None:
        self._known = None
        self._open.close()
