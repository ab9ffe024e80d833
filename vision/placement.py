"""Where the board's spots lie in the latest frame."""

from collections.abc import Mapping

import numpy as np

from vision.geometry import BASE_ROWS, COLUMNS, LONGEST_MOTHERSHIP, Floats, Grid, project
from vision.motion.changes import Changes
from vision.motion.tracking import Tracker
from vision.observation import MOTHERSHIP, SHIPS, TRACKS, SeenDie
from vision.pieces.readings import Pieces

DIE_HEIGHT = 0.8  # of its width, at which its top seems to lie above its foot
CARELESS_DICE = 1  # are added that lie just right, so that one careless hand counts for less
MOST_DICE = 10  # from which the lean is learnt
# Distances, in spaces.
ON_BASE, ON_OTHERS = 0.85, 0.55  # from a spot, within which a die is on it; the base's are longer
LEANING_OVER = 1.4  # times that, within which a die can hide part of the spot
ON_BOARD = 1.5  # from the nearest spot
EDGE_MARGIN = 0.2  # a piece that is nearer to the picture's edge is cut by it
AROUND_BODY = 2.0  # that the reader of the waiting ships looks at
TILE_POINTS = 4  # rows of the body's points that lie on even the shortest mothership
_BASE_OUTLINE = [(-1, 0), (len(COLUMNS), 0), (len(COLUMNS), BASE_ROWS + 1), (-1, BASE_ROWS + 1)]
_BODY = np.mgrid[0 : len(COLUMNS) - 0.9 : 0.5, -0.5:-LONGEST_MOTHERSHIP:-0.5].T


def parts_out_of_view(grid: Grid, mothership_row: int) -> frozenset[str]:
    """The parts of the game of which the set-up photo shows too little to read them."""
    areas = {spot.partition(":")[0] for spot in grid.spots.keys() - grid.out_of_view}
    parts = set(TRACKS) - areas
    if "sky" not in areas:
        parts.update(SHIPS)
    if grid.first_row_in_view is None or grid.first_row_in_view > mothership_row:
        parts.add(MOTHERSHIP)
    return frozenset(parts)


def _box_around(points: Floats, margin: float) -> Floats:
    flat = points.reshape(-1, 2)
    return np.concatenate([flat.min(0) - margin, flat.max(0) + margin])


class Placement:
    """Its arrays have a row for each of the `spots`. Sky row 0 stands for the drop points."""

    def __init__(
        self, grid: Grid, die_px: float, tracker: Tracker, pieces: Pieces, changes: Changes
    ) -> None:
        self._grid, self._die_px = grid, die_px
        self._tracker, self._pieces, self._changes = tracker, pieces, changes
        self.spots = list(grid.spots)
        self._number = {spot: number for number, spot in enumerate(self.spots)}
        self.in_sky = np.array([spot.startswith("sky") for spot in self.spots])
        self.on_base = np.array([spot.startswith("base") for spot in self.spots])
        self.tiles = [np.array([self._number[spot] for spot in tile]) for tile in grid.tiles]
        self._not_in_photo = np.array([spot in grid.out_of_view for spot in self.spots])
        pitches = np.array([grid.pitch_at(foot) for foot in grid.spots.values()])
        self._reaches = pitches * np.where(self.on_base, ON_BASE, ON_OTHERS)
        self._strays: dict[int, Floats] = {}  # by die, how far from its spot's top it lay
        self._lean_error = np.zeros(2)
        self.follow_mothership()

    def learn_lean(self, dice: Mapping[str, SeenDie]) -> None:
        """`dice` are known to stand on those spots of the base, and are in the photo's pixels.

        A cropped or zoomed picture misleads about the camera's tilt, and so about where tops show.
        """
        known = len(self._strays)
        for spot, die in dice.items():
            if die.identity not in self._strays and len(self._strays) < MOST_DICE:
                top = self._tops_in_photo[self._number[spot]] - self._lean_error
                self._strays[die.identity] = np.subtract((die.x, die.y), top)
        if len(self._strays) > known:
            total = np.sum(list(self._strays.values()), 0)
            self._lean_error = total / (len(self._strays) + CARELESS_DICE)
            self.follow_mothership()

    def follow_mothership(self) -> None:
        """Takes the drop points and the body to where the mothership was last found."""
        feet = np.array(list((self._grid.spots | self._pieces.drop_points()).values()))
        self._tops_in_photo = feet + self._grid.lift(feet, self._die_px * DIE_HEIGHT)
        self._tops_in_photo[self.on_base] += self._lean_error
        self.follow_board()

    def follow_board(self) -> None:
        """Takes everything to the tracker's poses."""
        grid, pose, index = self._grid, self._tracker.pose, self._changes.index
        self.poses = [pose] * len(self.spots)
        self.tops = project(pose, self._tops_in_photo)  # where each spot's piece would show
        for tile, own_pose in zip(self.tiles, self._tracker.tile_poses(), strict=True):
            self.tops[tile] = project(own_pose, self._tops_in_photo[tile])
            for number in tile.tolist():
                self.poses[number] = own_pose
        self.outside = self._not_in_photo | self.outside_frame(self.tops)
        body = project(pose @ grid.sky, _BODY + np.array([0, self._pieces.row]))
        lane = project(pose, grid.lane)
        # These index the masks of `changes`.
        self.at, self.tile_at, self.body_at = (
            index(self.tops),
            index(body[:TILE_POINTS]),
            index(body),
        )
        self.lane = self._changes.mask(lane)
        self.base = self._changes.mask(project(pose @ grid.base, _BASE_OUTLINE))
        self.lane_box = _box_around(lane, grid.pitch)
        self.body_box = _box_around(body, grid.pitch * AROUND_BODY)
        self.body_outside = bool(self.outside_frame(body[0]).any())

    def outside_frame(self, points: Floats) -> Floats:
        margin = self._grid.pitch * EDGE_MARGIN
        inside = (points >= margin) & (points <= np.subtract(self._grid.size, margin))
        return np.asarray(~inside.all(1))

    def _distances(self, point: Floats | tuple[float, float]) -> Floats:
        distances = np.hypot(*(self.tops - point).T)
        distances[self._not_in_photo] = np.inf
        return np.asarray(distances)

    def pose_at(self, point: Floats) -> Floats:
        """The homography from the photo to the frame there. Print goes with its own tile."""
        distances = self._distances(point)
        if distances.min() < self._grid.pitch * ON_BOARD:
            return self.poses[int(distances.argmin())]
        return self._tracker.pose

    def spot_under(self, die: SeenDie) -> str | None:
        """The spot that a die lies on, or None if it is beside the board."""
        distances = self._distances((die.x, die.y))
        nearest = int(distances.argmin())
        return self.spots[nearest] if distances[nearest] < self._reaches[nearest] else None

    def leans_over(self, die: SeenDie, spot: str) -> bool:
        number = self._number[spot]
        distance = np.hypot(*(self.tops[number] - (die.x, die.y)))
        return bool(distance < self._reaches[number] * LEANING_OVER)
