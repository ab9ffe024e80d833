"""Picking a good picture from a camera that is still waking, or a film that fades in."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice.detection import shrink
from vision.geometry import Image
from vision.sources.frames import Frame, Video

BLANK = 1.0  # the detail of a picture of nothing
BETTER = 1.25  # more detail than a hand or a die can add
LONGEST_WAIT = 60.0  # seconds of blank pictures
PATIENCE = 4.0  # seconds that a camera may take to find its focus


def detail(picture: Image) -> float:
    """It falls with darkness and with blur alike."""
    grey = cv2.cvtColor(shrink(picture, min(1, 960 / max(picture.shape))), cv2.COLOR_BGR2GRAY)
    fine = cv2.Laplacian(cv2.blur(grey, (2, 2)), cv2.CV_32F)
    return float(np.sqrt(np.mean(fine**2)))


class Glimpse(NamedTuple):
    """Enough of a picture to tell whether the table, the light or the focus has changed."""

    thumbnail: Image
    detail: float

    @classmethod
    def of(cls, picture: Image) -> "Glimpse":
        return cls(cv2.resize(picture, (96, 96), interpolation=cv2.INTER_AREA), detail(picture))

    def like(self, other: "Glimpse | None") -> bool:
        if other is None or cv2.norm(self.thumbnail, other.thumbnail, cv2.NORM_INF) >= 16:
            return False
        return max(self.detail, other.detail) <= 1.1 * min(self.detail, other.detail)


def first_good(frames: Iterable[Frame], patience: float = PATIENCE) -> Frame | None:
    """The first frame that no other is plainly better than, for `patience` seconds after it."""
    best, most, rising, began = None, 0.0, False, None
    for frame in frames:
        began = frame.time if began is None else began
        if best and frame.time > (best.time + patience if most > BLANK else began + LONGEST_WAIT):
            break
        own = detail(frame.picture)
        if rising := best is None or own > most * (1.02 if rising else BETTER):
            best, most = frame, own
    return best


def good_frame(path: Path) -> Frame:
    with closing(Video(path).frames()) as frames:
        found = first_good(frames)
    assert found  # a video with no frame raises VisionError
    return found
