"""Trains the coach's network by self-play: python -m tools.coach.train FOLDER

Needs gcc and one core. It keeps a checkpoint in FOLDER, and carries on from it when run again.
"""

import ctypes
import math
import time
from ctypes import POINTER, c_float, c_int, c_uint16, c_uint64, c_void_p
from pathlib import Path
from random import Random
from typing import Any

import click
import numpy as np

from companion.coach.features import features
from companion.rules import Board, Setup, lay_out
from companion.rules.board import CARDS
from tools.coach import twin
from tools.coach.boards import gentle_board, made_up_board, random_setup

H1, H2, H3, MAX_FEATURES = 256, 64, 32, 16384
LAYERS = {  # as the struct Weights of network.c
    "second": (H1, H2),
    "second_bias": (H2,),
    "third": (H2, H3),
    "third_bias": (H3,),
    "out": (H3,),
    "out_bias": (16,),
    "first": (MAX_FEATURES, H1),
}
MADE_UP_BOARDS, MADE_UP_SHARE, GENTLE_BOARDS = 300, 0.15, 40
WATCHED = (
    Setup(hard=(False, True, False, False)),
    Setup(hard=(True, False, True, False)),
    Setup(hard=(True,) * 4),
    Setup(CARDS),
    Setup(city="washington", hard=(True, False, True, False)),
    Setup(city="new-york", hard=(True, False, True, False)),
)
Describe = ctypes.CFUNCTYPE(c_int, c_int, c_int, POINTER(c_uint16))


class Learner:
    """The network that lives in the C library, and the names of its features."""

    def __init__(self, folder: Path) -> None:
        self.library = twin.build(folder)
        self.checkpoint = folder / "checkpoint.npz"
        self.names: dict[str, int] = {}
        self.boards: list[tuple[Board, bool]] = []
        self.tables: dict[Setup, c_void_p] = {}
        self.seconds = 0.0
        sizes = [math.prod(shape) for shape in LAYERS.values()]
        self.arrays = {
            name: np.ctypeslib.as_array((c_float * sum(sizes)).in_dll(self.library, name))
            for name in ("weights", "momentum", "variance")
        }
        self.arrays["updates"] = np.ctypeslib.as_array(
            (c_int * MAX_FEATURES).in_dll(self.library, "updates")
        )
        parts = np.split(self.arrays["weights"], np.cumsum(sizes)[:-1])
        self.layers = {n: p.reshape(LAYERS[n]) for n, p in zip(LAYERS, parts, strict=True)}
        self.random = np.random.default_rng(0)
        for name in ("second", "third", "out"):
            layer = self.layers[name]
            layer[:] = self.random.normal(0, math.sqrt(1 / len(layer)), layer.shape)
        self.layers["out_bias"][0] = -3  # a beginner loses
        self._callback = Describe(self._describe)
        c_void_p.in_dll(self.library, "describe").value = ctypes.cast(
            self._callback, c_void_p
        ).value
        if self.checkpoint.exists():
            with np.load(self.checkpoint) as saved:
                self.names = {str(name): index for index, name in enumerate(saved["names"])}
                self.seconds = float(saved["seconds"])
                for name, array in self.arrays.items():
                    array[:] = saved[name]

    def _describe(self, table: int, fact: int, numbers: Any) -> int:
        board, shipped = self.boards[table]
        count = 0
        for name in features(board, twin.read_fact(fact)):
            learnable = (shipped or name[0] != "=") and len(self.names) < MAX_FEATURES
            if name not in self.names and learnable:
                if name[0] != "=" and not self.seconds:
                    self.layers["first"][len(self.names)] = self.random.normal(0, 0.02, H1)
                self.names[name] = len(self.names)
            if name in self.names:
                numbers[count] = self.names[name]
                count += 1
        return count

    def table(self, board: Board, shipped: bool) -> c_void_p:
        self.boards.append((board, shipped))
        made = self.library.new_table(ctypes.byref(twin.twin_board(board)), len(self.boards) - 1)
        return c_void_p(made)

    def shipped(self, setup: Setup) -> c_void_p:
        if setup not in self.tables:
            self.tables[setup] = self.table(lay_out(setup), shipped=True)
        return self.tables[setup]

    def save(self) -> None:
        draft = self.checkpoint.with_name("draft.npz")
        np.savez(draft, names=list(self.names), seconds=self.seconds, **self.arrays)
        draft.replace(self.checkpoint)

    def export(self, path: Path) -> None:
        """What the coach loads. The first layer is stored as bytes, with a scale for each row."""
        kept = np.flatnonzero(self.arrays["updates"])
        first = self.layers["first"][kept]
        scale = np.abs(first).max(axis=1, keepdims=True) / 127 + 1e-12
        stored = {
            "names": np.array(list(self.names), "S")[kept],
            "first": np.round(first / scale).astype(np.int8),
            "first_scale": scale,
            "out_bias": self.layers["out_bias"][0],
        }
        np.savez_compressed(path, **self.layers | stored)

    def load(self, path: Path) -> None:
        """Takes an exported network back in, to play with."""
        with np.load(path) as saved:
            self.names = {name.decode(): index for index, name in enumerate(saved["names"])}
            for name in LAYERS.keys() - {"first"}:
                self.layers[name][:] = saved[name]
            self.layers["first"][: len(self.names)] = saved["first"] * saved["first_scale"]
        self.seconds = math.inf  # features that it does not know stay at zero


