"""The space reader: says whether a piece stands on a space, given an earlier picture of it."""

from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from tools.training.fit import Batches, convolutions, dense, load, masked_mean
from tools.training.redevelop import redevelop
from tools.training.space_scenes import CLASS, EMPTY, HIDDEN, OFFSET, PIECE, SHOTS
from vision import nets
from vision.geometry import Floats, Image

STEPS, PEAK_RATE, MODEL, BATCH = 30000, 4e-3, "spaces", 64
ALONE = 8  # pictures in a batch that have no earlier one, as when calibrating
UNANNOUNCED = 0.03  # the share of pairs whose first piece is not announced, as on the mothership


def network() -> nn.Module:
    body = convolutions(10, (24, 2), (32, 1), (48, 2), (48, 1), (64, 2), (64, 1))
    return nn.Sequential(body, dense(64 * 16, 64, 5))


def batch(rng: Generator, pictures: Image, labels: Floats) -> tuple[Floats, Floats]:
    scenes, first = rng.integers(len(pictures), size=BATCH * 2), rng.integers(SHOTS, size=BATCH * 2)
    usable = np.flatnonzero(labels[scenes, first, CLASS] != HIDDEN)[:BATCH]
    scenes, first = scenes[usable], first[usable]
    second = (first + rng.integers(1, SHOTS, size=len(first))) % SHOTS
    pairs = np.concatenate([redevelop(rng, pictures[scenes, shot]) for shot in (first, second)], 3)
    known, targets = labels[scenes, first], labels[scenes, second]
    for axis in (0, 1):
        if rng.random() < 0.5:
            pairs = np.flip(pairs, 2 - axis)
            targets[:, OFFSET.start + axis] *= -1
    if rng.random() < 0.5:
        pairs, targets[:, OFFSET] = pairs.transpose(0, 2, 1, 3), targets[:, OFFSET][:, ::-1]
    order = rng.permutation(3)
    announced = (targets[:, CLASS] != EMPTY) | (rng.random(len(first)) > UNANNOUNCED)
    was_taken = (known[:, CLASS] == PIECE) & announced
    before, now = pairs[..., order], pairs[..., order + 3]
    before[:ALONE], flags = now[:ALONE], np.r_[[nets.UNKNOWN] * ALONE, was_taken[ALONE:]]
    return nets.space_input(before, now, flags), targets


def batches(rng: Generator, folder: Path) -> Batches:
    return partial(batch, rng, *load(folder, "spaces"))


def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
    piece = target[:, CLASS] == PIECE
    offset = output[:, nets.OFFSET]
    return {
        "class": functional.cross_entropy(output[:, nets.STATE], target[:, CLASS].long()),
        "offset": masked_mean((offset - target[:, OFFSET]).abs().sum(1), piece) * 0.7,
    }
