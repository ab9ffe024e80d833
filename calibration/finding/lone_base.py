"""First guesses at where the base lies when too little of the sky is in view to start from.

The picture is turned until its edges run across and down, and the outlines of the rooms are
slid over it at every size.
"""

from itertools import product

import cv2
import numpy as np

from calibration.finding.base import CORNERS, LAST, outline_points
from calibration.finding.rectified import LAB_WEIGHTS
from calibration.template import BoardTemplate
from vision.dice.detection import shrink
from vision.geometry import BASE_ROWS, Floats, Image, project

SIDE = 640  # pixels of the longer side
COLUMNS_ACROSS = 9 * 1.1 ** np.arange(15)  # that side, in columns, from the nearest view
ROW_LENGTHS = (1.05, 1.2, 1.37, 1.56, 1.78)  # in columns, as a camera sees them
CELL = 10  # pixels to a space, in the search
OUTLINE = (0.42, 0.36)  # from a space's middle to its room's outline, in columns and in rows
BOLD_EDGE = 60.0  # as Sobel's filter gives it; a stronger edge counts no more
DIRECTIONS, PLACES = 2, 4  # that are tried


def _slopes(colours: Floats) -> list[Floats]:
    return [cv2.Sobel(colours, -1, 1 - axis, axis) for axis in (0, 1)]


def _directions(colours: Floats) -> Floats:
    """The angles, in degrees, at which many edges meet others at right angles."""
    along_x, along_y = _slopes(cv2.GaussianBlur(colours, (0, 0), 1.2))
    doubled = ((along_x + 1j * along_y) ** 2).sum(2)
    angles = np.rint(np.angle(doubled, deg=True) / 2).astype(int) % 180
    counts = np.bincount(angles.ravel(), np.minimum(np.abs(doubled), BOLD_EDGE**2).ravel(), 180)
    smooth = np.sum([np.roll(counts, shift) for shift in range(-3, 4)], 0)
    both = smooth[:90] * smooth[90:]
    tops = np.flatnonzero(both >= np.max([np.roll(both, shift) for shift in range(-7, 8)], 0))
    return np.asarray(tops[np.argsort(-both[tops])[:DIRECTIONS]])


def _outlines(template: BoardTemplate) -> Floats:
    """The edges that the rooms have across x and across y, whichever way round the base lies."""
    drawn = np.zeros(((BASE_ROWS + 1) * CELL + 1, (LAST + 2) * CELL + 1, 2), np.float32)
    for axis in (0, 1):
        middles, outwards = outline_points([spaces for _, spaces in template.rooms], axis)
        x, y = np.rint((middles + outwards * OUTLINE + (1, 0)) * CELL).astype(int).T
        drawn[y, x, axis] = 1
    drawn = drawn + drawn[::-1]
    return cv2.GaussianBlur(drawn + drawn[:, ::-1], (0, 0), 1)


def guess_base(photo: Image, template: BoardTemplate) -> list[Floats]:
    """The pixels of four corner spaces, for a few places. Each may be the wrong way round."""
    scale = SIDE / max(photo.shape)
    colours = cv2.cvtColor(shrink(photo, scale), cv2.COLOR_BGR2LAB) * LAB_WEIGHTS
    frame = np.array(list(product((0, colours.shape[1]), (0, colours.shape[0]))))
    outlines, tried = _outlines(template), []
    for direction, quarter in product(_directions(colours), (0, 90)):
        turn = np.vstack(
            [cv2.getRotationMatrix2D((0, 0), float(direction + quarter), 1), [0, 0, 1]]
        )
        turn[:2, 2] = -project(turn, frame).min(0)
        size = project(turn, frame).max(0).astype(int)
        edges = np.sqrt(
            np.linalg.norm(
                _slopes(cv2.warpAffine(colours, turn[:2], size, borderMode=cv2.BORDER_REPLICATE)),
                axis=3,
            )
        )
        edges = cv2.merge([cv2.GaussianBlur(own, (0, 0), 1.5) for own in edges])
        for across, length in product(COLUMNS_ACROSS, ROW_LENGTHS):
            reduction = CELL * across / SIDE / np.array([1, length])
            small = cv2.resize(edges, np.maximum(size * reduction, 1).astype(int))
            if min(np.subtract(small.shape, outlines.shape)[:2]) >= 0:
                _, score, _, corner = cv2.minMaxLoc(
                    cv2.matchTemplate(small, outlines, cv2.TM_CCOEFF_NORMED)
                )
                upright = (np.add(CORNERS, (1, 0)) * CELL + corner) / reduction
                tried.append((score, project(np.linalg.inv(turn), upright) / scale))
    places: list[Floats] = []
    for _, corners in sorted(tried, key=lambda one: -one[0]):
        pitch = np.linalg.norm(corners[1] - corners[0]) / LAST
        if len(places) < PLACES and all(np.abs(corners - o).max() > 0.6 * pitch for o in places):
            places.append(corners)
    return places
