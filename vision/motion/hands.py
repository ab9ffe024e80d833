"""What is covered or moving, worked out on a thumbnail of each frame.

No skin colour is assumed. A hand is whatever replaces the pattern of the table as it was last
seen, and either reaches in over the picture's edge or has just been moving. A shadow, a patch of
sun and the strip's glow leave that pattern as it is.
"""

from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np

from vision.geometry import Floats, Image

DIFFERENT = 14  # levels out of 255, in any channel
MOVED = 12
TREMBLE = 0.3  # pixels of the thumbnail
LEAST_HAND = 6  # in square spaces: less is a few dice, unless it reaches in over the edge
PAUSE = 0.5  # seconds for which a large thing that stops moving is still taken for a hand
FURNITURE = 20.0  # seconds after which a motionless thing at the edge is part of the table
FAINTEST = 0.045  # the least change of pattern, in log light
FADING = 0.4  # the share of a pattern's contrast that other light may add or take
_LOG = np.log(np.arange(256, dtype=np.float32) + 15)


def disc(radius: float) -> Image:
    side = 2 * max(1, round(radius)) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def differs(a: Image, b: Image, levels: int) -> Image:
    return cv2.bitwise_not(cv2.inRange(cv2.absdiff(a, b), (0, 0, 0), (levels,) * 3))


def _pattern(picture: Image) -> Floats:
    logs = cv2.LUT(picture, _LOG)
    return cv2.subtract(logs, cv2.blur(logs, (5, 5)))


def _redrawing(before: Floats, now: Floats, where: Image) -> Floats:
    """Within the mask, by how much two patterns differ beyond what other light explains."""
    x, y, across, down = cv2.boundingRect(where)
    part, excess = np.s_[y : y + down, x : x + across], np.zeros(where.shape, np.float32)
    if across:
        old, new = before[part], now[part]
        own = cv2.scaleAdd(cv2.max(np.abs(old), np.abs(new)), -FADING, cv2.absdiff(old, new))
        cv2.copyTo(reduce(cv2.max, cv2.split(own)), where[part], excess[part])
    return excess


def _over(values: Floats, least: float) -> Image:
    return cv2.inRange(values, (least,), (99,))


