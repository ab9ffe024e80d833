"""Whether a piece stands on a spot, judged against how the spot looked at set-up.

Nothing is assumed about the art or the pieces. A spot that began taken has no picture of
itself empty, so it keeps one once its piece has clearly left.
"""

from collections.abc import Mapping

import cv2
import numpy as np

from vision import nets
from vision.geometry import COLUMNS, Floats, Grid, Image, project
from vision.observation import TRACKS

PIECE_HEIGHT = 0.45  # in spaces: between a counter and a cube
OTHER_TINT = 0.4
NO_HAND_NEAR = 3.0  # the log odds against a finger, as spots near a hand are not read at all
SURELY_EMPTY = 2.0  # log odds
COLOUR_GONE = 5.0  # the log odds against a piece whose colour is no longer there
DROP_POINTS = tuple(f"sky:{column}0" for column in COLUMNS)


class SpaceReader:
    def __init__(self, photo: Image, grid: Grid) -> None:
        self._grid = grid
        self._taken = {*grid.layout.starts, *DROP_POINTS}
        self._views = {spot: self._view(spot, foot) for spot, foot in grid.spots.items()}
        self._setup = {spot: _patch(photo, view) for spot, view in self._views.items()}
        self._empty: dict[str, Image] = {}
        self._emptiness: dict[str, float] = {}
        ships = np.stack([self._setup[spot] for spot in DROP_POINTS])
        seen = nets.run("spaces", nets.space_input(ships, ships, np.ones(len(ships))))
        self._ship_tint = np.median(_tint(seen[:, 5:]), 0)
        self.unlike_ships: dict[str, float] = {}  # by spot, for the piece last read there

    def _view(self, spot: str, foot: Floats) -> Floats:
        """From a patch at double size to the set-up photo."""
        pitch = self._grid.pitch_at(foot)
        centre = foot + self._grid.lift(foot, pitch * PIECE_HEIGHT)
        scale = pitch * (0.85 if spot.startswith(TRACKS) else 1) * nets.WINDOW / (2 * nets.PATCH)
        view = np.diag([scale, scale, 1])
        view[:2, 2] = centre - scale * (nets.PATCH - 0.5)
        return view

    def move_drop_points(self, row: int, offset: Floats) -> bool:
        """True if they were not there already."""
        before = self._views[DROP_POINTS[0]]
        for column, spot in enumerate(DROP_POINTS):
            foot = project(self._grid.sky, offset + np.array([column, row]))
            self._views[spot] = self._view(spot, foot)
        return bool(np.abs(self._views[DROP_POINTS[0]] - before).max() > self._grid.pitch * 0.12)

    def read(self, frame: Image, poses: Mapping[str, Floats]) -> dict[str, float | None]:
        """For each spot, given its pose: the likelihood of a piece, or None under a finger."""
        now = {spot: _patch(frame, pose @ self._views[spot]) for spot, pose in poses.items()}
        cases = [(spot, self._setup[spot], spot in self._taken) for spot in now]
        cases += [(spot, self._empty[spot], False) for spot in now if spot in self._empty]
        spots, before, taken = zip(*cases, strict=True)
        inputs = nets.space_input(
            np.stack(before), np.stack([now[spot] for spot in spots]), np.array(taken)
        )
        outputs: dict[str, Floats] = {}
        for spot, output in zip(spots, nets.run("spaces", inputs), strict=True):
            if spot in outputs:  # the second look, against the spot as it was seen empty
                outputs[spot] = 0.2 * outputs[spot] + 0.8 * output
            else:
                outputs[spot] = (
                    self._learn(spot, now[spot], output) if spot in self._taken else output
                )
        found: dict[str, float | None] = {}
        for spot, output in outputs.items():
            empty, piece, hidden = map(float, nets.softmax(output[:3] - (0, 0, NO_HAND_NEAR)))
            unlike = np.linalg.norm(_tint(output[5:]) - self._ship_tint)
            self.unlike_ships[spot] = float(nets.sigmoid((unlike - OTHER_TINT) * 10))
            found[spot] = None if hidden > 0.5 else piece / (piece + empty)
        return found

    def _learn(self, spot: str, patch: Image, output: Floats) -> Floats:
        """Keeps the emptiest sight so far of a spot that began taken."""
        if _colour_has_left(self._setup[spot], patch):
            output[1] -= COLOUR_GONE
        emptiness = float(output[0] - max(output[1], output[2] - NO_HAND_NEAR))
        if emptiness > self._emptiness.get(spot, SURELY_EMPTY):
            self._empty[spot], self._emptiness[spot] = patch, emptiness + 0.5
        return output


def _colour_has_left(before: Image, now: Image) -> bool:
    """Start spaces are often framed in their piece's colour, so thin lines do not count."""
    middle = slice(nets.PATCH // 2 - 3, nets.PATCH // 2 + 3)
    tint = _tint(np.median(before[middle, middle], (0, 1)) / 255)

    def area(patch: Image) -> int:
        alike = np.linalg.norm(_tint(patch[3:-3, 3:-3] / 255) - tint, axis=2) < OTHER_TINT * 0.8
        solid = cv2.erode(alike.astype(np.uint8), np.ones((4, 4), np.uint8), borderValue=(0,))
        return cv2.countNonZero(solid)

    return area(now) < 0.15 * area(before) - 0.5


def _tint(colours: Floats) -> Floats:
    """Colours in a form where a change of light counts for less than a change of hue."""
    levels = np.log(np.maximum(colours, 0) + 0.1)
    return np.asarray(levels - 0.7 * levels.mean(-1, keepdims=True))


def _patch(picture: Image, view: Floats) -> Image:
    double = cv2.warpPerspective(
        picture,
        view,
        (2 * nets.PATCH, 2 * nets.PATCH),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(double, (nets.PATCH, nets.PATCH), interpolation=cv2.INTER_AREA)
