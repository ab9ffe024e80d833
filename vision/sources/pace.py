"""Telling from how hands move whether a film is a time-lapse, which its file seldom says.

In an ordinary film a hand moves a little from one frame to the next, so frames differ more the
farther apart they are. In a time-lapse the next frame already differs almost as much as any.
"""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np

from vision.geometry import Floats, Image

SIDE = 48  # pixels of the thumbnails that are compared
CHANGED = 0.15  # in log light
HAND = 0.005  # the share of the picture that changes when a hand moves
ENOUGH_MOVEMENTS = 60  # frames with one, which is a few reaches
FEWEST_MOVEMENTS = 8
FEWEST_JUMPS = 3
FAR_APART = 6  # frames
# The change to the next frame, as a share of that to one far apart.
TIME_LAPSE = 0.42  # real hands at 20 to 30 frames a second gave 0.2 to 0.3
HALF_CHANGED_AFTER = 0.3  # seconds at the table; the share grows as the square root of the time
HELD = 5  # frames for which a picture must stand before and after a change to make that a jump
REST = 4.0  # seconds that each such picture stands for, which is about one move
DARK_LEVEL = np.float32(10)  # added before a log, so that noise in the blacks counts for little
SPARSE = 7  # one pixel in so many is enough to measure the light
QUIET_SHARE = 0.1  # of the frames, in which no hand moves


class Pace(NamedTuple):
    seconds_apart: float | None = None  # at the table, between the frames of a time-lapse
    jumps: bool = False  # whether it is a series of stills, with no movement between them


def _thumbnail(picture: Image) -> Floats:
    """A row of log levels, without the picture's own brightness."""
    sampled = cv2.cvtColor(cv2.resize(picture, (4 * SIDE, 4 * SIDE)), cv2.COLOR_BGR2GRAY)
    small = cv2.resize(sampled, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    return np.asarray(np.log(small.ravel() + DARK_LEVEL))


def _changed_share(earlier: Floats, later: Floats) -> Floats:
    """For each pair of rows, the share that has changed by more than the light has."""
    change = later - earlier
    change -= np.median(change[..., ::SPARSE], axis=-1, keepdims=True)
    return np.asarray((np.abs(change) > CHANGED).mean(-1))


def pace_of(pictures: Iterable[Image]) -> Pace:
    """Takes every frame from a film's start, and stops once it has seen enough movement."""
    thumbnails: list[Floats] = []
    steps: list[float] = []
    moved_at: list[int] = []
    for picture in pictures:
        thumbnails.append(_thumbnail(picture))
        if len(thumbnails) > 1:
            steps.append(float(_changed_share(*thumbnails[-2:])))
            if steps[-1] > HAND:
                moved_at.append(len(steps))
        if len(moved_at) >= ENOUGH_MOVEMENTS:
            break
    if len(moved_at) >= FEWEST_JUMPS and np.diff(moved_at).min() >= HELD:
        return Pace(REST / float(np.median(np.diff(moved_at))), jumps=True)
    if len(moved_at) < FEWEST_MOVEMENTS or len(thumbnails) <= 2 * FAR_APART:
        return Pace()
    rows = np.array(thumbnails)
    flicker = np.quantile(steps, QUIET_SHARE)  # it is there even when no hand is
    far = _changed_share(rows[:-FAR_APART], rows[FAR_APART:]).mean() - flicker
    if far < HAND:
        return Pace()
    share = min(1.0, float((np.mean(steps) - flicker) / far))
    return Pace(HALF_CHANGED_AFTER * (2 * share) ** 2) if share >= TIME_LAPSE else Pace()
