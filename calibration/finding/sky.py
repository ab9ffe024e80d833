"""Finding the sky, by the pattern of its marked and blank spaces."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import cv2
import numpy as np

from calibration.finding.lining_up import ALIKE, line_up
from calibration.finding.rectified import UNIT, Flat, ink, lab, peaks, sample, xy
from calibration.printed import Printed
from vision.dice.detection import shrink
from vision.geometry import COLUMNS, Floats, Image, project
from vision.lens import MOST_BULGE, Lens

SPACES_ACROSS = (37, 49, 28, 65)  # the picture's longer side; the likeliest first
ASPECTS = (0.66, 0.78, 0.9, 1.04, 1.2)  # of a space, as seen
FOUND, PLAINLY_FOUND = 0.42, 0.7  # shares of the symbols, less chance hits on blank spaces
BULGE_DOUBT = 8.0  # in log likelihood: tiles out of line can pass for a slight bulge
FEWEST = 6  # symbols that fix a homography
SHIP = 1.8  # how much a ship looks like a piece, at least


@dataclass(frozen=True)
class Sky:
    lens: Lens
    homography: Floats  # from a column and row to the straightened photo
    fit: float


class _Marks:
    """Everything in the photo that is about as large as a symbol, at one guess of that size."""

    def __init__(self, photo: Image, across: int) -> None:
        self.size = photo.shape[1], photo.shape[0]
        self.scale = UNIT * across / max(self.size)
        drawn = ink(lab(shrink(photo, self.scale)))
        tops = peaks(drawn, UNIT * 3 // 4 - 1, 350)
        dots = np.full(drawn.shape, 255, np.uint8)
        dots[tuple(tops.astype(int).T[::-1])] = 0
        distance = cv2.distanceTransform(dots, cv2.DIST_L2, 3)
        strength = cv2.dilate(drawn, np.ones((5, 5), np.uint8))
        self._near = (
            np.exp(-(np.minimum(distance / (UNIT * 0.3), 9) ** 2)) * strength / (strength + 2)
        )
        self.points = (tops + 0.5) / self.scale - 0.5
        self.pitch = UNIT / self.scale

    def agreement(self, pixels: Floats, marked: Floats) -> Floats:
        """Over the last axis of spaces: marks on those with symbols, less marks on the blank."""
        near = sample(self._near, (pixels + 0.5) * self.scale - 0.5)
        return np.asarray(near @ np.where(marked, 1 / marked.sum(), -1 / max(1, (~marked).sum())))


def _guesses(marks: _Marks, printed: Printed) -> Iterator[tuple[float, float, Floats]]:
    """Lays two symbols on every two marks. Gives a score, the row, and the affine map."""
    cells, marked = printed.sky_cells
    places = marks.points @ [1, 1j]
    spans = np.abs(places[:, None] - places) / marks.pitch
    for middle in np.linspace(printed.position.mothership + 4, len(printed.sky) - 3, 3):
        near = np.abs(cells[:, 1] - middle) <= 3.5
        pairs = [p for p in combinations(cells[near & marked], 2) if np.ptp(p, axis=0).sum() > 2]
        pairs.sort(key=lambda p: abs(np.hypot(*p[0] - p[1]) - 3.6) + abs(np.mean(p, 0)[1] - middle))
        used: set[bytes] = set()
        for one, other in pairs:
            if len(used) == 8 or used & {one.tobytes(), other.tobytes()}:
                continue
            used |= {one.tobytes(), other.tobytes()}
            starts, ends = np.nonzero(np.abs(spans / np.hypot(*one - other) - 1.02) < 0.21)
            for aspect in ASPECTS if len(starts) else ():
                axes = np.array([1, aspect * 1j])
                turns = (places[ends] - places[starts]) / ((other - one) @ axes)
                laid = places[starts, None] + turns[:, None] * ((cells[near] - one) @ axes)
                scores = marks.agreement(laid.view(float).reshape(*laid.shape, 2), marked[near])
                for best in np.argsort(-scores)[:2]:
                    terms = np.r_[axes, -one @ axes] * turns[best] + [0, 0, places[starts[best]]]
                    yield scores[best], middle, np.array([terms.real, terms.imag, [0, 0, 1]])


def _pair_up(cells: Floats, homography: Floats, points: Floats) -> tuple[Floats, Floats]:
    """The symbols that have a mark close by, and which marks those are."""
    apart = np.linalg.norm(cells[:, None] - project(np.linalg.inv(homography), points), axis=2)
    close = apart.min(1) < 0.36
    return cells[close], apart.argmin(1)[close]


def _grow(marks: _Marks, printed: Printed, middle: float, homography: Floats) -> Sky | None:
    """Extends a guess about a few rows to the whole sky."""
    cells, marked = printed.sky_cells
    for reach in (3.5, 5, 7, 9, 12, 16):
        near = cells[marked & (np.abs(cells[:, 1] - middle) <= reach)]
        paired, which = _pair_up(near, homography, marks.points)
        if len(paired) < max(FEWEST, len(near) * 0.4):
            return None
        if reach < 5:
            homography[:2] = np.linalg.lstsq(
                np.c_[paired, np.ones(len(which))], marks.points[which]
            )[0].T
        elif (homography := cv2.findHomography(paired, marks.points[which])[0]) is None:
            return None
        if np.linalg.det(homography) < 1:
            return None
    fit = marks.agreement(project(homography, cells), marked)
    return Sky(Lens(marks.size), homography, float(fit))


def symbols(flat: Flat, printed: Printed) -> tuple[Floats, Floats]:
    """The symbols' spaces, and where they lie once those of a kind are lined up with each other."""
    (cells, marked), kinds = printed.sky_cells, np.array(list(printed.sky_in_view.values()))
    places, alike = cells.copy(), np.zeros(len(cells))
    for kind in set(kinds[marked]):
        places[kinds == kind], alike[kinds == kind] = line_up(flat, cells[kinds == kind])
    return cells[alike > ALIKE], places[alike > ALIKE]


