"""The firmware in the emulator, and mapping LEDs on a simulated table: python -m tools.bench_lights

Needs what tests/lights/test_firmware.py needs.
"""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

import click
import numpy as np
import serial

from companion.lights.colours import LANDING, dim
from companion.lights.link import ACK, adalight, header
from companion.lights.strip import Run, Strip, roles
from companion.rules import Setup, lay_out, parse_move, parse_record
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from companion.simulator.strip import arrangements, shine
from companion.store.database import Store
from companion.table.camera import Camera
from companion.table.led_mapping import map_leds
from companion.table.table import Table
from tools.build_firmware import FIRMWARE
from tools.emulator.board import build, emulated
from vision.sources.frames import Frame, Frames

HEX = FIRMWARE / "strip.hex"
CAMERA_RATE, CAMERA_LAG = 15, 0.1  # frames a second; seconds


def exact_frames(uno: Path, count: int) -> str:
    """Every tenth frame follows a burst of noise, which may end in a frame cut short."""
    rng, exact, after_noise = Random(0), 0, 0
    with emulated(uno, HEX) as board, serial.Serial(board.port, 115200, timeout=5) as line:
        line.read_until(b"Ada\n")
        for number in range(count):
            sent = [tuple(rng.randbytes(3)) for _ in range(rng.randint(1, 300))]
            if noisy := number % 10 == 9:
                noise = rng.randbytes(rng.randint(1, 600)) + adalight(sent)[: rng.choice([0, 4, 8])]
                line.write(noise)
                time.sleep(len(noise) * 10 / 115200 + 0.1)
            line.write(header(b"Cap", 65535) + adalight(sent))
            line.read_until(ACK)
            right = next(board.lit()).leds[: len(sent)] == sent
            exact, after_noise = exact + right, after_noise + (right and noisy)
    return f"{exact} of {count} frames exact, with {after_noise} of {count // 10} after noise"


def delays(uno: Path, store: Store, count: int) -> str:
    rng, found = Random(0), []
    with emulated(uno, HEX) as board, Table(store, None, board.port) as table:
        table.lighting.configure(Strip(150, (Run("sky", 1, 16),)))
        for _ in range(count):
            game = table.games.start(
                parse_record("edition: boxed\nroll g3 g4 g1 w2 w6\nplace g4 a2")
            )
            time.sleep(rng.uniform(0.3, 0.6))  # so that the move falls anywhere among the frames
            began = time.monotonic()
            table.games.play(game, parse_move("place g3 b2"))
            lit = (s for s in board.lit() if s.time > began and s.leds[3] == dim(LANDING, 0.5))
            found.append((next(lit).time - began) * 1000)
    return f"median {statistics.median(found):.0f} ms, longest {max(found):.0f} ms, of {count}"


def mapping(
    uno: Path, store: Store, seed: int, arrangement: str, step: float
) -> tuple[int, int, float]:
    """The LEDs in view beside the sky, how many of them got their row, and the seconds taken.

    What leaves the emulated pin lights the simulated table, and the live camera sees that.
    """
    board = lay_out(Setup())
    scene = Player(Scene(board, seed, (1280, 720))).scene
    leds, photo = arrangements(scene.plan, step)[arrangement], scene.photo()
    hidden = Random(seed).sample(range(2, len(leds) - 2), len(leds) // 15)
    with emulated(uno, HEX) as chip:

        def film() -> Frames:
            colours = np.zeros((len(leds), 3))
            shown, picture = None, photo
            while True:
                while (
                    not chip.frames.empty()
                    and chip.frames.queue[0].time < time.monotonic() - CAMERA_LAG
                ):
                    colours = np.array(
                        (chip.frames.get().leds + [(0, 0, 0)] * len(leds))[: len(leds)]
                    )
                if shown != (shown := colours.tobytes()):
                    picture = shine(scene, photo, leds, colours, hidden)
                time.sleep(1 / CAMERA_RATE)
                yield Frame(time.monotonic(), picture.copy())

        table = Table(store, Camera(film), chip.port)
        table.lighting.configure(Strip(len(leds), brightness=0))
        table.games.start(parse_record("edition: boxed"))
        table.watcher.calibrate(scene.clicks(), photo)
        with table:
            while not (table.watcher.seen() and table.lighting.device):
                time.sleep(0.1)
            began = time.monotonic()
            map_leds(table)
            rows = roles(table.lighting.strip, len(board.sky)).rows
            seconds = time.monotonic() - began
    true = leds[:, 1] / scene.plan.sizes.row
    beside = [
        led
        for led, at in enumerate(leds)
        if led not in hidden and scene.in_view(at) and -0.3 < true[led] < len(board.sky) + 1.3
    ]
    # An LED that lies between two rows may have either.
    right = sum(abs(round(rows.get(led, 99)) - true[led]) < 0.7 for led in beside)
    return len(beside), right, seconds


@click.command()
@click.option("--frames", default=1000, show_default=True)
def main(frames: int) -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        uno = build(Path(folder))
        click.echo(exact_frames(uno, frames))
        click.echo(f"from a move to the lit strip, at 150 LEDs: {delays(uno, store, 40)}")
        for seed, arrangement in enumerate(["edge", "around", "runs"] * 2):
            step = 1.1 if seed < 3 else 0.55
            seen, right, seconds = mapping(uno, store, seed, arrangement, step)
            click.echo(f"{arrangement}, every {step} spaces: {right} of {seen} in {seconds:.1f} s")


if __name__ == "__main__":
    main()
