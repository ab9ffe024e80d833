"""The ships, markers, excavator and mothership as last read, each on its spot."""

import math
from collections.abc import Iterable, Mapping

import numpy as np

from vision.geometry import COLUMNS, Floats, Grid, Image, cell, project
from vision.observation import EXCAVATOR, EXTRA, SHIP, SHIPS, TRACKS, Position, SeenShip
from vision.pieces import patches
from vision.pieces.appearance import AppearanceModel
from vision.pieces.mothership import LEAST_LIKELIHOOD, MothershipFinder
from vision.pieces.spaces import Reading, SpaceReader
from vision.pieces.waiting import WaitingShips

DROP_POINTS = tuple(f"sky:{column}0" for column in COLUMNS)  # wherever the mothership is
OTHER_TINT = 0.38  # how far another piece's tint is taken to lie, until it has been learnt
TINT_SPREAD = 0.15  # of one kind of piece, over the board
SUREST_COLOUR = 4.0  # log odds
MARKER_AWAY = 0.1  # the odds that a marker is off its track, against a place that is hidden
DOUBTFUL = 2.0  # log odds, within which another frame is worth reading
SHIFTED = 0.05  # in spaces: the least move of the mothership's tile that counts
SLIDES_OVER = 2  # rows that the mothership's tile may come to cover in one move
MARKER_HEIGHT = 0.7  # as a share of a ship's
TRACK_PITCH = 0.7, 0.95  # the least and the most, as shares of a space


def spot_read(spot: str, row: int) -> str:
    """The spot under which one of the rules' spots is read, with the mothership at that row."""
    area, _, place = spot.partition(":")
    return f"sky:{place[0]}0" if area == "sky" and cell(place)[1] == row else spot


def view_of(grid: Grid, spot: str, foot: Floats) -> Floats:
    """A track's marks may lie closer than spaces do, and then its patches are smaller."""
    pitch, (area, _, place) = grid.pitch_at(foot), spot.partition(":")
    height = pitch * patches.PIECE_HEIGHT
    if area in TRACKS:
        beside = (grid.spots.get(f"{area}:{int(place) + way}") for way in (-1, 1))
        step = min(float(np.linalg.norm(at - foot)) for at in beside if at is not None)
        pitch *= float(np.clip(step / pitch, *TRACK_PITCH))
        height *= MARKER_HEIGHT
    return patches.view_of(foot + grid.lift(foot, height), pitch)


def _likelihood(odds: float, surest: float = patches.SUREST) -> float:
    return 1 / (1 + math.exp(-max(-surest, min(odds, surest))))


def _one_marker(odds: dict[str, float], hidden: int) -> dict[str, float]:
    """A track has one marker, so a clear sight of it settles any doubt about its other places.

    Nothing is said of the track if the marker is more likely hidden, or off it, than in sight.
    """
    weights = {spot: math.exp(own) for spot, own in odds.items()}
    in_sight, elsewhere = sum(weights.values()), hidden + MARKER_AWAY
    if in_sight <= elsewhere + MARKER_AWAY:
        return {}
    least = _likelihood(-patches.SUREST)
    return {
        spot: min(max(weight / (in_sight + elsewhere), least), 1 - least)
        for spot, weight in weights.items()
    }


def _distances(tints: Floats, known: Floats) -> Floats:
    return np.asarray(np.linalg.norm(tints - known, axis=1))


