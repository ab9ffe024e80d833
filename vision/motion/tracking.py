"""Following the board when it, one of its tiles or the camera is moved."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice.detection import shrink
from vision.geometry import Floats, Grid, Image, project

TRACKED_PITCH = 22  # pixels to a space in the pictures that are compared
FEWEST = 14  # corners that must agree on where the board is
CORNERS_A_TILE = 22


def _flatten(picture: Image, scale: float) -> Image:
    """Grey, reduced, and with the lighting divided out."""
    size = [round(side * scale) for side in picture.shape[1::-1]]
    grey = cv2.blur(cv2.cvtColor(cv2.resize(picture, size), cv2.COLOR_BGR2GRAY), (3, 3))
    return cv2.divide(grey, cv2.add(cv2.blur(grey, (25, 25)), np.array([12.0])), scale=110)


def _slip(before: Floats, now: Floats, fewest: float, least: float) -> Floats | None:
    """The turn and shift that `fewest` corners agree on; under `least` spaces it is none at all."""
    if len(before) < fewest:
        return None
    slip, agree = cv2.estimateAffinePartial2D(before, now, ransacReprojThreshold=1.0)
    if slip is None or agree.sum() < fewest:
        return None
    slip = np.vstack([slip, [0, 0, 1]])
    moved = np.abs(project(slip, before) - before).max() > TRACKED_PITCH * least
    return slip if moved else np.eye(3)


@dataclass
class _Tile:
    corners: Floats
    slip: Floats  # from where it lay in the set-up photo, in tracked pixels


class Tracker:
    """`pose` is the homography from the set-up photo to the current frame."""

    def __init__(self, photo: Image, grid: Grid) -> None:
        self._photo, self._grid = photo, grid
        self._scale = min(1.0, TRACKED_PITCH / grid.pitch)
        self._reduce = np.diag([self._scale, self._scale, 1])
        self._reference = _flatten(photo, self._scale)
        self._board = np.zeros(self._reference.shape, np.uint8)
        self._tiles = []
        for spots in grid.tiles:
            mask: Image = np.zeros_like(self._board)
            feet = np.array([grid.spots[spot] for spot in spots]) * self._scale
            cv2.fillConvexPoly(mask, cv2.convexHull(feet.astype(np.int32)), 255)
            mask = cv2.dilate(mask, np.ones((int(grid.pitch * self._scale * 0.6),) * 2, np.uint8))
            found = cv2.goodFeaturesToTrack(
                self._reference, CORNERS_A_TILE, 0.03, TRACKED_PITCH * 0.6, mask=mask
            )
            corners = np.zeros((0, 2)) if found is None else found.reshape(-1, 2)
            self._tiles.append(_Tile(corners.astype(np.float32), np.eye(3)))
            self._board[mask > 0] = 255
        self.pose: Floats = np.eye(3)
        self.moves = 0  # goes up whenever a pose changes

    def poses(self) -> dict[str, Floats]:
        """Each spot's own pose, which differs from the board's if its tile has slipped."""
        poses = dict.fromkeys(self._grid.spots, self.pose)
        for tile, spots in zip(self._tiles, self._grid.tiles, strict=True):
            poses |= dict.fromkeys(spots, self._in_frame(tile.slip))
        return poses

    def _in_frame(self, slip: Floats) -> Floats:
        return np.asarray(self.pose @ np.linalg.inv(self._reduce) @ slip @ self._reduce)

    def follow(self, frame: Image) -> bool:
        """Updates the poses after a small move. False if the board is not where it was."""
        corners = np.vstack([tile.corners for tile in self._tiles])
        if len(corners) < FEWEST:
            return True  # a board without marks can only be assumed to lie still
        flat = _flatten(frame, self._scale)
        if self.moves:
            pose = self._reduce @ self.pose @ np.linalg.inv(self._reduce)
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            flat = cv2.warpPerspective(flat, pose, self._reference.shape[::-1], flags=flags)
        known = [project(tile.slip, tile.corners) for tile in self._tiles if len(tile.corners)]
        before = np.vstack(known).astype(np.float32)
        now, tracked, error = cv2.calcOpticalFlowPyrLK(
            self._reference,
            flat,
            corners,
            before.copy(),
            winSize=(15, 15),
            maxLevel=2,
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        now, good = now.reshape(-1, 2), (tracked.ravel() > 0) & (error.ravel() < 16)
        whole = _slip(before[good], now[good], FEWEST, 0.04)
        if whole is None:
            return False
        if not np.array_equal(whole, np.eye(3)):
            self.pose, self.moves = self._in_frame(whole), self.moves + 1
            now = project(np.linalg.inv(whole), now)
        owners = np.repeat(range(len(self._tiles)), [len(tile.corners) for tile in self._tiles])
        for index, tile in enumerate(self._tiles):
            own = good & (owners == index)
            slip = _slip(
                before[own], now[own].astype(np.float32), max(6, len(tile.corners) * 0.35), 0.07
            )
            if slip is not None and not np.array_equal(slip, np.eye(3)):
                tile.slip, self.moves = slip @ tile.slip, self.moves + 1
        return True

    def search(self, frame: Image) -> bool:
        """Looks for the board anywhere in the frame. Slow."""
        scale = min(1.0, 1.3 * self._scale)
        photo, picture = shrink(self._photo, scale), shrink(frame, scale)
        sift = cv2.SIFT.create()
        known, known_looks = sift.detectAndCompute(
            photo, cv2.resize(self._board, photo.shape[1::-1])
        )
        seen, seen_looks = sift.detectAndCompute(picture, np.full(picture.shape[:2], 255, np.uint8))
        if min(len(known), len(seen)) < FEWEST:
            return False
        pairs = cv2.BFMatcher().knnMatch(known_looks, seen_looks, k=2)
        matches = [best for best, second in pairs if best.distance < 0.8 * second.distance]
        if len(matches) < FEWEST:
            return False
        before = np.array([known[match.queryIdx].pt for match in matches]) / scale
        now = np.array([seen[match.trainIdx].pt for match in matches]) / scale
        pose, agree = cv2.findHomography(before, now, cv2.RANSAC, self._grid.pitch * 0.08)
        if pose is None or agree.sum() < FEWEST:
            return False
        earlier, self.pose, self.moves = self.pose, pose, self.moves + 1
        if not (found := self.follow(frame)):
            self.pose = earlier
        return found
