"""The space reader: says whether a piece stands on a space, given an earlier picture of it."""

from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from tools.training.drawing.redevelop import redevelop
from tools.training.drawing.space_scenes import CLASS, EMPTY, HIDDEN, OFFSET, ON_MARK, PIECE, SHOTS
from tools.training.fit import Batches, load, masked_mean, plain_network, with_shipped_weights
from vision import nets
from vision.geometry import Floats, Image

STEPS, PEAK_RATE, MODEL, BATCH = 2700, 6e-4, "spaces", 96
LAYERS, HEAD = ((24, 2), (32, 1), (48, 2), (48, 1), (64, 2), (64, 1)), (64 * 16, 64, 5)
# Pictures in a batch that have no earlier one, as when calibrating. Most of them are of marks,
# since that is where the pieces then stand.
ALONE, ALONE_ON_MARKS = 14, 10
# How often each kind of pair is shown, by what its two pictures hold. Whatever the first holds,
# the second is as often empty as taken, so that the network's odds are a ratio of likelihoods.
SHARES = {
    (EMPTY, EMPTY): 0.27,
    (EMPTY, PIECE): 0.27,
    (EMPTY, HIDDEN): 0.02,
    (PIECE, EMPTY): 0.215,
    (PIECE, PIECE): 0.215,
    (PIECE, HIDDEN): 0.01,
}
# A piece that is in both pictures has mostly not been touched, so other such pairs weigh less.
UNMOVED, MOVED_WEIGHT = 0.07, 0.2  # the first in spaces
SAME_PICTURE_WEIGHT = 0.1
CALLED_MARKS = 0.15  # the share of other spaces, as a copy's marks may look like anything


def network() -> nn.Sequential:
    """Training goes on from the shipped weights."""
    return with_shipped_weights(plain_network(nets.SPACE_CHANNELS, LAYERS, HEAD), MODEL)


class Pairs:
    """Every two pictures of one scene, to be drawn by their weights."""

    def __init__(self, pictures: Image, labels: Floats) -> None:
        self.pictures, self.labels = pictures, labels
        self._all = np.indices((len(labels), SHOTS, SHOTS)).reshape(3, -1)
        scenes, first, second = self._all
        before, now = labels[scenes, first], labels[scenes, second]
        shift = np.linalg.norm(before[:, OFFSET] - now[:, OFFSET], axis=1)
        weights = np.where(shift < UNMOVED, 1, MOVED_WEIGHT)
        weights[(before[:, CLASS] != PIECE) | (now[:, CLASS] != PIECE)] = 1
        weights[first == second] = SAME_PICTURE_WEIGHT
        shares = np.zeros(len(weights))
        for (held, holds), share in SHARES.items():
            kind = (before[:, CLASS] == held) & (now[:, CLASS] == holds)
            shares[kind] = share * weights[kind] / weights[kind].sum()
        self.marked = np.flatnonzero(labels[:, 0, ON_MARK])  # scenes
        self._cumulative = np.cumsum(shares) / shares.sum()

    def draw(self, rng: Generator, count: int) -> Floats:
        """The scenes, the first shots and the second shots."""
        return self._all[:, np.searchsorted(self._cumulative, rng.random(count))]


def batch(rng: Generator, source: Pairs) -> tuple[Floats, Floats]:
    scenes, first, second = source.draw(rng, BATCH)
    scenes[:ALONE_ON_MARKS] = rng.choice(source.marked, ALONE_ON_MARKS)
    pairs = redevelop(rng, source.pictures[np.tile(scenes, 2), np.r_[first, second]])
    targets = source.labels[scenes, second]
    for axis in (0, 1):
        if rng.random() < 0.5:
            pairs = np.flip(pairs, 2 - axis)
            targets[:, OFFSET.start + axis] *= -1
    if rng.random() < 0.5:
        pairs, targets[:, OFFSET] = pairs.transpose(0, 2, 1, 3), targets[:, OFFSET][:, ::-1]
    before, now = np.split(np.ascontiguousarray(pairs[..., rng.permutation(3)]), 2)
    on_mark = (targets[:, ON_MARK] > 0) | (rng.random(BATCH) < CALLED_MARKS)
    held = np.where(on_mark, nets.ON_MARK, nets.TAKEN)
    held[source.labels[scenes, first, CLASS] == EMPTY] = nets.BARE
    before[:ALONE], held[:ALONE] = now[:ALONE], nets.UNKNOWN
    return nets.space_input(before, now, held), targets


def batches(rng: Generator, folder: Path) -> Batches:
    return partial(batch, rng, Pairs(*load(folder, "spaces")))


def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
    piece = target[:, CLASS] == PIECE
    offset = output[:, nets.OFFSET]
    return {
        "class": functional.cross_entropy(output[:, nets.STATE], target[:, CLASS].long()),
        "offset": masked_mean((offset - target[:, OFFSET]).abs().sum(1), piece) * 0.4,
    }
