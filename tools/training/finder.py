"""The finder: marks where dice may lie in a whole picture."""

from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from tools.training.drawing.dice_scenes import SIDE, VALUE, WIDTH
from tools.training.fit import Batches, convolutions, load, masked_mean
from vision import nets
from vision.geometry import Floats, Image

STEPS, PEAK_RATE, MODEL, BATCH = 9000, 4e-3, "finder", 32
SEEN = SIDE // 2
CELLS = np.stack(np.meshgrid(*[np.arange(SEEN // nets.FINDER_STRIDE)] * 2), -1)


def network() -> nn.Module:
    body = convolutions(3, (16, 2), (16, 1), (32, 2), (32, 1), (32, 1, 2), (24, 1))
    head = nn.Conv2d(24, 3, 1)
    nn.init.constant_(head.bias[:1], -3)
    return nn.Sequential(body, head)


def _example(rng: Generator, picture: Image, labels: Floats) -> tuple[Floats, Floats]:
    picture = cv2.resize(picture, (SEEN, SEEN), interpolation=cv2.INTER_AREA)
    dice = labels[labels[:, VALUE] > 0]
    centres = (dice[:, :2] - 0.5) / 2
    for axis in (0, 1):
        if rng.random() < 0.5:
            picture, centres[:, axis] = np.flip(picture, 1 - axis), SEEN - 1 - centres[:, axis]
    if rng.random() < 0.5:
        picture, centres = picture.transpose(1, 0, 2), centres[:, ::-1]
    picture = cv2.transform(np.ascontiguousarray(picture), np.diag(rng.uniform(0.85, 1.1, 3)))
    target = np.zeros((*CELLS.shape[:2], 3), np.float32)
    for centre, width in zip(centres, dice[:, WIDTH], strict=True):
        shift = centre / nets.FINDER_STRIDE - CELLS
        heat = np.exp(-((shift**2).sum(-1) ** 2) / (width / 28) ** 4)
        nearer = heat > target[..., 0]
        target[nearer] = np.dstack([heat, shift])[nearer]
    return nets.finder_input(picture), target.transpose(2, 0, 1)


def batch(rng: Generator, pictures: Image, labels: Floats) -> tuple[Floats, Floats]:
    picks = rng.integers(len(pictures), size=BATCH)
    inputs, targets = zip(*(_example(rng, pictures[i], labels[i]) for i in picks), strict=True)
    return np.stack(inputs), np.stack(targets)


def batches(rng: Generator, folder: Path) -> Batches:
    return partial(batch, rng, *load(folder, "dice"))


def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
    heat = functional.binary_cross_entropy_with_logits(output[:, 0], target[:, 0])
    shift = torch.abs(output[:, 1:] - target[:, 1:]).sum(1)
    return {"heat": heat * 20, "shift": masked_mean(shift, target[:, 0] > 0.3) * 0.5}
