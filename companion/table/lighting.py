"""Keeping the strip in step with the game, without ever holding the game up."""

import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from time import monotonic

from companion.events import Game
from companion.lights.colours import DARK, Colour, Strip, frame
from companion.lights.link import Link, LinkError, seconds_to_send
from companion.store.database import Store

FRAME_SECONDS = 0.06
RESEND = 0.5  # WLED goes back to its own effect after 2.5 s of silence
RETRY = 2.0


class Lighting:
    def __init__(self, port: str | None, store: Store | None = None) -> None:
        self.port, self._store = None if (port or "none").lower() == "none" else port, store
        self.strip = Strip(**store.setting("strip", {})) if store else Strip()
        self.problem: str | None = None
        self.wake = threading.Event()

    def configure(self, strip: Strip) -> None:
        if self._store:
            self._store.remember("strip", asdict(strip))
        self.strip = strip

    def colours(self, game: Game | None) -> list[Colour]:
        return frame(game, self.strip, monotonic())

    def run(self, stop: threading.Event, live: Callable[[], Game | None]) -> None:
        if self.port is None:
            return
        link, sent, sent_at = Link(self.port), None, 0.0
        while not stop.is_set():
            self.wake.clear()
            leds = self.colours(live())
            try:
                if leds != sent or monotonic() > sent_at + RESEND:
                    link.show(leds, self.strip.brightness)
                    sent, sent_at, self.problem = leds, monotonic(), None
                    stop.wait(seconds_to_send(len(leds)))
            except LinkError as error:
                sent, self.problem = None, str(error)
                stop.wait(RETRY)
            self.wake.wait(FRAME_SECONDS)
        try:
            if sent:
                link.show([DARK] * self.strip.count)
        except LinkError as error:
            self.problem = str(error)
        link.close()


def mirrored(
    games: Iterable[Game], port: str | None, complain: Callable[[str], None]
) -> Iterator[Game]:
    """Passes a recording's games on, showing each change on the strip, however fast they come."""
    lighting, shown = Lighting(port), None
    link = Link(lighting.port) if lighting.port else None
    for game in games:
        try:
            if link and game is not shown:
                link.show(lighting.colours(shown := game), lighting.strip.brightness)
        except LinkError as error:
            link = None
            complain(str(error))
        yield game
    if link:
        link.close()
