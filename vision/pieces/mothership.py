"""Finding the mothership's row, by how its tile looks in the profile's photo."""

from typing import NamedTuple

import cv2
import numpy as np

from vision import nets
from vision.geometry import COLUMNS, Floats, Grid, Image

STEP = 12  # pixels to a space, once the sky is straightened
ABOVE, BELOW = 2.5, 0.25  # rows of the tile that are compared, from its drop points
SLIP = 4  # pixels by which the tile may lie out of line
TALL, WIDE = int((ABOVE + BELOW) * STEP), len(COLUMNS) * STEP
BODY = int((ABOVE - 0.5) * STEP)  # the part above the drop points
SHIP_RADIUS = int(0.45 * STEP)  # around a drop point, which is left out as ships come and go
NEXT_ROW = 0.6, 0.8  # rows from the drop points to the top of the next row's middle, and its height
LAST_ROWS = 2  # of the sky, which the mothership never reaches
DARK_LEVEL = 20  # added before taking logs, so that noise in the dark counts for little
# In log light: the most that a shadow takes, that a lamp alters a colour, and that a pixel counts.
SHADOW, COLOUR_CAST, MOST_DIFFERENCE = 0.7, 0.25, 0.6
# A row's score is its pattern's fit, less its difference from the tile and any cover of the next.
FIT_WEIGHT, COVER_WEIGHT = 0.3, 0.6
SCORE_UNIT = 0.03  # the lead in score that makes a row e times as likely
NO_TILE = -0.33  # the score of the rival that the tile is in no row: lifted, covered or put away
LEAST_LIKELIHOOD = 0.001  # of any row, as the score is never to be trusted wholly
FOUND = 0.9  # the likelihood from which on a row is taken for the tile's


class Sighting(NamedTuple):
    row: int
    offset: Floats  # how far off that row the tile lies, in spaces
    likelihoods: dict[int, float]  # of each row that was searched


def _difference(a: Floats, b: Floats, weights: Floats | None = None) -> float:
    """The mean difference in log light, capped so that a ship counts for little."""
    change = a - b
    shadow = cv2.blur(cv2.transform(change, np.full((1, 3), 1 / 3)), (STEP * 3, STEP * 3))
    change -= np.clip(shadow, -SHADOW, SHADOW)[..., None]
    samples = np.sort(change[::3, ::3].reshape(-1, 3), 0)
    cast = np.clip(samples[len(samples) // 2], -COLOUR_CAST, COLOUR_CAST)
    error = np.minimum(cv2.transform(np.abs(change - cast), np.ones((1, 3))), MOST_DIFFERENCE)
    return float(error.mean() if weights is None else np.vdot(error, weights))


class MothershipFinder:
    def __init__(self, photo: Image, grid: Grid, row: int) -> None:
        """`row` is the mothership's in the photo."""
        self._rows = range(row, max(row + 2, grid.layout.sky_rows - LAST_ROWS))
        # Straightened at double size and then reduced, so that fine print does not alias.
        to_cells = np.diag([0.5 / STEP, 0.5 / STEP, 1])
        to_cells[:2, 2] = -0.5 - SLIP / STEP, -ABOVE - SLIP / STEP
        self._view = grid.sky @ to_cells
        self._setup = self._straighten(photo, np.eye(3))
        self._tile = self._part(self._setup, row, 0, 0)
        white = self._straighten(np.full_like(photo, 255), np.eye(3))[..., 0]
        weights = (self._part(white, row, 0, 0) > np.log(245)).astype(np.float32)  # in the picture
        for column in range(len(COLUMNS)):  # ships stood here
            centre = (int((column + 0.5) * STEP), int(ABOVE * STEP))
            cv2.circle(weights, centre, SHIP_RADIUS, 0.0, -1)
        self._weights = (weights + 1e-6) / (weights + 1e-6).sum()

    def find(self, frame: Image, pose: Floats) -> Sighting | None:
        """Where the tile lies, or None if no row stands out."""
        return self._find(self._straighten(frame, pose))

    def rehearse(self) -> float:
        """The share of the rows in which the tile is found, when it is drawn there on the photo."""
        found = []
        for row in self._rows:
            sky = self._setup.copy()
            sky[: row * STEP + SLIP] = self._tile.mean((0, 1))  # the rest of the tile
            self._part(sky, row, 0, 0)[:] = self._tile
            sighting = self._find(sky)
            found.append(sighting is not None and sighting.row == row)
        return float(np.mean(found))

    def _straighten(self, picture: Image, pose: Floats) -> Floats:
        size = (2 * (WIDE + 2 * SLIP), 2 * ((self._rows.stop + 2) * STEP + TALL + 2 * SLIP))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        sky = cv2.pyrDown(cv2.warpPerspective(picture, pose @ self._view, size, flags=flags))
        return np.asarray(np.log(sky.astype(np.float32) + DARK_LEVEL))

    @staticmethod
    def _part(sky: Floats, row: int, x: int, y: int) -> Floats:
        """What the tile covers at that row, when it lies that many pixels out of line."""
        top, left = row * STEP + SLIP + y, SLIP + x
        return sky[top : top + TALL, left : left + WIDE]

    def _next_row_covered(self, sky: Floats, row: int) -> float:
        below, height = NEXT_ROW
        top = row * STEP + SLIP + int((ABOVE + below) * STEP)
        band = slice(top, top + int(STEP * height)), slice(SLIP, SLIP + WIDE)
        return _difference(sky[band], self._setup[band])

    def _scores(self, sky: Floats) -> tuple[Floats, Floats]:
        """Each row's score, and the slip in pixels at which the tile fits it best."""
        fits = cv2.matchTemplate(sky, self._tile[:BODY], cv2.TM_CCOEFF_NORMED)
        peaks = [cv2.minMaxLoc(fits[row * STEP :][: 2 * SLIP + 1]) for row in self._rows]
        scores = FIT_WEIGHT * np.array([fit for _, fit, _, _ in peaks])
        slips = np.array([corner for *_, corner in peaks]) - SLIP
        # The other terms only lower a score, so a row that is already out of the race needs none.
        best, margin = NO_TILE, -SCORE_UNIT * np.log(LEAST_LIKELIHOOD)
        for index in np.argsort(-scores):
            if scores[index] < best - margin:
                break
            row, (x, y) = self._rows[index], slips[index]
            here = self._part(sky, row, x, y)
            from_tile = _difference(here, self._tile, self._weights)
            scores[index] -= from_tile
            if scores[index] < best - margin:
                continue
            # Sky that happens to resemble the tile looks even more as it did at set-up.
            from_setup = _difference(here, self._part(self._setup, row, x, y), self._weights)
            scores[index] -= max(0.0, from_tile - from_setup)
            scores[index] -= COVER_WEIGHT * self._next_row_covered(sky, row)
            best = max(best, scores[index])
        return scores, slips

    def _find(self, sky: Floats) -> Sighting | None:
        scores, slips = self._scores(sky)
        shares = nets.softmax(np.append(scores, NO_TILE) / SCORE_UNIT)[:-1]
        best = int(shares.argmax())
        if shares[best] < FOUND:
            return None
        likelihoods = np.clip(shares, LEAST_LIKELIHOOD, 1 - LEAST_LIKELIHOOD).tolist()
        by_row = dict(zip(self._rows, likelihoods, strict=True))
        return Sighting(self._rows[best], slips[best] / STEP, by_row)
