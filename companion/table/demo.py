"""A table that plays by itself. The referee gets nothing but its pictures."""

from collections.abc import Iterator
from contextlib import contextmanager

from calibration.finding.finder import find_board
from companion.library.following.tiles import printed_on
from companion.rules import Record, Setup, lay_out, start
from companion.simulator.scene import Scene
from companion.simulator.showing import DemoPlayer
from companion.simulator.strategy import play_game
from companion.store.database import Store
from companion.table.camera import Recording
from companion.table.table import Table
from vision.sources.frames import Frame, Frames


@contextmanager
def demo_table(
    store: Store, seed: int, speed: float, lights_port: str | None = None
) -> Iterator[Table]:
    board = lay_out(Setup())
    scene = Scene(board, seed, (1600, 900), light=("shadow",))
    player = DemoPlayer(scene, seed)

    def film() -> Frames:
        return (Frame(*frame) for frame in player.play(play_game(board, seed)))

    table = Table(store, Recording(film, speed), lights_port)
    table.games.start(Record(board.setup))
    found = find_board(photo := scene.photo(), printed_on(start(board)))
    table.watcher.calibrate(found.clicks, photo, found.bulge)
    with table:
        yield table
