"""The one pipeline from frames to observations, for cameras, videos and the simulated table."""

from dataclasses import replace

import cv2
import numpy as np

from vision.dice_memory import Box, DiceMemory
from vision.geometry import COLUMNS, Floats, Grid, Image, project
from vision.hands import Hands, disc
from vision.mothership import MothershipFinder
from vision.observation import TRACKS, Observation, SeenDie
from vision.spaces import DROP_POINTS, SpaceReader
from vision.tracking import Tracker

THUMB_PITCH = 7  # pixels to a space in the thumbnail
SECOND_LOOK = 0.5  # seconds between looks at what is doubtful
SEARCH_EVERY = 3.0  # seconds between searches for a board that is lost
ALL_OVER = 0.7  # a share of the board
FAINT = 0.4  # a die less likely than this needs other evidence
Index = tuple[Floats, Floats]


def _one_marker(likelihoods: dict[str, float], hidden: int) -> dict[str, float]:
    """A track has one marker, so a clear sight of it settles any doubt about its other places."""
    odds = {spot: (p + 1e-3) / (1 - p + 1e-3) for spot, p in likelihoods.items()}
    total = sum(odds.values()) + hidden + 0.1
    return {spot: share / total for spot, share in odds.items()} if total > 1.1 + hidden else {}


def _standing(die: SeenDie, taken: float | None, excavator_seen: bool) -> SeenDie | None:
    """The die on a base space, weighed against how likely it is that anything stands there."""
    if taken is None:  # a neighbour that leans over can pass for a finger, which has no pips
        return die if die.confidence > 0.97 else None
    if excavator_seen and taken > 0.95:  # it is the base's one piece that is no die
        return replace(die, presence=max(die.presence, 0.95))
    likely = die.presence * taken > 3 * (1 - die.presence) * (1 - taken)
    return die if likely and taken > 0.05 and die.presence >= FAINT else None


