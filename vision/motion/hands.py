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
from vision.motion.light import in_light_of

# Levels out of 255, in any colour.
DIFFERENT = 14  # from the table as it was last seen
MOVED = 12  # from the frame before
NOISE = 8  # a frame that differs nowhere by more shows nothing new

# Changes of pattern, in log light.
FAINTEST = 0.045  # that counts as movement
BY_HAND = 0.0675  # a hand's is plainer
BY_PIECE = 0.0315  # a see-through piece's is fainter
BY_DIE = 0.07  # a third of what a grey die makes in dim light
FADING = 0.4  # the share of a pattern's contrast that other light may add or take
TREMBLE = 0.3  # pixels of the thumbnail by which an edge may shift
SPECK = 70  # of 255, the least that the 3 x 3 pixels around a real change are filled

# Areas, in square spaces.
LEAST_STIR = 0.1  # less is noise
LEAST_MOVEMENT = 0.6  # less is one LED, or one die coming to rest
LEAST_FINGERS = 2.5  # that reach in over the edge
LEAST_HAND = 6  # less is a few dice

# Lengths, in spaces.
GAP = 0.25  # the radius of gaps that are closed in a hand
FINGER = 0.3  # its radius
HALO = 0.45  # around a hand, where nothing is read
WRIST = 1.0  # its radius
PALM = 5.0  # its width
ARM_AT_EDGE = 1.5  # the least of the picture's edge that an arm crosses

LARGEST_ARM = 0.3  # as a share of the picture; more is another table than in the photo
PAUSE = 0.5  # seconds for which a large thing that stops moving is still taken for a hand
FURNITURE = 20.0  # seconds after which a motionless thing at the edge is part of the table
FAR_APART = 0.35  # seconds between two frames, in which a hand can leave the picture altogether
_LOG = np.log(np.arange(256, dtype=np.float32) + 15)  # the 15 keeps noise in the blacks small
_NEIGHBOURS = np.ones((3, 3), np.uint8)
PATTERN_REACH = (5, 5)  # pixels; anything broader is light and not pattern
FEWEST_CORNERS = 8  # of an outline that could be a hand's


def disc(radius: float) -> Image:
    side = 2 * max(1, round(radius)) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def differs(a: Image, b: Image, levels: int) -> Image:
    return cv2.bitwise_not(cv2.inRange(cv2.absdiff(a, b), (0, 0, 0), (levels,) * 3))


def _pattern(picture: Image) -> Floats:
    """The fine detail, which stays the same in other light."""
    logs = cv2.LUT(picture, _LOG)
    return cv2.subtract(logs, cv2.blur(logs, PATTERN_REACH))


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
    return cv2.inRange(values, (least,), (np.inf,))


def _moved(before: Image, now: Image) -> Image:
    """What differs by more than a trembling camera or table would shift each edge."""
    slopes = cv2.morphologyEx(before, cv2.MORPH_GRADIENT, _NEIGHBOURS)
    excess = cv2.addWeighted(cv2.absdiff(before, now), 1, slopes, -TREMBLE, 0)
    return cv2.bitwise_not(cv2.inRange(excess, (0, 0, 0), (MOVED,) * 3))


class _Picture(NamedTuple):
    levels: Image
    pattern: Floats

    @classmethod
    def of(cls, levels: Image) -> "_Picture":
        return cls(levels, _pattern(levels))


