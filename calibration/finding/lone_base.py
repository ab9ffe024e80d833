"""First guesses at where the base lies when too little of the sky is in view to start from.

The picture is turned until its edges run across and down, and the outlines of the rooms are
slid over it at every size. Outlines match about as well a row off or upside down, so the
colours of the rooms choose among the best matches.
"""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from calibration.finding.base import CORNERS, LAST, RoomMap, outline_points
from calibration.finding.rectified import LAB_WEIGHTS, peaks
from calibration.template import BoardTemplate
from vision.dice.detection import shrink
from vision.geometry import BASE_ROWS, Floats, Image, project

SIDE = 640  # pixels of the longer side
COLUMNS_ACROSS = 9.5 * 1.1 ** np.arange(14)  # that side, in columns, from the nearest view
SEEN_ROW_LENGTHS = 0.85 * 1.13 ** np.arange(7)  # in columns, as a tilted camera sees them
CELL = 8  # pixels to a space, in the search
OUTLINE = (0.42, 0.36)  # from a space's middle to its room's outline, in columns and in rows
BOLD_EDGE = 60.0  # as Sobel's filter gives it; a stronger edge counts no more
GRAIN_BLUR = 1.5  # pixels, which smooth away the grain of the table and the print
ANGLE_SPREAD = 3  # degrees by which perspective turns edges that are parallel on the table
ANGLES_APART = 7  # degrees between two directions that are both worth a try
DIRECTIONS = 2
MATCHES_A_SIZE, MATCHES_KEPT = 6, 600  # of the outlines, which the colours then judge
PLACES = 8  # that are handed on
SAME_PLACE = 0.6  # columns by which two guesses' corners differ at most
# The orders of the corner spaces for a base that is upright, upside down, or mirrored.
WAYS_ROUND = np.array([[0, 1, 2, 3], [3, 2, 1, 0], [1, 0, 3, 2], [2, 3, 0, 1]])


def _slopes(colours: Floats) -> list[Floats]:
    return [cv2.Sobel(colours, -1, 1 - axis, axis) for axis in (0, 1)]


def _rolled(counts: Floats, reach: int) -> list[Floats]:
    return [np.roll(counts, shift) for shift in range(-reach, reach + 1)]


def _directions(colours: Floats) -> Floats:
    """The angles, in degrees, at which many edges meet others at right angles."""
    along_x, along_y = _slopes(colours)
    doubled = ((along_x + 1j * along_y) ** 2).sum(2)
    angles = np.rint(np.angle(doubled, deg=True) / 2).astype(int) % 180
    counts = np.bincount(angles.ravel(), np.minimum(np.abs(doubled), BOLD_EDGE**2).ravel(), 180)
    smooth = np.sum(_rolled(counts, ANGLE_SPREAD), 0)
    both = smooth[:90] * smooth[90:]
    tops = np.flatnonzero(both >= np.max(_rolled(both, ANGLES_APART), 0))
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


def _turned_edges(colours: Floats, degrees: float) -> tuple[Floats, Floats]:
    """The turned picture's edges across x and across y, and the homography that turns it back."""
    frame = np.array(list(product((0, colours.shape[1]), (0, colours.shape[0]))))
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, 1), [0, 0, 1]])
    turn[:2, 2] = -project(turn, frame).min(0)
    size = project(turn, frame).max(0).astype(int)
    turned = cv2.warpAffine(colours, turn[:2], size, borderMode=cv2.BORDER_REPLICATE)
    edges = [np.sqrt(np.linalg.norm(slope, axis=2)) for slope in _slopes(turned)]
    return cv2.GaussianBlur(cv2.merge(edges), (0, 0), GRAIN_BLUR), np.linalg.inv(turn)


def _outline_matches(edges: Floats, outlines: Floats) -> Iterator[tuple[float, Floats]]:
    """The score and the corner spaces of the best few matches at each size."""
    for across, length in product(COLUMNS_ACROSS, SEEN_ROW_LENGTHS):
        reduction = CELL * across / SIDE / np.array([1, length])
        width, height = (edges.shape[1::-1] * reduction).astype(int).tolist()
        if height < outlines.shape[0] or width < outlines.shape[1]:
            continue
        scores = cv2.matchTemplate(
            cv2.resize(edges, (width, height)), outlines, cv2.TM_CCOEFF_NORMED
        )
        for x, y in peaks(scores, CELL // 2 | 1, MATCHES_A_SIZE):
            yield scores[y, x], (np.add(CORNERS, (1, 0)) * CELL + (x, y)) / reduction


def guess_base(photo: Image, template: BoardTemplate) -> list[Floats]:
    """The pixels of a1, e1, a6 and e6, for a few places. It may be one of the other bases."""
    scale = SIDE / max(photo.shape)
    colours = cv2.cvtColor(shrink(photo, scale), cv2.COLOR_BGR2LAB) * LAB_WEIGHTS
    smooth = cv2.GaussianBlur(colours, (0, 0), GRAIN_BLUR)
    outlines, matches = _outlines(template), []
    for direction, quarter in product(_directions(smooth), (0, 90)):
        edges, turn_back = _turned_edges(colours, float(direction + quarter))
        for score, corners in _outline_matches(edges, outlines):
            matches.append((score, project(turn_back, corners)))
    if not matches:
        return []
    matches.sort(key=lambda match: -match[0])
    best_matches = np.array([corners for _, corners in matches[:MATCHES_KEPT]])
    guesses = best_matches[:, WAYS_ROUND].reshape(-1, *CORNERS.shape)
    fits = [RoomMap(own).fit_to_pixels(smooth, guesses) for own in template.every_base]
    # One bold blot can suit the colours by chance, so the outlines keep their say.
    outline_scores = np.repeat([score for score, _ in matches[:MATCHES_KEPT]], len(WAYS_ROUND))
    guesses = guesses[np.argsort(-np.max(fits, 0) * outline_scores)]
    places: list[Floats] = []
    while len(guesses) and len(places) < PLACES:
        best = guesses[0]
        places.append(best / scale)
        column = np.linalg.norm(best[1] - best[0]) / LAST
        guesses = guesses[np.abs(guesses - best).max((1, 2)) > SAME_PLACE * column]
    return places
