"""The one pipeline from frames to observations, for cameras, videos and the simulated table."""

from dataclasses import replace

import cv2
import numpy as np

from vision.dice.memory import DiceMemory
from vision.dice.on_base import FAINT, seat_dice
from vision.dice.palette import Palette
from vision.geometry import COLUMNS, LONGEST_MOTHERSHIP, Floats, Grid, Image, project
from vision.lens import Lens, Straightened
from vision.motion.changes import Changes
from vision.motion.tracking import Tracker
from vision.observation import COLOURS, PARTS, Observation, Position, SeenDie
from vision.pieces.appearance import Learnt
from vision.pieces.learning import Learner
from vision.pieces.readings import Pieces

SECOND_LOOK = 0.5  # seconds between looks at what is doubtful
SECOND_LOOKS = 4  # at a spot, after it last changed
SEARCH_EVERY = 3.0  # seconds between searches for a board that is lost
MOTHERSHIP_EVERY = 3.0  # seconds
ALL_OVER = 0.7  # a share of the board


class TableReader:
    """Reads a place again when it has changed or a hand has left it.

    `position` is what the photo shows. `learnt` is added to, as `learn` is called.
    """

    def __init__(
        self, photo: Image, grid: Grid, die_px: float, position: Position, learnt: Learnt
    ) -> None:
        self.grid, self.learnt = grid, learnt
        self._changes = Changes(photo, grid.pitch, grid.lane)
        self._tracker = Tracker(photo, grid)
        self._pieces = Pieces(photo, grid, position, learnt)
        self._dice = DiceMemory(photo, die_px, Palette(learnt))
        self._learner = Learner(learnt, self._pieces)
        self._dice_in_photo = {spot for spot, part in position.pieces.items() if part in COLOURS}
        self._names = list(grid.spots)
        self._in_sky = np.array([spot.startswith("sky") for spot in self._names])
        # A see-through piece may change too little to be noticed on the thumbnail.
        self._touched, self._body_touched = np.zeros(len(self._names), bool), True
        self._looks_left = np.full(len(self._names), SECOND_LOOKS)
        self._reaches = {  # how far from a spot a die still counts as on it
            spot: grid.pitch_at(foot) * (0.85 if spot.startswith("base") else 0.55)
            for spot, foot in grid.spots.items()
        }
        self._tiles = [[self._names.index(spot) for spot in tile] for tile in grid.tiles]
        self._tracked_at = self._searched_at = self._doubted_at = -np.inf
        self._mothership_read_at = -np.inf
        self._slack = 0.0
        self._last: tuple[object, Observation] | None = None
        self._seen: Observation | None = None
        self.board_found = True
        self._place_spots()

    @property
    def pose(self) -> Floats:
        return self._tracker.pose

    def _place_spots(self) -> None:
        """Where each spot's piece would show in the frame. Row 0 stands for the drop points."""
        grid, index, self._poses = self.grid, self._changes.index, self._tracker.poses()
        self._tops = np.array(
            [
                project(self._poses[spot], foot + grid.lift(foot, self._dice.die_px * 0.8))
                for spot, foot in (grid.spots | self._pieces.drop_points()).items()
            ]
        )
        body = np.mgrid[0 : len(COLUMNS) - 0.9 : 0.5, -0.5:-LONGEST_MOTHERSHIP:-0.5].T
        body = project(self.pose @ grid.sky, body + np.array([0, self._pieces.row]))
        self._at, self._tile_at, self._body_at = index(self._tops), index(body[:4]), index(body)
        lane = project(self.pose, grid.lane)
        self._lane = self._changes.mask(lane)
        self._lane_box = (*lane.min(0) - grid.pitch, *lane.max(0) + grid.pitch)
        self._places: dict[int, str | None] = {}

    def read(self, frame: Image, time: float, bulge: float = 0.0) -> Observation:
        """`bulge` is the lens's, for a frame that has not been straightened."""
        self._seen = self._read(Straightened(frame, Lens(self.grid.size, bulge)), time)
        return self._seen

    def _read(self, frame: Straightened, time: float) -> Observation:
        changes = self._changes
        changes.see(frame.frame, time, frame.lens.bulge)
        self._follow_board(frame, time)
        if not self.board_found:
            lying = self._dice.coloured([True] * len(self._dice.dice))
            unseen = (die for die in lying if die.presence >= FAINT and not self._place(die))
            return self._trusted(Observation(time, beside=tuple(unseen), moving=True))
        self._doubt(time)
        changes.collect()
        self._read_mothership(frame, time)
        self._read_pieces(frame)
        if changes.due.any():
            self._read_dice(frame)
        dice_at, covered = changes.index([(d.x, d.y) for d in self._dice.dice]), changes.covered
        tile_hidden = changes.pending[self._tile_at].max()
        hidden = np.r_[covered[self._at], covered[dice_at], tile_hidden]
        key = hidden.tobytes(), self._body_touched, self.learnt.lessons
        if self._last is None or self._last[0] != key:
            self._last = key, self._observe(hidden.tolist())
        return replace(self._last[1], time=time, moving=changes.hands.moving)

    def learn(self, position: Position | None) -> None:
        """`position` is what the rules make of the table as last read, or None if it is wrong."""
        if position is None:
            self._learner.doubt()
        elif self._seen:
            self._learner.learn(position, self._seen, self._dice.looks)

    def _follow_board(self, frame: Straightened, time: float) -> None:
        changes, hands = self._changes, self._changes.hands
        # A bump changes most of a tile at once; a slow creep is caught by the regular check.
        due = (changes.pending[self._at] & ~changes.covered[self._at]) > 0
        shaken = any(np.count_nonzero(due[tile]) > len(tile) * 0.45 for tile in self._tiles)
        # A board that has slid differs all over, and passes for a hand until it is followed.
        hidden = np.mean(changes.covered[self._at] > 0)
        if time - self._tracked_at < (
            0 if shaken else 5.0 if self.board_found and hidden < ALL_OVER else 0.3
        ):
            return
        self._tracked_at, moves = time, self._tracker.moves
        # A hand can hide too many of the board's corners without having moved it.
        handled = self.board_found and 0.08 < hidden < 0.9
        self.board_found = self._tracker.follow(frame.whole()) or bool(handled)
        if not (self.board_found or hands.moving or time < self._searched_at + SEARCH_EVERY):
            self._searched_at = time
            self.board_found = self._tracker.search(frame.whole())
        if not self.board_found:
            changes.pending[:] = 255
        elif self._tracker.moves != moves:
            tops, step = self._tops, changes.step
            self._place_spots()
            shifts = np.linalg.norm(self._tops - tops, axis=1)
            self._slack += float(shifts.max()) * 1.5
            if np.median(shifts) > step / 2 or hidden >= ALL_OVER:
                hands.shift(cv2.estimateAffine2D(tops / step, self._tops / step)[0])
            changes.mark(self._tops[shifts > 1])

    def _doubt(self, time: float) -> None:
        """Another frame may settle a doubtful die or spot, or show one that a finger hid."""
        if time - self._doubted_at >= SECOND_LOOK:
            self._doubted_at = time
            self._changes.mark([(die.x, die.y) for die in self._dice.doubtful()])
            for index in np.flatnonzero(self._looks_left):
                self._touched[index] |= self._pieces.doubtful(self._names[index])
                self._looks_left[index] -= 1
            self._changes.pending[self._tile_at] |= np.uint8(0 if self._pieces.row_known else 255)

    def _tile_covered(self) -> bool:
        return bool(np.mean(self._changes.covered[self._tile_at] > 0) > 1 / 3)

    def _read_mothership(self, frame: Straightened, time: float) -> None:
        pieces, known = self._pieces, self._pieces.row_known
        # If it was once found in the wrong row, nothing might ever change there again.
        stale = (
            time > self._mothership_read_at + MOTHERSHIP_EVERY and not self._changes.hands.moving
        )
        if np.count_nonzero(self._changes.due[self._tile_at]) < (4 if known else 1) and not stale:
            return
        self._mothership_read_at = time
        if self._tile_covered():
            pieces.row_known = False
        elif pieces.read_mothership(frame.within([self._lane_box]), self.pose):
            self._place_spots()
            pieces.row_known = not self._tile_covered()
            self._touched |= self._in_sky
            self._body_touched = True
        self._touched[: len(COLUMNS)] |= pieces.row_known != known

    def _read_pieces(self, frame: Straightened) -> None:
        pieces, due, covered = self._pieces, self._changes.due, self._changes.covered
        hidden = covered[self._at] > 0
        self._looks_left[hidden | (due[self._at] > 0)] = SECOND_LOOKS
        wanted, self._touched = (self._touched | (due[self._at] > 0)) & ~hidden, hidden
        if spots := [self._names[index] for index in np.flatnonzero(wanted)]:
            tops, reach = self._tops[wanted], self.grid.pitch * 1.5
            picture = frame.within(np.c_[tops - reach, tops + reach])
            pieces.read(picture, {spot: self._poses[spot] for spot in spots})
            self._last = None
        if covered[self._body_at].any() or not pieces.row_known:
            self._body_touched = True
        elif self._body_touched or due[self._body_at].any():
            pieces.read_waiting(frame.within([self._lane_box]), self.pose)
            self._body_touched, self._last = False, None

    def _read_dice(self, frame: Straightened) -> None:
        readings = self._pieces.readings
        hints = [
            top
            for top, spot in zip(self._tops, self._names, strict=True)
            if spot.startswith("base") and (reading := readings.get(spot)) and reading.taken > 0
        ]
        changes = self._changes
        picture = frame.within(changes.boxes(changes.due, self._dice.die_px * 2.5))
        self._dice.read(picture, changes, self._pose_at, self._lane, hints, self._slack)
        self._places.clear()
        self._slack, self._last = 0.0, None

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

    def _flanks(self, die: SeenDie, spot: str) -> bool:
        distance = np.linalg.norm(self._tops[self._names.index(spot)] - (die.x, die.y))
        return bool(distance < self._reaches[spot] * 1.4)

    def _trusted(self, seen: Observation) -> Observation:
        unproven = frozenset(PARTS) - self.learnt.proven
        return replace(seen, unread=self.learnt.unread, unproven=unproven)

    def _observe(self, hidden: list[int]) -> Observation:
        """`hidden` has a flag for each spot, then for each die, then for the mothership."""
        in_sight = [spot for spot, under in zip(self._names, hidden, strict=False) if not under]
        pieces, extra = self._pieces.in_sight(in_sight, self._pieces.row_known and not hidden[-1])
        on_base: dict[str, SeenDie] = {}
        beside = []
        for die in self._dice.coloured(hidden[len(self._names) : -1]):
            on = self._place(die)
            if on is None and die.presence >= FAINT:
                beside.append(die)
            printed = die.as_at_setup and on not in self._dice_in_photo
            if on is None or not on.startswith("base") or printed or die.colour == "other":
                continue
            if die.presence > getattr(on_base.get(on), "presence", 0):
                on_base[on] = replace(die, hidden=die.hidden or on not in in_sight)
        dice = seat_dice(pieces, on_base, self._flanks, self._pieces.spaces.lacks_bare)
        waiting = None if self._body_touched else self._pieces.waiting()
        return self._trusted(Observation(0.0, pieces, dice, tuple(beside), False, extra, waiting))