class Hands:
    """`pitch` is a space's width in the thumbnail.

    `lane` marks where the mothership slides: a change that meets the edge there is no arm.
    """

    def __init__(self, setup: Image, pitch: float, lane: Image) -> None:
        self._pitch, self._setup = pitch, _Picture.of(setup)
        self._table: _Picture | None = None  # each place as it was when it last changed
        self._previous: _Picture | None = None
        self._time, self._idle = -np.inf, False
        self._nothing = np.zeros_like(lane)
        self._everything = cv2.bitwise_not(self._nothing)
        self._beside_lane, self._in_frame = cv2.bitwise_not(lane), self._everything
        self._moved_at = np.full(setup.shape[:2], -np.inf)
        self._gap, self._halo = disc(pitch * GAP), disc(pitch * HALO)
        self._wrist, self._finger = disc(pitch * WRIST), disc(pitch * FINGER)
        self._palm = np.ones((round(pitch * PALM) | 1,) * 2, np.uint8)
        self.moving = False

    def start_afresh(self, small: Image, shift: Floats, covered: Image) -> None:
        """The picture has moved by `shift`. The table is taken anew, but for what is covered."""

        def shifted(picture: Image) -> Image:
            size = small.shape[1::-1]
            return cv2.warpPerspective(picture, shift, size, borderMode=cv2.BORDER_REPLICATE)

        self._setup = _Picture.of(shifted(self._setup.levels))
        self._beside_lane = shifted(self._beside_lane)
        table = small.copy()
        if self._table:
            cv2.copyTo(shifted(self._table.levels), covered, table)
        self._table, self._previous, self._idle = _Picture.of(table), _Picture.of(small), False

    def relight(self, change: Floats) -> None:
        """Thumbnails will differ by this colour matrix from now on, which is no movement."""
        if self._table and self._previous:
            self._table = _Picture.of(cv2.transform(self._table.levels, change))
            self._previous = _Picture.of(cv2.transform(self._previous.levels, change))

    def redrawn_since_setup(self, where: Image) -> Image:
        """Where in the mask the pattern has changed since set-up as much as a die changes it."""
        if self._previous is None:
            return where
        return _over(_redrawing(self._setup.pattern, self._previous.pattern, where), BY_DIE)

    def _area(self, mask: Image) -> float:
        """In square spaces."""
        return cv2.countNonZero(mask) / self._pitch**2

    def _motion(self, previous: _Picture, now: _Picture, time: float) -> Image:
        """What differs from the frame before, unless that is only noise."""
        moved = _moved(previous.levels, now.levels) & self._in_frame
        if self._area(moved) <= LEAST_STIR:
            return self._nothing
        motion = _over(_redrawing(previous.pattern, now.pattern, moved), FAINTEST)
        if self._area(motion) <= LEAST_STIR:
            return self._nothing
        self._moved_at[motion > 0] = time
        return motion

    def see(self, small: Image, time: float, in_frame: Image | None = None) -> tuple[Image, Image]:
        """Masks of the places too near a hand to read, and of what else has changed.

        `in_frame` marks the part of the thumbnail that is real, if that is not all of it.
        """
        far_apart, self._time = time - self._time > FAR_APART, time
        self._in_frame = self._everything if in_frame is None else in_frame
        previous = self._previous
        if self._idle and previous and cv2.norm(small, previous.levels, cv2.NORM_INF) <= NOISE:
            return self._nothing, self._nothing
        self._previous = now = _Picture.of(small)
        motion = self._motion(previous or now, now, time)
        self.moving = self._area(motion) > LEAST_MOVEMENT
        if self._table is None:
            return self._see_first(now, time)
        self._table = table = _Picture(in_light_of(self._table.levels, small), self._table.pattern)
        changed = differs(small, table.levels, DIFFERENT) & self._in_frame
        redrawing = _redrawing(table.pattern, now.pattern, changed)
        hands = self._hands(small, changed, _over(redrawing, BY_HAND), time)
        if far_apart:  # as in a time-lapse, where a table at rest may show for one frame only
            self.moving = self.moving and bool(cv2.countNonZero(hands))
        else:
            hands |= motion
        self._idle = not cv2.countNonZero(hands)
        covered = self._nothing if self._idle else cv2.dilate(hands, self._halo)
        changed = cv2.subtract(changed, covered)
        if not cv2.countNonZero(changed):
            return covered, changed
        redrawn = changed & _over(redrawing, BY_PIECE)
        # Only what changed is taken over, so that slow drift adds up until it is noticed.
        cv2.copyTo(small, changed, table.levels)
        around_redrawn = cv2.subtract(cv2.dilate(redrawn, self._gap), covered)
        cv2.copyTo(now.pattern, around_redrawn, table.pattern)
        return covered, cv2.inRange(cv2.blur(redrawn, (3, 3)), (SPECK,), (255,))

    def _see_first(self, now: _Picture, time: float) -> tuple[Image, Image]:
        """The first frame is taken for the table, but for an arm that lies over the sky."""
        setup = in_light_of(self._setup.levels, now.levels)
        changed = differs(now.levels, setup, DIFFERENT)
        redrawn = _over(_redrawing(self._setup.pattern, now.pattern, changed), BY_HAND)
        self._moved_at[:] = time - 2 * PAUSE  # so that only an arm counts, and no moved tile
        arm = self._hands(now.levels, changed, redrawn, time)
        over_sky = cv2.subtract(arm, self._beside_lane).any()
        if not over_sky or arm.mean() > 255 * LARGEST_ARM:
            arm = self._nothing
        self._moved_at[arm == 0] = -np.inf
        covered = cv2.dilate(arm, self._halo)
        self._table = _Picture.of(cv2.copyTo(setup, covered, now.levels.copy()))
        return covered, cv2.bitwise_not(covered)

    def _edge(self) -> Image:
        """The part of the picture's edge over which an arm may reach in."""
        inner = cv2.erode(self._in_frame, _NEIGHBOURS, borderValue=(0,))
        return cv2.bitwise_and(cv2.subtract(self._in_frame, inner), self._beside_lane)

    def _hands(self, small: Image, changed: Image, redrawn: Image, time: float) -> Image:
        hands = np.zeros_like(changed)
        if cv2.countNonZero(redrawn) < self._pitch:
            return hands
        # On a plain table only a hand's outline is redrawn. A shadow's is one line, if that.
        within = cv2.morphologyEx(redrawn, cv2.MORPH_CLOSE, self._palm)
        joined = cv2.bitwise_and(cv2.morphologyEx(changed, cv2.MORPH_CLOSE, self._gap), within)
        joined = cv2.morphologyEx(joined, cv2.MORPH_OPEN, self._finger)
        outlines, _ = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        for outline in outlines:
            if (
                len(outline) < FEWEST_CORNERS
                or cv2.contourArea(outline) < LEAST_FINGERS * self._pitch**2
            ):
                continue
            blob: Image = np.zeros_like(changed)
            cv2.drawContours(blob, [outline], 0, 255, cv2.FILLED)
            if self._area(blob) < LEAST_HAND and not (blob & self._edge()).any():
                continue
            rested = time - cv2.minMaxLoc(self._moved_at, blob)[1]
            if rested < PAUSE or (rested < FURNITURE and self._is_arm(small, blob)):
                hands |= blob
        return hands

    def _is_arm(self, small: Image, blob: Image) -> bool:
        edge = self._edge()
        if not (blob & edge).any():
            return False
        # Dice that fell by the edge are thinner than a wrist.
        thick = cv2.morphologyEx(blob, cv2.MORPH_OPEN, self._wrist, borderValue=(0,))
        if np.count_nonzero(cv2.dilate(thick, self._gap) & edge) < self._pitch * ARM_AT_EDGE:
            return False
        # Where something has left, the table looks again as it did at set-up.
        unlike = differs(small, in_light_of(self._setup.levels, small), DIFFERENT)
        return bool(np.count_nonzero(unlike & blob) > np.count_nonzero(blob) / 2)
