"""Following the board when it, one of its tiles or the camera is moved."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.dice.detection import shrink
from vision.geometry import Floats, Grid, Image, project
from vision.motion.sway import flattened
from vision.view import FrameView

TRACKED_PITCH = 22  # pixels to a space in the pictures that are compared
SEARCHED_PITCH = 29  # and in those that are searched, which needs more detail
LIGHTING_REACH = 25  # pixels; a space, over which the light hardly varies
CORNERS_A_TILE = 22
FAINTEST_CORNER = 0.03  # as a share of the tile's strongest
CORNERS_APART = 0.6  # spaces
WORST_MATCH = 16  # levels by which a corner's surroundings may differ, on average
FEWEST = 14  # corners that must agree on where the board is
FEWEST_ON_TILE, SHARE_OF_TILE = 6, 0.35  # that must agree on where a tile is
BOARD_STILL, TILE_STILL = 0.04, 0.07  # spaces by which each seems to move when it lies still
DISTINCT_MATCH = 0.8  # Lowe's ratio: how much nearer a match must be than the next best
SEARCH_AGREEMENT = 0.08  # spaces
CORNERS_IN_ALL = 88  # at least, however few tiles are in view
FLOW_WINDOW = (15, 15)  # pixels; about one symbol


def _slip(before: Floats, now: Floats, fewest: float, still: float) -> Floats | None:
    """The turn and shift that `fewest` corners agree on. One under `still` spaces is none."""
    if len(before) < fewest:
        return None
    slip, agree = cv2.estimateAffinePartial2D(before, now, ransacReprojThreshold=1.0)
    if slip is None or agree.sum() < fewest:
        return None
    slip = np.vstack([slip, [0, 0, 1]])
    moved = np.abs(project(slip, before) - before).max() > TRACKED_PITCH * still
    return slip if moved else np.eye(3)


@dataclass
class _Tile:
    corners: Floats
    slip: Floats  # from where it lay in the set-up photo, in tracked pixels


class Tracker:
    """`pose` is the homography from the set-up photo to the current frame."""

    def __init__(self, photo: Image, grid: Grid) -> None:
        self._photo, self._grid = photo, grid
        scale = min(1.0, TRACKED_PITCH / grid.pitch)
        self._size = [round(side * scale) for side in photo.shape[1::-1]]
        self._reduce, self._enlarge = np.diag([scale, scale, 1]), np.diag([1 / scale, 1 / scale, 1])
        self._reference = self._flattened(FrameView(photo))
        self._board = np.zeros(self._reference.shape, np.uint8)
        self._tiles = []
        half_a_space_more = np.ones((int(grid.pitch * scale * CORNERS_APART),) * 2, np.uint8)
        for spots in grid.tiles:
            mask: Image = np.zeros_like(self._board)
            feet = np.array([grid.spots[spot] for spot in spots]) * scale
            cv2.fillConvexPoly(mask, cv2.convexHull(feet.astype(np.int32)), 255)
            mask = cv2.dilate(mask, half_a_space_more)
            self._tiles.append(_Tile(self._corners_in(mask), np.eye(3)))
            self._board[mask > 0] = 255
        self.pose: Floats = np.eye(3)
        self.moves = 0  # goes up whenever the board or a tile is found to have moved

    def _flattened(self, view: FrameView) -> Image:
        return flattened(view.grey(self._size), LIGHTING_REACH)

    def _corners_in(self, mask: Image) -> Floats:
        # With only the base in view, its two tiles must do the work of six.
        most = max(CORNERS_A_TILE, CORNERS_IN_ALL // len(self._grid.tiles))
        found = cv2.goodFeaturesToTrack(
            self._reference, most, FAINTEST_CORNER, TRACKED_PITCH * CORNERS_APART, mask=mask
        )
        return np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)

    def tile_poses(self) -> list[Floats]:
        """One for each of the grid's tiles. It differs from the board's if the tile has slipped."""
        return [self._in_frame(tile.slip) for tile in self._tiles]

    def _in_frame(self, slip: Floats) -> Floats:
        return np.asarray(self.pose @ self._enlarge @ slip @ self._reduce)

    def carry(self, step: Floats) -> None:
        """The whole picture has moved by this homography."""
        self.pose = step @ self.pose

    def follow(self, view: FrameView) -> bool:
        """Updates the poses after a small move. False if the board is not where it was."""
        corners = np.vstack([tile.corners for tile in self._tiles])
        if len(corners) < FEWEST:
            return True  # a board without marks can only be assumed to lie still
        flat = self._flattened(view)
        if not np.array_equal(self.pose, np.eye(3)):
            pose = self._reduce @ self.pose @ self._enlarge
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            flat = cv2.warpPerspective(flat, pose, self._size, flags=flags)
        known = [project(tile.slip, tile.corners) for tile in self._tiles if len(tile.corners)]
        before = np.vstack(known).astype(np.float32)
        now, tracked, error = cv2.calcOpticalFlowPyrLK(
            self._reference,
            flat,
            corners,
            before.copy(),
            winSize=FLOW_WINDOW,
            maxLevel=2,
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        now, good = now.reshape(-1, 2), (tracked.ravel() > 0) & (error.ravel() < WORST_MATCH)
        whole = _slip(before[good], now[good], FEWEST, BOARD_STILL)
        if whole is None:
            return False
        if not np.array_equal(whole, np.eye(3)):
            self.pose, self.moves = self._in_frame(whole), self.moves + 1
            now = project(np.linalg.inv(whole), now).astype(np.float32)
        owners = np.repeat(range(len(self._tiles)), [len(tile.corners) for tile in self._tiles])
        for index, tile in enumerate(self._tiles):
            own = good & (owners == index)
            fewest = max(FEWEST_ON_TILE, len(tile.corners) * SHARE_OF_TILE)
            slip = _slip(before[own], now[own], fewest, TILE_STILL)
            if slip is not None and not np.array_equal(slip, np.eye(3)):
                tile.slip, self.moves = slip @ tile.slip, self.moves + 1
        return True

    def search(self, frame: Image) -> bool:
        """Looks for the board anywhere in a straightened frame. Slow."""
        scale = min(1.0, SEARCHED_PITCH / self._grid.pitch)
        photo, picture = shrink(self._photo, scale), shrink(frame, scale)
        sift = cv2.SIFT.create()
        known, known_looks = sift.detectAndCompute(
            photo, cv2.resize(self._board, photo.shape[1::-1])
        )
        seen, seen_looks = sift.detectAndCompute(picture, np.full(picture.shape[:2], 255, np.uint8))
        if min(len(known), len(seen)) < FEWEST:
            return False
        pairs = cv2.BFMatcher().knnMatch(known_looks, seen_looks, k=2)
        matches = [best for best, other in pairs if best.distance < DISTINCT_MATCH * other.distance]
        if len(matches) < FEWEST:
            return False
        before = np.array([known[match.queryIdx].pt for match in matches]) / scale
        now = np.array([seen[match.trainIdx].pt for match in matches]) / scale
        agreement = self._grid.pitch * SEARCH_AGREEMENT
        pose, agree = cv2.findHomography(before, now, cv2.RANSAC, agreement)
        if pose is None or agree.sum() < FEWEST:
            return False
        earlier, self.pose, self.moves = self.pose, pose, self.moves + 1
        if not (found := self.follow(FrameView(frame))):
            self.pose = earlier
        return found
