"""Python's handle on the C library, in which the network plays and learns. Needs gcc."""

import ctypes
import math
from ctypes import POINTER, c_float, c_int, c_uint16, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

from companion.coach import search
from companion.coach.value import margin, network
from companion.coach.value.features import features
from companion.rules import Board, Setup, start
from tools.coach import twin
from tools.coach.boards import bare_board
from tools.coach.planners import PLANNERS

H1, H2, H3, MAX_FEATURES = 256, 64, 32, 16384
LAYERS = {  # as the struct Weights of network.c
    "second": (H1, H2),
    "second_bias": (H2,),
    "third": (H2, H3),
    "third_bias": (H3,),
    "out": (2, H3),
    "out_bias": (16,),
    "first": (MAX_FEATURES, H1),
}
CONSTANTS = {
    "life": margin.LIFE,
    "research_a_round": margin.RESEARCH_A_ROUND,
    "defeat": margin.DEFEAT,
    "hopeless": search.HOPELESS,
}
Describe = ctypes.CFUNCTYPE(c_int, c_int, c_int, POINTER(c_uint16))
Worth = ctypes.CFUNCTYPE(c_float, c_int, c_int, c_int)
SHIPPED = Path(network.__file__).with_name("network.npz")


class Learner:
    def __init__(self, folder: Path) -> None:
        self.library = twin.build(folder)
        self.checkpoint = folder / "checkpoint.npz"
        self.names: dict[str, int] = {}
        self.boards: list[tuple[Board, bool]] = []
        self.tables: dict[Setup, c_void_p] = {}
        self.seconds, self.untrained = 0.0, not self.checkpoint.exists()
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
        for name, inputs in (("second", H1), ("third", H2), ("out", H3)):
            self.layers[name][:] = self.random.normal(0, math.sqrt(1 / inputs), LAYERS[name])
        self.layers["out_bias"][:2] = -3  # a beginner loses
        self._callbacks = {"describe": Describe(self._describe), "worth": Worth(self._worth)}
        for name, callback in self._callbacks.items():
            c_void_p.in_dll(self.library, name).value = ctypes.cast(callback, c_void_p).value
        for name, value in CONSTANTS.items():
            c_float.in_dll(self.library, name).value = value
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
                if name[0] != "=" and self.untrained:
                    self.layers["first"][len(self.names)] = self.random.normal(0, 0.02, H1)
                self.names[name] = len(self.names)
            if name in self.names:
                numbers[count] = self.names[name]
                count += 1
        return count

    def _worth(self, table: int, planner: int, fact: int) -> float:
        return PLANNERS[planner - 1].worth(self.boards[table][0], twin.read_fact(fact))

    def table(self, board: Board, shipped: bool) -> c_void_p:
        self.boards.append((board, shipped))
        twins = twin.twin_board(board), twin.twin_state(start(board))
        return c_void_p(self.library.new_table(*map(ctypes.byref, twins), len(self.boards) - 1))

    def shipped(self, setup: Setup) -> c_void_p:
        if setup not in self.tables:
            self.tables[setup] = self.table(bare_board(setup), shipped=True)
        return self.tables[setup]

    def results(self, setup: Setup, games: int, player: twin.TwinPlayer) -> twin.TwinValue:
        """Plays games, and gives the share that were won and their mean rounds to spare."""
        return self.library.mean_result(self.shipped(setup), games, ctypes.byref(player))

    def save(self) -> None:
        draft = self.checkpoint.with_name("draft.npz")
        np.savez(draft, names=list(self.names), seconds=self.seconds, **self.arrays)
        draft.replace(self.checkpoint)

    def export(self, path: Path) -> None:
        """Writes the coach's file. Its first layer is in bytes, with a scale for each row."""
        kept = np.flatnonzero(self.layers["first"].any(axis=1))
        first = self.layers["first"][kept]
        scale = np.abs(first).max(axis=1, keepdims=True) / 127 + 1e-12
        stored = {
            "names": np.array(list(self.names), "S")[kept],
            "first": np.round(first / scale).astype(np.int8),
            "first_scale": scale,
            "out_bias": self.layers["out_bias"][:2],
        }
        np.savez_compressed(path, **self.layers | stored)

    def load(self, path: Path = SHIPPED) -> None:
        """Takes an exported network back in."""
        with np.load(path) as saved:
            self.names = {name.decode(): index for index, name in enumerate(saved["names"])}
            for name in LAYERS.keys() - {"first"}:
                self.layers[name][: len(saved[name])] = saved[name]
            self.layers["first"][: len(self.names)] = saved["first"] * saved["first_scale"]
        self.untrained = False  # features that it does not know start at zero