def train(learner: Learner, seconds: float, report_every: float = 120) -> None:
    random, library = Random(0), learner.library
    made_up = [learner.table(made_up_board(random), False) for _ in range(MADE_UP_BOARDS)]
    gentle = [learner.table(gentle_board(random), False) for _ in range(GENTLE_BOARDS)]
    random.seed(learner.seconds)
    library.seed_dice(c_uint64(random.getrandbits(64)))
    began, reported = time.process_time() - learner.seconds, learner.seconds
    batches, error = 0, 0.0
    while (done := learner.seconds / seconds) < 1:
        width = 1 if done < 0.3 else 2 if done < 0.7 else 3
        trace, midway = max(0.65, 0.8 - done), max(0.08, 0.3 - done)
        c_float.in_dll(library, "consolation").value = min(0.3, max(0, 0.4 - 1.2 * done))
        rate = 3e-4 * min(1, 0.02 + 1.2 * (1 - done) ** 1.5)
        if random.random() < 0.9 - 6 * done:
            table = random.choice(gentle)
        elif random.random() < MADE_UP_SHARE * (done > 0.1):
            table = random.choice(made_up)
        else:
            table = learner.shipped(random_setup(random))
        library.play_batch(table, width, c_float(trace), c_float(midway))
        batches += 1
        # After a restart, the first batches alone would be learnt by heart.
        for _ in range(4 if batches > 50 else 0):
            error += 0.001 * (library.learn(6, 192, c_float(rate)) - error)
        learner.seconds = time.process_time() - began
        if learner.seconds > min(reported + report_every, seconds):
            reported = learner.seconds
            results = (library.mean_result(learner.shipped(s), 100, 1) for s in WATCHED)
            scores = " ".join(f"{result:.2f}" for result in results)
            click.echo(f"{reported:.0f} s, error {error:.4f}, mean results {scores}", err=True)
            learner.save()
            learner.export(learner.checkpoint.with_name("network.npz"))


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--minutes", default=40.0, show_default=True, help="Processor time, in all runs.")
@click.option("--report", default=120.0, show_default=True, help="Seconds between checkpoints.")
def main(folder: Path, minutes: float, report: float) -> None:
    """Writes FOLDER/network.npz, to be copied to companion/coach/."""
    folder.mkdir(parents=True, exist_ok=True)
    train(Learner(folder), minutes * 60, report)


if __name__ == "__main__":
    main()
