"""Placing the base below the sky, by how well its plan of rooms explains the picture.

A place of the base is given by the centres of a1, e1, a6 and e6, as sky columns and rows.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from calibration.finding.camera import Landmarks, View, slips
from calibration.finding.rectified import RectifiedImage, climb, combinations_of, sample
from calibration.template import BoardTemplate
from vision.geometry import BASE_ROWS, BASE_SPACE, CITY_DEPTH, COLUMNS, TILE_ROWS, Floats, cell

LAST = len(COLUMNS) - 1
CORNERS = np.array([(0, 1), (LAST, 1), (0, BASE_ROWS), (LAST, BASE_ROWS)], np.float64)
SEAM = TILE_ROWS["base"] + 0.5  # the row at which the two tiles meet
# What is tried, in sky columns and rows. The box's own values lie near the middle of each range.
WIDTHS = np.array([0.85, 0.97, 1.09])
BASE_ROW_LENGTHS = np.arange(1.0, 1.85, 0.075)
CITY_DEPTHS = np.arange(1.7, 6.2, 0.18)
SIDE_SHIFTS = np.arange(-0.5, 0.51, 0.25)
SIZE_SPREAD, DEPTH_SPREAD = 0.15, 1.0  # by which those usually differ from the box's
PLACES_TRIED = 3
SAME_PLACE = 0.6  # spaces by which two guesses' corners differ at most
# From a space's middle: to points inside its room and its tunnel, and to the rock around it.
IN_ROOM, IN_TUNNEL, TO_WALL, TO_FLOOR = (0.27, 0.19), (0.27, 0.12), 0.5, 0.5
OUTLINES = np.arange(0.28, 0.5, 0.025)  # from a space's middle to its room's outline
ALONG_OUTLINE = (-0.2, 0, 0.2)
NOISE = 30.0  # the variance of colours that no plan could explain
SKEW_COST = 0.04  # of the fit, for each square space by which the base is no upright rectangle
DRIFT_COST = 0.5  # of the edges' strength, for each square space that centring moves a corner
STEP = 0.1  # spaces by which a corner is first moved, in a search for a better place
BESIDE = 1.8  # columns on each side of the sky, within which the base's rooms must lie


def blend(points: Floats) -> Floats:
    """How much each of the four corner spaces counts towards these columns and rows."""
    across, down = points[..., 0] / LAST, (points[..., 1] - 1) / (BASE_ROWS - 1)
    shares = [(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down]
    return np.stack(shares, -1)


@dataclass(frozen=True)
class Base:
    image: RectifiedImage
    corners: Floats  # of the whole
    tiles: Floats  # the corners that the whole would have if it lay as each tile does
    fit: float  # the share of its colours' variance that its plan explains

    def place(self, points: Floats) -> Floats:
        """Where the base's columns and rows lie, each on its own tile."""
        upper, lower = (blend(points) @ corners for corners in self.tiles)
        return np.asarray(np.where(points[..., 1:] < SEAM, upper, lower))

    def landmarks(self, sky_rows: int) -> Landmarks:
        """Its outer spaces, which make a rectangle in line with the sky, of a size not known."""
        spaces = combinations_of(
            np.array([0.0, LAST]), np.array([1, SEAM - 0.5, SEAM + 0.5, BASE_ROWS])
        )
        around = spaces - (LAST / 2, 1)
        sizes = [around * (SIZE_SPREAD, 0), around * (0, SIZE_SPREAD)]
        depth = np.tile((0, DEPTH_SPREAD), (len(spaces), 1))
        slack = np.vstack([slips(spaces[:, 1] < SEAM), sizes, [depth]])
        pixels = self.image.view.to_photo(self.place(spaces))
        return Landmarks(blend(spaces) @ usual_corners(sky_rows), pixels, slack)