def _shifted(before: Image, now: Image) -> Image:
    """A camera or a table that trembles shifts each edge a little, which does not count."""
    slopes = cv2.morphologyEx(before, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    excess = cv2.addWeighted(cv2.absdiff(before, now), 1, slopes, -TREMBLE, 0)
    return cv2.bitwise_not(cv2.inRange(excess, (0, 0, 0), (MOVED,) * 3))


class _Look(NamedTuple):
    levels: Image
    pattern: Floats


class Light:
    """Matches an earlier thumbnail to the light of a later one, with a smooth gain."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._size = shape[1], shape[0]
        y, x = np.mgrid[-1:1:16j, -1:1:16j].reshape(2, -1)
        self._terms = np.c_[np.ones_like(x), x, y, x * x, y * y, x * y]

    def _sample(self, picture: Image) -> Floats:
        coarse = cv2.resize(picture, (16, 16), interpolation=cv2.INTER_NEAREST_EXACT)
        return np.asarray(np.log(coarse.reshape(-1, 3) + 4.0))

    def match(self, earlier: Image, later: Image) -> Image:
        ratios = self._sample(later) - self._sample(earlier)
        if np.count_nonzero(np.abs(ratios) < 0.025) > ratios.size * 0.6:
            return earlier
        fit = np.median(ratios, 0)
        for tolerance in (0.2, 0.1, 0.05):
            weights = 1 / (1 + (np.abs(ratios - fit).max(1, keepdims=True) / tolerance) ** 2)
            weighted = (self._terms * weights**2).T
            fit = self._terms @ np.linalg.solve(weighted @ self._terms, weighted @ ratios)
        gain = cv2.resize(np.exp(fit).reshape(16, 16, 3).astype(np.float32), self._size)
        return cv2.multiply(earlier, gain, dtype=cv2.CV_8U)


class Hands:
    """`pitch` is a space's width in the thumbnail. `lane` marks where the mothership slides:
    a change that meets the picture's edge there is no arm."""

    def __init__(self, setup: Image, pitch: float, lane: Image) -> None:
        self._pitch, self._light = pitch, Light(setup.shape)
        self._setup = setup
        self._table: _Look | None = None  # each place as it was when it last changed
        self._previous: _Look | None = None
        self._edge: Image = cv2.bitwise_not(lane)
        self._edge[1:-1, 1:-1] = 0
        self._moved_at = np.full(setup.shape[:2], -np.inf, np.float32)
        self._join, self._halo = disc(pitch * 0.25), disc(pitch * 0.45)
        self._wrist, self._finger = disc(pitch), disc(pitch * 0.3)
        self._palm = np.ones((round(pitch * 5) | 1,) * 2, np.uint8)
        self.moving = False

    def shift(self, change: Floats) -> None:
        """The picture has shifted by this affine map, so the remembered table is out of date."""
        size = self._setup.shape[1::-1]
        self._setup = cv2.warpAffine(self._setup, change, size, borderMode=cv2.BORDER_REPLICATE)
        self._table = None

    def see(self, small: Image, time: float) -> tuple[Image, Image]:
        """Masks of the places too near a hand to read, and of what else has changed."""
        now = _Look(small, _pattern(small))
        previous, self._previous = self._previous or now, now
        shifted = _shifted(previous.levels, small)
        motion = _over(_redrawing(previous.pattern, now.pattern, shifted), FAINTEST)
        stirred = cv2.countNonZero(motion) / self._pitch**2
        self.moving = stirred > 0.6  # less is one LED, or one die coming to rest
        if stirred > 0.1:
            self._moved_at[motion > 0] = time
        if self._table is None:
            self._table, nothing = _Look(small.copy(), now.pattern.copy()), np.zeros_like(motion)
            return nothing, cv2.bitwise_not(nothing)
        self._table = table = _Look(
            self._light.match(self._table.levels, small), self._table.pattern
        )
        changed = differs(small, table.levels, DIFFERENT)
        redrawing = _redrawing(table.pattern, now.pattern, changed)
        hands = self._hands(small, changed, _over(redrawing, FAINTEST * 1.5), time)
        if stirred > 0.1:
            hands |= motion
        covered = cv2.dilate(hands, self._halo)
        changed = cv2.subtract(changed, covered)
        if not cv2.countNonZero(changed):
            return covered, changed
        redrawn = changed & _over(redrawing, FAINTEST * 0.7)
        # Only what changed is taken over, so that slow drift adds up until it is noticed.
        cv2.copyTo(small, changed, table.levels)
        cv2.copyTo(
            now.pattern, cv2.subtract(cv2.dilate(redrawn, self._join), covered), table.pattern
        )
        return covered, cv2.inRange(cv2.blur(redrawn, (3, 3)), (70,), (255,))

    def _hands(self, small: Image, changed: Image, drawn: Image, time: float) -> Image:
        hands = np.zeros_like(changed)
        if cv2.countNonZero(drawn) < self._pitch:
            return hands
        # On a plain table only a hand's outline is redrawn. A shadow's is one line, if that.
        within = cv2.morphologyEx(drawn, cv2.MORPH_CLOSE, self._palm)
        joined = cv2.bitwise_and(cv2.morphologyEx(changed, cv2.MORPH_CLOSE, self._join), within)
        joined = cv2.morphologyEx(joined, cv2.MORPH_OPEN, self._finger)
        outlines, _ = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        for outline in outlines:
            if len(outline) < 8 or cv2.contourArea(outline) < 2.5 * self._pitch**2:
                continue
            blob: Image = np.zeros_like(changed)
            cv2.drawContours(blob, [outline], 0, 255, cv2.FILLED)
            if (
                cv2.countNonZero(blob) < LEAST_HAND * self._pitch**2
                and not (blob & self._edge).any()
            ):
                continue
            rested = time - cv2.minMaxLoc(self._moved_at, blob)[1]
            if rested < PAUSE or (rested < FURNITURE and self._is_arm(small, blob)):
                hands |= blob
        return hands

    def _is_arm(self, small: Image, blob: Image) -> bool:
        if not (blob & self._edge).any():
            return False
        # Dice that fell by the edge are thinner than a wrist.
        thick = cv2.morphologyEx(blob, cv2.MORPH_OPEN, self._wrist, borderValue=(0,))
        if np.count_nonzero(cv2.dilate(thick, self._join) & self._edge) < self._pitch * 1.5:
            return False
        # Where something has left, the table looks again as it did at set-up.
        unlike = differs(small, self._light.match(self._setup, small), DIFFERENT)
        return bool(np.count_nonzero(unlike & blob) > 0.5 * np.count_nonzero(blob))
