"""Cutting a picture down to the game, so that a report shows nothing of the player's room."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import cv2
import numpy as np

from calibration.profile import Profile
from vision.geometry import Floats, Image, project

MARGIN = 1.2  # sky rows that are kept round the board and the dice
EDGE_POINTS = 8  # along each edge of an outline, since a wide lens bends it


class Crop:
    """An outline in a picture of the profile's size. What lies outside it is painted black."""

    def __init__(self, outline: Floats, profile: Profile) -> None:
        width, height = profile.grid.size
        corners = outline.astype(np.int32)
        self._mask = np.zeros((height, width), np.uint8)
        cv2.fillPoly(self._mask, [corners], (255,))
        cv2.polylines(self._mask, [corners], True, (255,), round(2 * MARGIN * profile.grid.pitch))
        self.left, self.top, width, height = cv2.boundingRect(self._mask)
        self._right, self._bottom = self.left + width, self.top + height

    def masked(self, picture: Image) -> Image:
        return cv2.bitwise_and(picture, picture, mask=self._mask)

    def cropped(self, picture: Image) -> Image:
        return self.masked(picture)[self.top : self._bottom, self.left : self._right]


def uncropped(picture: Image, left: int, top: int, size: tuple[int, int]) -> Image:
    """Puts a cropped frame back in its place, on black, so that the profile fits it."""
    shift = np.array([[1, 0, left], [0, 1, top]], np.float32)
    return cv2.warpAffine(picture, shift, size, flags=cv2.INTER_NEAREST)


def game_outline(
    profile: Profile, pictures: Sequence[Image], dice: Iterable[tuple[float, float]]
) -> Floats:
    """Gives the outline of the board and the dice, in a straightened picture.

    The board may have been bumped since the set-up, so it is looked for in each of `pictures`,
    which are straightened too.
    """
    board = np.vstack([list(profile.grid.spots.values()), profile.grid.lane])
    points, reader = [board], profile.reader()
    for second, picture in enumerate(pictures):
        reader.read(picture, second)
        if reader.board_found:
            points.append(project(reader.pose, board))
    points.append(np.reshape(list(dice), (-1, 2)))
    hull: Floats = cv2.convexHull(np.vstack(points).astype(np.float32))
    return hull[:, 0]


def through_the_lens(outline: Floats, profile: Profile) -> Floats:
    """Gives the same outline in a picture as the camera takes it."""
    edges = pairwise([*outline, outline[0]])
    return profile.lens.bend_points(np.vstack([np.linspace(a, b, EDGE_POINTS) for a, b in edges]))
