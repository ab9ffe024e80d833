"""A phone as the camera. Its browser gives a page the camera only over HTTPS."""

import secrets
import threading
from contextlib import ExitStack
from typing import Annotated

from flask import Flask, Response, abort, request
from pydantic import Field

from companion.library.games import Conflict
from companion.table.camera import Phone
from companion.table.table import Table
from companion.web.access.addresses import lan_addresses
from companion.web.access.certificate import provide
from companion.web.access.guard import guard
from companion.web.failures import explain_failures
from companion.web.server import running

MAX_FRAME_BYTES = 8_000_000
THREADS = 6
_Kept = tuple[Annotated[int, Field(ge=0, le=65535)], str]  # the port and the secret


def phone_app(table: Table, secret: str) -> Flask:
    """It takes pictures and gives none, so its secret opens nothing else."""
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_FRAME_BYTES
    guard(app, secret, phone=True)
    explain_failures(app)

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("phone.html")

    @app.post("/frame")
    def frame() -> tuple[str, int]:
        if not isinstance(camera := table.watcher.camera, Phone):
            abort(409, "Choose the phone under Camera in the dashboard.")
        camera.receive(request.get_data())
        return "", 204

    return app


class PhoneLink:
    """Its port, secret and certificate are kept, so a phone finds it again after a restart."""

    def __init__(self, table: Table) -> None:
        self._table, self._lock, self._open = table, threading.Lock(), ExitStack()
        self._known: tuple[int, str] | None = None

    def _start(self) -> tuple[int, str]:
        store = self._table.games.store
        port, secret = store.setting("phone", (0, secrets.token_urlsafe(16)), _Kept)
        certificate, app = store.folder / "phone.pem", phone_app(self._table, secret)
        for wanted in (port, 0):
            try:
                provide(certificate, lan_addresses())
                port = self._open.enter_context(
                    running(app, ("0.0.0.0", wanted), THREADS, certificate)
                )
            except OSError as error:
                problem = f"The phone cannot be served ({error}): delete {certificate} and retry."
            else:
                store.remember("phone", (port, secret))
                return port, secret
        raise Conflict(problem)

    def links(self) -> list[str]:
        """It listens only for as long as the phone is the chosen camera."""
        with self._lock:
            if not isinstance(self._table.watcher.camera, Phone):
                self.close()
                return []
            port, secret = self._known = self._known or self._start()
        return [f"https://{address}:{port}/?secret={secret}" for address in lan_addresses()]

    def close(self) -> None:
        self._known = None
        self._open.close()
