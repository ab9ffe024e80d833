"""Light that changes by itself, and what a webcam makes of it."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.simulator.plan import Array

COARSE = 16  # pixels of the picture to one of the light's
KINDS = ("shadow", "sun", "flicker", "hunting")


@dataclass(frozen=True)
class Patch:
    """A person's shadow or a patch of sun, which comes over the table, lingers and goes."""

    gain: Array  # in each channel
    way: Array
    softness: float  # of its edge, as a share of the picture's longer side
    period: float  # seconds
    reach: float

    def over(self, x: Array, y: Array, time: float) -> Array:
        come = np.clip(1.5 - 1.5 * np.cos(2 * np.pi * time / self.period) - 0.9, 0, 1)
        along = x * self.way[0] + y * self.way[1] + 1.2 * (x * self.way[1] - y * self.way[0]) ** 2
        share = np.clip((-0.7 + come * self.reach - along) / self.softness, 0, 1)
        return np.asarray(1 + share[..., None] * (self.gain - 1))


class Light:
    """`kinds` are some of KINDS."""

    def __init__(self, rng: Generator, size: tuple[int, int], kinds: tuple[str, ...]) -> None:
        self._size, self._kinds = size, kinds
        down, across = np.mgrid[: size[1] // COARSE, : size[0] // COARSE] * COARSE
        self._x, self._y = (across - size[0] / 2) / max(size), (down - size[1] / 2) / max(size)
        ranges = {"shadow": ((-0.75, -0.35), (0.02, 0.1)), "sun": ((0.15, 0.3), (0.01, 0.03))}
        self._patches = [
            Patch(
                np.exp(rng.uniform(*gain) * (1 + np.array([-1, 0, 1]) * rng.uniform(0, 0.15))),
                np.array([np.cos(turn := rng.uniform(0, 2 * np.pi)), np.sin(turn)]),
                rng.uniform(*softness),
                rng.uniform(25, 60),
                rng.uniform(0.6, 1.0),
            )
            for kind, (gain, softness) in ranges.items()
            if kind in kinds
        ]

    def fall(self, picture: Array, time: float) -> None:
        if not self._kinds:
            return
        gain = np.ones((*self._x.shape, 3))
        for patch in self._patches:
            gain *= patch.over(self._x, self._y, time)
        if "flicker" in self._kinds:  # mains light under a rolling shutter
            gain *= 1 + 0.035 * np.sin(self._y * 30 + time * 23)[..., None]
        if "hunting" in self._kinds:
            gain *= np.exp(
                0.12 * np.sin(time * 0.9) + np.array([-0.03, 0, 0.03]) * np.sin(time / 2)
            )
        coarse: Array = np.clip(gain * 128, 0, 255).astype(np.uint8)
        cv2.multiply(picture, cv2.resize(coarse, self._size), picture, 1 / 128)