def _ships(flat: Flat, printed: Printed) -> tuple[Floats, Floats]:
    """The ships on the drop points hold the top of the sky, where symbols are few."""
    cells = np.c_[range(len(COLUMNS)), np.full(len(COLUMNS), printed.position.mothership)]
    taken = [f"sky:{COLUMNS[x]}{row}" in printed.position.pieces for x, row in cells]
    around = cells[:, None] + np.mgrid[-6:7, -6:7].T.reshape(-1, 2) / UNIT
    pieces = flat.at(flat.pieces, around)
    feet = flat.foot(around[range(len(cells)), pieces.argmax(1)] @ [1, 1j])
    plain = (pieces.max(1) > SHIP) & (np.abs(feet - cells[:, 0]) < 0.4) & taken
    return cells[plain], xy(feet)[plain]


def _through_lens(size: tuple[int, int], cells: Floats, pixels: Floats) -> tuple[Lens, Floats]:
    """The lens and homography that explain the points, with no bulge unless it plainly helps."""
    tried = []
    for bulge in np.arange(0, MOST_BULGE, 0.01):
        lens = Lens(size, round(float(bulge), 2))
        homography = cv2.findHomography(cells, lens.straighten_points(pixels))[0]
        error = ((lens.bend_points(project(homography, cells)) - pixels) ** 2).sum()
        cost = len(cells) * np.log(error + 1) + bulge * 15 + BULGE_DOUBT * (bulge > 0)
        tried.append((cost, bulge, lens, homography))
    return min(tried)[2:]


def _refine(marks: _Marks, printed: Printed, photo: Image, sky: Sky) -> Sky:
    (cells, marked), lens, homography = printed.sky_cells, sky.lens, sky.homography
    for _ in range(3):
        paired, which = _pair_up(cells[marked], homography, lens.straighten_points(marks.points))
        if len(paired) < FEWEST:
            return sky
        lens, homography = _through_lens(marks.size, paired, marks.points[which])
    flat = Flat(photo, lens, homography)
    known, places = map(np.vstack, zip(symbols(flat, printed), _ships(flat, printed), strict=True))
    if len(known) >= 2 * FEWEST:
        lens, homography = _through_lens(marks.size, known, flat.to_photo(places))
    fit = marks.agreement(lens.bend_points(project(homography, cells)), marked)
    return Sky(lens, homography, max(sky.fit, float(fit)))


class SkyFinder:
    def __init__(self, photo: Image) -> None:
        self._photo = photo
        self._marks = cache(lambda across: _Marks(photo, across))

    def find(self, printed: Printed, plainly: bool = False) -> Sky | None:
        """With `plainly`, only a quick look is taken, and only a clear fit counts."""
        found: list[tuple[Sky, _Marks]] = []
        for marks in map(self._marks, SPACES_ACROSS[: 2 if plainly else None]):
            guesses = sorted(_guesses(marks, printed), key=lambda guess: -guess[0])[:16]
            grown = (_grow(marks, printed, middle, guess) for _, middle, guess in guesses)
            found += [(sky, marks) for sky in grown if sky]
            if any(sky.fit > PLAINLY_FOUND for sky, _ in found):
                break
        if not found:
            return None
        plain, marks = max(found, key=lambda one: one[0].fit)
        if plainly:
            return plain if plain.fit > FOUND * 1.1 else None
        sky = _refine(marks, printed, self._photo, plain) if plain.fit > FOUND * 0.7 else plain
        return sky if sky.fit > FOUND else None
