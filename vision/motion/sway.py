"""Following the whole picture as the camera sways, or as a phone's stabiliser drifts."""

import cv2
import numpy as np

from vision.geometry import Floats, Image, project
from vision.view import FrameView

MOST_CORNERS = 90
CORNERS_APART = 1.5  # spaces, so that the table has its say beside the busier board
FAINTEST_CORNER = 0.01  # as a share of the strongest
WORST_MATCH = 14  # levels by which a corner's surroundings may differ, on average
FEWEST_AGREEING = 10
# Shares of the corners that agree on a movement.
LEAST_SHARE = 0.2  # an arm and its shadow leave this many
AMPLE_SHARE = 0.7  # with fewer, a perspective is not fitted, and the key is out of date
# Pixels of the thumbnail.
AGREEMENT = 0.3
STEADY = 0.12  # a camera that has not moved yet may tremble by this much
STILL = 0.05  # the estimate itself wavers by this much
PERSPECTIVE_GAIN = 0.6  # the most of the error that a fit of the perspective may leave
UNSTIRRED = 0.05  # the share by which noise makes the pixels of edges vary
KEY_LIFE = 3.0  # seconds, at least
DARK_LEVEL = np.array([12.0])  # added to the lighting, so that noise in the dark is not enlarged
FLAT_LEVEL = 110  # of an even patch, which leaves room for one twice as bright
RANSAC_ROUNDS = 200
FLOW_WINDOW = (9, 9)  # pixels; a little more than a space
# The search for each corner stops after 8 rounds, or at a step of a fiftieth of a pixel.
FLOW_CRITERIA = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.02)


def flattened(grey: Image, reach: int) -> Image:
    """With the lighting divided out over that many pixels."""
    smooth = cv2.blur(grey, (3, 3))
    lighting = cv2.add(cv2.blur(smooth, (reach, reach)), DARK_LEVEL)
    return cv2.divide(smooth, lighting, scale=FLAT_LEVEL)


def _errors(homography: Floats, before: Floats, now: Floats) -> Floats:
    return np.asarray(np.linalg.norm(project(homography, before) - now, axis=1))


def _movement(before: Floats, now: Floats, corners: int) -> tuple[Floats, int] | None:
    """The homography that takes most of the points along, and how many those are."""
    fewest = max(FEWEST_AGREEING, LEAST_SHARE * corners)
    if len(before) < fewest:
        return None
    turn_and_shift, agree = cv2.estimateAffinePartial2D(
        before, now, ransacReprojThreshold=AGREEMENT, maxIters=RANSAC_ROUNDS
    )
    if turn_and_shift is None or agree.sum() < fewest:
        return None
    movement = np.vstack([turn_and_shift, [0, 0, 1]])
    errors = _errors(movement, before, now)
    near = errors < 3 * AGREEMENT
    if near.sum() >= AMPLE_SHARE * corners and np.median(errors[near]) > STILL:
        tilt = cv2.findHomography(before[near], now[near])[0]  # a camera on an arm nods too
        left = np.inf if tilt is None else np.median(_errors(tilt, before[near], now[near]))
        if left < PERSPECTIVE_GAIN * np.median(errors[near]):
            return tilt, int(near.sum())
    return movement, int(agree.sum())


class Sway:
    """Compares each frame with a key one, at the `size` of a thumbnail with spaces `pitch` wide.

    `camera` is the homography from the first thumbnail to the latest, or None if nothing has moved.
    """

    def __init__(self, view: FrameView, size: tuple[int, int], pitch: float, time: float) -> None:
        self._size, self._pitch = size, pitch
        self.camera: Floats | None = None
        self.lost = False
        self._take_key(self._flat(view), time)
        self._edge_levels: Floats | None = None

    def _flat(self, view: FrameView) -> Image:
        return flattened(view.grey(self._size), round(self._pitch * 2) | 1)

    def _take_key(self, flat: Image, time: float) -> None:
        self._key, self._keyed_at = flat, time
        apart = self._pitch * CORNERS_APART
        found = cv2.goodFeaturesToTrack(flat, MOST_CORNERS, FAINTEST_CORNER, apart)
        self._corners = np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)
        self._to_first = np.eye(3) if self.camera is None else np.linalg.inv(self.camera)
        # The corners come strongest first. Beside those, a pixel changes most if the camera moves.
        beside = self._corners[: len(self._corners) // 2, None] + [(-1, 0), (1, 0), (0, -1), (0, 1)]
        x, y = np.clip(beside.reshape(-1, 2), 0, np.subtract(self._size, 1)).astype(int).T
        self._edges, self._edge_levels = (y, x), None

    def _stirred(self, edge_levels: Floats) -> bool:
        """A quick test that spares a steady camera the rest of the work."""
        if self._edge_levels is None:
            return True
        ratios = np.sort(edge_levels / self._edge_levels)
        lower_quartile, upper_quartile = ratios[len(ratios) // 4], ratios[len(ratios) * 3 // 4]
        return bool(upper_quartile > lower_quartile * (1 + UNSTIRRED))

    def _corners_in(self, flat: Image, expected: Floats) -> tuple[Floats, Floats]:
        """For the corners that are found again: where they were expected, and where they are."""
        found, tracked, error = cv2.calcOpticalFlowPyrLK(
            self._key,
            flat,
            self._corners,
            expected.astype(np.float32),
            winSize=FLOW_WINDOW,
            maxLevel=2,
            criteria=FLOW_CRITERIA,
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        good = (tracked.ravel() > 0) & (error.ravel() < WORST_MATCH)
        return expected[good], found.reshape(-1, 2)[good].astype(np.float64)

    def follow(self, view: FrameView, thumbnail: Image | None, time: float, clear: bool) -> bool:
        """True if `camera` has changed.

        `thumbnail` is given while the camera has not moved. `clear` says that no hand is in view.
        """
        if len(self._corners) < FEWEST_AGREEING:
            return False
        edge_levels = None if thumbnail is None else thumbnail[self._edges].sum(1) + 1.0
        if edge_levels is not None and not self.lost and not self._stirred(edge_levels):
            return False
        camera, flat = np.eye(3) if self.camera is None else self.camera, self._flat(view)
        expected, now = self._corners_in(flat, project(camera @ self._to_first, self._corners))
        found = _movement(expected, now, len(self._corners))
        self.lost = found is None
        if found is None:
            return False
        step, agreeing = found
        shift = np.median(_errors(step, expected, expected))
        moved = bool(shift > (STEADY if self.camera is None else STILL))
        if moved:
            self.camera = step @ camera
        self._edge_levels = edge_levels
        outdated = agreeing < AMPLE_SHARE * len(self._corners) and time > self._keyed_at + KEY_LIFE
        if outdated and clear:
            self._take_key(flat, time)
        return moved
