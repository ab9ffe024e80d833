"""The ships, markers, excavator and mothership as last read, each on its spot."""

import math
from collections.abc import Iterable, Mapping

import numpy as np

from vision.geometry import COLUMNS, Floats, Grid, Image, cell, project
from vision.observation import EXCAVATOR, EXTRA, SHIP, SHIPS, TRACKS, Position, SeenShip
from vision.pieces import patches
from vision.pieces.appearance import Learnt
from vision.pieces.mothership import MothershipFinder
from vision.pieces.spaces import CLEAR, Reading, SpaceReader
from vision.pieces.waiting import WaitingShips

DROP_POINTS = tuple(f"sky:{column}0" for column in COLUMNS)  # wherever the mothership is
OTHER_TINT = 0.38  # from the ships', until an extra ship has been learnt
TINT_SPREAD = 0.15
STILL_THERE = 2.5  # log odds, at most, for a marker on a spot that was never seen bare


def spot_read(spot: str, row: int) -> str:
    """The spot under which one of the rules' spots is read, with the mothership at that row."""
    area, _, place = spot.partition(":")
    return f"sky:{place[0]}0" if area == "sky" and cell(place)[1] == row else spot


def view_of(grid: Grid, spot: str, foot: Floats) -> Floats:
    """A track's marks may lie closer than spaces do, and then its patches are smaller."""
    pitch, (area, _, place) = grid.pitch_at(foot), spot.partition(":")
    centre = foot + grid.lift(foot, pitch * patches.PIECE_HEIGHT * (0.7 if area in TRACKS else 1))
    if area in TRACKS:
        beside = (grid.spots.get(f"{area}:{int(place) + way}") for way in (-1, 1))
        steps = [float(np.linalg.norm(at - foot)) for at in beside if at is not None]
        pitch = float(np.clip(min(steps), pitch * 0.7, pitch * 0.95))
    return patches.view_of(centre, pitch)


def _likelihood(odds: float, surest: float = 30) -> float:
    return 1 / (1 + math.exp(-max(-surest, min(odds, surest))))


def _one_marker(odds: dict[str, float], hidden: int) -> dict[str, float]:
    """A track has one marker, so a clear sight of it settles any doubt about its other places."""
    shares = {spot: math.exp(max(-7, min(own, 7))) for spot, own in odds.items()}
    total = sum(shares.values()) + hidden + 0.1
    return (
        {spot: share / total for spot, share in shares.items()} if total > 0.3 + 2 * hidden else {}
    )


