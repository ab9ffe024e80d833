"""The live table: camera, referee, store and lights, wired to one queue of changes."""

from typing import Self

from companion.library.analyst import Analyst
from companion.library.command_queue import CommandQueue, in_turn
from companion.library.games import Games
from companion.library.importing.jobs import Imports
from companion.library.safekeeping import Safekeeping
from companion.store.database import Store
from companion.store.usage import ANALYSES
from companion.table.camera import Camera, open_camera
from companion.table.lighting import Lighting
from companion.table.memory import share_one_heap
from companion.table.watcher import Watcher
from vision.sources.webcams import lasting_name


class Table:
    """Use it as a context manager: that starts and stops its threads."""

    def __init__(self, store: Store, camera: Camera | None, lights_port: str | None) -> None:
        self.queue = CommandQueue()
        self.lighting = Lighting(lights_port, store)
        self.games = Games(store, self.queue)
        self.watcher = Watcher(self.games, camera)
        self.lighting.hides_rulings = lambda: self.watcher.hides_rulings
        self.analyst = Analyst(store.folder / ANALYSES)
        self.imports = Imports(store, self.queue.announce)
        self.safekeeping = Safekeeping(store, self.queue, self.reload)
        self.queue.listeners.append(self.lighting.wake.set)

    def __enter__(self) -> Self:
        share_one_heap()
        queue, games = self.queue, self.games
        queue.start("The strip", lambda: self.lighting.run(queue.stop, lambda: games.live))
        queue.start("The automatic backup", self.safekeeping.run)
        queue.start("The camera", self.watcher.run)
        return self

    def __exit__(self, *_: object) -> None:
        self.imports.close()  # This comes first, so that the last backup has every import.
        self.queue.stop.set()
        self.watcher.switch(self.watcher.camera)  # This lets go of the open camera.
        self.queue.join()

    @in_turn
    def choose_camera(self, source: str) -> None:
        """Switches to the camera, and remembers it for the next start."""
        self.games.store.remember("camera", lasting_name(source))
        if source != (self.watcher.camera.source if self.watcher.camera else "none"):
            self.watcher.switch(open_camera(source))

    @in_turn
    def refocus(self) -> None:
        if self.watcher.camera and self.watcher.camera.refocuses:
            self.watcher.switch(open_camera(self.watcher.camera.source))

    def problems(self) -> list[str]:
        """Tells whatever is amiss with the data and the devices."""
        camera = self.watcher.camera
        found = [
            self.watcher.problem,
            *(camera.shortcomings() if camera else []),
            self.lighting.problem,
            *self.lighting.warnings,
        ]
        if offer := self.safekeeping.offer:
            found.append(f"{offer.sentence} The dashboard offers to bring them back.")
        return [*self.safekeeping.failures(), *self.queue.failures, *filter(None, found)]

    @in_turn
    def reload(self) -> None:
        """Reads everything from the store again, after a backup has changed it."""
        self.games.reload()
        self.lighting.reload()
        self.watcher.reload()
