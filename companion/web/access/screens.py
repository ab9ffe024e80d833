"""The other screens that have joined the dashboard, and the port on which they are served.

An invitation is a secret in a QR code. A screen that brings it gets a key of its own, so that it
can be removed alone. The port is open only while there is an invitation or a screen to serve.
"""

import hashlib
import hmac
import secrets
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import takewhile
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from pydantic import BaseModel, Field, ValidationError
from werkzeug.wsgi import ClosingIterator

from companion.library.games import Conflict
from companion.store.database import Store
from companion.store.durable import write_privately
from companion.store.errors import StoreError
from companion.web.access.addresses import lan_addresses
from companion.web.server import open_to_network

USUAL_PORT = 8643
THREADS = 24  # Each open page holds one for its event stream.
INVITATION_SECONDS = 600
MOST_SCREENS = 50


@dataclass(frozen=True)
class Screen:
    id: int
    name: str
    joined: float
    key_hash: str
    by_lan_flag: bool  # It scanned the code that `--lan` prints, and not the one on the page.


class _Kept(BaseModel):
    port: int = Field(ge=0, le=65535)
    screens: list[Screen] = []


def same_secret(given: str, secret: str | None) -> bool:
    return bool(secret) and hmac.compare_digest(given.encode(), str(secret).encode())


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def _links(port: int, secret: str) -> list[str]:
    return [f"http://{address}:{port}/?secret={secret}" for address in lan_addresses()]


class Screens:
    def __init__(self, store: Store, lan: bool = False, keep_secret: bool = False) -> None:
        """With `lan`, the dashboard's own port is open too, and its invitation does not expire."""
        self._store, self._file = store, store.secrets / "screens.json"
        self._lock, self._listener = threading.RLock(), ExitStack()
        self._app: Flask | None = None
        self._invitation: str | None = None
        self._expiry: threading.Timer | None = None
        self._lan_secret: str | None = None
        self.lan, self.listening, self._stopped = lan, False, False
        try:
            self._kept = _Kept.model_validate_json(self._file.read_bytes())
        except (OSError, ValidationError):  # Nothing is lost but the need to scan again.
            self._kept = _Kept(port=USUAL_PORT)
        if lan:
            self._renew_lan_secret(keep_secret)

    @property
    def joined(self) -> list[Screen]:
        return self._kept.screens

    def _renew_lan_secret(self, keep: bool) -> None:
        last = self._store.setting("lan-secret", "") if keep else ""
        self._lan_secret = last or secrets.token_urlsafe(16)
        self._store.remember("lan-secret", self._lan_secret if keep else "")
        if not keep:
            self._keep([screen for screen in self.joined if not screen.by_lan_flag])

    def lan_links(self, port: int) -> list[str]:
        return _links(port, self._lan_secret) if self._lan_secret else []

    def links(self) -> list[str]:
        """Gives the invitation at each of this computer's addresses, or none if it is over."""
        invitation = self._invitation
        return _links(self._kept.port, invitation) if invitation else []

    @contextmanager
    def serving(self, app: Flask) -> Iterator[None]:
        self._app = app
        self._open_or_close_port()
        try:
            yield
        finally:
            self._stopped = True
            self.end_invitation()

    def invite(self) -> None:
        with self._lock:
            if self._expiry:
                self._expiry.cancel()
            self._invitation = self._invitation or secrets.token_urlsafe(16)
            self._expiry = threading.Timer(INVITATION_SECONDS, self.end_invitation)
            self._expiry.daemon = True
            self._expiry.start()
            self._open_or_close_port()

    def end_invitation(self) -> None:
        with self._lock:
            if self._expiry:
                self._expiry.cancel()
            self._invitation = None
            self._open_or_close_port()

    def invites(self, secret: str) -> bool:
        return same_secret(secret, self._invitation) or same_secret(secret, self._lan_secret)

    def join(self, secret: str, name: str) -> str:
        """Admits a screen that has brought an invitation, and gives its key."""
        key = secrets.token_urlsafe(32)
        with self._lock:
            if len(self.joined) >= MOST_SCREENS:
                raise Conflict("Too many screens have joined: remove one under Set-up, Screens.")
            number = max((screen.id for screen in self.joined), default=0) + 1
            by_lan_flag = same_secret(secret, self._lan_secret)
            self._keep([*self.joined, Screen(number, name, time.time(), _hashed(key), by_lan_flag)])
        return key

    def admits(self, key: str) -> bool:
        return any(same_secret(_hashed(key), screen.key_hash) for screen in self.joined)

    def remove(self, number: int) -> None:
        """Shuts a screen out. The invitations end too, or it could use its old link again."""
        with self._lock:
            if any(screen.id == number and screen.by_lan_flag for screen in self.joined):
                self._lan_secret = None
                self._store.remember("lan-secret", "")
            self._keep([screen for screen in self.joined if screen.id != number])
            self.end_invitation()

    def _keep(self, screens: list[Screen], port: int | None = None) -> None:
        kept = _Kept(port=port or self._kept.port, screens=screens)
        try:
            write_privately(self._file, kept.model_dump_json().encode())
        except OSError:
            raise StoreError("The list of screens cannot be saved: is the disk full?") from None
        self._kept = kept

    def _answer(self, environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        """Serves the dashboard. Its event streams end with the port, or it could never close."""
        assert self._app
        answer = self._app(environ, respond)
        parts = takewhile(lambda _: self.listening, answer)
        return ClosingIterator(parts, getattr(answer, "close", None))

    def _open_or_close_port(self) -> None:
        with self._lock:
            wanted = self._invitation or any(not screen.by_lan_flag for screen in self.joined)
            if not wanted or self._app is None or self._stopped:
                self.listening = False
                self._listener.close()
            elif not self.listening:
                port = open_to_network(self._listener, self._answer, self._kept.port, THREADS)
                self.listening = True
                if port != self._kept.port:  # It is kept, so that bookmarks outlast a restart.
                    self._keep(self.joined, port)