class Pieces:
    def __init__(self, photo: Image, grid: Grid, position: Position, learnt: Learnt) -> None:
        self._grid, self._learnt = grid, learnt
        self.row, self.row_known = position.mothership, False
        self._first_row, self._off_row = self.row, np.zeros(2)
        feet = grid.spots | self.drop_points()
        views = {spot: view_of(grid, spot, foot) for spot, foot in feet.items()}
        taken = {spot_read(spot, self.row) for spot in position.pieces}
        marks = {spot for spot in views if spot.startswith(TRACKS) or spot in DROP_POINTS}
        self.spaces = SpaceReader(photo, views, taken, learnt.bare, marks)
        self._excavator = next((s for s, part in position.pieces.items() if part == EXCAVATOR), "")
        self.mothership = MothershipFinder(photo, grid, self.row)
        self.body = WaitingShips(photo, grid, self.row, position.waiting)
        self.readings: dict[str, Reading | None] = {}
        self._waiting: list[tuple[float, Floats]] = []
        self._known_tints: tuple[int, dict[str, list[float]]] = -1, {}

    def drop_points(self) -> dict[str, Floats]:
        """Where they lie by now, in the photo's pixels."""
        grid, first = self._grid, self._first_row
        cells = project(grid.to_sky, [grid.spots[f"sky:{column}{first}"] for column in COLUMNS])
        feet = project(grid.sky, cells + self._off_row + (0, self.row - first))
        return dict(zip(DROP_POINTS, feet, strict=True))

    def under_tile(self, spot: str) -> bool:
        area, _, place = spot.partition(":")
        return area == "sky" and 0 < cell(place)[1] <= self.row

    def read_mothership(self, frame: Image, pose: Floats) -> bool:
        """True if its drop points are not where they were."""
        found = self.mothership.find(frame, pose)
        self.row_known = found is not None
        if found is None:
            return False
        moved = found[0] != self.row or np.abs(found[1] - self._off_row).max() > 0.05
        self.row, self._off_row = found
        for spot, foot in self.drop_points().items():
            self.spaces.views[spot] = view_of(self._grid, spot, foot)
        return bool(moved)

    def read_waiting(self, frame: Image, pose: Floats) -> None:
        self._waiting = self.body.read(frame, pose, np.add(self._off_row, (0, self.row)))

    def read(self, frame: Image, poses: Mapping[str, Floats]) -> None:
        if not self.row_known:
            poses = {spot: pose for spot, pose in poses.items() if spot not in DROP_POINTS}
            self.readings |= dict.fromkeys(DROP_POINTS)
        if poses := {spot: pose for spot, pose in poses.items() if not self.under_tile(spot)}:
            self.readings |= self.spaces.read(frame, poses)

    def learn_bare(self, spot: str, reading: Reading) -> None:
        self.spaces.learn_bare(spot, reading.patch)
        self.readings[spot] = reading._replace(taken=-CLEAR)

    def doubtful(self, spot: str) -> bool:
        reading = self.readings.get(spot)
        return (reading is None or abs(reading.taken) < 2) and not self.under_tile(spot)

    def _tints(self) -> dict[str, list[float]]:
        """Of each kind of ship that has been learnt."""
        lessons, looks = self._learnt.lessons, self._learnt.looks
        if self._known_tints[0] != lessons:
            usual = {kind: np.median(looks[kind], 0).tolist() for kind in looks.keys() & SHIPS}
            self._known_tints = lessons, usual
        return self._known_tints[1]

    def _extra(self, tint: Floats) -> float:
        if SHIP not in (tints := self._tints()):
            return 0.5
        apart = {EXTRA: OTHER_TINT} | {kind: math.dist(tint, own) for kind, own in tints.items()}
        ship, other = apart.pop(SHIP), min(apart.values())
        return _likelihood((ship**2 - other**2) / (2 * TINT_SPREAD**2), 5)

    def _like_excavator(self, spot: str, reading: Reading) -> float:
        """In log odds. A spot that held a die in the photo differs from it, taken or not."""
        if spot == self._excavator or not self.spaces.lacks_bare(spot):
            return 0.0
        own = patches.plain_tint(self.spaces.in_photo.get(self._excavator, reading.patch))
        apart = math.dist(patches.plain_tint(reading.patch), own)
        return max(-CLEAR, (OTHER_TINT - apart) / TINT_SPREAD)

    def waiting(self) -> tuple[SeenShip, ...]:
        return tuple(SeenShip(_likelihood(odds), self._extra(tint)) for odds, tint in self._waiting)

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
                most = STILL_THERE if self.spaces.lacks_bare(spot) else np.inf
                tracks[area][spot] = min(reading.taken, most)
            elif area == "base":
                odds[spot] = reading.taken + self._like_excavator(spot, reading)
            # While the tile may be sliding, the rows next to it could be under it.
            elif not self.under_tile(spot) and (tile_seen or cell(place)[1] > self.row + 2):
                place = f"{place[0]}{self.row}" if spot in DROP_POINTS else place
                odds[f"sky:{place}"] = reading.taken
                if reading.taken > 0:
                    extra[place] = self._extra(reading.tint)
        pieces = {spot: _likelihood(own) for spot, own in odds.items()}
        for track, seen in tracks.items():
            pieces |= _one_marker(seen, layout.track_ends[track] + 1 - len(seen))
        for row in range(layout.sky_rows + 1) if tile_seen else ():
            pieces[f"mothership:{row}"] = float(row == self.row)
        return pieces, extra
