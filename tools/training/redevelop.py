"""Changes to a patch that say nothing of what stands there: a camera's, and soft shadows."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Floats, Image
from vision.nets import PATCH


@cache
def _shadows() -> Floats:
    """Of heads, arms and tall pieces, from 0 to 1."""
    rng, shadows = np.random.default_rng(0), np.zeros((4000, PATCH, PATCH), np.float32)
    for shadow in shadows:
        middle = (PATCH / 2 + rng.normal(0, rng.choice([2, 8]), 2)).astype(int)
        cv2.ellipse(shadow, middle, rng.integers(5, [12, 30]), rng.uniform(0, 180), 0, 360, 1, -1)
        cv2.GaussianBlur(shadow, (0, 0), rng.uniform(1.8, 5), shadow)
    return shadows[..., None]


def redevelop(rng: Generator, patches: Image) -> Image:
    """A webcam's tone curve and colour matrix treat dim and bright light differently."""
    patches = patches.copy()
    for patch in patches:
        if rng.random() < 0.55:
            continue
        levels = patch.astype(np.float32) / 255
        if rng.random() < 0.45:
            depth = (rng.uniform(-0.6, 0.25) + rng.normal(0, 0.04, 3)).astype(np.float32)
            levels *= 1 + _shadows()[rng.integers(len(_shadows()))] * depth
        saturation = np.exp(rng.normal(-0.1, 0.25))
        mix = np.eye(3) * saturation + (1 - saturation) / 3 + rng.normal(0, 0.03, (3, 3))
        haze = rng.exponential(0.03) * rng.uniform(0.3, 1.5, 3)
        levels = cv2.transform(levels, np.c_[mix * np.exp(rng.normal(0, 0.25)), haze])
        patch[:] = cv2.pow(np.clip(levels, 0, 1), np.exp(rng.normal(0, 0.17))) * 255
    return patches
