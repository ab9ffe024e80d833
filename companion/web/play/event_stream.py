"""The stream of events that keeps every open page up to date.

One thread works out the news for all the pages, and each page is sent only what has changed.
"""

import json
import threading
from collections.abc import Callable, Iterator
from time import monotonic

from companion.library.command_queue import CommandQueue
from companion.web.play.views import Json

# The devices and the lights' animation announce nothing, so they are looked at on a beat.
# It is quick just after a change, while a player is watching the lights, and slow otherwise.
QUICK_BEAT = 0.08  # seconds
SLOW_BEAT = 0.25
QUICK_FOR = 5.0
HEARTBEAT = 2.0  # seconds of silence; a page that has gone is noticed only by writing to it


def _event(name: str, data: Json) -> bytes:
    return f"retry: 1000\nevent: {name}\ndata: {json.dumps(data)}\n\n".encode()


class EventStream:
    """The table's status is `stored`, which is read only after a change, joined with `devices`."""

    def __init__(
        self,
        queue: CommandQueue,
        stored: Callable[[], Json],
        devices: Callable[[], Json],
        lights: Callable[[], Json],
    ) -> None:
        self._stop = queue.stop
        self._read_stored, self._read_devices, self._read_lights = stored, devices, lights
        self._stored: Json = {}
        self._data: dict[str, Json] = {}  # the latest of each kind of event
        self._events: dict[str, bytes] = {}  # the same, ready to send
        self._changed = threading.Event()
        self._lock = threading.Lock()  # It guards all of the above, the pages and the thread.
        self._pages: list[threading.Event] = []  # Each is set when there is news for its page.
        self._thread: threading.Thread | None = None
        queue.listeners.append(self.note_change)

    def note_change(self) -> None:
        self._changed.set()

    def _refresh(self, reread_stored: bool) -> None:
        if reread_stored:
            self._stored = self._read_stored()
        data = {"table": self._stored | self._read_devices(), "lights": self._read_lights()}
        changed = {
            name: _event(name, data[name]) for name in data if data[name] != self._data.get(name)
        }
        if changed:
            self._data, self._events = data, self._events | changed
            for page in self._pages:
                page.set()

    def _watch(self) -> None:
        """Runs for as long as a page is open."""
        quick_until = 0.0
        while True:
            changed = self._changed.wait(QUICK_BEAT if monotonic() < quick_until else SLOW_BEAT)
            if changed:
                self._changed.clear()
                quick_until = monotonic() + QUICK_FOR
            with self._lock:
                if self._stop.is_set() or not self._pages:
                    self._thread = None
                    for page in self._pages:
                        page.set()
                    return
                self._refresh(reread_stored=changed)

    def _join(self, page: threading.Event) -> threading.Thread:
        """Adds a page, and gives the thread that watches for its news."""
        with self._lock:
            self._refresh(reread_stored=True)
            self._pages.append(page)
            if self._thread is None or not self._thread.is_alive():
                self._thread = threading.Thread(target=self._watch, name="events", daemon=True)
                self._thread.start()
            return self._thread

    def events(self) -> Iterator[bytes]:
        """Gives one page the present state, and then each change."""
        has_news = threading.Event()
        sent: dict[str, bytes] = {}
        watcher = self._join(has_news)
        try:
            # If the watcher fails, the stream ends, and the page's next connection restarts it.
            while watcher.is_alive() and not self._stop.is_set():
                has_news.clear()
                latest = self._events
                for name, event in latest.items():
                    if sent.get(name) != event:
                        yield event
                sent = latest
                if not has_news.wait(HEARTBEAT):
                    yield b"event: heartbeat\ndata: {}\n\n"
        finally:
            with self._lock:
                self._pages.remove(has_news)
