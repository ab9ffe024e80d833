"""Which parts of the picture are under a hand, and which have changed and are due to be read."""

import cv2
import numpy as np

from vision.geometry import Floats, Image
from vision.lens import Lens
from vision.motion.hands import Hands, disc

THUMB_PITCH = 7  # pixels to a space in the thumbnail
Index = tuple[Floats, Floats]
Box = tuple[int, int, int, int]  # left, top, right, bottom


class Changes:
    """Its masks have the size of a thumbnail. `lane` outlines where the mothership slides."""

    def __init__(self, photo: Image, pitch: float, lane: Floats | None = None) -> None:
        self.step, self._size = 2 * max(1, round(pitch / THUMB_PITCH / 2)), photo.shape[1::-1]
        thumb = self._thumbnail(photo)
        self.pending: Image = np.full(thumb.shape[:2], 255, np.uint8)
        self.covered = self.due = np.zeros_like(self.pending)
        self.hands = Hands(thumb, pitch / self.step, self.mask(lane))
        self._reach = disc(pitch / self.step * 0.6)

    def _thumbnail(self, frame: Image) -> Image:
        # Two cheap steps: a plain area reduction of a whole frame costs as much as decoding it.
        size = (max(1, frame.shape[1] // self.step), max(1, frame.shape[0] // self.step))
        double = cv2.resize(frame, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_LINEAR)
        return cv2.resize(double, size, interpolation=cv2.INTER_AREA)

    def mask(self, outline: Floats | None) -> Image:
        mask: Image = np.zeros_like(self.pending)
        if outline is not None:
            cv2.fillConvexPoly(mask, (outline / self.step).astype(np.int32), 255)
        return mask

    def index(self, points: object) -> Index:
        """Frame pixels as an index into the masks."""
        size = np.array(self.pending.shape[::-1])
        shrunk = np.asarray(points, np.float64).reshape(-1, 2) * size / self._size
        x, y = np.clip(shrunk, 0, size - 1).astype(int).T
        return y, x

    def see(self, frame: Image, time: float, bulge: float = 0.0) -> None:
        small = Lens(self.pending.shape[1::-1], bulge).straighten(self._thumbnail(frame))
        self.covered, changed = self.hands.see(small, time)
        if cv2.countNonZero(changed):
            self.pending = cv2.bitwise_or(self.pending, cv2.dilate(changed, self._reach))

    def mark(self, points: object) -> None:
        for y, x in zip(*self.index(points), strict=True):
            cv2.circle(self.pending, (int(x), int(y)), 2, 255, -1)

    def collect(self) -> None:
        """What is pending falls due, but for what a hand covers."""
        self.due = self.pending & ~self.covered
        self.pending &= self.covered

    def boxes(self, mask: Image, margin: float) -> list[Box]:
        """Around each part of the mask, in frame pixels."""
        scale, boxes = np.tile(np.divide(self._size, mask.shape[::-1]), 2), []
        for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, across, down = cv2.boundingRect(outline) * scale
            box = np.array([x - margin, y - margin, x + across + margin, y + down + margin])
            boxes.append(tuple(np.maximum(box, 0).astype(int).tolist()))
        return boxes
