"""A table that plays by itself. The referee gets nothing but its pictures."""

from itertools import count

from calibration.finding.finder import find_board
from companion.library.following.tiles import printed_on
from companion.rules import Record, Setup, lay_out, start
from companion.simulator.scene import Scene
from companion.simulator.showing import DemoPlayer
from companion.simulator.strategy import play_game
from companion.store.database import Store
from companion.table.camera import Recording
from companion.table.table import Table
from vision.geometry import Image
from vision.sources.frames import Frame, Frames


class DemoTable(Table):
    def __init__(self, store: Store, seed: int, speed: float, lights_port: str | None) -> None:
        super().__init__(store, None, lights_port)
        self._board = lay_out(Setup())
        self._table_seed, self._speed = seed, speed
        self._game_seeds = count(seed)
        photo = self.play_again()
        found = find_board(photo, printed_on(start(self._board)))
        self.watcher.calibrate(found.clicks, photo, found.distortion)

    def play_again(self) -> Image:
        """Sets up another game on the same table, and gives a picture of its start."""
        seed = next(self._game_seeds)
        scene = Scene(self._board, self._table_seed, (1600, 900), light=("shadow",))
        player = DemoPlayer(scene, seed)
        photo = scene.photo()

        def film() -> Frames:
            return (Frame(*frame) for frame in player.play(play_game(self._board, seed)))

        self.watcher.switch(None)  # The new game must see no frame of the old one.
        self.games.start(Record(self._board.setup))
        self.watcher.switch(Recording(film, self._speed))
        return photo


def demo_table(store: Store, seed: int, speed: float, lights_port: str | None = None) -> Table:
    """Gives a table to use as a context manager. `seed` picks its looks and its first game."""
    return DemoTable(store, seed, speed, lights_port)
