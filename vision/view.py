"""A frame as the reader takes it: straightened, and in the light of the set-up photo."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from vision.geometry import Floats, Image, project
from vision.lens import Lens, remapped, straightening_maps

BLOCK = 32  # pixels along the side of a square that is prepared as a whole


class FrameView:
    """Only the parts that are asked for are prepared, since a whole frame takes long.

    `relighting` is a colour matrix that undoes a change of light, or None if there is none.
    """

    def __init__(
        self, frame: Image, distortion: float = 0.0, relighting: Floats | None = None
    ) -> None:
        self.size = frame.shape[1], frame.shape[0]
        self._frame, self._distortion, self.relighting = frame, distortion, relighting
        self._picture: Image | None = None
        self._prepared = np.zeros(np.add(frame.shape[:2], BLOCK - 1) // BLOCK, bool)

    def relit(self, picture: Image) -> Image:
        if self.relighting is None:
            return picture
        return cv2.transform(picture, self.relighting)

    @property
    def black(self) -> Image:
        """The colour that the frame's black has in the view."""
        return np.asarray(self.relit(np.zeros((1, 1, 3), np.uint8))[0, 0])

    def straightened(self, reduced: Image) -> Image:
        """A reduced copy of the frame, without the lens's distortion."""
        if not self._distortion:
            return reduced
        lens = Lens((reduced.shape[1], reduced.shape[0]), self._distortion)
        return remapped(reduced, *straightening_maps(lens))

    def sampled(self, size: Sequence[int]) -> Image:
        """The frame as it came, at a smaller size."""
        return cv2.resize(self._frame, size, interpolation=cv2.INTER_LINEAR)

    def grey(self, size: Sequence[int]) -> Image:
        """The whole view in grey, at a smaller size. Fine print does not alias in it."""
        picture = self._frame
        if picture.shape[1] >= 2 * size[0]:
            picture = self.sampled((picture.shape[1] // 2, picture.shape[0] // 2))
        grey = cv2.cvtColor(self.relit(picture), cv2.COLOR_BGR2GRAY)
        spread = round(grey.shape[1] / size[0]) | 1  # an even blur would shift the picture
        return self.straightened(cv2.resize(cv2.blur(grey, (spread, spread)), size))

    def warped(self, to_view: Floats, size: tuple[int, int]) -> Image:
        """A picture of that size, in the frame's own light. `to_view` places its pixels."""
        if not self._distortion:
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            return cv2.warpPerspective(
                self._frame, to_view, size, None, flags, cv2.BORDER_REPLICATE
            )
        # The lens bends gently, so it is worked out for the middle of each block only.
        across, down = (side // BLOCK + 3 for side in size)
        middles = np.mgrid[:across, :down].T * BLOCK - (BLOCK + 1) / 2
        bent = Lens(self.size, self._distortion).bend_points(project(to_view, middles))
        places = cv2.resize(np.ascontiguousarray(bent, np.float32), None, fx=BLOCK, fy=BLOCK)
        x, y = cv2.split(places[BLOCK : BLOCK + size[1], BLOCK : BLOCK + size[0]])
        return remapped(self._frame, x, y)

    def within(self, boxes: Iterable[Sequence[float]]) -> Image:
        """The view, which may be black outside the boxes. A box is a left, top, right, bottom."""
        if not self._distortion and self.relighting is None:
            return self._frame
        if self._picture is None:
            self._picture = np.zeros(self._frame.shape, np.uint8)
        wanted = np.zeros_like(self._prepared)
        for box in boxes:
            left, top, right, bottom = (max(0, int(side) // BLOCK) for side in box)
            wanted[top : bottom + 1, left : right + 1] = True
        wanted &= ~self._prepared
        self._prepared |= wanted
        # Each run of blocks in a row begins and ends where `wanted` changes.
        ends = np.argwhere(np.diff(wanted, prepend=False, append=False)) * BLOCK
        for (top, left), (_, right) in ends.reshape(-1, 2, 2).tolist():
            part = np.s_[top : top + BLOCK, left:right]
            self._picture[part] = self.relit(self._straightened_part(part))
        return self._picture

    def _straightened_part(self, part: tuple[slice, slice]) -> Image:
        if not self._distortion:
            return self._frame[part]
        places, shares = straightening_maps(Lens(self.size, self._distortion))
        return remapped(self._frame, places[part], shares[part])

    def whole(self) -> Image:
        return self.within([(0, 0, *self.size)])
