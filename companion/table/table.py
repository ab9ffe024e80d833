"""The live table: camera, referee, store and lights, and the threads that run them."""

import threading
from typing import Self

from companion.store.automatic import keep_backing_up
from companion.store.database import Store
from companion.table.camera import Camera, open_camera
from companion.table.eyes import Eyes
from companion.table.games import Games
from companion.table.importing.jobs import Imports
from companion.table.lighting import Lighting
from companion.table.memory import share_one_heap
from vision.webcams import lasting_name


class Table:
    """Use it as a context manager: that starts and stops its threads."""

    def __init__(self, store: Store, camera: Camera | None, lights_port: str | None) -> None:
        self.stop = threading.Event()
        self._news, self._version = threading.Condition(), 0
        self.lighting = Lighting(lights_port, store)
        self.games = Games(store, self._announce)
        self.imports = Imports(store)
        self.eyes = Eyes(self.games, camera, self._announce)
        self._helpers = [
            threading.Thread(target=work, args=arguments, daemon=True)
            for work, arguments in (
                (self.lighting.run, (self.stop, lambda: self.games.live)),
                (keep_backing_up, (store, self.stop)),
            )
        ]
        self._watching: tuple[threading.Thread, threading.Event] | None = None
        self._switching = threading.Lock()

    def __enter__(self) -> Self:
        share_one_heap()
        for helper in self._helpers:
            helper.start()
        self._watch(self.eyes.camera)
        return self

    def __exit__(self, *_: object) -> None:
        self.stop.set()
        self._announce()
        self.imports.close()
        self._watch(None)
        for helper in self._helpers:
            helper.join(15)

    def _watch(self, camera: Camera | None) -> None:
        with self._switching:
            if self._watching:
                self._watching[1].set()
                self._watching[0].join(5)
            self._watching, stop = None, threading.Event()
            if not self.stop.is_set():
                self.eyes.camera = camera
            if camera:
                thread = threading.Thread(target=self.eyes.run, args=(camera, stop), daemon=True)
                self._watching = thread, stop
                thread.start()
        self._announce()

    def choose_camera(self, source: str) -> None:
        """It is remembered for the next start."""
        self.games.store.remember("camera", lasting_name(source))
        if source != (self.eyes.camera.source if self.eyes.camera else "none"):
            self._watch(open_camera(source))

    def refocus(self) -> None:
        if self.eyes.camera and self.eyes.camera.refocuses:
            self._watch(open_camera(self.eyes.camera.source))

    def problems(self) -> list[str]:
        """Whatever is amiss with the data and the devices."""
        camera = self.eyes.camera
        found = [
            self.eyes.problem,
            *(camera.shortcomings() if camera else []),
            self.lighting.problem,
            *self.lighting.warnings,
        ]
        return [*self.games.store.notices, *filter(None, found)]

    def reload(self) -> None:
        """For when the store has been restored."""
        self.games.reload()
        self.lighting.reload()
        self.eyes.reload()

    def _announce(self) -> None:
        self.lighting.wake.set()
        with self._news:
            self._version += 1
            self._news.notify_all()

    def wait_for_news(self, version: int, timeout: float) -> int:
        with self._news:
            self._news.wait_for(lambda: self._version != version, timeout)
            return self._version
