"""Checking a profile's grid in play, by where the pieces really come and go.

The place that a marker leaves on its first move is where its track truly starts. Pieces are set
down carelessly, so one of them moves no grid, but on average they stand in the middle of their
spaces.
"""

from collections.abc import Collection
from dataclasses import replace

import cv2
import numpy as np

from calibration.clicks import lay_grid, moved
from calibration.finding.camera import View
from calibration.finding.rectified import UNIT, RectifiedImage, peaks
from calibration.profile import Profile
from calibration.starting_pieces import DIE_HEIGHT
from vision.errors import VisionError
from vision.geometry import COLUMNS, Floats, Image, cell, project
from vision.lens import Lens
from vision.observation import COLOURS, TRACKS, Position
from vision.pieces.first_lesson import first_lesson

MARGIN = 1.3  # spaces around the spots that are compared, so that their print can be lined up
SLIP = 5  # pixels by which a tile may have slipped since the photo
PIECE_BLUR = 0.16  # spaces, which make one blot of a piece
PLAIN_CHANGE = 9.0  # levels by which a piece changes its place, at least
FAINTER = 0.4  # the share of the strongest change below which another is its shadow or noise
NEAR = 0.6  # spaces from a spot, within which a change belongs to it
OFF = 0.25  # spaces by which the grid must be off to be moved; the reader copes with less
NEXT_PLACE = 0.75  # of a track's step; careless hands were seen to miss a mark by up to 0.45
FEWEST_PIECES = 4  # on different spaces of a tile, to outweigh careless hands
ALONE = 1.6  # spaces from a piece to any other that has moved, for its blot to be its own
BEYOND_CHANCE = 2.5  # standard errors by which the pieces must be off, on average
AGREEMENT = 0.15  # spaces within which two sights of a thing agree


