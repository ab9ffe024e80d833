"""Memory over camera switches and for a huge photo, and WLED's delay: python -m tools.bench_devices

Needs Linux. The camera is a stream, and WLED a mock, both on loopback.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import click
import cv2

from companion.lights.colours import LANDING, dim
from companion.rules import Setup, lay_out, parse_move, parse_record
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from companion.store.database import Store
from companion.table.table import Table
from tests.fake_cameras import mjpeg_stream
from tests.support import eventually
from tools.emulator.wled import mock_wled
from vision.sources.photos import jpeg

HUGE = 16320, 12240  # a 200-megapixel phone's


def megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def switches(store: Store, scene: Scene, count: int) -> str:
    """Each camera is refereed through before the next is chosen."""
    picture, found = jpeg(scene.photo()), []
    with mjpeg_stream(lambda: picture) as url, Table(store, None, None) as table:
        table.games.start(parse_record("edition: boxed"))
        table.watcher.calibrate(scene.clicks(), scene.photo())
        for number in range(count + 1):
            before = table.watcher.seen()
            table.choose_camera(f"{url}?{number}")
            eventually(lambda: table.watcher.camera and table.watcher.camera.latest)
            eventually(lambda before=before: (seen := table.watcher.seen()) and seen is not before)
            found.append(megabytes())
    return f"{found[1]:.0f} MB after the first, {found[-1]:.0f} MB after {count}"


def huge_photo(folder: Path, scene: Scene) -> str:
    """The peak of `ufs dice`, a process of its own."""
    cv2.imwrite(str(small := folder / "small.png"), scene.photo())
    grow = f"import cv2, sys; cv2.imwrite(sys.argv[2], cv2.resize(cv2.imread(sys.argv[1]), {HUGE}))"
    subprocess.run([sys.executable, "-c", grow, small, photo := folder / "huge.jpg"], check=True)
    command = [sys.executable, "-m", "companion", "dice", str(photo)]
    _, status, used = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)
    return f"{used.ru_maxrss * 1024 / 1e6:.0f} MB at the peak, exit status {status}"


def wled_delays(store: Store, count: int) -> str:
    rng, found = Random(0), []
    with mock_wled(150) as wled, Table(store, None, wled.port) as table:
        for _ in range(count):
            game = table.games.start(parse_record("edition: boxed\nroll g3 g4 g1 w2 w6"))
            time.sleep(rng.uniform(0.2, 0.4))  # so that the move falls anywhere among the frames
            began = time.monotonic()
            table.games.play(game, parse_move("place g3 b2"))
            lit = (at for at, leds in wled.lit() if at > began and leds[3] == dim(LANDING, 0.5))
            found.append((next(lit) - began) * 1000)
    return f"median {statistics.median(found):.0f} ms, longest {max(found):.0f} ms, of {count}"


@click.command()
def main() -> None:
    os.environ["no_proxy"] = "127.0.0.1"
    scene = Player(Scene(lay_out(Setup()), 0, (1920, 1080))).scene
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        click.echo(f"from a move to WLED's frame: {wled_delays(store, 40)}")
        click.echo(f"a 200-megapixel JPEG: {huge_photo(Path(folder), scene)}")
        click.echo(f"switching cameras: {switches(store, scene, 50)}")


if __name__ == "__main__":
    main()
