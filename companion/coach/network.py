"""The value network: a position's log odds of a win, learnt by tools/coach."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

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


def odds(states: Sequence[State]) -> list[float]:
    """For unfinished positions on one board."""
    if not states:
        return []
    layers, listed = _weights()[1], [facts(state) for state in states]
    # Neighbours in a search share most of their facts, so each is looked up once.
    columns: dict[Fact, int] = {}
    cells = [
        (row, columns.setdefault(fact, len(columns)))
        for row, own in enumerate(listed)
        for fact in own
    ]
    counts = np.bincount(
        [row * len(columns) + column for row, column in cells], None, len(states) * len(columns)
    )
    meanings = _Meanings(states[0].board)
    hidden = counts.reshape(len(states), -1).astype(np.float32) @ [meanings[f] for f in columns]
    for layer in ("second", "third"):
        hidden = np.maximum(hidden, 0) @ layers[layer] + layers[f"{layer}_bias"]
    return list(map(float, np.maximum(hidden, 0) @ layers["out"] + layers["out_bias"]))
