"""Keeping the strip in step with the game, without ever holding the game up."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import NamedTuple

from pydantic import TypeAdapter

from companion.events import Game
from companion.lights import flashing
from companion.lights.colours import DARK, Colour, frame, paint, signals
from companion.lights.links import AnyLink, link_to, warnings_of
from companion.lights.ports import LinkError
from companion.lights.strip import Strip
from companion.rules import Outcome
from companion.store.database import Store

FRAME_SECONDS = 0.06
RETRY = 2.0
PREVIEW_SECONDS = 20  # in case the page that asked for it has gone
_STRIP = TypeAdapter(Strip)


class _Preview(NamedTuple):
    outcome: Outcome
    game: Game
    since: float


class _Pattern(NamedTuple):
    leds: list[Colour]
    until: float


def _normalised(port: str | None) -> str | None:
    """Gives None for "none", and "auto" in lower case. Any other port stays as it is."""
    word = (port or "none").lower()
    if word == "none":
        return None
    return "auto" if word == "auto" else port


class Lighting:
    def __init__(self, port: str | None, store: Store) -> None:
        """With no `port`, it uses the one that was last chosen in the dashboard."""
        self._store, self.wake = store, threading.Event()
        self.port = _normalised(port or store.setting("lights-port", None, str | None))
        self.started_with = self.port
        self.reload()
        self.hides_rulings: Callable[[], bool] = lambda: False
        self._failure: str | None = None
        self._link: AnyLink | None = None
        self._port_lock = threading.Lock()
        self._preview: _Preview | None = None
        self._pattern: _Pattern | None = None
        self._held: list[Colour] | None = None  # shown in place of the game while `borrowed`

    def reload(self) -> None:
        self.saved: Strip = self._store.setting("strip", Strip())

    @property
    def _current_link(self) -> AnyLink | None:
        link = self._link
        return link if link and link.port == self.port else None

    @property
    def length(self) -> int | None:
        """The number of LEDs, if the strip's device reports it."""
        return link.length if (link := self._current_link) else None

    @property
    def strip(self) -> Strip:
        return replace(self.saved, count=max(self.saved.count, self.length or 0))

    @property
    def device(self) -> str | None:
        return link.device if (link := self._current_link) else None

    @property
    def limits_current(self) -> bool:
        """Whether the strip's device keeps within its power supply by itself."""
        return link.limits_current if (link := self._current_link) else False

    @property
    def problem(self) -> str | None:
        """Why the strip shows nothing."""
        return self._failure or (link.problem if (link := self._current_link) else None)

    @property
    def warnings(self) -> list[str]:
        """Why it shows something else than it should."""
        return warnings_of(self._current_link, self.saved.count)

    def configure(self, strip: Strip) -> None:
        self._store.remember("strip", _STRIP.dump_python(strip, mode="json"))
        self.saved = strip

    def choose_port(self, port: str | None) -> None:
        self._store.remember("lights-port", _normalised(port))
        self.port, self._failure = _normalised(port), None

    def preview(self, game: Game, outcome: Outcome | None) -> None:
        self._preview = _Preview(outcome, game, time.time()) if outcome else None
        self.wake.set()

    def pattern(self, leds: list[Colour], seconds: float) -> None:
        """Shows this in place of the game for a while."""
        self._pattern = _Pattern(leds, time.time() + seconds)
        self.wake.set()

    def shown(self, game: Game | None) -> tuple[list[Colour], str]:
        """Gives each LED's colour now, and a few words on what the lights mean."""
        now, pattern, preview = time.time(), self._pattern, self._preview
        if pattern and now < pattern.until:
            return pattern.leds, "a test pattern"
        if game is None:
            return [DARK] * self.strip.count, ""
        if game.rulings and self.hides_rulings():
            game = game.hushed
        # A preview ends with the position for which it was asked.
        if (
            preview
            and preview.game.outcomes is game.outcomes
            and now < preview.since + PREVIEW_SECONDS
        ):
            said = signals(game, now - preview.since, preview.outcome)
        else:
            moved_at = game.entries[game.origins[-1]].time if game.origins else 0
            said = signals(game, now - moved_at)
        return paint(said, game, self.strip), said.means

    def colours(self, game: Game | None) -> list[Colour]:
        return self.shown(game)[0]

    def _show(self, leds: list[Colour], brightness: float) -> None:
        if self._current_link is None:
            self._hang_up()
            self._link = link_to(port) if (port := self.port) else None
        if self._link:
            self._link.show(leds, brightness, self.saved.milliamps)
            self._link.wait()

    def _hang_up(self) -> None:
        if self._link:
            self._link.hang_up()

    @contextmanager
    def borrowed(self) -> Iterator[Callable[[list[Colour]], None]]:
        """Gives a way to show frames at full brightness. Each stays until the next."""

        def hold(leds: list[Colour]) -> None:
            with self._port_lock:
                self._held = leds
                self._show(leds, 1.0)

        if self.port is None:
            raise LinkError("Choose the strip's port first.")
        try:
            yield hold
        finally:
            self._held = None

    def flash(self, port: str) -> None:
        with self._port_lock:
            self._hang_up()
            flashing.flash(port)
            self.choose_port("auto" if self.port == "auto" else port)

    def run(self, stop: threading.Event, live: Callable[[], Game | None]) -> None:
        sent, sent_at = None, 0.0
        while not stop.is_set():
            self.wake.clear()
            began, port = time.monotonic(), self.port
            try:
                with self._port_lock:
                    held, link = self._held, self._current_link
                    leds = held or (self.colours(live()) if port else [])
                    if leds != sent or link is None or began > sent_at + link.resend:
                        self._show(leds, 1.0 if held else self.saved.brightness)
                        sent, sent_at, self._failure = leds, began, None
            except LinkError as error:
                sent, self._failure = None, str(error) if port == self.port else None
                stop.wait(RETRY)
            self.wake.wait(FRAME_SECONDS)
        with self._port_lock:
            self._hang_up()


def shown_on_strip(
    games: Iterable[Game], port: str | None, complain: Callable[[str], None]
) -> Iterator[Game]:
    """Passes a recording's games on, showing each change on the strip, however fast they come."""
    shown, working = None, _normalised(port) is not None
    with closing(link_to(_normalised(port) or "")) as link:
        for game in games:
            try:
                if working and game is not shown:
                    shown = game
                    link.show(frame(game, Strip(), 0), Strip.brightness)
                    link.wait()
            except LinkError as error:
                working = False
                complain(str(error))
            yield game
