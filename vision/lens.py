"""Straightening the picture of a wide lens."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from vision.geometry import Floats, Image

MOST_BULGE = 0.4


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

    @cached_property
    def _maps(self) -> tuple[Image, Image]:
        pixels = np.mgrid[: self.size[0], : self.size[1]].T
        x, y = cv2.split(np.ascontiguousarray(self.bend_points(pixels), np.float32))
        return cv2.convertMaps(x, y, cv2.CV_16SC2)

    def straighten(self, picture: Image) -> Image:
        if not self.bulge:
            return picture
        return cv2.remap(picture, *self._maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
