"""What is covered or moving, worked out on a thumbnail of each frame.

No skin colour is assumed. A hand is whatever differs from the table as it was last seen
and either reaches in over the picture's edge or has just been moving.
"""

import cv2
import numpy as np

from vision.geometry import Floats, Image

DIFFERENT = 14  # levels out of 255, in any channel
MOVED = 12
PAUSE = 0.5  # seconds for which a large thing that stops moving is still taken for a hand
FURNITURE = 20.0  # seconds after which a motionless thing at the edge is part of the table
GLOW_EDGES = 0.08  # the share of a patch of light that is sharply redrawn, at most
_LOG = (np.log1p(np.arange(256) / 30) * 113).astype(np.uint8)


def disc(radius: float) -> Image:
    side = 2 * max(1, round(radius)) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def differs(a: Image, b: Image, levels: int) -> Image:
    return cv2.bitwise_not(cv2.inRange(cv2.absdiff(a, b), (0, 0, 0), (levels,) * 3))


def _redrawn(before: Image, now: Image, changed: Image, levels: int = 2) -> Image:
    """Of what changed, the edges. A lamp, a shadow or the strip's glow changes an area evenly."""
    x, y, across, down = cv2.boundingRect(changed)
    edges = np.zeros_like(changed)
    if across:
        part = slice(max(0, y - 2), y + down + 2), slice(max(0, x - 2), x + across + 2)
        logs = [cv2.LUT(picture[part], _LOG) for picture in (now, before)]
        ratio = cv2.addWeighted(logs[0], 0.5, logs[1], -0.5, 128)
        edges[part] = cv2.bitwise_and(
            changed[part], differs(ratio, cv2.blur(ratio, (5, 5)), levels)
        )
    return edges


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
            fit = self._terms @ np.linalg.lstsq(self._terms * weights, ratios * weights)[0]
        gain = cv2.resize(np.exp(fit).reshape(16, 16, 3).astype(np.float32), self._size)
        return cv2.multiply(earlier, gain, dtype=cv2.CV_8U)


class Hands:
    """`pitch` is a space's width in the thumbnail. `lane` marks where the mothership slides:
    a change that meets the picture's edge there is no arm."""

    def __init__(self, setup: Image, pitch: float, lane: Image) -> None:
        self._pitch, self._light = pitch, Light(setup.shape)
        self._setup = setup
        self._table: Image | None = None
        self._previous: Image | None = None
        self._edge: Image = cv2.bitwise_not(lane)
        self._edge[1:-1, 1:-1] = 0
        self._moved_at = np.full(setup.shape[:2], -np.inf, np.float32)
        self._join, self._halo = disc(pitch * 0.25), disc(pitch * 0.45)
        self._wrist = disc(pitch)
        self.moving = False

    def shift(self, change: Floats) -> None:
        """The picture has shifted by this affine map, so the remembered table is out of date."""
        size = self._setup.shape[1::-1]
        self._setup = cv2.warpAffine(self._setup, change, size, borderMode=cv2.BORDER_REPLICATE)
        self._table = None

    def see(self, small: Image, time: float) -> tuple[Image, Image]:
        """Masks of the places too near a hand to read, and of what else has changed."""
        previous = small if self._previous is None else self._previous
        motion = _redrawn(previous, small, differs(previous, small, MOVED))
        self._previous = small
        stirred = cv2.countNonZero(motion) / self._pitch**2
        self.moving = stirred > 0.6  # less is one LED, or one die coming to rest
        if stirred > 0.1:
            self._moved_at[motion > 0] = time
        if self._table is None:
            self._table, nothing = small.copy(), np.zeros_like(motion)
            return nothing, cv2.bitwise_not(nothing)
        self._table = self._light.match(self._table, small)
        changed = differs(small, self._table, DIFFERENT)
        hands = self._hands(small, changed, time)
        if stirred > 0.1:
            hands |= motion
        covered = cv2.dilate(hands, self._halo)
        changed[covered > 0] = 0
        if not changed.any():
            return covered, changed
        redrawn = _redrawn(self._table, small, changed)
        # Only what changed is taken over, so that slow drift adds up until it is noticed.
        cv2.copyTo(small, changed, self._table)
        return covered, cv2.inRange(cv2.blur(redrawn, (3, 3)), (70,), (255,))

    def _hands(self, small: Image, changed: Image, time: float) -> Image:
        hands = np.zeros_like(changed)
        if cv2.countNonZero(changed) < self._pitch**2:
            return hands
        joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, self._join)
        outlines, _ = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        for outline in outlines:
            if len(outline) < 8 or cv2.contourArea(outline) < 2.5 * self._pitch**2:
                continue
            blob: Image = np.zeros_like(changed)
            cv2.drawContours(blob, [outline], 0, 255, cv2.FILLED)
            rested = time - cv2.minMaxLoc(self._moved_at, blob)[1]
            if (rested < PAUSE and not self._is_glow(small, blob)) or (
                rested < FURNITURE and self._is_arm(small, blob)
            ):
                hands |= blob
        return hands

    def _is_glow(self, small: Image, blob: Image) -> bool:
        """The strip's light keeps changing too, but it hides nothing and has no outline."""
        assert self._table is not None
        sharp = _redrawn(self._table, small, blob, levels=4)
        return cv2.countNonZero(sharp) < GLOW_EDGES * cv2.countNonZero(blob)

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
