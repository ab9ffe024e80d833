"""Keeping the strip in step with the game, without ever holding the game up."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress

from pydantic import TypeAdapter

from companion.events import Game
from companion.lights import flashing
from companion.lights.colours import DARK, Colour, frame
from companion.lights.link import Link
from companion.lights.ports import LinkError
from companion.lights.strip import Strip
from companion.rules import Outcome
from companion.store.database import Store

FRAME_SECONDS = 0.06
RESEND = 0.5  # WLED goes back to its own effect after 2.5 s of silence
RETRY = 2.0
PREVIEW_SECONDS = 20  # in case the page that asked for it has gone
_STRIP = TypeAdapter(Strip)


def _named(port: str | None) -> str | None:
    word = (port or "none").lower()
    return None if word == "none" else word if word == "auto" else port


class Lighting:
    def __init__(self, port: str | None, store: Store) -> None:
        """With no `port`, it is the one that was last chosen in the dashboard."""
        self.port, self._store = (
            _named(port or store.setting("lights-port", None, str | None)),
            store,
        )
        self.reload()
        self.problem: str | None = None
        self.wake = threading.Event()
        self._link: Link | None = None
        self._line = threading.Lock()  # held by whoever is using the port
        self._preview: tuple[Outcome, Game, float] | None = None
        self._pattern: tuple[list[Colour], float] | None = None  # and until when

    def reload(self) -> None:
        self.strip: Strip = self._store.setting("strip", Strip())

    @property
    def device(self) -> str | None:
        link = self._link
        return link.device if link else None

    def configure(self, strip: Strip) -> None:
        self._store.remember("strip", _STRIP.dump_python(strip, mode="json"))
        self.strip = strip

    def choose_port(self, port: str | None) -> None:
        self._store.remember("lights-port", _named(port))
        self.port, self.problem = _named(port), None

    def preview(self, game: Game, outcome: Outcome | None) -> None:
        self._preview = outcome and (outcome, game, time.time())
        self.wake.set()

    def pattern(self, leds: list[Colour], seconds: float) -> None:
        """Shows this in place of the game for a while."""
        self._pattern = leds, time.time() + seconds
        self.wake.set()

    def colours(self, game: Game | None) -> list[Colour]:
        now, pattern, preview = time.time(), self._pattern, self._preview
        if pattern and now < pattern[1]:
            return pattern[0]
        if (
            game
            and preview
            and preview[1].outcomes is game.outcomes
            and now < preview[2] + PREVIEW_SECONDS
        ):
            return frame(game, self.strip, now - preview[2], preview[0])
        moved_at = game.entries[game.origins[-1]].time if game and game.origins else 0
        return frame(game, self.strip, now - moved_at)

    def _show(self, leds: list[Colour], brightness: float) -> None:
        if self._link is None or self._link.port != self.port:
            self._hang_up()
            self._link = Link(self.port) if self.port else None
        if self._link:
            self._link.show(leds, brightness, self.strip.milliamps)
            self._link.wait()

    def _hang_up(self) -> None:
        if self._link and self._link.device:
            with suppress(LinkError):
                self._link.show([DARK] * self.strip.count)
                self._link.wait()
        if self._link:
            self._link.close()

    @contextmanager
    def borrowed(self) -> Iterator[Callable[[list[Colour]], None]]:
        """Gives a way to show frames at full brightness, while the game's are held back."""
        if self.port is None:
            raise LinkError("Choose the strip's port first.")
        with self._line:
            yield lambda leds: self._show(leds, 1.0)

    def flash(self, port: str) -> None:
        with self._line:
            self._hang_up()
            flashing.flash(port)
            self.choose_port("auto" if self.port == "auto" else port)

    def run(self, stop: threading.Event, live: Callable[[], Game | None]) -> None:
        sent, sent_at = None, 0.0
        while not stop.is_set():
            self.wake.clear()
            began = time.monotonic()
            try:
                with self._line:
                    leds = self.colours(live()) if self.port else []
                    if leds != sent or began > sent_at + RESEND:
                        self._show(leds, self.strip.brightness)
                        sent, sent_at, self.problem = leds, began, None
            except LinkError as error:
                sent, self.problem = None, str(error)
                stop.wait(RETRY)
            self.wake.wait(FRAME_SECONDS)
        self._hang_up()


def mirrored(
    games: Iterable[Game], port: str | None, complain: Callable[[str], None]
) -> Iterator[Game]:
    """Passes a recording's games on, showing each change on the strip, however fast they come."""
    shown, working = None, _named(port) is not None
    with closing(Link(_named(port) or "")) as link:
        for game in games:
            try:
                if working and game is not shown:
                    link.show(frame(shown := game, Strip(), 0), Strip.brightness)
                    link.wait()
            except LinkError as error:
                working = False
                complain(str(error))
            yield game