class TableReader:
    """Reads a place again when it has changed and no hand is near it."""

    def __init__(self, photo: Image, grid: Grid, die_px: float) -> None:
        self.grid = grid
        self._step = 2 * max(1, round(grid.pitch / THUMB_PITCH / 2))
        thumb, pitch = self._thumbnail(photo), grid.pitch / self._step
        lane = np.zeros(thumb.shape[:2], np.uint8)
        cv2.fillConvexPoly(lane, (grid.lane / self._step).astype(np.int32), 255)
        self._hands, self._reach = Hands(thumb, pitch, lane), disc(pitch * 0.6)
        self._tracker = Tracker(photo, grid)
        self._spaces = SpaceReader(photo, grid)
        self._finder = MothershipFinder(photo, grid)
        self._dice = DiceMemory(photo, grid, die_px)
        self._pending: Image = np.full_like(lane, 255)
        self._names = list(grid.spots)
        self._reaches = {  # how far from a spot a die still counts as on it
            spot: grid.pitch_at(foot) * (0.85 if spot.startswith("base") else 0.55)
            for spot, foot in grid.spots.items()
        }
        self._tiles = [[self._names.index(spot) for spot in tile] for tile in grid.tiles]
        self._pieces: dict[str, float | None] = {}
        self._row, self._row_known = 0, False
        self._tracked_at = self._searched_at = self._doubted_at = -np.inf
        self._slack = 0.0
        self._last: tuple[bytes, Observation] | None = None
        self.board_found = True
        self._place_spots()

    @property
    def pose(self) -> Floats:
        return self._tracker.pose

    def _thumbnail(self, frame: Image) -> Image:
        # Two cheap steps: a plain area reduction of a whole frame costs as much as decoding it.
        size = (frame.shape[1] // self._step, frame.shape[0] // self._step)
        double = cv2.resize(frame, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_LINEAR)
        return cv2.resize(double, size, interpolation=cv2.INTER_AREA)

    def _index(self, points: object) -> Index:
        """Frame pixels as an index into the thumbnail's masks."""
        shrunk = (
            np.asarray(points, np.float64).reshape(-1, 2)
            * self._pending.shape[::-1]
            / self.grid.size
        )
        x, y = np.clip(shrunk, 0, np.array(self._pending.shape[::-1]) - 1).astype(int).T
        return y, x

    def _place_spots(self) -> None:
        """Where each spot's piece would show in the frame. Row 0 stands for the drop points."""
        grid, self._poses = self.grid, self._tracker.poses()
        feet = grid.spots | {spot: grid.spots[f"{spot[:5]}{self._row}"] for spot in DROP_POINTS}
        self._tops = np.array(
            [
                project(self._poses[spot], foot + grid.lift(foot, self._dice.die_px * 0.8))
                for spot, foot in feet.items()
            ]
        )
        self._at = self._index(self._tops)
        tile = [(x, self._row + y) for x in np.arange(0, 4.1, 0.5) for y in (-2, -1.5, -1, -0.5)]
        self._tile_at = self._index(project(self.pose @ grid.sky, tile))
        self._places: dict[int, str | None] = {}

    def read(self, frame: Image, time: float) -> Observation:
        covered, changed = self._hands.see(self._thumbnail(frame), time)
        if cv2.countNonZero(changed):
            self._pending = cv2.bitwise_or(self._pending, cv2.dilate(changed, self._reach))
        self._follow_board(frame, time, covered)
        if not self.board_found:
            lying = (die for die in self._dice.dice if die.presence >= FAINT)
            unseen = (replace(die, hidden=True) for die in lying if not self._place(die))
            return Observation(time, beside=tuple(unseen), moving=True)
        self._doubt(time)
        due = self._pending & ~covered
        self._pending &= covered
        if due.any():
            self._read_mothership(frame, due, covered)
            self._read_spaces(frame, due)
            self._read_dice(frame, due)
            self._slack, self._last = 0.0, None
        dice_at = self._index([(die.x, die.y) for die in self._dice.dice])
        hidden = np.r_[covered[self._at], covered[dice_at], self._pending[self._tile_at].max()]
        if self._last is None or self._last[0] != hidden.tobytes():
            self._last = hidden.tobytes(), self._observe(hidden.tolist())
        return replace(self._last[1], time=time, moving=self._hands.moving)

    def _follow_board(self, frame: Image, time: float, covered: Image) -> None:
        # A bump changes most of a tile at once; a slow creep is caught by the regular check.
        due = (self._pending[self._at] & ~covered[self._at]) > 0
        shaken = any(np.count_nonzero(due[tile]) > len(tile) * 0.45 for tile in self._tiles)
        # A board that has slid differs all over, and passes for a hand until it is followed.
        hidden = np.mean(covered[self._at] > 0)
        if time - self._tracked_at < (
            0 if shaken else 5.0 if self.board_found and hidden < ALL_OVER else 0.3
        ):
            return
        self._tracked_at, moves = time, self._tracker.moves
        # A hand can hide too many of the board's corners without having moved it.
        handled = self.board_found and 0.08 < hidden < 0.9
        self.board_found = self._tracker.follow(frame) or bool(handled)
        if not (self.board_found or self._hands.moving or time < self._searched_at + SEARCH_EVERY):
            self._searched_at = time
            self.board_found = self._tracker.search(frame)
        if not self.board_found:
            self._pending[:] = 255
        elif self._tracker.moves != moves:
            tops = self._tops
            self._place_spots()
            shifts = np.linalg.norm(self._tops - tops, axis=1)
            self._slack += float(shifts.max()) * 1.5
            if np.median(shifts) > self._step / 2 or hidden >= ALL_OVER:
                self._hands.shift(
                    cv2.estimateAffine2D(tops / self._step, self._tops / self._step)[0]
                )
            self._mark(self._tops[shifts > 1])

    def _mark(self, points: object) -> None:
        for y, x in zip(*self._index(points), strict=True):
            cv2.circle(self._pending, (int(x), int(y)), 2, 255, -1)

    def _doubt(self, time: float) -> None:
        """Another frame may settle a doubtful die, or show a spot that a finger hid."""
        if time - self._doubted_at >= SECOND_LOOK:
            self._doubted_at = time
            self._mark([(die.x, die.y) for die in self._dice.doubtful()])
            unread = [
                self._pieces.get(s, 0.0) is None and not self._under_tile(s) for s in self._names
            ]
            self._mark(self._tops[unread])
            self._pending[self._tile_at] |= np.uint8(0 if self._row_known else 255)

    def _under_tile(self, spot: str) -> bool:
        return spot.startswith("sky") and 0 < int(spot[5:]) <= self._row

    def _tile_covered(self, covered: Image) -> bool:
        return bool(np.count_nonzero(covered[self._tile_at]) > len(self._tile_at[0]) / 3)

    def _read_mothership(self, frame: Image, due: Image, covered: Image) -> None:
        if self._row_known and np.count_nonzero(due[self._tile_at]) < 4:
            return
        if self._tile_covered(covered):
            self._row_known = False
            return
        found = self._finder.find(frame, self.pose)
        self._row_known = found is not None
        if found:
            moved, self._row = found[0] != self._row, found[0]
            slid = self._spaces.move_drop_points(*found)
            if moved:
                self._place_spots()
                self._row_known = not self._tile_covered(covered)
            if moved or slid:
                rows = self.grid.layout.sky_rows + 1 if moved else 1
                sky = tuple(axis[: len(COLUMNS) * rows] for axis in self._at)
                self._pending[sky], due[sky] = covered[sky], ~covered[sky]

    def _read_spaces(self, frame: Image, due: Image) -> None:
        spots = [self._names[index] for index in np.flatnonzero(due[self._at])]
        if not self._row_known:
            spots = [spot for spot in spots if spot not in DROP_POINTS]
            self._pieces |= dict.fromkeys(DROP_POINTS)
        if poses := {spot: self._poses[spot] for spot in spots if not self._under_tile(spot)}:
            self._pieces |= self._spaces.read(frame, poses)

    def _read_dice(self, frame: Image, due: Image) -> None:
        # A die's centre is found a little off, so look wider than what may be forgotten.
        depth = cv2.add(due // 255, cv2.dilate(due, np.ones((3, 3), np.uint8)) // 255)
        sky = project(self.pose, self.grid.lane) / self._step
        cv2.fillConvexPoly(depth, sky.astype(np.int32), 0)
        due = cv2.compare(depth, np.array([1.0]), cv2.CMP_GT)
        margin, boxes = self._dice.die_px * 0.8, list[Box]()
        scale = np.tile(np.divide(self.grid.size, due.shape[::-1]), 2)
        for outline in cv2.findContours(due, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, across, down = cv2.boundingRect(outline) * scale
            box = np.array([x - margin, y - margin, x + across + margin, y + down + margin])
            boxes.append(tuple(np.maximum(box, 0).astype(int).tolist()))
        hints = [
            top
            for top, spot in zip(self._tops, self._names, strict=True)
            if spot.startswith("base") and (self._pieces.get(spot) or 0) > 0.5
        ]
        if boxes:
            self._dice.read(
                frame, self._pose_at, boxes, hints, lambda at: depth[self._index(at)], self._slack
            )
            self._places.clear()

    def _pose_at(self, point: Floats) -> Floats:
        """Print goes with its tile, which may have slipped."""
        distances = np.linalg.norm(self._tops - point, axis=1)
        on_board = distances.min() < self.grid.pitch * 1.5
        return self._poses[self._names[int(distances.argmin())]] if on_board else self.pose

    def _place(self, die: SeenDie) -> str | None:
        """The spot that a die lies on, or None beside the board."""
        if die.identity not in self._places:
            distances = np.linalg.norm(self._tops - (die.x, die.y), axis=1)
            spot = self._names[int(distances.argmin())]
            self._places[die.identity] = spot if distances.min() < self._reaches[spot] else None
        return self._places[die.identity]

    def _observe(self, hidden: list[int]) -> Observation:
        """`hidden` has a flag for each spot, then for each die, then for the mothership."""
        pieces: dict[str, float] = {}
        extra: dict[str, float] = {}
        tile_seen = self._row_known and not hidden[-1]
        if tile_seen:
            rows = range(self.grid.layout.sky_rows + 1)
            pieces = {f"mothership:{row}": float(row == self._row) for row in rows}
        tracks: dict[str, dict[str, float]] = {track: {} for track in TRACKS}
        for spot, covered in zip(self._names, hidden, strict=False):
            if covered or (likelihood := self._pieces.get(spot)) is None:
                continue
            area, _, place = spot.partition(":")
            if area != "sky":
                tracks.get(area, pieces)[spot] = likelihood
                continue
            row = int(place[1:])
            # While the tile may be sliding, the rows next to it could be under it.
            if not (0 < row <= self._row or (not tile_seen and row <= self._row + 2)):
                place = place if row else f"{place[0]}{self._row}"
                pieces[f"sky:{place}"] = likelihood
                if likelihood > 0.5:
                    extra[place] = self._spaces.unlike_ships[spot]
        for track, seen in tracks.items():
            pieces |= _one_marker(seen, self.grid.layout.track_ends[track] + 1 - len(seen))
        dice: dict[str, SeenDie | None] = {s[5:]: None for s in pieces if s.startswith("base")}
        on_base: dict[str, SeenDie] = {}
        beside, spot_hidden = [], dict(zip(self._names, hidden, strict=False))
        for die, covered in zip(self._dice.dice, hidden[len(self._names) :], strict=False):
            on = self._place(die)
            if on is None and die.presence >= FAINT:
                beside.append(replace(die, hidden=True) if covered else die)
            if on is None or not on.startswith("base") or die.as_at_setup:
                continue
            if covered or spot_hidden[on]:
                if die.presence >= FAINT and on in pieces:
                    del dice[on[5:]], pieces[on]
            elif die.colour != "other" and die.presence > getattr(on_base.get(on), "presence", 0):
                on_base[on] = die
        excavator_seen = any(pieces[s] > 0.95 for s in pieces.keys() - on_base if s[:4] == "base")
        for spot, die in on_base.items():
            if stands := _standing(die, pieces.get(spot), excavator_seen):
                dice[spot[5:]], pieces[spot] = stands, 0.0
        self._drop_overhang(pieces, dice)
        return Observation(0.0, pieces, dice, tuple(beside), extra_ships=extra)

    def _drop_overhang(self, pieces: dict[str, float], dice: dict[str, SeenDie | None]) -> None:
        """The base has one piece that is no die. A second, next to a die, is that die's flank."""
        tops = np.array([(die.x, die.y) for die in dice.values() if die]).reshape(-1, 2)

        def beside_die(spot: str) -> bool:
            distances = np.linalg.norm(tops - self._tops[self._names.index(spot)], axis=1)
            return bool((distances < self._reaches[spot] * 1.4).any())

        taken = [
            spot
            for spot, likelihood in pieces.items()
            if likelihood > 0.5 and spot.startswith("base")
        ]
        for spot in sorted(taken, key=lambda spot: (beside_die(spot), -pieces[spot]))[1:]:
            if beside_die(spot):
                del pieces[spot], dice[spot[5:]]
