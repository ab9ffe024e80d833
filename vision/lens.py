"""Straightening the picture of a wide lens."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cv2
import numpy as np

from vision.geometry import Floats, Image

MOST_BULGE = 0.4
BAND = 32  # rows of a map that are worked out at once, which takes a tenth of the memory


@dataclass(frozen=True)
class Lens:
    """The division model, scaled so that both ends of the picture's longer side stay in view.

    `bulge` is 0 for a lens that keeps lines straight, and about 0.2 for an action camera.
    """

    size: tuple[int, int]
    bulge: float = 0.0

    def _centred(self, points: Any) -> Floats:
        return np.asarray((np.asarray(points) - np.divide(self.size, 2)) * 2 / max(self.size))

    def _pixels(self, centred: Floats) -> Floats:
        return np.asarray(centred * max(self.size) / 2 + np.divide(self.size, 2))

    def straighten_points(self, points: Any) -> Floats:
        seen = self._centred(points)
        spread = (seen**2).sum(-1, keepdims=True)
        return self._pixels(seen * (1 - self.bulge) / (1 - self.bulge * spread))

    def bend_points(self, points: Any) -> Floats:
        true = self._centred(points) / (1 - self.bulge)
        spread = (true**2).sum(-1, keepdims=True)
        return self._pixels(true * 2 / (1 + np.sqrt(1 + 4 * self.bulge * spread)))

    def straighten(self, picture: Image) -> Image:
        return remapped(picture, *straightening_maps(self)) if self.bulge else picture


@lru_cache(maxsize=4)
def straightening_maps(lens: Lens) -> tuple[Image, Image]:
    """Where in the frame each pixel of the straightened picture comes from."""
    width, height = lens.size
    bent = np.empty((height, width, 2), np.float32)
    for top in range(0, height, BAND):
        pixels = np.mgrid[:width, top : min(top + BAND, height)].T
        bent[top : top + BAND] = lens.bend_points(pixels)
    return cv2.convertMaps(bent[..., 0], bent[..., 1], cv2.CV_16SC2)


def remapped(frame: Image, places: Image, shares: Image) -> Image:
    return cv2.remap(frame, places, shares, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
