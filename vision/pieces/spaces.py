"""Whether a piece stands on a spot, judged against earlier pictures of that spot.

Nothing is assumed about the art or the pieces. A spot that is taken in the photo has no
picture of itself bare, until it is taught one.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from vision.geometry import Floats, Image
from vision.pieces import patches

BARE_SHARE = 0.8  # of a reading that comes from the bare picture, where there are both
CLEAR = 5.0  # log odds
OUTLINE, BY_CHANCE = 5.0, 0.2  # log odds for all of it, and the share that is there by chance


class Reading(NamedTuple):
    taken: float  # log odds
    tint: Floats
    patch: Image


class _Earlier(NamedTuple):
    """A picture of a spot, and the log odds that the network gives it when nothing has changed."""

    patch: Image
    taken: bool
    unchanged: float

    def stretched(self, odds: float) -> float:
        """Print can resemble a piece, and a piece print. No change is clear evidence even so."""
        same = CLEAR if self.taken else -CLEAR
        if self.unchanged / same >= 1 or odds / same <= -1:
            return odds
        return float(-same + (odds + same) * 2 / max(self.unchanged / same + 1, 1))

    def by_outline(self, now: Image) -> float:
        """In another light a piece can look like print, and print like a piece. Edges stay."""
        kept, old = patches.shared_edges(self.patch, now)
        # A see-through piece keeps the print's edges too, but adds its own.
        return OUTLINE * (kept - BY_CHANCE if self.taken else min(0, BY_CHANCE - (kept + old) / 2))


def _earlier(pictures: Mapping[str, Image], taken: Collection[str]) -> dict[str, _Earlier]:
    own, flags = list(pictures.values()), [spot in taken for spot in pictures]
    unchanged = patches.compare(own, own, np.array(flags)).taken.tolist() if own else []
    return dict(zip(pictures, map(_Earlier, own, flags, unchanged), strict=True))


class SpaceReader:
    """`views` place each spot's patch in the photo. They may be changed, as pieces' tiles move."""

    def __init__(
        self,
        photo: Image,
        views: dict[str, Floats],
        taken: Collection[str],
        bare: dict[str, Image],
        marks: Collection[str] = (),
    ) -> None:
        """`marks` are the spots whose print may have just the outline of their piece."""
        self._marks = marks
        self.views, self._taken, self._bare = views, taken, _earlier(bare, ())
        self.in_photo = {spot: patches.cut(photo, view) for spot, view in views.items()}
        self._first = _earlier(self.in_photo, taken)

    def lacks_bare(self, spot: str) -> bool:
        return spot in self._taken and spot not in self._bare

    def learn_bare(self, spot: str, patch: Image) -> None:
        self._bare |= _earlier({spot: patch}, ())

    def read(self, frame: Image, poses: Mapping[str, Floats]) -> dict[str, Reading | None]:
        """For each spot, given the homography from the photo to the frame. None under a finger."""
        now = {spot: patches.cut(frame, pose @ self.views[spot]) for spot, pose in poses.items()}
        cases = [(s, own[s]) for own in (self._first, self._bare) for s in now if s in own]
        seen = patches.compare(
            [earlier.patch for _, earlier in cases],
            [now[spot] for spot, _ in cases],
            np.array([earlier.taken for _, earlier in cases]),
        )
        readings: dict[str, Reading | None] = {}
        for (spot, earlier), odds, hidden, _, tint in zip(cases, *seen, strict=True):
            odds = earlier.stretched(float(odds))
            doubtful = (-1.5 * CLEAR if earlier.taken else -CLEAR / 2) < odds < 1.5 * CLEAR
            if doubtful and spot not in self._marks:
                odds += earlier.by_outline(now[spot])
            if first := readings.get(spot):
                odds = BARE_SHARE * odds + (1 - BARE_SHARE) * first.taken
            readings[spot] = None if hidden > 0 else Reading(odds, tint, now[spot])
        return readings
