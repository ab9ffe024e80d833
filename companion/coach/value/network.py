"""The value network, which tools/coach trains on the standard rules.

It forecasts two numbers for a position: the log odds of a win, and the rounds to spare.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain, count
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from companion.coach.value.facts import Fact, facts
from companion.coach.value.features import features
from companion.rules import Board, State

Floats = NDArray[Any]
ODDS, ROUNDS = 0, 1  # the columns of a forecast


@cache
def _weights() -> tuple[dict[str, int], dict[str, Floats]]:
    """Gives each feature's row in the first layer, and the layers by name."""
    path = files("companion.coach.value") / "network.npz"
    with path.open("rb") as file, np.load(file) as stored:
        layers = dict(stored)
    layers["first"] = (layers["first"] * layers["first_scale"]).astype(np.float32)
    return {name.decode(): row for row, name in enumerate(layers["names"])}, layers


def fingerprint() -> int:
    """Gives a number that changes whenever the network does."""
    return crc32(_weights()[1]["out"].tobytes())


class FactVectors(dict[Fact, Floats]):
    """A vector for each fact, which is worked out when the fact is first met."""

    def __init__(self, vector_of: Callable[[Fact], Floats]) -> None:
        self._vector_of = vector_of

    def __missing__(self, fact: Fact) -> Floats:
        self[fact] = self._vector_of(fact)
        return self[fact]

    def sums(self, positions: Sequence[list[Fact]]) -> Floats:
        """Gives a row for each position, with the sum of its facts' vectors."""
        # Neighbours in a search share most of their facts, so each is looked up only once.
        every_fact = list(chain.from_iterable(positions))
        columns = dict(zip(dict.fromkeys(every_fact), count()))
        cells = np.fromiter(map(columns.__getitem__, every_fact), np.intp, len(every_fact))
        cells += np.repeat(np.arange(len(positions)) * len(columns), list(map(len, positions)))
        counts = np.bincount(cells, minlength=len(positions) * len(columns))
        vectors = np.array([self[fact] for fact in columns])
        total: Floats = counts.reshape(len(positions), -1).astype(np.float32) @ vectors
        return total


def embedding(board: Board, fact: Fact) -> Floats:
    """Gives what a fact adds to the network's first layer."""
    rows, layers = _weights()
    known = [rows[name] for name in features(board, fact) if name in rows]
    total: Floats = layers["first"][known].sum(axis=0)
    return total


@lru_cache(maxsize=4)
def _embeddings(board: Board) -> FactVectors:
    return FactVectors(lambda fact: embedding(board, fact))


def forward(first_layer: Floats) -> Floats:
    """Runs the rest of the network on sums of embeddings, and gives a forecast for each."""
    layers, hidden = _weights()[1], first_layer
    for layer in ("second", "third"):
        hidden = np.maximum(hidden, 0) @ layers[layer] + layers[f"{layer}_bias"]
    forecast: Floats = np.maximum(hidden, 0) @ layers["out"].T + layers["out_bias"]
    return forecast


def forecasts(states: Sequence[State]) -> Floats:
    """Gives a forecast for each of several unfinished positions on one board."""
    return forward(_embeddings(states[0].board).sums([facts(state) for state in states]))
