"""Where the spaces lie in the picture."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.observation import TRACKS

Floats = NDArray[Any]
Image = NDArray[Any]  # rows, columns, then blue, green and red as bytes
Clicks = Mapping[str, Mapping[str, tuple[float, float]]]

COLUMNS = "abcde"
BASE_ROWS = 6
LONGEST_MOTHERSHIP = 7.0  # in rows, above its drop points
TILE_ROWS = {"sky": 4, "base": 3}
# The focal length as a share of the picture's longer side. It only scales the small shift
# between a piece's foot and its top, so one typical webcam stands for all.
FOCAL = 0.8


@dataclass(frozen=True)
class Layout:
    """Which spots a game's tiles have."""

    sky_rows: int
    track_ends: dict[str, int]  # each track's last position

    def rows(self, area: str) -> int:
        return self.sky_rows if area == "sky" else BASE_ROWS

    def corners(self, area: str) -> list[str]:
        return ["a1", "e1", f"a{self.rows(area)}", f"e{self.rows(area)}"]


def project(homography: Floats, points: Any) -> Floats:
    flat = np.asarray(points, np.float64).reshape(-1, 1, 2)
    return np.asarray(cv2.perspectiveTransform(flat, homography)).reshape(np.shape(points))


@cache
def cell(space: str) -> tuple[int, int]:
    return COLUMNS.index(space[0]), int(space[1:])


def lean(pixels: Floats, table: Floats, size: tuple[int, int]) -> Floats:
    """How far the top of a thing one pixel tall appears from its foot.

    `table` is any homography from the table to the picture, which tells the camera's tilt.
    """
    focal, middle, horizon = FOCAL * max(size), np.divide(size, 2), np.linalg.inv(table)[2]
    nadir = middle + horizon[:2] * focal**2 / (horizon @ [*middle, 1])
    slope = (pixels - nadir) / focal
    return np.asarray(slope / np.maximum(1, np.linalg.norm(slope, axis=-1, keepdims=True) / 0.7))


class Grid:
    """The spots of one calibrated table, in the pixels of its set-up photo."""

    def __init__(self, layout: Layout, clicks: Clicks, size: tuple[int, int]) -> None:
        self.layout, self.size = layout, size
        self.sky, self.base = (
            cv2.getPerspectiveTransform(
                np.array([cell(space) for space in layout.corners(area)], np.float32),
                np.array([clicks[area][space] for space in layout.corners(area)], np.float32),
            )
            for area in ("sky", "base")
        )
        self.to_sky, self.to_base = np.linalg.inv(self.sky), np.linalg.inv(self.base)
        self.spots: dict[str, Floats] = {}
        for area, homography in (("sky", self.sky), ("base", self.base)):
            self._lay_spaces(area, homography, clicks[area])
        for track in TRACKS:
            known = sorted((int(place), point) for place, point in clicks[track].items())
            # Steps are even on the table, not in the picture.
            flat = project(self.to_sky, [point for _, point in known])
            for place in range(layout.track_ends[track] + 1):
                between = [np.interp(place, [at for at, _ in known], axis) for axis in flat.T]
                self.spots[f"{track}:{place}"] = project(self.sky, between)
        self.pitch = self.pitch_at(self.spots[f"sky:c{layout.sky_rows}"])
        self.tiles = self._group_by_tile()

    def _lay_spaces(self, area: str, homography: Floats, clicks: Mapping[str, Any]) -> None:
        """Clicks down the outer columns, besides the corners, follow tiles that lie out of line."""
        rows, sides = np.arange(area == "base", self.layout.rows(area) + 1), []
        for column in (COLUMNS[0], COLUMNS[-1]):
            known = sorted((space for space in clicks if space[0] == column), key=cell)
            cells = np.array([cell(space) for space in known])
            off = project(np.linalg.inv(homography), [clicks[space] for space in known]) - cells
            sides.append(np.array([np.interp(rows, cells[:, 1], axis) for axis in off.T]).T)
        for row, left, right in zip(rows, *sides, strict=True):
            for column, off in zip(COLUMNS, np.linspace(left, right, len(COLUMNS)), strict=True):
                space = f"{column}{row}"
                self.spots[f"{area}:{space}"] = project(homography, off + cell(space))

    def _group_by_tile(self) -> list[list[str]]:
        """The spots that move together. A track belongs to the tile beside it, or has its own."""
        tiles: dict[tuple[str, int], list[str]] = {}
        for spot, foot in self.spots.items():
            (x, sky_row), (_, base_row) = project(self.to_sky, foot), project(self.to_base, foot)
            if not -1.8 < x < len(COLUMNS) + 0.8:
                tiles.setdefault(("tracks", 0), []).append(spot)
            elif base_row > 0.3:
                tiles.setdefault(("base", int(base_row > 3.5)), []).append(spot)
            elif 0.5 < sky_row < self.layout.sky_rows + 0.5:
                tile = int((self.layout.sky_rows + 0.5 - sky_row) // TILE_ROWS["sky"])
                tiles.setdefault(("sky", tile), []).append(spot)
        return list(tiles.values())

    def pitch_at(self, point: Floats) -> float:
        """The shorter side of a space, in pixels, were it to lie at this point."""
        steps = project(self.sky, project(self.to_sky, point) + np.eye(2)) - point
        return float(np.linalg.norm(steps, axis=1).min())

    def lift(self, foot: Floats, height: float) -> Floats:
        """How far from its foot the top of a piece appears; `height` is in pixels."""
        return np.asarray(lean(foot, self.sky, self.size) * height)

    @property
    def lane(self) -> Floats:
        """The corners of the sky and of the table above it, along which the mothership slides."""
        left, right, bottom = -1.6, len(COLUMNS) + 0.6, self.layout.sky_rows + 0.8
        top = -LONGEST_MOTHERSHIP
        return project(self.sky, [(left, top), (right, top), (right, bottom), (left, bottom)])

    def without_board(self, photo: Image) -> Image:
        """The photo with the tiles painted out, since print can resemble dice."""
        base = project(self.base, [(-1.4, BASE_ROWS + 0.7), (len(COLUMNS) + 0.4, BASE_ROWS + 0.7)])
        photo, board = photo.copy(), np.vstack([self.lane, base])
        tracks = [np.array([self.spots[spot] for spot in tile]) for tile in self.tiles]
        for points in (board, *tracks):
            hull = [cv2.convexHull(points.astype(np.int32))]
            for weight in (cv2.FILLED, int(self.pitch) if points is not board else 1):
                cv2.drawContours(photo, hull, 0, (110, 110, 110), weight)
        return photo