class RoomMap:
    """Points all over the base, each of a kind that should have one colour."""

    def __init__(self, template: BoardTemplate) -> None:
        self._rooms = [spaces for _, spaces in template.rooms]
        kinds: dict[str, list[tuple[float, float]]] = {}
        wide, long = IN_ROOM
        for kind, spaces in template.rooms:
            places = [cell(space) for space in spaces]
            for x, y in map(cell, filter(template.bare, spaces)):
                inside = [(x + dx, y + dy) for dx in (-wide, wide) for dy in (-long, long)]
                kinds.setdefault(kind, []).extend(inside)
                for side in (-1, 1):
                    beside = kinds.setdefault(kind if (x + side, y) in places else "wall", [])
                    beside += [(x + side * TO_WALL, y + dy) for dy in (-long, long)]
                    above = kinds.setdefault(kind if (x, y + side) in places else "floor", [])
                    above += [(x + dx, y + side * TO_FLOOR) for dx in (-wide, wide)]
        wide, long = IN_TUNNEL
        for x, y in map(cell, filter(template.bare, template.tunnels)):
            inside = [(x + dx, y + dy) for dx in (-wide, 0, wide) for dy in (-long, long)]
            kinds.setdefault("tunnel", []).extend(inside)
        self._blend = blend(np.concatenate(list(kinds.values()))).astype(np.float32)
        owners = np.repeat(range(len(kinds)), [len(points) for points in kinds.values()])
        members = np.eye(len(kinds), dtype=np.float32)[owners].T
        self._kinds = members / np.sqrt(members.sum(1, keepdims=True))

    def fit(self, image: RectifiedImage, corners: Floats) -> Floats:
        """For each guess at the corners, the share of the colours' variance that kinds explain."""
        return self.fit_to_pixels(image.colours, image.pixels(corners))

    def fit_to_pixels(self, picture: Floats, corners: Floats) -> Floats:
        """The same, for corners that are pixels of any picture in weighted Lab colours."""
        colours = sample(picture, self._blend @ corners.astype(np.float32))
        count = len(self._blend)
        colours -= np.full((1, count), 1 / count, np.float32) @ colours
        total = np.einsum("...pc,...pc->...", colours, colours) + NOISE * count
        return np.asarray(((self._kinds @ colours) ** 2).sum((-2, -1)) / total)

    def outline_strength(self, image: RectifiedImage, corners: Floats) -> float:
        """How bold the edges are where the rooms' outlines should be."""
        return float(_Outlines(self._rooms).strength(image, corners[None])[0])

    def settle(self, image: RectifiedImage, corners: Floats) -> tuple[Floats, float]:
        """The best corners near these, and their fit."""

        def score(many: Floats) -> Floats:
            top, bottom = many[:, 1] - many[:, 0], many[:, 3] - many[:, 2]
            skew = ((top - bottom) ** 2).sum(1) + top[:, 1] ** 2
            return np.asarray(self.fit(image, many) - SKEW_COST * skew)

        return climb(score, corners, np.concatenate([_AFFINE_MOVES, _END_MOVES]))


def _moves(*shapes: Floats) -> Floats:
    """Steps for the corners, along x and along y, in these shares."""
    return np.array([np.outer(shape, axis) * STEP for shape in shapes for axis in np.eye(2)])


_ACROSS, _DOWN = np.sign(CORNERS - CORNERS.mean(0)).T
_AFFINE_MOVES = _moves(np.ones(4), _ACROSS, _DOWN)
# Of one end alone, which the perspective and the lens call for.
_END_SHIFTS = _moves((_DOWN + 1) / 2, (_DOWN - 1) / 2)
_END_MOVES = np.concatenate([_END_SHIFTS, _moves(_ACROSS * _DOWN / 2)])


def outline_points(rooms: list[tuple[str, ...]], axis: int) -> tuple[Floats, Floats]:
    """For outlines that cross this axis: points level with a space's middle, and the way out."""
    way, middles, outwards = np.eye(2)[axis], [], []
    for room in rooms:
        cells = [cell(space) for space in room]
        for place, side in product(cells, (-1, 1)):
            if tuple(place + way * side) not in cells:
                middles += [place + way[::-1] * along for along in ALONG_OUTLINE]
                outwards += [way * side] * len(ALONG_OUTLINE)
    return np.array(middles), np.array(outwards)