class Pieces:
    def __init__(
        self, photo: Image, grid: Grid, position: Position, learnt: AppearanceModel
    ) -> None:
        self._grid, self._learnt = grid, learnt
        self.row, self.row_known = position.mothership, False
        self._first_row, self._off_row = self.row, np.zeros(2)
        self._row_likelihoods: dict[int, float] = {}
        feet = grid.spots | self.drop_points()
        views = {spot: view_of(grid, spot, foot) for spot, foot in feet.items()}
        taken = {spot_read(spot, self.row) for spot in position.pieces}
        marks = {*DROP_POINTS, *(spot for spot in views if spot.startswith(TRACKS))}
        self.spaces = SpaceReader(photo, views, taken, learnt.bare, marks)
        self._excavator = next((s for s, part in position.pieces.items() if part == EXCAVATOR), "")
        self.mothership = MothershipFinder(photo, grid, self.row)
        self.body = WaitingShips(photo, grid, self.row, position.waiting)
        self.readings: dict[str, Reading | None] = {}
        self._waiting: list[tuple[float, Floats]] = []
        self._known_tints: tuple[int, dict[str, Floats]] = -1, {}

    def drop_points(self) -> dict[str, Floats]:
        """Where the drop points now lie, in the photo's pixels."""
        grid, first = self._grid, self._first_row
        cells = project(grid.to_sky, [grid.spots[f"sky:{column}{first}"] for column in COLUMNS])
        feet = project(grid.sky, cells + self._off_row + (0, self.row - first))
        return dict(zip(DROP_POINTS, feet, strict=True))

    def under_tile(self, spot: str) -> bool:
        """Whether the mothership's tile covers the spot."""
        area, _, place = spot.partition(":")
        return area == "sky" and 0 < cell(place)[1] <= self.row

    def read_mothership(self, frame: Image, pose: Floats) -> bool:
        """Looks for its tile again. True if the drop points are not where they were."""
        found = self.mothership.find(frame, pose)
        self.row_known = found is not None
        if found is None:
            return False
        moved = found.row != self.row or np.abs(found.offset - self._off_row).max() > SHIFTED
        self.row, self._off_row, self._row_likelihoods = found
        for spot, foot in self.drop_points().items():
            self.spaces.views[spot] = view_of(self._grid, spot, foot)
        return bool(moved)

    def read_waiting(self, frame: Image, pose: Floats) -> None:
        self._waiting = self.body.read(frame, pose, np.add(self._off_row, (0, self.row)))

    def read(self, frame: Image, poses: Mapping[str, Floats]) -> None:
        """Reads those spots again, given each one's homography from the photo to the frame."""
        if not self.row_known:
            poses = {spot: pose for spot, pose in poses.items() if spot not in DROP_POINTS}
            self.readings |= dict.fromkeys(DROP_POINTS)
        if poses := {spot: pose for spot, pose in poses.items() if not self.under_tile(spot)}:
            self.readings |= self.spaces.read(frame, poses)

    def learn_bare(self, spot: str, reading: Reading) -> None:
        self.spaces.learn_bare(spot, reading.patch)
        self.readings[spot] = reading._replace(taken=-patches.SUREST)

    def doubtful(self, spot: str) -> bool:
        reading = self.readings.get(spot)
        return (reading is None or abs(reading.taken) < DOUBTFUL) and not self.under_tile(spot)

    def _ship_tints(self) -> dict[str, Floats]:
        """The usual tint of each kind of ship that has been learnt."""
        lessons, looks = self._learnt.lessons, self._learnt.looks
        if self._known_tints[0] != lessons:
            usual = {kind: np.median(looks[kind], 0) for kind in looks.keys() & SHIPS}
            self._known_tints = lessons, usual
        return self._known_tints[1]

    def tint_of(self, kind: str, reading: Reading) -> Floats:
        """The reading's tint that best suits a ship which is known to be of that kind."""
        if (known := self._ship_tints().get(kind)) is None:
            return np.asarray(np.median(reading.tints, 0))
        return np.asarray(reading.tints[_distances(reading.tints, known).argmin()])

    def _extra(self, tints: Floats) -> float:
        """The likelihood that a ship is not of the colour that began the game."""
        known = self._ship_tints()
        if SHIP not in known:
            return 0.5
        apart = {kind: float(_distances(tints, own).min()) for kind, own in known.items()}
        apart.setdefault(EXTRA, OTHER_TINT)
        ship, other = apart.pop(SHIP), min(apart.values())
        return _likelihood((ship**2 - other**2) / (2 * TINT_SPREAD**2), SUREST_COLOUR)

    def _like_excavator(self, spot: str, reading: Reading) -> float:
        """The log odds, by tint, that the excavator stands where a die stood in the photo.

        Such a spot differs from the photo whether it is empty or not, so its tint must tell.
        """
        if spot == self._excavator or not self.spaces.lacks_bare(spot):
            return 0.0
        own = patches.plain_tint(self.spaces.in_photo.get(self._excavator, reading.patch))
        apart = math.dist(patches.plain_tint(reading.patch), own)
        return (OTHER_TINT - apart) / TINT_SPREAD

    def waiting(self) -> tuple[SeenShip, ...]:
        return tuple(
            SeenShip(_likelihood(odds), self._extra(tints)) for odds, tints in self._waiting
        )

    def in_sight(
        self, spots: Iterable[str], tile_seen: bool
    ) -> tuple[dict[str, float], dict[str, float]]:
        """An observation's `pieces` and `extra_ships`, given the spots that no hand is near."""
        layout, odds, extra = self._grid.layout, dict[str, float](), {}
        tracks: dict[str, dict[str, float]] = {track: {} for track in TRACKS}
        for spot in spots:
            if (reading := self.readings.get(spot)) is None:
                continue
            area, _, place = spot.partition(":")
            if area in TRACKS:
                tracks[area][spot] = reading.taken
            elif area == "base":
                odds[spot] = reading.taken + self._like_excavator(spot, reading)
            # While the tile may be sliding, the rows next to it could be under it.
            elif not self.under_tile(spot) and (
                tile_seen or cell(place)[1] > self.row + SLIDES_OVER
            ):
                place = f"{place[0]}{self.row}" if spot in DROP_POINTS else place
                odds[f"sky:{place}"] = reading.taken
                if reading.taken > 0:
                    extra[place] = self._extra(reading.tints)
        pieces = {spot: _likelihood(own) for spot, own in odds.items()}
        for track, seen in tracks.items():
            pieces |= _one_marker(seen, layout.track_ends[track] + 1 - len(seen))
        if tile_seen:
            for row in range(layout.sky_rows + 1):
                pieces[f"mothership:{row}"] = self._row_likelihoods.get(row, LEAST_LIKELIHOOD)
        return pieces, extra
