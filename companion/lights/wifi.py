"""WLED over the network: frames go by DDP, and its web page says whether they arrive."""

import json
import socket
import struct
import threading
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlsplit

from companion.lights import wled
from companion.lights.colours import DARK, Colour
from companion.lights.ports import LinkError
from companion.lights.power import within_budget
from companion.lights.strip import MOST_LEDS, USB_MILLIAMPS

SCHEME = "wled://"
DDP_PORT = 4048
SHOW_NOW, RGB, DISPLAY = 0x41, 0x0B, 1  # DDP's flags, type and destination
TIMEOUT, CHECK_EVERY = 2.0, 2.0  # seconds
LONGEST_ANSWER = 200_000  # bytes
_FAILURES = (OSError, HTTPException, ValueError, RecursionError)


def is_wifi(port: str) -> bool:
    return port.lower().startswith(SCHEME)


def address_of(port: str) -> tuple[str, int]:
    """The host, and the port of its web page."""
    with suppress(ValueError):
        parts = urlsplit(port)
        if parts.hostname and parts.username is None and " " not in parts.hostname:
            return parts.hostname, parts.port or 80
    raise LinkError("WLED's address cannot be read: write it as wled://HOST or wled://HOST:PORT.")


def ddp(leds: Sequence[Colour], number: int) -> bytes:
    """One packet holds 480 LEDs, which is more than any strip of ours."""
    levels = bytes(level for led in leds for level in led)
    return struct.pack("!4BIH", SHOW_NOW, number % 15 + 1, RGB, DISPLAY, 0, len(levels)) + levels


def _ask(address: tuple[str, int], part: str, change: bytes | None = None) -> Any:
    """Not through urllib, which would follow a proxy or a redirect out of the home."""
    with closing(HTTPConnection(*address, timeout=TIMEOUT)) as page:
        headers = {"Content-Type": "application/json"} if change else {}
        page.request("POST" if change else "GET", f"/json/{part}", change, headers)
        with page.getresponse() as answer:
            return json.loads(answer.read(LONGEST_ANSWER)) if answer.status == 200 else None


class WifiLink:
    """Once WLED has answered, frames never wait for it: another thread keeps asking after it."""

    resend = 0.0  # seconds: a packet may be lost, and costs next to nothing

    def __init__(self, port: str) -> None:
        self.port = port
        self.device: str | None = None
        self.report: wled.Report | None = None
        self.problem: str | None = None
        self._address = "", 0  # its IP address, since a lookup of NAME.local can take seconds
        self._settings: dict[str, Any] = {}
        self._socket: socket.socket | None = None
        self._closed, self._sent = threading.Event(), 0

    @property
    def length(self) -> int | None:
        return min(report.length, MOST_LEDS) if (report := self.report) else None

    def look(self) -> wled.Report:
        """Asks WLED about itself, and changes nothing there."""
        host, port = address_of(self.port)
        try:
            address = self._address if self.device else (socket.gethostbyname(host), port)
            info = _ask(address, "info")
            # Its settings are a long answer for a small chip, and seldom change.
            sound = self.device and self.report and not self.report.warnings(0)
            for part in ("state",) if sound else ("state", "cfg"):
                with suppress(*_FAILURES):
                    self._settings[part] = _ask(address, part) or self._settings.get(part)
            self.report = report = wled.Report.model_validate({"info": info, **self._settings})
        except _FAILURES as error:
            self.device = None
            raise LinkError(
                f"WLED at {host} does not answer: check its address, and that it is switched on "
                "and on this network."
                if isinstance(error, OSError)
                else f"What answers at {host} is not WLED, or is busy: check its address."
            ) from None
        self._address, self.device = address, wled.NAME
        return report

    def delivery_fault(self) -> str | None:
        """Of the frames that were just sent."""
        try:
            report = self.look()
        except LinkError as error:
            return str(error)
        if not report.live:
            return (
                f"WLED answers, but our colours do not reach it: let UDP port {DDP_PORT} through "
                "the firewall, and tick 'Receive UDP realtime' under Sync Interfaces in WLED."
            )
        if report.protocol != "DDP":
            return "Another program is sending colours to WLED: stop it."
        return None

    def _keep_checking(self, closed: threading.Event) -> None:
        earlier = None
        while not closed.wait(CHECK_EVERY):
            fault = self.delivery_fault()
            self.problem, earlier = earlier and fault, fault  # Wi-Fi often fails just once

    def show(
        self, leds: Sequence[Colour], brightness: float = 1.0, milliamps: int = USB_MILLIAMPS
    ) -> None:
        if self._socket is None:
            self.look()
            self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
            self._closed = closed = threading.Event()
            threading.Thread(target=self._keep_checking, args=(closed,), daemon=True).start()
        fitted = [*leds, *[DARK] * MOST_LEDS][: self.length]
        packet = ddp(within_budget(fitted, brightness, milliamps), self._sent)
        self._sent += 1
        with suppress(OSError):  # the network is down, as the checks will say
            self._socket.sendto(packet, (self._address[0], DDP_PORT))

    def wait(self) -> None:
        """Nothing is acknowledged."""

    def close(self) -> None:
        """Hands the strip back."""
        self._closed.set()
        if self._socket:
            self._socket.close()
            time.sleep(0.1)  # a frame still on its way would take the strip again
            with suppress(*_FAILURES):
                _ask(self._address, "state", wled.HAND_BACK)
        self._socket = self.device = self.problem = None

    hang_up = close
