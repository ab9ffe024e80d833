"""Straightening the picture of a wide lens."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cv2
import numpy as np

from vision.geometry import Floats, Image

MOST_DISTORTION = 0.4
ROWS_AT_ONCE = 32  # A map that is worked out in bands takes a tenth of the memory.


@dataclass(frozen=True)
class Lens:
    """Radial distortion by the division model.

    It is scaled so that both ends of the picture's longer side stay in view. `distortion` is 0 for
    a lens that keeps lines straight, and about 0.2 for an action camera. Profiles and the HTTP API
    call it `bulge`.
    """

    size: tuple[int, int]  # the picture's width and height in pixels
    distortion: float = 0.0

    def _centred(self, pixels: Any) -> Floats:
        """Measures from the picture's middle, so that the longer side runs from -1 to 1."""
        from_middle = np.asarray(pixels) - np.divide(self.size, 2)
        return np.asarray(from_middle * 2 / max(self.size))

    def _pixels(self, centred: Floats) -> Floats:
        return np.asarray(centred * max(self.size) / 2 + np.divide(self.size, 2))

    def straighten_points(self, points: Any) -> Floats:
        """Takes pixels of the camera's picture to pixels of the straightened one."""
        bent = self._centred(points)
        radius_squared = (bent**2).sum(-1, keepdims=True)
        straight = bent * (1 - self.distortion) / (1 - self.distortion * radius_squared)
        return self._pixels(straight)

    def bend_points(self, points: Any) -> Floats:
        """Undoes `straighten_points`, by solving its quadratic equation for the radius."""
        straight = self._centred(points) / (1 - self.distortion)
        radius_squared = (straight**2).sum(-1, keepdims=True)
        bent = straight * 2 / (1 + np.sqrt(1 + 4 * self.distortion * radius_squared))
        return self._pixels(bent)

    def straighten(self, picture: Image) -> Image:
        if not self.distortion:
            return picture
        return remapped(picture, *straightening_maps(self))


@lru_cache(maxsize=4)
def straightening_maps(lens: Lens) -> tuple[Image, Image]:
    """Where in the frame each pixel of the straightened picture comes from."""
    width, height = lens.size
    bent = np.empty((height, width, 2), np.float32)
    for top in range(0, height, ROWS_AT_ONCE):
        bottom = min(top + ROWS_AT_ONCE, height)
        pixels = np.mgrid[:width, top:bottom].T  # the x and y of each pixel in these rows
        bent[top:bottom] = lens.bend_points(pixels)
    return cv2.convertMaps(bent[..., 0], bent[..., 1], cv2.CV_16SC2)


def remapped(frame: Image, places: Image, shares: Image) -> Image:
    """Applies OpenCV's two fixed-point maps: the whole pixels, and the shares of a pixel."""
    return cv2.remap(frame, places, shares, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
