"""Finding the mothership's row, by how its tile looks in the profile's photo."""

import cv2
import numpy as np

from vision.geometry import COLUMNS, Floats, Grid, Image

STEP = 12  # pixels to a space, once the sky is straightened
ABOVE, BELOW = 2.5, 0.25  # rows of the tile that are compared, from its drop points
SLACK = 4  # pixels by which the tile may lie out of line
TALL, WIDE = int((ABOVE + BELOW) * STEP), len(COLUMNS) * STEP
LEAD = 0.07  # that the best row's score needs over the next
SHADOW = 0.7  # the most that it takes from the light, as a log
BODY = int((ABOVE - 0.5) * STEP)  # the part above the drop points


def _unlike(a: Floats, b: Floats, weights: Floats | None = None) -> float:
    """The mean difference in log light, capped so that a ship counts for little."""
    change = a - b
    change -= np.clip(cv2.blur(change.mean(2), (STEP * 3, STEP * 3)), -SHADOW, SHADOW)[..., None]
    light = np.clip(np.median(change[::3, ::3], (0, 1)), -0.25, 0.25)
    error = np.minimum(cv2.transform(np.abs(change - light), np.ones((1, 3))), 0.6)
    return float(np.average(error, weights=None if weights is None else weights + 1e-6))


class MothershipFinder:
    def __init__(self, photo: Image, grid: Grid, row: int) -> None:
        """`row` is the mothership's in the photo."""
        self._rows = range(row, max(row + 2, grid.layout.sky_rows - 2))
        # Straightened at double size and then reduced, so that fine print does not alias.
        to_cells = np.diag([0.5 / STEP, 0.5 / STEP, 1])
        to_cells[:2, 2] = -0.5 - SLACK / STEP, -ABOVE - SLACK / STEP
        self._view = grid.sky @ to_cells
        self._setup = self._straighten(photo, np.eye(3))
        self._tile = self._part(self._setup, row, 0, 0)
        self._weights = np.ones((TALL, WIDE), np.float32)
        for column in range(len(COLUMNS)):  # ships stood here
            centre = (int((column + 0.5) * STEP), int(ABOVE * STEP))
            cv2.circle(self._weights, centre, int(STEP * 0.45), 0.0, -1)
        in_view = self._straighten(np.full_like(photo, 255), np.eye(3))[..., 0] > 5.5
        self._weights *= self._part(in_view, row, 0, 0)

    def _straighten(self, picture: Image, pose: Floats) -> Floats:
        size = (2 * (WIDE + 2 * SLACK), 2 * ((self._rows.stop + 2) * STEP + TALL + 2 * SLACK))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        sky = cv2.pyrDown(cv2.warpPerspective(picture, pose @ self._view, size, flags=flags))
        return np.asarray(np.log(sky.astype(np.float32) + 20))

    @staticmethod
    def _part(sky: Floats, row: int, x: int, y: int) -> Floats:
        top, left = row * STEP + SLACK + y, SLACK + x
        return sky[top : top + TALL, left : left + WIDE]

    def _next_row_covered(self, sky: Floats, row: int) -> float:
        top = row * STEP + SLACK + int((ABOVE + 0.6) * STEP)
        band = slice(top, top + int(STEP * 0.8)), slice(SLACK, SLACK + WIDE)
        return _unlike(sky[band], self._setup[band])

    def _score(self, sky: Floats, fits: Floats, row: int) -> tuple[float, Floats]:
        _, fit, _, corner = cv2.minMaxLoc(fits[row * STEP :][: 2 * SLACK + 1])
        x, y = np.subtract(corner, SLACK)
        here = self._part(sky, row, x, y)
        unlike = _unlike(here, self._tile, self._weights)
        # Sky that happens to resemble the tile looks even more as it did at set-up.
        as_set_up = min(
            0.0, _unlike(here, self._part(self._setup, row, x, y), self._weights) - unlike
        )
        score = 0.3 * fit - unlike + as_set_up - 0.6 * self._next_row_covered(sky, row)
        return score, np.array([x, y]) / STEP

    def find(self, frame: Image, pose: Floats) -> tuple[int, Floats] | None:
        """The row, and how far off it the tile lies, in spaces. None if no row stands out."""
        return self._find(self._straighten(frame, pose))

    def rehearse(self) -> float:
        """The share of the rows in which the tile is found, when it is drawn there on the photo."""
        found = []
        for row in self._rows:
            sky = self._setup.copy()
            sky[: row * STEP + SLACK] = self._tile.mean((0, 1))  # the rest of the tile
            self._part(sky, row, 0, 0)[:] = self._tile
            found.append((place := self._find(sky)) is not None and place[0] == row)
        return float(np.mean(found))

    def _find(self, sky: Floats) -> tuple[int, Floats] | None:
        fits = cv2.matchTemplate(sky, self._tile[:BODY], cv2.TM_CCOEFF_NORMED)
        scores, offsets = zip(*(self._score(sky, fits, row) for row in self._rows), strict=True)
        second, best = np.argsort(scores)[-2:]
        return (self._rows[best], offsets[best]) if scores[best] > scores[second] + LEAD else None
