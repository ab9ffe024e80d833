"""The face reader: says whether a crop is centred on a die, and reads it."""

from functools import partial
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from tools.training.drawing.dice_scenes import COLOUR, SIDE, VALUE, WIDTH, YAW
from tools.training.drawing.studio import heading
from tools.training.fit import Batches, convolutions, dense, load, masked_mean
from vision import nets
from vision.geometry import Floats, Image

STEPS, PEAK_RATE, MODEL, BATCH = 32000, 4e-3, "faces", 64
LAYERS = (24, 2), (32, 1), (64, 2), (64, 1), (96, 2), (96, 1), (96, 2)
HEAD = 96 * 9, 128, 16


def network() -> nn.Module:
    return nn.Sequential(convolutions(3, *LAYERS), dense(*HEAD))


def _hard_negative(rng: Generator, picture: Image, things: Floats) -> Floats:
    """A place that might pass for a die: a piece, a die's flank, or what the finder likes."""
    kind = rng.random()
    pieces = things[things[:, VALUE] == 0]
    if kind < 0.25 and len(pieces):
        return pieces[rng.integers(len(pieces)), :2] + rng.normal(0, 2, 2)
    if kind < 0.38 and len(things):
        thing = things[rng.integers(len(things))]
        return thing[:2] + heading(rng.uniform(0, 7)) * thing[WIDTH] * rng.uniform(0.45, 0.9)
    small = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    heat = nets.run("finder", nets.finder_input(small)[None])[0, 0]
    places = np.argwhere(np.ones_like(heat))[:, ::-1] * nets.FINDER_STRIDE * 2.0
    heat = heat.ravel() + rng.gumbel(size=heat.size)
    for die in things[things[:, VALUE] > 0]:
        heat[np.linalg.norm(places - die[:2], axis=1) < die[WIDTH] * 0.6] = -99
    return places[heat.argmax()] + rng.normal(0, 2, 2)


def _aim(rng: Generator, picture: Image, labels: Floats) -> tuple[Floats, float, Floats | None]:
    """A crop's centre, the die width that it assumes, and the die it is to read, if any."""
    things = labels[labels[:, WIDTH] > 0]
    dice = things[things[:, VALUE] > 0]
    if len(dice) and rng.random() < 0.76:
        die = dice[rng.integers(len(dice))]
        centre = die[:2] + np.clip(rng.normal(0, 0.09, 2), -0.22, 0.22) * die[WIDTH]
        if rng.random() < 0.04:  # far too near or too far, as when the size is being searched for
            scale = rng.choice([rng.uniform(0.25, 0.42), rng.uniform(2.3, 3)])
            return centre, die[WIDTH] * scale, None
        return centre, die[WIDTH] * np.exp(np.clip(rng.normal(0, 0.16), -0.45, 0.45)), die
    width = (things[0, WIDTH] if len(things) else 28) * np.exp(rng.normal(0, 0.16))
    centre = _hard_negative(rng, picture, things)
    while (np.linalg.norm(dice[:, :2] - centre, axis=1) < dice[:, WIDTH] * 0.45).any():
        centre = rng.uniform(0, SIDE, 2)
    return centre, width, None


def crop(rng: Generator, picture: Image, centre: Floats, width: float) -> tuple[Image, Floats]:
    """Turned, mirrored and retinted at random. Gives the affine map that cut it too."""
    view = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), nets.FACE_DIE / width)
    view[0] *= rng.choice([-1, 1]) * rng.uniform(0.92, 1.08)
    view[:, 2] = (nets.FACE - 1) / 2 - view[:, :2] @ centre
    cut = cv2.warpAffine(picture, view, (nets.FACE,) * 2, borderMode=cv2.BORDER_REPLICATE)
    if rng.random() < 0.5:
        curve = (np.arange(256) / 255) ** np.exp(rng.normal(0, 0.25)) * 255
        cut = cv2.LUT(cut, curve.astype(np.uint8))
    return cv2.transform(cut, np.diag(rng.uniform(0.94, 1.06, 3))), view


def _example(rng: Generator, picture: Image, labels: Floats) -> tuple[Image, Floats]:
    centre, width, die = _aim(rng, picture, labels)
    cut, view = crop(rng, picture, centre, width)
    if die is None:
        return cut, np.zeros(8)
    shift = view[:, :2] @ (die[:2] - centre) / nets.FACE_DIE
    across, down = view[:, :2] @ heading(die[YAW])
    turn = heading(4 * np.arctan2(down, across))
    return cut, np.r_[1, die[VALUE] - 1, die[COLOUR], shift, np.log(die[WIDTH] / width), turn]


def batch(
    rng: Generator, pictures: Image, labels: Floats, size: int = BATCH
) -> tuple[Floats, Floats]:
    picks = rng.integers(len(pictures), size=size)
    crops, targets = zip(*(_example(rng, pictures[i], labels[i]) for i in picks), strict=True)
    return nets.face_input(np.stack(crops)), np.array(targets, np.float32)


def batches(rng: Generator, folder: Path) -> Batches:
    return partial(batch, rng, *load(folder, "dice"))


def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
    die = target[:, 0]

    def choice(columns: slice, truth: Tensor) -> Tensor:
        wrong = functional.cross_entropy(output[:, columns], truth.long(), reduction="none")
        return masked_mean(wrong, die)

    def measure(columns: slice, truth: Tensor) -> Tensor:
        return masked_mean((output[:, columns] - truth).abs().sum(1), die)

    return {
        "die": functional.binary_cross_entropy_with_logits(output[:, nets.IS_DIE], die),
        "value": choice(nets.VALUE, target[:, 1]),
        "colour": choice(nets.COLOUR, target[:, 2]) * 0.5,
        "place": measure(slice(nets.SHIFT.start, nets.SCALE + 1), target[:, 3:6]),
        "turn": measure(nets.TURN, target[:, 6:]) * 0.15,
    }
