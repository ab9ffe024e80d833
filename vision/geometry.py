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
STEEPEST_LEAN = 0.7  # the tangent of 35 degrees, the most that a camera may be tilted
# The likeliest proportions of the box, which place the parts that are out of view.
BASE_SPACE = (0.965, 1.33)  # a base space's width and length, in sky columns and rows
CITY_DEPTH = 3.4  # sky rows from the middle of the last sky row to that of the first base row
TRACK_BESIDE = 0.95  # columns from the outer spaces to a track
TRACK_STEP = 0.55  # base rows between two marks of a track on the base
FEWEST_ROWS = 6  # of the sky that show the camera's perspective by themselves
EDGE_MARGIN = 0.3  # spaces; a piece that is nearer to the picture's edge is cut by it
TILE_BORDER = 1.6  # columns from the outer spaces to just beyond their tile's edge
TILE_REACH = 1.8  # columns from the outer spaces within which a track is on their tile
LEAST_DEPTH = 0.25  # the mothership's distance from the camera, as a share of the city's
BASE_TOP = 0.3  # in base rows: the upper tile's edge is about half a row above row 1
BASE_BOTTOM = BASE_ROWS + 0.7  # the lower tile's edge, with a little to spare
INTO_CITY = 0.8  # rows below the last one of the sky, to which the mothership may slide
PLAIN_GREY = (110, 110, 110)


@dataclass(frozen=True)
class Layout:
    """Which spots a game's tiles have."""

    sky_rows: int
    track_ends: dict[str, int]  # each track's last position

    def rows(self, area: str) -> int:
        return self.sky_rows if area == "sky" else BASE_ROWS

    def sky_tile(self, row: int) -> int:
        """Which tile a sky row lies on, counted from 0 at the top."""
        whole = TILE_ROWS["sky"]
        # The campaign may lay half a tile on top. The last card is short, as it has the city too.
        missing = whole // 2 if self.sky_rows % whole == whole // 2 else 0
        return (row - 1 + missing) // whole

    def corners(self, area: str, top_row: int = 1) -> list[str]:
        return [f"{column}{row}" for row in (top_row, self.rows(area)) for column in "ae"]


def project(homography: Floats, points: Any) -> Floats:
    flat = np.asarray(points, np.float64).reshape(-1, 1, 2)
    return np.asarray(cv2.perspectiveTransform(flat, homography)).reshape(np.shape(points))


@cache
def cell(space: str) -> tuple[int, int]:
    """A space's column, from 0, and its row."""
    return COLUMNS.index(space[0]), int(space[1:])


def top_row_of(clicks: Clicks) -> int | None:
    """The highest sky row that was clicked, or None if the sky is out of view."""
    return min((cell(space)[1] for space in clicks.get("sky", {})), default=None)


def lean(pixels: Floats, table: Floats, size: tuple[int, int]) -> Floats:
    """How far the top of a thing one pixel tall appears from its foot.

    `table` is any homography from the table to the picture, which tells the camera's tilt.
    """
    focal, middle, horizon = FOCAL * max(size), np.divide(size, 2), np.linalg.inv(table)[2]
    nadir = middle + horizon[:2] * focal**2 / (horizon @ [*middle, 1])
    slope = (pixels - nadir) / focal
    excess = np.linalg.norm(slope, axis=-1, keepdims=True) / STEEPEST_LEAN
    return np.asarray(slope / np.maximum(1, excess))


def _through(spaces: list[str], clicks: Mapping[str, tuple[float, float]]) -> Floats:
    """The homography that takes four spaces' columns and rows to their clicks."""
    cells = np.array([cell(space) for space in spaces], np.float32)
    return cv2.getPerspectiveTransform(cells, np.array([clicks[s] for s in spaces], np.float32))


def sky_above(base: Floats, sky_rows: int) -> Floats:
    """The sky's homography, if the sky lies where it usually does above that base."""
    width, length = BASE_SPACE
    middle = (len(COLUMNS) - 1) / 2
    to_base = np.array(
        [
            [1 / width, 0, middle - middle / width],
            [0, 1 / length, 1 - (sky_rows + CITY_DEPTH) / length],
            [0, 0, 1],
        ]
    )
    sky = base @ to_base
    depths = sky[2] @ [[middle, middle], [-LONGEST_MOTHERSHIP, sky_rows], [1, 1]]
    if depths[0] / depths[1] > LEAST_DEPTH:
        return np.asarray(sky)
    # A low, tilted camera has the top of the sky beside or behind it, where no pixel is.
    cells = np.array([(0, 1), (len(COLUMNS) - 1, 1), (middle, BASE_ROWS)], np.float32)
    level = cv2.getAffineTransform(cells, project(base, cells).astype(np.float32))
    return np.asarray(np.vstack([level, [0, 0, 1]]) @ to_base)


