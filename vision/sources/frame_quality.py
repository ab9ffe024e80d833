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
STILL_RISING = 1.02  # from one frame to the next, while a camera is finding its focus
DETAIL_SIDE, GLIMPSE_SIZE = 960, (96, 96)  # pixels
SAME_LEVEL = 16  # levels by which noise changes a pixel of a glimpse, at most
SAME_DETAIL = 1.1  # and the ratio by which it changes the detail


def detail(picture: Image) -> float:
    """It falls with darkness and with blur alike."""
    grey = cv2.cvtColor(
        shrink(picture, min(1, DETAIL_SIDE / max(picture.shape))), cv2.COLOR_BGR2GRAY
    )
    fine = cv2.Laplacian(cv2.blur(grey, (2, 2)), cv2.CV_32F)
    return float(np.sqrt(np.mean(fine**2)))


class Glimpse(NamedTuple):
    """Enough of a picture to tell whether the table, the light or the focus has changed."""

    thumbnail: Image
    detail: float

    @classmethod
    def of(cls, picture: Image) -> "Glimpse":
        return cls(cv2.resize(picture, GLIMPSE_SIZE, interpolation=cv2.INTER_AREA), detail(picture))

    def like(self, other: "Glimpse | None") -> bool:
        if other is None or cv2.norm(self.thumbnail, other.thumbnail, cv2.NORM_INF) >= SAME_LEVEL:
            return False
        return max(self.detail, other.detail) <= SAME_DETAIL * min(self.detail, other.detail)


def first_good(frames: Iterable[Frame], patience: float = PATIENCE) -> Frame | None:
    """Waits until the picture has stopped getting sharper and brighter for `patience` seconds.

    Gives the frame at which it last improved.
    """
    best, most, rising, began = None, 0.0, False, None
    for frame in frames:
        began = frame.time if began is None else began
        give_up_at = best.time + patience if best and most > BLANK else began + LONGEST_WAIT
        if frame.time > give_up_at:
            break
        own = detail(frame.picture)
        rising = best is None or own > most * (STILL_RISING if rising else BETTER)
        if rising:
            best, most = frame, own
    return best


def good_frame(path: Path) -> Frame:
    with closing(Video(path).frames()) as frames:
        found = first_good(frames)
    assert found  # a video with no frame raises VisionError
    return found
