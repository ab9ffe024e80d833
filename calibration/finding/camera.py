"""How the table appears in one photo. Points on the table are sky columns and rows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from vision.geometry import FOCAL, Floats, Image, lean, project
from vision.lens import MOST_DISTORTION, Lens
from vision.pieces import patches

SKY_ROW_LENGTHS = (0.75, 1.15)  # in columns: the box has 0.9, and the cards about 1
ERROR = 0.04  # spaces, to which a symbol's place is usually seen
SLIP = (0.1, 0.04)  # spaces by which a tile usually lies off to the side, and along the board
PERSPECTIVE = 0.012  # the share by which a usual tilt changes the scale from space to space
DISTORTION_STEP = 0.02
# Most lenses have no distortion, so it is believed only for a gain in log likelihood: this much for
# any at all, and this much more for each unit of it.
ANY_DISTORTION_COST, DISTORTION_COST = 2.0, 10.0


@dataclass(frozen=True, eq=False)
class View:
    photo: Image
    lens: Lens
    sky: Floats  # the homography from the table to the straightened photo

    def to_photo(self, points: Any) -> Floats:
        return self.lens.bend_points(project(self.sky, points))

    def to_table(self, pixels: Any) -> Floats:
        return project(np.linalg.inv(self.sky), self.lens.straighten_points(pixels))

    def sees(self, points: Floats, margin: float = 0.0) -> Floats:
        """Whether each point is in the photo, with `margin` spaces to spare."""
        if not points.size:
            return np.zeros(points.shape[:-1], bool)
        pixels, spare = self.to_photo(points), self.pitch(points)[..., None] * margin
        inside = (pixels >= spare) & (pixels < np.subtract(self.lens.size, 1) - spare)
        return np.asarray(inside.all(-1))

    def pitch(self, points: Any) -> Floats:
        """The shorter side of a space in the photo, at each point."""
        here = self.to_photo(points)
        steps = [self.to_photo(np.add(points, step)) - here for step in np.eye(2)]
        return np.asarray(np.linalg.norm(steps, axis=-1).min(0))

    @cached_property
    def row_length(self) -> float:
        """In columns. Perspective is undone with a typical focal length."""
        centred = self.sky[:2, :2] - np.outer(np.divide(self.lens.size, 2), self.sky[2, :2])
        rays = np.vstack([centred, self.sky[2, :2] * FOCAL * max(self.lens.size)])
        column, row = np.linalg.norm(rays, axis=0)
        return float(np.clip(row / column, *SKY_ROW_LENGTHS))

    def top_of(self, feet: Floats) -> Floats:
        """Where the tops of pieces appear, as they lean away from the camera."""
        pixels, height = project(self.sky, feet), self.pitch(feet)[..., None] * patches.PIECE_HEIGHT
        tops = pixels + lean(pixels, self.sky, self.lens.size) * height
        return project(np.linalg.inv(self.sky), tops)

    def piece_odds(self, feet: Floats) -> Floats:
        """The log odds that a piece stands at each of these points."""
        if not len(feet):
            return np.zeros(0)
        tops = self.top_of(feet)
        cuts = map(patches.view_of, self.to_photo(tops), self.pitch(tops))
        return patches.judge([patches.cut(self.photo, cut) for cut in cuts]).taken


class Landmarks(NamedTuple):
    """Points of the table that were seen, and the ways in which they may lie off their places."""

    cells: Floats
    pixels: Floats
    # For each way, such as a tile's slip: how far each point moves in x and y for a usual amount.
    slack: Floats

    def joined(self, other: "Landmarks") -> "Landmarks":
        own, ways = len(self.cells), len(self.slack)
        slack = np.zeros((ways + len(other.slack), own + len(other.cells), 2))
        slack[:ways, :own], slack[ways:, own:] = self.slack, other.slack
        cells, pixels = np.vstack([self.cells, other.cells]), np.vstack([self.pixels, other.pixels])
        return Landmarks(cells, pixels, slack)


def slips(tiles: Floats) -> Floats:
    """The slack of points that lie on the tiles with these numbers."""
    return np.array([np.outer(tiles == n, way) for n in np.unique(tiles) for way in np.diag(SLIP)])


def _fit(cells: Floats, points: Floats, slack: Floats) -> tuple[Floats, float]:
    """A homography by least squares, and the sum of its squared errors in spaces."""
    middle, centre = cells.mean(0), points.mean(0)
    scale = np.linalg.norm(points - centre) / np.linalg.norm(cells - middle)
    near, seen = cells - middle, (points - centre) / scale
    # The unknowns are the homography's first eight entries, and then the amount of each slack.
    terms = np.zeros((len(cells), 2, 8 + len(slack)))
    terms[:, 0, 0:3] = terms[:, 1, 3:6] = np.c_[near, np.ones(len(cells))]
    terms[:, :, 6:8] = -seen[:, :, None] * near[:, None]
    terms[:, :, 8:] = slack.transpose(1, 2, 0)
    # The perspective and the slack are no greater than the points call for.
    stiffness = np.r_[np.zeros(6), [ERROR / PERSPECTIVE] * 2, [ERROR] * len(slack)]
    rows = np.vstack([*terms, np.diag(stiffness)])
    wanted = np.r_[seen.ravel(), np.zeros(len(stiffness))]
    fitted = np.linalg.lstsq(rows, wanted)[0]
    before = np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, 1]])
    after = np.array([[scale, 0, centre[0]], [0, scale, centre[1]], [0, 0, 1]])
    homography = after @ np.r_[fitted[:8], 1].reshape(3, 3) @ before
    return homography, float(((rows @ fitted - wanted) ** 2).sum())


def fit_homography(cells: Floats, pixels: Floats) -> Floats:
    return _fit(cells, pixels, np.zeros((0, len(cells), 2)))[0]


def fit_view(photo: Image, seen: Landmarks) -> View:
    """The lens and the homography that best explain where the landmarks were seen."""
    count, tried = len(seen.cells), []
    for distortion in np.arange(0, MOST_DISTORTION, DISTORTION_STEP):
        lens = Lens((photo.shape[1], photo.shape[0]), round(float(distortion), 2))
        pixels = lens.straighten_points(seen.pixels)
        rough = fit_homography(seen.cells, pixels)
        # Slack is measured on the table, so the fit is made again there.
        better, error = _fit(seen.cells, project(np.linalg.inv(rough), pixels), seen.slack)
        cost = count * np.log(error / count + ERROR**2)
        if distortion:
            cost += ANY_DISTORTION_COST + DISTORTION_COST * distortion
        tried.append((cost, View(photo, lens, rough @ better)))
    return min(tried, key=lambda one: one[0])[1]
