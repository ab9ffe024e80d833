"""The value network, learnt by tools/coach: the log odds of a win, and the rounds to spare."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain, count
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from companion.coach.facts import Fact, facts
from companion.coach.features import features
from companion.rules import Board, State

Floats = NDArray[Any]


@cache
def _weights() -> tuple[dict[str, int], dict[str, Floats]]:
    with (files("companion.coach") / "network.npz").open("rb") as file, np.load(file) as stored:
        layers = dict(stored)
    layers["first"] = (layers["first"] * layers["first_scale"]).astype(np.float32)
    return {name.decode(): row for row, name in enumerate(layers["names"])}, layers


@lru_cache(maxsize=4)
class _Meanings(dict[Fact, Floats]):
    """What each fact adds to the first layer on one board, worked out when it is first met."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def __missing__(self, fact: Fact) -> Floats:
        rows, layers = _weights()
        known = [rows[name] for name in features(self._board, fact) if name in rows]
        self[fact] = layers["first"][known].sum(0)
        return self[fact]


def fingerprint() -> int:
    """Changes whenever the network does."""
    return crc32(_weights()[1]["out"].tobytes())


def forecasts(states: Sequence[State]) -> list[list[float]]:
    """The odds and the rounds, for unfinished positions on one board."""
    if not states:
        return []
    layers, listed = _weights()[1], [facts(state) for state in states]
    # Neighbours in a search share most of their facts, so each is looked up once.
    every = list(chain.from_iterable(listed))
    columns = dict(zip(dict.fromkeys(every), count()))
    cells = np.fromiter(map(columns.__getitem__, every), np.intp, len(every))
    cells += np.repeat(np.arange(len(states)) * len(columns), list(map(len, listed)))
    counts = np.bincount(cells, None, len(states) * len(columns)).reshape(len(states), -1)
    hidden = counts.astype(np.float32) @ list(map(_Meanings(states[0].board).__getitem__, columns))
    for layer in ("second", "third"):
        hidden = np.maximum(hidden, 0) @ layers[layer] + layers[f"{layer}_bias"]
    return list((np.maximum(hidden, 0) @ layers["out"].T + layers["out_bias"]).tolist())
