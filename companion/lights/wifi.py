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
from companion.lights.colours import DARK, Colour, dim
from companion.lights.ports import LinkError
from companion.lights.power import within_budget
from companion.lights.strip import MOST_LEDS, USB_MILLIAMPS

SCHEME = "wled://"
DDP_PORT = 4048
MORE_FOLLOWS, SHOW_NOW = 0x40, 0x41  # DDP's flags
RGB, DISPLAY = 0x0B, 1  # its data type and destination
PACKET_BYTES = 480 * 3
TIMEOUT, CHECK_EVERY = 2.0, 2.0  # seconds
LONGEST_ANSWER = 200_000  # bytes
_FAILURES = (OSError, HTTPException, ValueError, RecursionError)


def is_wifi(port: str) -> bool:
    return port.lower().startswith(SCHEME)


def address_of(port: str) -> tuple[str, int]:
    """Gives the host, and the port of its web page."""
    with suppress(ValueError):
        parts = urlsplit(port)
        if parts.hostname and parts.username is None and " " not in parts.hostname:
            return parts.hostname, parts.port or 80
    raise LinkError("WLED's address cannot be read: write it as wled://HOST or wled://HOST:PORT.")


def ddp(leds: Sequence[Colour], number: int) -> list[bytes]:
    """Gives the packets of one frame. The last one tells WLED to show it."""
    levels = bytes(level for led in leds for level in led)
    sequence = number % 15 + 1  # It counts from 1 to 15, since 0 means none.
    packets = []
    for offset in range(0, len(levels), PACKET_BYTES):
        part = levels[offset : offset + PACKET_BYTES]
        flags = SHOW_NOW if offset + len(part) == len(levels) else MORE_FOLLOWS
        packets.append(
            struct.pack("!4BIH", flags, sequence, RGB, DISPLAY, offset, len(part)) + part
        )
    return packets


def _ask(address: tuple[str, int], part: str, change: bytes | None = None) -> Any:
    """Fetches JSON, and not with urllib, which would follow a proxy or a redirect elsewhere."""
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

    @property
    def limits_current(self) -> bool:
        """Whether WLED's own limiter is on. Its owner has then told it about the power supply."""
        return self.report is not None and self.report.own_limit > 0

    def fetch_report(self) -> wled.Report:
        """Asks WLED about itself, and changes nothing there."""
        host, port = address_of(self.port)
        try:
            address = self._address if self.device else (socket.gethostbyname(host), port)
            info = _ask(address, "info")
            # Its settings are a long answer for a small chip, and seldom change.
            parts = ["state"]
            if not (self.device and self.report) or self.report.warnings(0):
                parts.append("cfg")
            for part in parts:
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
        """Says why the frames that were just sent did not arrive, or gives None if they did."""
        try:
            report = self.fetch_report()
        except LinkError as error:
            return str(error)
        if not report.live:
            return (
                f"WLED answers, but our colours do not reach it: let UDP port {DDP_PORT} through "
                "this computer's firewall and your router."
            )
        if report.protocol != "DDP":
            return "Another program is sending colours to WLED: stop it."
        return None

    def _keep_checking(self, closed: threading.Event) -> None:
        failed_before = False
        while not closed.wait(CHECK_EVERY):
            fault = self.delivery_fault()
            self.problem = fault if failed_before else None  # Wi-Fi often fails just once.
            failed_before = fault is not None

    def show(
        self, leds: Sequence[Colour], brightness: float = 1.0, milliamps: int = USB_MILLIAMPS
    ) -> None:
        if self._socket is None:
            self.fetch_report()
            self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
            self._closed = closed = threading.Event()
            threading.Thread(target=self._keep_checking, args=(closed,), daemon=True).start()
        fitted = [*leds, *[DARK] * MOST_LEDS][: self.length]
        if self.limits_current:
            levels = [dim(led, brightness) for led in fitted]
        else:
            levels = within_budget(fitted, brightness, milliamps)
        assert self.report
        with suppress(OSError):  # The network is down, as the checks will say.
            for packet in ddp(self.report.whole_frame(levels), self._sent):
                self._socket.sendto(packet, (self._address[0], DDP_PORT))
        self._sent += 1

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
