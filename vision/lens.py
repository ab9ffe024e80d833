"""Straightening the picture of a wide lens."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cv2
import numpy as np

from vision.geometry import Floats, Image

MOST_BULGE = 0.4
BLOCK = 16  # pixels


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
        return Straightened(picture, self).whole()


@lru_cache(maxsize=3)
def _maps(lens: Lens) -> tuple[Image, Image]:
    pixels = np.mgrid[: lens.size[0], : lens.size[1]].T.astype(np.float32)
    x, y = cv2.split(np.ascontiguousarray(lens.bend_points(pixels), np.float32))
    return cv2.convertMaps(x, y, cv2.CV_16SC2)


class Straightened:
    """A frame that is straightened only where it is read, since all of it takes long."""

    def __init__(self, frame: Image, lens: Lens) -> None:
        self.frame, self.lens = frame, lens
        self._picture = np.zeros(frame.shape, frame.dtype) if lens.bulge else frame
        self._done = np.zeros(np.add(frame.shape[:2], BLOCK - 1) // BLOCK, bool)

    def within(self, boxes: Iterable[Sequence[float]]) -> Image:
        """It may be blank outside these boxes, each a left, top, right and bottom."""
        for box in boxes if self.lens.bulge else ():
            left, top, right, bottom = (max(0, int(side) // BLOCK) for side in box)
            if not (done := self._done[top : bottom + 1, left : right + 1]).all():
                done[:] = True
                part = np.s_[top * BLOCK : (bottom + 1) * BLOCK, left * BLOCK : (right + 1) * BLOCK]
                places, shares = (own[part] for own in _maps(self.lens))
                self._picture[part] = cv2.remap(
                    self.frame, places, shares, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
                )
        return self._picture

    def whole(self) -> Image:
        return self.within([(0, 0, *self.lens.size)])
