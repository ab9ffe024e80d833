"""A table that plays by itself. The referee gets the pictures, and the clicks that calibrate."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.rules import Record, Setup, lay_out
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from companion.simulator.strategy import play_game
from companion.store.database import Store
from companion.table.camera import Recording
from companion.table.table import Table
from vision.sources import Frame, Frames


@contextmanager
def demo_table(
    store: Store, seed: int, speed: float, lights_port: str | None = None
) -> Iterator[Table]:
    board = lay_out(Setup())
    scene = Scene(board, seed, (1600, 900))
    player = Player(scene)

    def film() -> Frames:
        return (Frame(*frame) for frame in player.play(play_game(board, seed)))

    table = Table(store, Recording(film, speed), lights_port)
    table.games.start(Record(board.setup))
    table.calibrate(scene.clicks(), scene.photo())
    with table:
        yield table
