"""Changes to a patch that say nothing of what stands there: a camera's, and soft shadows."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Floats, Image
from vision.nets import PATCH

CHANGED, SHADOWED = 0.3, 0.4  # shares: of the patches, and of those that are changed
BLOTCHED, BLOTCH_LEVELS = 0.5, 3.0  # the share of the patches, and the most that is usual in them


@cache
def _shadows() -> Floats:
    """Of heads, arms and tall pieces, from 0 to 1."""
    rng, shadows = np.random.default_rng(0), np.zeros((2000, PATCH, PATCH), np.float32)
    for shadow in shadows:
        middle = (PATCH / 2 + rng.normal(0, rng.choice([2, 8]), 2)).astype(int)
        cv2.ellipse(shadow, middle, rng.integers(5, [12, 30]), rng.uniform(0, 180), 0, 360, 1, -1)
        cv2.GaussianBlur(shadow, (0, 0), rng.uniform(1.8, 5), shadow)
    return np.repeat(shadows[..., None], 3, 3)


@cache
def _blotches() -> Floats:
    """A film's compression smooths noise away, and leaves faint blocks and stains in its place.

    It also leaves a stain where a piece or a hand has been.
    """
    rng, blotches = np.random.default_rng(0), []
    for _ in range(2000):
        across = rng.integers(4, 12)
        levels = rng.laplace(0, 0.5, (across, across, 3)) + rng.laplace(0, 0.5, (across, across, 1))
        edges = rng.choice([cv2.INTER_NEAREST, cv2.INTER_CUBIC, cv2.INTER_CUBIC])
        stain = np.zeros((PATCH, PATCH, 3))
        middle = (PATCH / 2 + rng.normal(0, 3, 2)).astype(int)
        cv2.circle(stain, middle, int(rng.integers(3, 9)), list(rng.uniform(-1.6, 1.6, 3)), -1)
        blocks = cv2.resize(levels, (PATCH, PATCH), interpolation=edges)
        blotches.append(blocks + cv2.GaussianBlur(stain, (0, 0), 1.5))
    return np.array(blotches, np.float32)


def redevelop(rng: Generator, patches: Image) -> Image:
    """A webcam's tone curve and colour matrix treat dim and bright light differently."""
    patches, count = patches.copy(), len(patches)
    saturations = np.exp(rng.normal(-0.1, 0.25, (count, 1, 1)))
    mixes = np.eye(3) * saturations + (1 - saturations) / 3 + rng.normal(0, 0.03, (count, 3, 3))
    hazes = rng.exponential(7, (count, 1, 1)) * rng.uniform(0.3, 1.5, (count, 3, 1))
    colours = np.concatenate([mixes * np.exp(rng.normal(0, 0.25, (count, 1, 1))), hazes], 2)
    gammas = np.exp(rng.normal(0, 0.17, (count, 1))).astype(np.float32)
    curves = (np.linspace(0, 1, 256, dtype=np.float32) ** gammas * 255 + 0.5).astype(np.uint8)
    for index in np.flatnonzero(rng.random(count) < CHANGED):
        patch = patches[index]
        if rng.random() < SHADOWED:
            shade = 1 + _shadows()[rng.integers(len(_shadows()))] * rng.uniform(-0.6, 0.25)
            patch = cv2.multiply(patch, shade, dtype=cv2.CV_8U)
        patches[index] = cv2.LUT(cv2.transform(patch, colours[index]), curves[index])
    for index in np.flatnonzero(rng.random(count) < BLOTCHED):
        blotch = _blotches()[rng.integers(len(_blotches()))] * rng.uniform(0, BLOTCH_LEVELS)
        smoothed = cv2.medianBlur(patches[index], 3) if rng.random() < 0.2 else patches[index]
        patches[index] = cv2.add(smoothed, blotch, dtype=cv2.CV_8U)
    return patches
