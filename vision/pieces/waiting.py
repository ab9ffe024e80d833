"""The ships that wait on the mothership. They stand anywhere, on a tile of any length."""

from contextlib import suppress

import cv2
import numpy as np

from vision import nets
from vision.geometry import COLUMNS, LONGEST_MOTHERSHIP, Floats, Grid, Image
from vision.pieces import patches

STEP = round(nets.PATCH / nets.WINDOW)  # pixels to a space, so that a patch is a plain crop
HALF = nets.PATCH // 2
LEFT, TOP = -0.5 - HALF / STEP, -LONGEST_MOTHERSHIP - HALF / STEP  # in spaces, from drop point a
SIZE = len(COLUMNS) * STEP + 2 * HALF, round((0.5 - TOP) * STEP)
LOWEST = round((-0.85 - TOP) * STEP)  # anything lower is on a drop point
APART = 0.55 * STEP  # two ships' middles, at least
# Across and down. The tile's sides are its longest edges, so it is told from the table in strips.
STRIP = STEP // 2 + 1, 2 * STEP + 1
MOST = 12  # places that are looked at
LEAST_CHANGE = 0.09  # in log light, for a place to be worth a look
SEARCH_STEP = 8  # pixels between the places that are tried for the ships in the photo
DARK_LEVEL = 15  # added before taking logs, so that noise in the dark counts for little
SHIP_BLUR, PEAK_SIDE = STEP / 6, 7  # pixels: these make one peak of all that one ship changes
SHORTEST_TILE = 3 * STEP  # what is lined up must be tile, and not the table beyond it
LINING_UP = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.002  # it is only a little off
PRIOR = -2.5  # log odds: most places that have changed are the tile's edges, or a shadow's
UNLIKELY = -3.0  # the log odds below which a place is not reported


def _logs(picture: Image) -> Floats:
    return np.asarray(np.log(cv2.blur(picture, (3, 3)).astype(np.float32) + DARK_LEVEL))


def _change(before: Image, now: Image) -> Floats:
    """How much each pixel differs, beyond a shadow."""
    change = _logs(now) - _logs(before)
    change -= cv2.blur(change, (2 * STEP + 1,) * 2)
    return np.asarray(cv2.transform(np.abs(change), np.full((1, 3), 0.5)))


def _peaks(change: Floats) -> Floats:
    """The places on the tile's body that have changed most, the greatest change first."""
    change = cv2.GaussianBlur(change, (0, 0), SHIP_BLUR)[:LOWEST]
    peaks = (change >= cv2.dilate(change, np.ones((PEAK_SIDE, PEAK_SIDE), np.uint8))) & (
        change > LEAST_CHANGE
    )
    peaks[:HALF], peaks[:, :HALF], peaks[:, -HALF:] = False, False, False
    return np.argwhere(peaks)[np.argsort(-change[peaks])[:MOST], ::-1]


def _crop(picture: Image, at: Floats) -> Image:
    return cv2.getRectSubPix(picture, (nets.PATCH,) * 2, at.tolist())


def _spread_out(places: Floats, odds: Floats) -> list[int]:
    """The likeliest of the places that are clear of each other."""
    kept: list[int] = []
    for index in np.argsort(-odds):
        if all(np.hypot(*(places[index] - places[other])) > APART for other in kept):
            kept.append(int(index))
    return kept


class WaitingShips:
    """`row` is the mothership's in the photo, and `count` how many ships wait on it there."""

    def __init__(self, photo: Image, grid: Grid, row: int, count: int) -> None:
        self._photo, self._grid = photo, grid
        self._tile = self._now = self._straighten(photo, grid.sky, np.array([0, row]))
        self._standing: list[Floats] = []  # in the picture of the tile
        if count:
            lattice = np.mgrid[HALF : SIZE[0] - HALF : SEARCH_STEP, HALF:LOWEST:SEARCH_STEP]
            places = lattice.T.reshape(-1, 2).astype(float)
            seen = patches.judge([_crop(self._tile, at) for at in places])
            places += seen.offset * STEP
            self._standing = list(places[_spread_out(places, seen.taken)[:count]])

    def _straighten(self, picture: Image, sky: Floats, drop_point: Floats) -> Image:
        to_cells = np.diag([0.5 / STEP, 0.5 / STEP, 1])
        to_cells[:2, 2] = np.add(drop_point, (LEFT, TOP))
        flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
        size = 2 * SIZE[0], 2 * SIZE[1]
        double = cv2.warpPerspective(picture, sky @ to_cells, size, None, flags, border)
        return cv2.resize(double, SIZE, interpolation=cv2.INTER_AREA)

    def _laid_on(self, now: Image) -> tuple[Image, Floats]:
        """The picture of the tile, turned and shifted as the tile now lies, and that affine map."""
        lie: Floats = np.eye(2, 3, dtype=np.float32)
        near = np.zeros(SIZE[::-1], np.uint8)
        near[-SHORTEST_TILE:-2, HALF:-HALF] = 1
        lines = [cv2.cvtColor(_logs(picture), cv2.COLOR_BGR2GRAY) for picture in (self._tile, now)]
        tile, seen = (grey - cv2.blur(grey, (STEP, STEP)) for grey in lines)
        with suppress(cv2.error):  # a plain tile cannot be lined up, and need not be
            lie = cv2.findTransformECC(
                tile, seen, lie.copy(), cv2.MOTION_EUCLIDEAN, LINING_UP, near
            )[1]
        return cv2.warpAffine(self._tile, lie, SIZE, borderMode=cv2.BORDER_REPLICATE), lie

    def learn_bare(self) -> None:
        """Takes the last picture of the tile for the bare tile, if the photo has ships on it."""
        if self._standing:
            self._tile, self._standing = self._now, []

    def read(self, frame: Image, pose: Floats, drop_point: Floats) -> list[tuple[float, Floats]]:
        """Each ship's log odds and tints. `drop_point` is the first one's column and row."""
        self._now = now = self._straighten(frame, pose @ self._grid.sky, drop_point)
        tile, lie = self._laid_on(now)
        # Past the tile's end lies whatever lay there in the photo.
        table = self._straighten(self._photo, self._grid.sky, drop_point)
        changes = [_change(before, now) for before in (tile, table)]
        on_tile, off_tile = (cv2.blur(change, STRIP) for change in changes)
        before = np.where((on_tile <= off_tile)[..., None], tile, table)
        old = [lie @ np.r_[at, 1] for at in self._standing]
        places = np.array([*old, *_peaks(np.minimum(*changes))], float)
        if not len(places):
            return []
        crops, was_taken = [_crop(now, at) for at in places], np.arange(len(places)) < len(old)
        held = np.where(was_taken, nets.TAKEN, nets.BARE)
        seen = patches.compare([_crop(before, at) for at in places], crops, held)
        places += seen.offset * STEP
        odds = np.where(was_taken, seen.taken, seen.taken + PRIOR)
        odds[(seen.hidden > 0) | (places[:, 1] > LOWEST)] = -np.inf
        found = _spread_out(places, odds)
        return [(float(odds[i]), seen.tints[i]) for i in found if odds[i] > UNLIKELY]
