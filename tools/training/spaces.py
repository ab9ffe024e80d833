"""The space reader: says whether a piece stands on a space, given how it looked at set-up."""

from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from tools.training.fit import Batches, convolutions, dense, load, masked_mean
from tools.training.space_scenes import BEGAN_TAKEN, CLASS, COLOUR, OFFSET, PIECE
from vision import nets
from vision.geometry import Floats, Image

STEPS, PEAK_RATE, MODEL, BATCH = 12000, 4e-3, "spaces", 64


def network() -> nn.Module:
    body = convolutions(10, (16, 1), (32, 2), (32, 1), (48, 2), (48, 1), (64, 2))
    return nn.Sequential(body, dense(64 * 9, 64, 8))


def batch(rng: Generator, pictures: Image, labels: Floats) -> tuple[Floats, Floats]:
    picks = rng.integers(len(pictures), size=BATCH)
    pairs, targets = pictures[picks], labels[picks]
    for axis in (0, 1):
        if rng.random() < 0.5:
            pairs = np.flip(pairs, 2 - axis)
            targets[:, OFFSET.start + axis] *= -1
    if rng.random() < 0.5:
        pairs, targets[:, OFFSET] = pairs.transpose(0, 2, 1, 3), targets[:, OFFSET][:, ::-1]
    order = rng.permutation(3)
    targets[:, COLOUR] = targets[:, COLOUR][:, order]
    before, now = pairs[..., order], pairs[..., order + 3]
    return nets.space_input(before, now, targets[:, BEGAN_TAKEN]), targets


def batches(rng: Generator, folder: Path) -> Batches:
    return partial(batch, rng, *load(folder, "spaces"))


def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
    piece = target[:, CLASS] == PIECE
    return {
        "class": functional.cross_entropy(output[:, :3], target[:, CLASS].long()),
        "offset": masked_mean((output[:, 3:5] - target[:, OFFSET]).abs().sum(1), piece),
        "colour": masked_mean((output[:, 5:] - target[:, COLOUR]).abs().sum(1), piece) * 0.5,
    }