class _Outlines:
    """Whatever their size, rooms lie evenly about their spaces."""

    def __init__(self, rooms: list[tuple[str, ...]]) -> None:
        self._blends = []
        for axis in (0, 1):
            middles, outwards = outline_points(rooms, axis)
            points = middles + outwards * OUTLINES[:, None, None]
            self._blends.append(blend(points).astype(np.float32))

    def strength(self, image: RectifiedImage, guesses: Floats) -> Floats:
        """For each guess at the corners, the edges under the outlines at their best size."""
        pixels = image.pixels(guesses)[:, None].astype(np.float32)
        by_size = [
            sample(edges, own @ pixels).mean(-1)
            for edges, own in zip(image.edges, self._blends, strict=True)
        ]
        return np.asarray(np.max(by_size, -1).sum(0))


def _centred(
    image: RectifiedImage, rooms: list[tuple[str, ...]], starts: list[Floats], moves: Floats
) -> Floats:
    """The corners, near one of `starts`, that lay the outlines of the rooms on edges."""
    outlines = _Outlines(rooms)

    def score(many: Floats) -> Floats:
        drift = ((many - starts[0]) ** 2).sum((1, 2))
        return np.asarray(outlines.strength(image, many) - DRIFT_COST * drift)

    return max((climb(score, start, moves) for start in starts), key=lambda one: one[1])[0]


def usual_corners(sky_rows: int) -> Floats:
    return np.asarray(_laid_out(np.array([[*BASE_SPACE, CITY_DEPTH, 0]]), sky_rows)[0])


def _laid_out(sizes: Floats, sky_rows: int) -> Floats:
    """Corners for each row of a width, a row's length, the city's depth and a shift sideways."""
    origins = np.c_[LAST / 2 + sizes[:, 3], sky_rows + sizes[:, 2]]
    return np.asarray((CORNERS - (LAST / 2, 1)) * sizes[:, None, :2] + origins[:, None])


def image_below_sky(view: View, sky_rows: int) -> RectifiedImage:
    deepest = sky_rows + CITY_DEPTHS[-1] + BASE_ROWS * BASE_ROW_LENGTHS[-1]
    return RectifiedImage(view, (-BESIDE, sky_rows, LAST + BESIDE, deepest))


def likely_places(image: RectifiedImage, template: BoardTemplate) -> list[Floats]:
    """A few different guesses at the corners, the likeliest first."""
    sizes = combinations_of(WIDTHS, BASE_ROW_LENGTHS, CITY_DEPTHS, SIDE_SHIFTS)
    guesses = _laid_out(sizes, template.layout.sky_rows)
    guesses = guesses[np.argsort(-RoomMap(template).fit(image, guesses))]
    places: list[Floats] = []
    while len(places) < PLACES_TRIED:
        places.append(guesses[0])
        guesses = guesses[np.abs(guesses - guesses[0]).max((1, 2)) > SAME_PLACE]
    return places


def place_base(image: RectifiedImage, template: BoardTemplate, guesses: list[Floats]) -> Base:
    """The base near the best of the guesses, with each of its tiles placed by itself."""
    plan, rooms = RoomMap(template), [spaces for _, spaces in template.rooms]
    corners, _ = max((plan.settle(image, guess) for guess in guesses), key=lambda one: one[1])
    nudged = [corners + move * side for move in _END_SHIFTS for side in (-2, 2)]
    moves = np.concatenate([_AFFINE_MOVES, _END_MOVES])
    corners = _centred(image, rooms, [corners, *nudged], moves)
    upper = [room for room in rooms if cell(room[0])[1] < SEAM]
    lower = [room for room in rooms if room not in upper]
    tiles = [
        _centred(image, own, [corners], _AFFINE_MOVES) if own else corners for own in (upper, lower)
    ]
    return Base(image, corners, np.array(tiles), plan.settle(image, corners)[1])