class Grid:
    """The spots of one calibrated table, in the pixels of its set-up photo.

    Every spot of the layout has a pixel. Those in `out_of_view` lie outside the photo or beyond
    the clicks, so their pixels are only estimates, and nothing may be read there.
    """

    def __init__(self, layout: Layout, clicks: Clicks, size: tuple[int, int]) -> None:
        self.layout, self.size = layout, size
        self.base = _through(layout.corners("base"), clicks["base"])
        top_row = top_row_of(clicks)
        if top_row is not None and layout.sky_rows - top_row + 1 >= FEWEST_ROWS:
            self.sky = _through(layout.corners("sky", top_row), clicks["sky"])
        else:
            self.sky = sky_above(self.base, layout.sky_rows)
        self.to_sky, self.to_base = np.linalg.inv(self.sky), np.linalg.inv(self.base)
        self.spots: dict[str, Floats] = {}
        self._lay_spaces("sky", self.sky, clicks.get("sky", {}))
        self._lay_spaces("base", self.base, clicks["base"])
        for track in TRACKS:
            self._lay_track(track, clicks.get(track, {}))
        self.pitch = self.pitch_at(self.spots[f"sky:c{layout.sky_rows}"])
        self.out_of_view = frozenset(s for s in self.spots if not self._in_view(s, clicks))
        self.tiles = self._group_by_tile()

    def _lay_spaces(self, area: str, homography: Floats, clicks: Mapping[str, Any]) -> None:
        """Clicks down the outer columns, besides the corners, follow tiles that lie out of line."""
        first_row = 0 if area == "sky" else 1  # row 0 has the mothership's drop points
        rows = np.arange(first_row, self.layout.rows(area) + 1)
        offsets = np.zeros((2, len(rows), 2))
        for side, column in enumerate((COLUMNS[0], COLUMNS[-1])):
            if known := sorted((space for space in clicks if space[0] == column), key=cell):
                cells = np.array([cell(space) for space in known])
                off = project(np.linalg.inv(homography), [clicks[s] for s in known]) - cells
                offsets[side] = np.transpose([np.interp(rows, cells[:, 1], axis) for axis in off.T])
        for row, left, right in zip(rows, *offsets, strict=True):
            for column, off in zip(COLUMNS, np.linspace(left, right, len(COLUMNS)), strict=True):
                space = f"{column}{row}"
                self.spots[f"{area}:{space}"] = project(homography, off + cell(space))

    def _usual_place(self, track: str, place: int) -> Floats:
        if track == "research":
            row = self.layout.track_ends[track] + 1 - place
            return project(self.sky, (-TRACK_BESIDE, row))
        column = -TRACK_BESIDE if track == "energy" else len(COLUMNS) - 1 + TRACK_BESIDE
        return project(self.base, (column, 1 + place * TRACK_STEP))

    def _lay_track(self, track: str, clicks: Mapping[str, Any]) -> None:
        clicked = sorted(map(int, clicks))
        for place in range(self.layout.track_ends[track] + 1):
            if clicked and place <= clicked[-1]:
                # Steps are even on the table, not in the picture.
                flat = project(self.to_sky, [clicks[str(known)] for known in clicked])
                pixel = project(self.sky, [np.interp(place, clicked, axis) for axis in flat.T])
            else:
                pixel = self._usual_place(track, place)
            self.spots[f"{track}:{place}"] = pixel

    def _in_view(self, spot: str, clicks: Clicks) -> bool:
        area, _, place = spot.partition(":")
        if area in TRACKS:
            return int(place) <= max(map(int, clicks.get(area, {})), default=-1)
        if area == "base":
            return True
        top_row = top_row_of(clicks)
        if top_row is None or max(cell(place)[1], 1) < top_row:
            return False
        pixel, margin = self.spots[spot], self.pitch * EDGE_MARGIN
        return bool((pixel >= margin).all() and (pixel <= np.subtract(self.size, margin)).all())

    @property
    def mirrored(self) -> bool:
        """Whether the photo shows the table as a mirror would."""
        across, down = project(self.base, [(1, 1), (0, 2)]) - project(self.base, (0, 1))
        return bool(np.linalg.det([across, down]) < 0)

    @property
    def first_row_in_view(self) -> int | None:
        """The highest sky row that is wholly in view, where 0 is that of the drop points."""
        for row in range(self.layout.sky_rows + 1):
            if self.out_of_view.isdisjoint(f"sky:{column}{row}" for column in COLUMNS):
                return row
        return None

    def _group_by_tile(self) -> list[list[str]]:
        """The spots in view that move together. A track is on the tile beside it, or on a card."""
        tiles: dict[tuple[str, int], list[str]] = {}
        for spot, foot in self.spots.items():
            if spot in self.out_of_view:
                continue
            (x, sky_row), (_, base_row) = project(self.to_sky, foot), project(self.to_base, foot)
            if not -TILE_REACH < x < len(COLUMNS) - 1 + TILE_REACH:
                tiles.setdefault(("tracks", 0), []).append(spot)
            elif base_row > BASE_TOP:
                lower = base_row > TILE_ROWS["base"] + 0.5
                tiles.setdefault(("base", int(lower)), []).append(spot)
            elif 0.5 < sky_row < self.layout.sky_rows + 0.5:
                tiles.setdefault(("sky", self.layout.sky_tile(round(sky_row))), []).append(spot)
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
        left, right = -TILE_BORDER, len(COLUMNS) - 1 + TILE_BORDER
        bottom = self.layout.sky_rows + INTO_CITY
        top = -LONGEST_MOTHERSHIP
        return project(self.sky, [(left, top), (right, top), (right, bottom), (left, bottom)])

    def without_board(self, photo: Image) -> Image:
        """The photo with the tiles painted out, since print can resemble dice."""
        left, right = -TILE_BORDER, len(COLUMNS) - 1 + TILE_BORDER
        lower_edge = project(self.base, [(left, BASE_BOTTOM), (right, BASE_BOTTOM)])
        board, photo = np.vstack([self.lane, lower_edge]), photo.copy()
        cv2.fillConvexPoly(photo, cv2.convexHull(board.astype(np.int32)), PLAIN_GREY)
        for tile in self.tiles:
            hull = cv2.convexHull(np.array([self.spots[spot] for spot in tile], np.int32))
            cv2.fillConvexPoly(photo, hull, PLAIN_GREY)
            cv2.polylines(photo, [hull], True, PLAIN_GREY, int(self.pitch))
        return photo
