"""Teaches the shipped face reader that print is no die, and to read all else as it did before."""

from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from tools.training import faces
from tools.training.drawing.dice_scenes import WIDTH
from tools.training.fit import Batches, load, masked_mean, plain_network, with_shipped_weights
from vision import nets
from vision.geometry import Floats, Image

STEPS, PEAK_RATE, MODEL = 700, 1.5e-4, "faces"
PRINTS, OTHERS = 16, 32  # crops in each batch
KEPT_BATCHES = 120  # of the others, which the shipped reader reads once
TEMPTING = -4.0  # the log odds of a die from which on a crop of print is worth training on
WANTED = 1  # in a target: whether the crop is print comes first, then the shipped reader's output


def network() -> nn.Module:
    return with_shipped_weights(plain_network(3, faces.LAYERS, faces.HEAD), MODEL)


def _print_crops(rng: Generator, picture: Image, places: Floats) -> Image:
    crops = []
    for place in places:
        width = place[WIDTH] * np.exp(rng.normal(0, 0.1))
        crops.append(faces.crop(rng, picture, place[:2] + rng.normal(0, 1.2, 2), width)[0])
    return np.stack(crops)


def _tempting(rng: Generator, folder: Path) -> list[tuple[Image, Floats]]:
    """The pictures of print, and the places in them, that the shipped reader may take for dice."""
    found = []
    for picture, places in zip(*load(folder, "print"), strict=True):
        odds = nets.run(MODEL, nets.face_input(_print_crops(rng, picture, places)))[:, nets.IS_DIE]
        found += [(picture, place[None]) for place in places[odds > TEMPTING]]
    return found


def _batch(
    rng: Generator, prints: list[tuple[Image, Floats]], others: Floats, readings: Floats
) -> tuple[Floats, Floats]:
    crops = [_print_crops(rng, *prints[index]) for index in rng.integers(len(prints), size=PRINTS)]
    picks = rng.integers(len(others), size=OTHERS)
    targets = np.zeros((PRINTS + OTHERS, WANTED + readings.shape[1]), np.float32)
    targets[:PRINTS, 0], targets[PRINTS:, WANTED:] = 1, readings[picks]
    return np.concatenate([nets.face_input(np.concatenate(crops)), others[picks]]), targets


def batches(rng: Generator, folder: Path) -> Batches:
    dice = load(folder, "dice")
    others = [faces.batch(rng, *dice)[0] for _ in range(KEPT_BATCHES)]
    readings = np.concatenate([nets.run(MODEL, crops) for crops in others])
    return partial(_batch, rng, _tempting(rng, folder), np.concatenate(others), readings)


def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
    is_print, before = target[:, 0], target[:, WANTED:]
    was_die = (1 - is_print) * before[:, nets.IS_DIE].sigmoid()
    changes = functional.smooth_l1_loss(output, before, reduction="none")
    return {
        "print": masked_mean(functional.softplus(output[:, nets.IS_DIE] + 1), is_print) * 0.5,
        "die": masked_mean(changes[:, nets.IS_DIE], was_die + 0.05 * (1 - is_print)) * 0.5,
        "face": masked_mean(changes[:, nets.VALUE.start : nets.COLOUR.stop].mean(1), was_die),
        "place": masked_mean(changes[:, nets.SHIFT.start :].sum(1), was_die) * 20,
    }
