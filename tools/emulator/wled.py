"""A stand-in for WLED on loopback, which behaves as its source says: e131.cpp and json.cpp."""

import json
import queue
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from unittest.mock import patch

from companion.lights import wifi
from companion.lights.colours import Colour

LIVE_SECONDS = 2.5


class Wled:
    def __init__(self, count: int, brightness: int) -> None:
        self.port, self.count = "", count
        self.state = {"on": True, "bri": brightness, "lor": 0}
        self.settings = {"maxbri": False, "no-gc": True, "offset": 0, "dmx": {"addr": 1}}
        self.online = self.hears_udp = True
        self.live_until = 0.0
        self._frames = queue.Queue[tuple[float, list[Colour]]]()

    @property
    def live(self) -> bool:
        return time.monotonic() < self.live_until

    def answers(self) -> dict[str, Any]:
        info = {"brand": "WLED", "leds": {"count": self.count, "maxpwr": 850}, "udpport": 21324}
        return {
            "info": info | {"live": self.live, "lm": "DDP" if self.live else ""},
            "state": self.state,
            "cfg": {"if": {"live": self.settings}},
        }

    def receive(self, packet: bytes) -> None:
        flags, _, kind, _ = packet[:4]
        offset, levels = int.from_bytes(packet[4:8]), packet[10:][: int.from_bytes(packet[8:10])]
        if self.online and self.hears_udp and (flags, kind, offset) == (0x41, 0x0B, 0):
            self.live_until = time.monotonic() + LIVE_SECONDS
            leds = list(zip(levels[::3], levels[1::3], levels[2::3], strict=True))
            self._frames.put((time.monotonic(), leds))

    def lit(self) -> Iterator[tuple[float, list[Colour]]]:
        """Each frame, with its time."""
        while True:
            yield self._frames.get(timeout=60)


def _pages(wled: Wled) -> HTTPServer:
    class Pages(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if wled.online:
                self.send_response(200)
                self.end_headers()
                answer = wled.answers().get(self.path.removeprefix("/json/"))
                self.wfile.write(json.dumps(answer).encode())

        def do_POST(self) -> None:
            change = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if wled.online and self.path == "/json/state" and change.get("live") is False:
                wled.live_until = 0
            self.do_GET()

        def log_message(self, *_: Any) -> None:
            pass

    return HTTPServer(("127.0.0.1", 0), Pages)


@contextmanager
def mock_wled(count: int = 30, brightness: int = 255) -> Iterator[Wled]:
    """Its DDP port is any free one, so it serves only this process."""
    wled = Wled(count, brightness)
    with _pages(wled) as pages, closing(socket.socket(type=socket.SOCK_DGRAM)) as udp:
        udp.bind(("127.0.0.1", 0))
        wled.port = f"wled://127.0.0.1:{pages.server_port}"

        def listen() -> None:
            while packet := udp.recv(1500):
                wled.receive(packet)

        threading.Thread(target=pages.serve_forever, args=(0.05,), daemon=True).start()
        (listener := threading.Thread(target=listen, daemon=True)).start()
        try:
            with patch.object(wifi, "DDP_PORT", udp.getsockname()[1]):
                yield wled
        finally:
            udp.sendto(b"", udp.getsockname())
            listener.join()
            pages.shutdown()
