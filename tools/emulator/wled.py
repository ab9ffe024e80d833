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


class Wled:
    def __init__(self, count: int, brightness: int) -> None:
        self.port, self.count = "", count
        self.state = {"on": True, "bri": brightness, "lor": 0, "mainseg": 0}
        self.settings = {"maxbri": False, "no-gc": True, "offset": 0, "dmx": {"addr": 1}}
        self.segments: list[dict[str, Any]] = []  # With none, one covers the whole strip.
        self.main_segment_only = False
        self.most_milliamps = 850
        self.online = self.hears_udp = True
        self.live_seconds = 60.0  # WLED starts with 2.5, which a busy computer could overrun.
        self.live_until = 0.0
        self._levels = bytearray()
        self._frames = queue.Queue[tuple[float, list[Colour]]]()

    @property
    def live(self) -> bool:
        return time.monotonic() < self.live_until

    def answers(self) -> dict[str, Any]:
        info: dict[str, Any] = {
            "brand": "WLED",
            "leds": {"count": self.count, "maxpwr": self.most_milliamps},
        }
        info["liveseg"] = self.state["mainseg"] if self.main_segment_only else -1
        return {
            "info": info | {"live": self.live, "lm": "DDP" if self.live else ""},
            "state": self.state | {"seg": self._segments()},
            "cfg": {"if": {"live": self.settings}},
        }

    def receive(self, packet: bytes) -> None:
        flags, _, kind, _ = packet[:4]
        offset, levels = int.from_bytes(packet[4:8]), packet[10:][: int.from_bytes(packet[8:10])]
        if not (self.online and self.hears_udp and kind == 0x0B):
            return
        self._levels[offset:] = levels
        if flags == 0x41:  # This is a frame's last packet.
            self.live_until = time.monotonic() + self.live_seconds
            self._frames.put((time.monotonic(), self._shown(bytes(self._levels))))

    def _segments(self) -> list[dict[str, Any]]:
        whole = {"start": 0, "stop": self.count}
        usual = {"on": True, "bri": 255, "fx": 0, "col": [[255, 160, 0], [0, 0, 0], [0, 0, 0]]}
        return [usual | segment | {"id": n} for n, segment in enumerate(self.segments or [whole])]

    def _shown(self, levels: bytes) -> list[Colour]:
        """Gives the whole strip. Live colours replace all of it, or only the main segment."""
        sent = list(zip(levels[::3], levels[1::3], levels[2::3], strict=True))
        strip: list[Colour] = [(0, 0, 0)] * self.count
        live = range(self.count)
        if self.main_segment_only:
            for segment in self._segments():
                pixels = range(segment["start"], segment["stop"])
                if segment["id"] == self.state["mainseg"]:
                    live = pixels
                else:
                    strip[pixels.start : pixels.stop] = [tuple(segment["col"][0])] * len(pixels)
        for pixel, colour in zip(live, sent, strict=False):
            strip[pixel] = colour
        return strip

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
