"""Finding the base below the sky, by how well its plan of rooms explains the colours there."""

import cv2
import numpy as np

from calibration.finding.rectified import Flat, climb
from calibration.printed import Printed
from vision.geometry import BASE_ROWS, COLUMNS, TILE_ROWS, Floats, cell

ROW_STEPS = np.arange(0.95, 1.9, 0.07)  # in sky rows
WIDTHS = (0.85, 0.97, 1.09)  # in sky columns
CITY_DEPTHS = np.arange(1.2, 8.5, 0.16)  # from the last sky row to the first base row
HALVES = np.arange(0.3, 0.52, 0.025)  # from a space's centre to its room's outline
_CORNERS = np.array([(0, 1), (4, 1), (0, BASE_ROWS), (4, BASE_ROWS)], np.float64)
_LAST = len(COLUMNS) - 1


def _blend(x: Floats, y: Floats) -> Floats:
    """How much each of the four corner spaces counts towards these points."""
    across, down = x / _LAST, (y - 1) / (BASE_ROWS - 1)
    shares = [(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down]
    return np.stack(shares, -1)


class Plan:
    """Points all over the base, each of a kind that should have one colour.

    `corners` are the four corner spaces' centres in sky units, for many guesses at once.
    """

    def __init__(self, printed: Printed) -> None:
        kinds: dict[str, list[tuple[float, float]]] = {}
        for kind, spaces in printed.rooms:
            places = [cell(space) for space in spaces]
            for x, y in map(cell, filter(printed.bare, spaces)):
                inside = [(x + a, y + b) for a in (-0.27, 0.27) for b in (-0.19, 0.19)]
                kinds.setdefault(kind, []).extend(inside)
                for side in (-1, 1):
                    joined = (x + side, y) in places
                    kinds.setdefault(kind if joined else "wall", []).extend(
                        (x + side * 0.5, y + b) for b in (-0.19, 0.19)
                    )
                    joined = (x, y + side) in places
                    kinds.setdefault(kind if joined else "floor", []).extend(
                        (x + a, y + side * 0.47) for a in (-0.27, 0.27)
                    )
        for x, y in map(cell, filter(printed.bare, printed.tunnels)):
            inside = [(x + a, y + b) for a in (-0.27, 0, 0.27) for b in (-0.12, 0.12)]
            kinds.setdefault("tunnel", []).extend(inside)
        self._blend = _blend(*np.concatenate(list(kinds.values())).T)
        owners = np.repeat(range(len(kinds)), [len(points) for points in kinds.values()])
        members = np.eye(len(kinds), dtype=np.float32)[owners].T
        self._kinds = members / np.sqrt(members.sum(1, keepdims=True))

    def fit(self, flat: Flat, corners: Floats) -> Floats:
        """The share of the colours' variance that the kinds explain."""
        colours = flat.at(flat.colours, self._blend @ corners)
        colours -= colours.mean(-2, keepdims=True)
        total = (colours**2).sum((-2, -1)) + 30 * len(self._blend)
        return np.asarray(((self._kinds @ colours) ** 2).sum((-2, -1)) / total)


def _ways_to_move() -> Floats:
    across, down = (_CORNERS - _CORNERS.mean(0)).T / np.ptp(_CORNERS, axis=0)[:, None] * 2
    # Whole, stretched and turned; then one end alone, which perspective and the lens call for.
    shapes = [np.ones(4), across, down, (down + 1) / 2, (down - 1) / 2, across * down / 2]
    return np.array([np.outer(shape, axis).ravel() for shape in shapes for axis in np.eye(2)]) * 0.1


def _centred(flat: Flat, spaces: list[tuple[str, ...]], corners: Floats, ways: Floats) -> Floats:
    """Lays the outlines of rooms on edges. Whatever their size, rooms lie evenly about spaces."""
    edges = []
    for axis, way in enumerate(np.eye(2)):
        walls = [
            (*(cell(space) + way[::-1] * along), *way * side)
            for room in spaces
            for space in room
            for side in (-1, 1)
            if tuple(cell(space) + way * side) not in map(cell, room)
            for along in (-0.2, 0, 0.2)
        ]
        middle, out = np.hsplit(np.array(walls), 2)
        points = np.array([middle + out * half for half in HALVES])
        edges.append((flat.edges[axis], _blend(*points.T).swapaxes(0, 1)))

    def score(many: Floats) -> Floats:
        guesses = many.reshape(-1, 1, 4, 2)
        lying = sum(flat.at(slope, blend @ guesses).mean(-1).max(-1) for slope, blend in edges)
        return np.asarray(lying - 0.5 * ((guesses - corners) ** 2).sum((1, 2, 3)))

    starts = corners.ravel() + np.vstack([ways[:1] * 0, ways[6:10] * 2, ways[6:10] * -2])
    best = max((climb(score, start, ways) for start in starts), key=lambda one: one[1])[0]
    return best.reshape(4, 2)


def find_base(flat: Flat, printed: Printed) -> tuple[Floats, float]:
    """The corner spaces a1, e1, a6 and e6 in sky units, and how well they fit."""
    plan, last_row, middle = Plan(printed), len(printed.sky), _LAST / 2
    guesses = np.array(
        [
            (_CORNERS - (middle, 1)) * (width, step) + (middle + shift, last_row + depth)
            for step in ROW_STEPS
            for width in WIDTHS
            for depth in CITY_DEPTHS
            for shift in (-0.25, 0, 0.25)
        ]
    )

    def score(many: Floats) -> Floats:
        corners = many.reshape(-1, 4, 2)
        top, bottom = (corners[:, 1::2] - corners[:, ::2]).swapaxes(0, 1)
        askew = ((top - bottom) ** 2).sum(1) + top[:, 1] ** 2
        return np.asarray(plan.fit(flat, corners) - 0.04 * askew)

    starts = guesses[np.argsort(-plan.fit(flat, guesses))[:30:3]]
    climbed = (climb(score, start.ravel(), _ways_to_move()) for start in starts)
    corners, fit = max(climbed, key=lambda one: one[1])
    rooms = [spaces for _, spaces in printed.rooms]
    return _centred(flat, rooms, corners.reshape(4, 2), _ways_to_move()), fit


def outer_columns(flat: Flat, printed: Printed, corners: Floats) -> Floats:
    """The spaces of columns a and e, row by row, with each of the two tiles found by itself."""
    sides, rows = [], np.arange(1, BASE_ROWS + 1.0).reshape(-1, TILE_ROWS["base"])
    for tile in rows:
        rooms = [spaces for _, spaces in printed.rooms if cell(spaces[0])[1] in tile]
        own = _centred(flat, rooms, corners, _ways_to_move()[:6]) if rooms else corners
        sides.append([_blend(np.full(len(tile), x), tile) @ own for x in (0, _LAST)])
    return np.concatenate(sides, 1)


def base_homography(corners: Floats) -> Floats:
    """From a base column and row to sky units."""
    return cv2.getPerspectiveTransform(_CORNERS.astype(np.float32), corners.astype(np.float32))
