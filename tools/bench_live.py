"""Times the live table, from frame to strip: python -m tools.bench_live

A simulated game is shown at its real pace, and the strip's bytes are read from a pty.
Then memory is read over ten games. Needs Linux.
"""

import os
import statistics
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import click

from companion.lights.strip import Strip
from companion.rules import Record, Setup, lay_out
from companion.rules.moves import Place
from companion.simulator.player import Player
from companion.simulator.rough import RoughPlayer
from companion.simulator.scene import Scene
from companion.simulator.strategy import play_game
from companion.store.database import Store
from companion.table.camera import Recording
from companion.table.table import Table
from vision.sources.frames import Frame, Frames

BOARD = lay_out(Setup())
FRAME_BYTES = 6 + 3 * Strip.count


def referee(table: Table, scene: Scene) -> None:
    """Calibrates, and waits for the recording's end."""
    table.games.start(Record(BOARD.setup))
    table.watcher.calibrate(scene.clicks(), scene.photo())
    with table:
        while not table.watcher.camera.problem:
            time.sleep(0.1)


def run(store: Store, rounds: int, port: str) -> list[tuple[float, Place]]:
    """Referees one game. Gives the clock's reading at the frame that uncovered each die."""
    scene = Scene(BOARD, 0)
    player, uncovered = RoughPlayer(scene, 0, often=0), []

    def film() -> Frames:
        for frame in player.play(play_game(BOARD, 0, rounds)):
            # The frame is shown after this, so the delay includes the wait for it.
            uncovered.extend(
                (time.monotonic(), move) for _, move in player.truth.uncovered[len(uncovered) :]
            )
            yield Frame(*frame)

    referee(Table(store, Recording(film), port), scene)
    return uncovered


def delays(store: Store, rounds: int) -> list[float]:
    far, near = os.openpty()
    arrivals: list[tuple[float, bytes]] = []

    def listen() -> None:
        with open(far, "rb") as line:  # noqa: PTH123 - a descriptor
            while data := line.read(FRAME_BYTES):
                arrivals.append((time.monotonic(), data[6:]))

    threading.Thread(target=listen, daemon=True).start()
    placements = [o for o in play_game(BOARD, 0, rounds) if isinstance(o.move, Place)]
    found = []
    for (since, _), outcome in zip(run(store, rounds, os.ttyname(near)), placements, strict=True):
        rows = {descent.row for descent in outcome.descents if not descent.hits_city}
        # A trail stays below that blue, and a landing above it.
        lit = (
            at
            for at, leds in arrivals
            if at > since - 0.5 and rows == {n for n, b in enumerate(leds[2::3]) if b > 52}
        )
        if rows:
            found.append(next(lit, float("inf")) - since)
    return found


def memory(store: Store, games: int) -> None:
    """One running app referees game after game. The figures include the simulator."""

    def film() -> Frames:
        clock = 0.0
        for seed in range(games):
            player = Player(Scene(BOARD, 0))
            player.time = clock
            table.games.start(Record(BOARD.setup))
            yield from (Frame(*frame) for frame in player.play(play_game(BOARD, seed)))
            clock, moves = player.time, len(table.games.on_table().outcomes)
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            megabytes = pages * os.sysconf("SC_PAGE_SIZE") / 2**20
            click.echo(f"after game {seed + 1}, of {moves} moves: {megabytes:.0f} MB")

    table = Table(store, Recording(film, speed=1000), None)
    referee(table, Player(Scene(BOARD, 0)).scene)


@click.command()
@click.option("--rounds", default=3, help="Of the game that is timed.")
@click.option("--games", default=10, help="Over which memory is read.")
def main(rounds: int, games: int) -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        found = delays(store, rounds)
        click.echo(
            f"from uncovering a die to the lit strip: median {statistics.median(found):.2f} s, "
            f"worst {max(found):.2f} s, over {len(found)} placements"
        )
        memory(store, games)


if __name__ == "__main__":
    main()
