"""The one pipeline from frames to observations, for cameras, videos and the simulated table."""

from dataclasses import replace

import numpy as np

from vision.dice.memory import DiceMemory, carried
from vision.dice.on_base import FAINT, seat_dice
from vision.dice.palette import Palette
from vision.geometry import COLUMNS, Floats, Grid, Image, project
from vision.motion.changes import Changes
from vision.motion.light import Exposure
from vision.motion.tracking import Tracker
from vision.observation import COLOURS, MOTHERSHIP, PARTS, Observation, Position, SeenDie
from vision.pieces.appearance import AppearanceModel
from vision.pieces.learning import Learner
from vision.pieces.readings import Pieces
from vision.placement import Placement, parts_out_of_view
from vision.view import FrameView

# Seconds between one check and the next.
SECOND_LOOK = 0.5  # of what is doubtful
BEHIND_HAND_EVERY = 0.25  # of what a moving hand has uncovered, apart from the base
LIGHT_EVERY = 0.5
TRACK_EVERY, TRACK_LOST_EVERY = 5.0, 0.3  # of the board's place: while it is known, and while not
SEARCH_EVERY = 3.0  # of the whole picture, for a board that is lost
MOTHERSHIP_EVERY = 3.0  # after it was handled; the wait doubles for as long as it is left alone

SECOND_LOOKS = 4  # at a spot, after it last changed
# Shares of the spots.
SHAKEN = 0.45  # of a tile; a move changes fewer at once
ALL_OVER = 0.7  # a hand covers fewer
UNDER_HAND = (0.08, 0.9)  # with this many covered, a hand is why the board's corners are not found
TILE_COVERED = 1 / 3  # of the mothership, with which its row cannot be read
TILE_CHANGED = 4  # points of the mothership that change when it is moved
BUMP_MARGIN = 1.5  # a die may slide this much farther than the board did
AROUND_SPOT = 1.5  # spaces that the reader of the pieces looks at
_AROUND_FOOT = np.array([(0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)]) / 3  # in spaces


def _dice_in_place(position: Position, seen: Observation) -> dict[str, SeenDie]:
    """The dice that are seen where the position has dice, by spot."""
    found = {}
    for space, die in seen.dice.items():
        if die and position.pieces.get(f"base:{space}") in COLOURS:
            found[f"base:{space}"] = die
    return found