class GridRefiner:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        grid = profile.grid
        self._then = View(profile.photo, Lens(grid.size), grid.sky)
        in_view = [spot for spot in grid.spots if spot not in grid.out_of_view]
        self._spots = {spot: project(grid.to_sky, grid.spots[spot]) for spot in in_view}
        self._starts = {
            part: spot
            for spot, part in profile.position.pieces.items()
            if part in TRACKS and spot in self._spots
        }
        self.confirmed: set[str] = set()  # tracks
        self.doubts: dict[str, str] = {}  # by track, for the player
        self._last_sight: dict[str, Floats] = {}  # by track, how far off its start seemed to be
        self._offsets: dict[str, Floats | None] = {}  # by space, of the first piece seen there
        self._shifts: dict[str, Floats] = {}  # by spot, in spaces

    def _changes(self, now: View, near: Floats, height: float = 1.0) -> Floats:
        """The feet of the pieces, of that height, that have come or gone near these points."""
        box = (*(near.min(0) - MARGIN), *(near.max(0) + MARGIN))
        old, new = RectifiedImage(self._then, box), RectifiedImage(now, box)
        size = old.colours.shape[1::-1]
        after = cv2.resize(new.colours, size)
        before = old.colours[SLIP:-SLIP, SLIP:-SLIP]
        x, y = cv2.minMaxLoc(cv2.matchTemplate(after, before, cv2.TM_CCOEFF_NORMED))[3]
        change = after[y : y + len(before), x : x + before.shape[1]] - before
        change -= np.median(change, (0, 1))  # the light may have changed
        blots = cv2.GaussianBlur(np.linalg.norm(change, axis=2), (0, 0), PIECE_BLUR * UNIT)
        least = max(np.median(blots) + PLAIN_CHANGE, blots.max() * FAINTER)
        middles = old.points(peaks(blots - least, UNIT // 2 | 1, len(near) + 2) + SLIP)
        if not len(middles):
            return middles
        feet = middles - (self._then.top_of(middles) - middles) * height / 2
        return np.asarray(feet[np.linalg.norm(feet[:, None] - near, axis=2).min(1) < NEAR])

    def _check_track(self, now: View, track: str, spots: list[str]) -> None:
        changes = self._changes(now, np.array([self._spots[s] for s in spots]))
        last = self._last_sight.pop(track, None)
        self.doubts.pop(track, None)
        if len(changes) != 2:  # the place that the marker left, and the one that it stands on
            return
        start = self._starts[track]
        offsets = changes - self._spots[start]
        offset = offsets[np.linalg.norm(offsets, axis=1).argmin()]
        self._last_sight[track] = offset
        if last is None or np.linalg.norm(offset - last) > AGREEMENT:
            return
        steps = [self._spots[spot] - self._spots[start] for spot in spots if spot != start]
        if np.linalg.norm(offset) < NEXT_PLACE * np.linalg.norm(steps, axis=1).min():
            self.confirmed.add(track)
        else:
            self.doubts[track] = (
                f"The {track} marker did not start from the place that the camera takes for "
                f"{start.partition(':')[2]}: check the marker, and if it is right, calibrate again."
            )

    def _check_spaces(self, now: View, position: Position, in_sight: Collection[str]) -> None:
        before = self.profile.position
        changed = position.pieces.keys() ^ before.pieces.keys()
        for spot in (position.pieces.keys() & changed & self._spots.keys()) - self._offsets.keys():
            area, _, space = spot.partition(":")
            if area in TRACKS or spot not in in_sight:
                continue
            if area == "sky" and cell(space)[1] <= position.mothership + MARGIN:
                continue  # the mothership's tile has changed the picture there too
            others = [self._spots[other] for other in changed - {spot} if other in self._spots]
            if all(np.linalg.norm(other - self._spots[spot]) > ALONE for other in others):
                height = DIE_HEIGHT if position.pieces[spot] in COLOURS else 1.0
                feet = self._changes(now, self._spots[spot][None], height)
                # Print that is the piece's own colour can break its blot in two.
                self._offsets[spot] = feet.mean(0) - self._spots[spot] if len(feet) else None
        for tile in self.profile.grid.tiles:
            seen = np.array([off for spot in tile if (off := self._offsets.get(spot)) is not None])
            if len(seen) >= FEWEST_PIECES:
                usual = np.median(seen, 0)
                scatter = np.median(np.linalg.norm(seen - usual, axis=1))
                if np.linalg.norm(usual) > max(OFF, BEYOND_CHANCE * scatter / np.sqrt(len(seen))):
                    self._shifts |= {s: usual for s in tile if not s.startswith(TRACKS)}

    def see(
        self, picture: Image, pose: Floats, in_sight: Collection[str], position: Position | None
    ) -> Profile | None:
        """Looks at a straightened picture of the table at rest, and may give a better profile.

        `position` is what the rules make of the table, or None while that is in doubt.
        """
        now = replace(self._then, photo=picture, sky=pose @ self._then.sky)
        for track in self._starts.keys() - self.confirmed:
            spots = [spot for spot in self._spots if spot.startswith(track)]
            if len(spots) > 1 and all(spot in in_sight for spot in spots):
                self._check_track(now, track, spots)
        if position:
            self._check_spaces(now, position, in_sight)
        return self._shifted() if self._shifts else None

    def _shifted(self) -> Profile | None:
        old, shifts, self._shifts = self.profile, self._shifts, {}
        clicks: dict[str, dict[str, tuple[float, float]]] = {area: {} for area in old.clicks}
        for spot, place in self._spots.items():
            area, _, name = spot.partition(":")
            if area in TRACKS or (name[0] in (COLUMNS[0], COLUMNS[-1]) and cell(name)[1] > 0):
                x, y = self._then.to_photo(place + shifts.get(spot, 0)).tolist()
                clicks[area][name] = x, y
        bent = moved(clicks, old.lens.bend_points)
        try:
            grid = lay_grid(old.grid.layout, bent, old.lens)
        except VisionError:  # the shift would take a spot out of the picture
            return None
        learnt = first_lesson(old.photo, grid, old.position, old.die_px).after(old.learnt)
        return replace(old, clicks=bent, grid=grid, learnt=learnt)
