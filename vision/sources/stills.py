"""The moments at which a film comes to rest."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice.detection import shrink
from vision.geometry import Floats, Image
from vision.sources.frame_quality import BETTER, BLANK, detail, first_good
from vision.sources.frames import Frame

SIDE = 120  # pixels, at which a die is about two wide
CHANGED, MOVING = 0.22, 3  # of a pixel's log brightness, and how many such pixels make a movement
SHORTEST, LONGEST = 0.3, 8.0  # seconds of rest
WAKING = 1.5  # seconds within which a far better picture means that the camera was still waking
RESTLESS = 5.0  # seconds, after which a frame is taken even though something keeps moving
NOISE_BLUR, LIGHTING_REACH = 0.7, (9, 9)  # pixels; the pattern is what lies between these sizes
DARK_LEVEL = 12  # added before a log, so that noise in the blacks counts for little


def _pattern(picture: Image) -> Floats:
    """It stays the same through a fade, a flicker or a soft shadow."""
    step = max(1, max(picture.shape) // (SIDE * 4))
    small = shrink(picture[::step, ::step], SIDE * step / max(picture.shape))
    light = np.log(cv2.GaussianBlur(small.astype(np.float32), (0, 0), NOISE_BLUR) + DARK_LEVEL)
    return np.asarray(light - cv2.blur(light, LIGHTING_REACH))


def _differ(one: Floats, other: Floats) -> bool:
    return one.shape != other.shape or (np.abs(one - other).max(2) > CHANGED).sum() >= MOVING


class _Rests:
    """Numbers the frames, alike for as long as nothing moves."""

    def __init__(self) -> None:
        self._last: Floats | None = None
        self._number, self._since = 0, 0.0

    def __call__(self, frame: Frame) -> int:
        last, self._last = self._last, _pattern(frame.picture)
        if last is None or frame.time > self._since + LONGEST or _differ(last, self._last):
            self._number, self._since = self._number + 1, frame.time
        return self._number


def _noting(frames: Iterable[Frame], times: list[float]) -> Iterator[Frame]:
    for frame in frames:
        times.append(frame.time)
        yield frame


class _Still(NamedTuple):
    frame: Frame
    until: float
    detail: float


def _rests(frames: Iterable[Frame]) -> Iterator[_Still]:
    latest = None
    for _, rest in groupby(frames, _Rests()):
        times: list[float] = []
        best = first_good(_noting(rest, times), LONGEST)
        assert best
        latest = best.time if latest is None else latest
        if times[-1] - times[0] >= SHORTEST or best.time >= latest + RESTLESS:
            latest = times[-1]
            yield _Still(best, latest, detail(best.picture))


def stills(frames: Iterable[Frame]) -> Iterator[Frame]:
    """The first good frame of each rest, but none that is blank or shows nothing new."""
    given: tuple[Floats, float] | None = None
    for still, after in pairwise(chain(_rests(frames), [None])):
        assert still
        waking = after and after.frame.time < still.until + WAKING
        if still.detail <= BLANK or (after and waking and after.detail > still.detail * BETTER):
            continue
        pattern = _pattern(still.frame.picture)
        if given is None or _differ(given[0], pattern) or still.detail > given[1] * BETTER:
            given = pattern, still.detail
            yield still.frame