class TableReader:
    """Reads a place again when it has changed or a hand has left it.

    `position` is what the photo shows. `learnt` is added to, as `learn` is called. The dice in an
    observation are in the photo's pixels, so they keep their place when the camera moves.
    """

    def __init__(
        self, photo: Image, grid: Grid, die_px: float, position: Position, learnt: AppearanceModel
    ) -> None:
        self.grid, self.learnt = grid, learnt
        self._changes = Changes(photo, grid.pitch, grid.lane)
        self._tracker = Tracker(photo, grid)
        self._pieces = Pieces(photo, grid, position, learnt)
        self._dice = DiceMemory(photo, die_px, Palette(learnt))
        self._learner = Learner(learnt, self._pieces)
        self._placement = Placement(grid, die_px, self._tracker, self._pieces, self._changes)
        self._out_of_view = parts_out_of_view(grid, position.mothership)
        self._dice_in_photo = {spot for spot, part in position.pieces.items() if part in COLOURS}
        feet = np.array([grid.spots[spot] for tile in grid.tiles for spot in tile])
        self._light_points = (feet[:, None] + _AROUND_FOOT * grid.pitch).reshape(-1, 2)
        self._exposure = Exposure(self._changes.colours_at(self._light_points))
        # A see-through piece may change too little to be noticed on the thumbnail.
        self._touched, self._body_touched = np.zeros(len(grid.spots), bool), True
        self._looks_left = np.full(len(grid.spots), SECOND_LOOKS)
        self._tracked_at = self._searched_at = self._doubted_at = self._lit_at = -np.inf
        self._swept_at = -np.inf
        self._mothership_read_at, self._mothership_wait = -np.inf, MOTHERSHIP_EVERY
        self._unchanged: tuple[object, Observation] | None = None  # and what it depends on
        self._seen: Observation | None = None
        self.board_found = True

    @property
    def pose(self) -> Floats:
        """The homography from the set-up photo to the latest frame."""
        return self._tracker.pose

    def read(self, frame: Image, time: float, distortion: float = 0.0) -> Observation:
        """`distortion` is the lens's, for a frame that has not been straightened."""
        view = FrameView(frame, distortion, self._exposure.relighting)
        self._pieces.spaces.black = view.black
        self._seen = self._read(view, time)
        return self._seen

    def learn(self, position: Position | None) -> None:
        """`position` is what the rules make of the table as last read, or None if it is wrong."""
        if position is None:
            self._learner.doubt()
            return
        if MOTHERSHIP in self._out_of_view and position.mothership != self._pieces.row:
            self._pieces.row, self._unchanged = position.mothership, None  # it covers those rows
        if self._seen:
            self._learner.learn(position, self._seen, self._dice.looks)
            self._placement.learn_lean(_dice_in_place(position, self._seen))

    def _read(self, view: FrameView, time: float) -> Observation:
        changes = self._changes
        changes.see(view, time)
        if changes.camera_step is not None:
            self._tracker.carry(changes.camera_step)
            self._dice.carry(changes.camera_step)
            self._placement.follow_board()
        self._follow_light(time)
        self._follow_board(view, time)
        if not self.board_found:
            return self._observe_nothing(time)
        self._look_again(time)
        changes.collect()
        if MOTHERSHIP not in self._out_of_view:
            self._read_mothership(view, time)
        # An arm sweeps over the same places again and again, and only the base is in a hurry.
        base_only = changes.hands.moving and time < self._swept_at + BEHIND_HAND_EVERY
        if not base_only:
            self._swept_at = time
        hidden = self._read_pieces(view, base_only)
        self._read_waiting(view)
        self._read_dice(view, base_only)
        return replace(self._observation(hidden), time=time, moving=changes.hands.moving)

    def _hidden_spots(self) -> Floats:
        return np.asarray((self._changes.covered[self._placement.at] > 0) | self._placement.outside)

    def _follow_light(self, time: float) -> None:
        if time < self._lit_at + LIGHT_EVERY:
            return
        self._lit_at, points = time, project(self.pose, self._light_points)
        covered = self._changes.covered[self._changes.index(points)] > 0
        if covered.mean() >= ALL_OVER:  # a lamp that is switched off passes for a hand
            covered[:] = False
        in_sight = ~covered & ~self._placement.outside_frame(points)
        self._exposure.follow(self._changes.colours_at(points), in_sight)

    def _tracking_due(self, time: float, share_covered: float) -> bool:
        # A board that has slid differs all over, and passes for a hand until it is followed.
        known = self.board_found and share_covered < ALL_OVER and not self._changes.camera_lost
        if time >= self._tracked_at + (TRACK_EVERY if known else TRACK_LOST_EVERY):
            return True
        if not self.board_found:
            return False
        changed = (self._changes.pending[self._placement.at] > 0) & ~self._hidden_spots()
        tiles = self._placement.tiles
        return any(np.count_nonzero(changed[tile]) > len(tile) * SHAKEN for tile in tiles)

    def _follow_board(self, view: FrameView, time: float) -> None:
        changes, tracker, placement = self._changes, self._tracker, self._placement
        covered = changes.covered[placement.at][~placement.outside]
        share_covered = int(np.count_nonzero(covered)) / max(len(covered), 1)
        if self._tracking_due(time, share_covered):
            self._tracked_at, moves, pose = time, tracker.moves, tracker.pose
            under_hand = self.board_found and UNDER_HAND[0] < share_covered < UNDER_HAND[1]
            self.board_found = tracker.follow(view) or under_hand
            search_due = time >= self._searched_at + SEARCH_EVERY and not changes.hands.moving
            if not self.board_found and search_due:
                self._searched_at = time
                self.board_found = tracker.search(view.whole())
            if self.board_found and tracker.moves != moves:
                bump = tracker.pose @ np.linalg.inv(pose)
                self._allow_for_bump(view, time, bump, all_over=share_covered >= ALL_OVER)
        if not self.board_found:
            changes.pending[:] = 255

    def _allow_for_bump(self, view: FrameView, time: float, bump: Floats, all_over: bool) -> None:
        """The board has moved by this homography, or one of its tiles has slipped."""
        changes, placement = self._changes, self._placement
        before = placement.tops
        placement.follow_board()
        shifts = np.linalg.norm(placement.tops - before, axis=1)[~placement.outside]
        if not len(shifts):
            return
        if changes.camera_lost:  # the table has moved too, so it was the camera
            self._dice.carry(bump)
        self._dice.allow_for(float(shifts.max()) * BUMP_MARGIN)
        if np.median(shifts) > changes.step / 2 or all_over:
            changes.start_afresh(view, time, bump, keep_hands=not all_over)
            placement.follow_board()
        changes.mark(placement.tops[~placement.outside][shifts > 1])

    def _look_again(self, time: float) -> None:
        """Another frame may settle a doubtful die or spot, or show one that a finger hid."""
        if time < self._doubted_at + SECOND_LOOK:
            return
        self._doubted_at = time
        self._changes.mark([(die.x, die.y) for die in self._dice.doubtful()])
        for number in np.flatnonzero(self._looks_left):
            self._touched[number] |= self._pieces.doubtful(self._placement.spots[number])
            self._looks_left[number] -= 1
        if not self._pieces.row_known and MOTHERSHIP not in self._out_of_view:
            self._changes.pending[self._placement.tile_at] = 255

    def _tile_covered(self) -> bool:
        covered = self._changes.covered[self._placement.tile_at]
        return bool(np.count_nonzero(covered) > len(covered) * TILE_COVERED)

    def _read_mothership(self, view: FrameView, time: float) -> None:
        changes, pieces, placement = self._changes, self._pieces, self._placement
        known = pieces.row_known
        changed = np.count_nonzero(changes.due[placement.tile_at]) >= (TILE_CHANGED if known else 1)
        if changed or changes.covered[placement.body_at].any():
            self._mothership_wait = MOTHERSHIP_EVERY
        if not changed:
            # If it was once found in the wrong row, nothing might ever change there again.
            if changes.hands.moving or time <= self._mothership_read_at + self._mothership_wait:
                return
            self._mothership_wait *= 2
        self._mothership_read_at = time
        if self._tile_covered():
            pieces.row_known = False
        elif pieces.read_mothership(view.within([placement.lane_box.tolist()]), self.pose):
            placement.follow_mothership()
            pieces.row_known = not self._tile_covered()
            self._touched |= placement.in_sky
            self._body_touched = True
        if pieces.row_known != known:
            self._touched[: len(COLUMNS)] = True  # the drop points

    def _read_pieces(self, view: FrameView, base_only: bool) -> Floats:
        """Gives a flag for each spot that is hidden, or is not read just yet."""
        placement, hidden = self._placement, self._hidden_spots()
        changed = self._changes.due[placement.at] > 0
        self._looks_left[hidden | changed] = SECOND_LOOKS
        wanted = (self._touched | changed) & ~hidden
        if base_only:
            hidden |= wanted & ~placement.on_base
            wanted &= placement.on_base
        self._touched = hidden.copy()
        if wanted.any():
            tops, reach = placement.tops[wanted], self.grid.pitch * AROUND_SPOT
            picture = view.within(np.hstack([tops - reach, tops + reach]))
            poses = {placement.spots[n]: placement.poses[n] for n in np.flatnonzero(wanted)}
            self._pieces.read(picture, poses)
            self._unchanged = None
        return hidden

    def _read_waiting(self, view: FrameView) -> None:
        changes, placement = self._changes, self._placement
        in_sight = self._pieces.row_known and not placement.body_outside
        if not in_sight or changes.covered[placement.body_at].any():
            self._body_touched = True
        elif self._body_touched or changes.due[placement.body_at].any():
            self._pieces.read_waiting(view.within([placement.body_box.tolist()]), self.pose)
            self._body_touched, self._unchanged = False, None

    def _read_dice(self, view: FrameView, base_only: bool) -> None:
        placement, hints = self._placement, []
        for number in np.flatnonzero(placement.on_base):
            reading = self._pieces.readings.get(placement.spots[number])
            if reading and reading.taken > 0:
                hints.append(placement.tops[number])
        urgent = placement.base if base_only else None
        if self._dice.read(view, self._changes, placement.pose_at, placement.lane, hints, urgent):
            self._unchanged = None

    def _observation(self, hidden: Floats) -> Observation:
        """The last one is given again for as long as nothing that it depends on has changed."""
        changes, centres = self._changes, self._dice.centres
        dice_hidden = changes.covered[changes.index(centres)] > 0
        dice_hidden |= self._placement.outside_frame(centres)
        tile_seen = self._pieces.row_known and not changes.pending[self._placement.tile_at].any()
        causes = (
            hidden.tobytes(),
            dice_hidden.tobytes(),
            tile_seen,
            self._body_touched,
            self.learnt.lessons,
        )
        if self._unchanged is None or self._unchanged[0] != causes:
            self._unchanged = causes, self._observe(hidden, dice_hidden.tolist(), tile_seen)
        return self._unchanged[1]

    def _finished(self, seen: Observation) -> Observation:
        """With its dice in the photo's pixels, and with what is not to be trusted."""
        if not np.array_equal(self.pose, np.eye(3)):
            to_photo = np.linalg.inv(self.pose)
            dice = {space: die and carried(die, to_photo) for space, die in seen.dice.items()}
            beside = tuple(carried(die, to_photo) for die in seen.beside)
            seen = replace(seen, dice=dice, beside=beside)
        unproven = frozenset(PARTS) - self.learnt.proven
        return replace(seen, unread=self.learnt.unread | self._out_of_view, unproven=unproven)

    def _observe_nothing(self, time: float) -> Observation:
        """While the board is lost, the dice beside it are remembered as hidden."""
        beside = []
        for die in self._dice.coloured([True] * len(self._dice.dice)):
            if die.presence >= FAINT and self._placement.spot_under(die) is None:
                beside.append(die)
        return self._finished(Observation(time, beside=tuple(beside), moving=True))

    def _observe(self, hidden: Floats, dice_hidden: list[bool], tile_seen: bool) -> Observation:
        placement = self._placement
        in_sight = [placement.spots[number] for number in np.flatnonzero(~hidden).tolist()]
        pieces, extra = self._pieces.in_sight(in_sight, tile_seen)
        on_base: dict[str, SeenDie] = {}
        beside = []
        for die in self._dice.coloured(dice_hidden):
            spot = placement.spot_under(die)
            if spot is None:
                if die.presence >= FAINT:
                    beside.append(die)
                continue
            is_print = die.as_at_setup and spot not in self._dice_in_photo
            if not spot.startswith("base") or is_print or die.colour == "other":
                continue
            if spot not in on_base or die.presence > on_base[spot].presence:
                on_base[spot] = replace(die, hidden=die.hidden or spot not in in_sight)
        dice = seat_dice(pieces, on_base, placement.leans_over, self._pieces.spaces.lacks_bare)
        waiting = None if self._body_touched else self._pieces.waiting()
        return self._finished(Observation(0.0, pieces, dice, tuple(beside), False, extra, waiting))
