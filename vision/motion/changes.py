"""Which parts of the picture are under a hand, and which have changed and are due to be read."""

import cv2
import numpy as np

from vision.geometry import Floats, Image, project
from vision.motion.hands import Hands, disc
from vision.motion.light import change_between
from vision.motion.sway import Sway
from vision.view import FrameView

THUMB_PITCH = 7  # pixels to a space in the thumbnail
CHANGE_REACH = 0.6  # spaces around a change that are read again
MARK_REACH = 0.3  # and around a point that is marked
SETTLED = 2.0  # seconds after which a camera that has moved, or is lost, is taken to stay so
FAR, TOO_FAR = 1.0, 3.0  # spaces that the picture may stray, without a hand in it and with one
NEAREST = cv2.INTER_NEAREST
Index = tuple[Floats, Floats]
Box = tuple[int, int, int, int]  # left, top, right, bottom


class Changes:
    """Works on a thumbnail that is held still as the camera sways. Its masks have that size.

    Points and boxes are in the pixels of the latest frame. `lane` outlines where the mothership
    slides.
    """

    def __init__(self, photo: Image, pitch: float, lane: Floats | None = None) -> None:
        self.step = 2 * max(1, round(pitch / THUMB_PITCH / 2))  # a frame's pixels to each
        height, width = photo.shape[:2]
        self._size = max(1, width // self.step), max(1, height // self.step)
        self._pitch = pitch / self.step
        self._reduce = np.diag([self._size[0] / width, self._size[1] / height, 1])
        self._enlarge = np.linalg.inv(self._reduce)
        self._to_masks = self._reduce
        self.thumbnail = self._plain_thumbnail(FrameView(photo))
        self._sway: Sway | None = None
        self.time = self._swayed_at = 0.0
        self._relighting: Floats | None = None
        # The homography from the frame before to the latest one, if the whole picture has moved.
        self.camera_step: Floats | None = None
        self.pending: Image = np.full(self.thumbnail.shape[:2], 255, np.uint8)
        self.covered = self.due = np.zeros_like(self.pending)
        self.hands = Hands(self.thumbnail, self._pitch, self.mask(lane))
        self._reach = disc(self._pitch * CHANGE_REACH)

    def _plain_thumbnail(self, view: FrameView) -> Image:
        # Two cheap steps: a plain area reduction of a whole frame costs as much as decoding it.
        doubled = view.sampled((2 * self._size[0], 2 * self._size[1]))
        return view.straightened(cv2.resize(doubled, self._size, interpolation=cv2.INTER_AREA))

    def _held_thumbnail(self, view: FrameView) -> Image:
        """It takes the same points of the table wherever the camera is, so its grain is steady."""
        from_doubled = np.array([[0.5, 0, -0.25], [0, 0.5, -0.25], [0, 0, 1]])
        to_frame = self._enlarge.copy()
        to_frame[:2, 2] = (to_frame.diagonal()[:2] - 1) / 2  # pixels are counted at their middles
        doubled = view.warped(
            to_frame @ self._camera() @ from_doubled, (2 * self._size[0], 2 * self._size[1])
        )
        return cv2.resize(doubled, self._size, interpolation=cv2.INTER_AREA)

    @property
    def camera_lost(self) -> bool:
        """Whether the picture has moved too far or too fast to be held still."""
        return self._sway is not None and self._sway.lost

    @property
    def _swayed(self) -> bool:
        return self._sway is not None and self._sway.camera is not None

    def _camera(self) -> Floats:
        """The homography from the held thumbnail to the frame's own."""
        if self._sway is None or self._sway.camera is None:
            return np.eye(3)
        return self._sway.camera

    def mask(self, outline: Floats | None) -> Image:
        mask: Image = np.zeros_like(self.pending)
        if outline is not None:
            cv2.fillConvexPoly(mask, project(self._to_masks, outline).astype(np.int32), 255)
        return mask

    def index(self, points: object) -> Index:
        """The points as an index into the masks."""
        places = np.asarray(points, np.float64).reshape(-1, 2)
        if len(places):
            places = project(self._to_masks, places)
        x, y = np.maximum(np.minimum(places, np.subtract(self._size, 1)), 0).astype(int).T
        return y, x

    def colours_at(self, points: Floats) -> Floats:
        """The thumbnail's colours at the points, in the frame's own light."""
        places = (project(self._to_masks, points) - 0.5).astype(np.float32)
        colours = cv2.remap(self.thumbnail, places[:, :1], places[:, 1:], cv2.INTER_LINEAR)
        return colours.reshape(-1, 3).astype(np.float64)

    def _strayed(self) -> float:
        """How far the middle of the picture is from where it is held, in spaces."""
        middle = np.divide(self._size, 2)
        return float(np.linalg.norm(project(self._camera(), middle) - middle)) / self._pitch

    def _outdated(self, time: float) -> bool:
        """Whether the picture should be held where it is now, and no longer where it was."""
        if not self._swayed and not self.camera_lost:
            self._swayed_at = time
            return False
        if cv2.countNonZero(self.covered):
            return self._strayed() > TOO_FAR
        return self._strayed() > FAR or time > self._swayed_at + SETTLED

    def start_afresh(
        self, view: FrameView, time: float, bump: Floats | None = None, keep_hands: bool = True
    ) -> None:
        """Holds the picture where it is now, and has all of it read again.

        `bump` is how the table has moved in the frame, apart from the sway.
        """
        camera = shift = self._camera()
        if bump is not None:
            shift = self._reduce @ bump @ self._enlarge @ camera
        if keep_hands:
            self.covered = cv2.warpPerspective(self.covered, camera, self._size, None, NEAREST)
        else:
            self.covered = np.zeros_like(self.covered)
        self.thumbnail, self._to_masks = self._plain_thumbnail(view), self._reduce
        self.hands.start_afresh(view.relit(self.thumbnail), shift, self.covered)
        self._sway = Sway(view, self._size, self._pitch, time)
        self.pending[:] = 255

    def _steady(self, view: FrameView, time: float) -> None:
        self._sway = self._sway or Sway(view, self._size, self._pitch, time)
        before, plain = self._camera(), None if self._swayed else self._plain_thumbnail(view)
        self.camera_step = None
        if self._sway.follow(view, plain, time, clear=not cv2.countNonZero(self.covered)):
            self._swayed_at = time
            self._to_masks = np.linalg.inv(self._camera()) @ self._reduce
            step = self._camera() @ np.linalg.inv(before)
            self.camera_step = self._enlarge @ step @ self._reduce
        self.thumbnail = self._held_thumbnail(view) if plain is None or self._swayed else plain

    def _in_frame(self) -> Image | None:
        """A mask of what the frame shows of the held thumbnail, or None for all of it."""
        if not self._swayed:
            return None
        right, bottom = np.subtract(self._size, 1.5) * self.step
        return self.mask(np.array([(0, 0), (right, 0), (right, bottom), (0, bottom)]) + self.step)

    def see(self, view: FrameView, time: float) -> None:
        self.time = time
        self._steady(view, time)
        if view.relighting is not self._relighting:
            self.hands.relight(change_between(self._relighting, view.relighting))
            self._relighting = view.relighting
        self.covered, changed = self.hands.see(view.relit(self.thumbnail), time, self._in_frame())
        if cv2.countNonZero(changed):
            self.pending = cv2.bitwise_or(self.pending, cv2.dilate(changed, self._reach))
        if self._outdated(time):
            self.start_afresh(view, time)
            if self.camera_step is None:
                self.camera_step = np.eye(3)  # indexes into the masks have changed even so

    def around(self, points: object, spaces: float) -> Image:
        """A mask of what is that near to one of the points."""
        mask = np.zeros_like(self.pending)
        for y, x in zip(*self.index(points), strict=True):
            cv2.circle(mask, (int(x), int(y)), round(spaces * self._pitch), 255, -1)
        return mask

    def mark(self, points: object) -> None:
        """Has these points read again."""
        self.pending |= self.around(points, MARK_REACH)

    def collect(self) -> None:
        """Makes due whatever is pending and not under a hand."""
        self.due = self.pending & ~self.covered
        self.pending &= self.covered

    def unlike_setup(self, where: Image) -> Image:
        """The part of the mask that is so unlike the set-up photo that a die may lie there."""
        return np.asarray(where & cv2.dilate(self.hands.redrawn_since_setup(where), self._reach))

    def boxes(self, mask: Image, margin: float) -> list[Box]:
        """A box around each part of the mask."""
        to_frame, boxes = np.linalg.inv(self._to_masks), []
        for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, across, down = cv2.boundingRect(outline)
            corners = [(x, y), (x + across, y), (x, y + down), (x + across, y + down)]
            in_frame = project(to_frame, corners)
            box = np.concatenate([in_frame.min(0) - margin, in_frame.max(0) + margin])
            boxes.append(tuple(np.maximum(box, 0).astype(int).tolist()))
        return boxes
