"""Whether a piece stands on a spot, judged against an earlier picture of that spot.

Nothing is assumed about the art or the pieces. A spot that is taken in the photo has no
picture of itself bare, until it is taught one.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from vision import nets
from vision.geometry import Floats, Image
from vision.pieces import patches

UNSURE = 1.5  # log odds, about 0.8: the most for "as it was", of a spot that looks otherwise
STILL_ON_MARK = 2.0  # log odds: the most for a piece on a mark that was never seen bare


class Reading(NamedTuple):
    taken: float  # log odds
    tints: Floats  # of the piece, for each share of the print that may show through it
    patch: Image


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
        """`taken` are the spots with a piece in the photo, and `bare` shows some of them bare.

        `marks` are the spots whose print may have the outline and the colour of their piece.
        """
        self._marks = marks
        self.views, self._taken, self._bare = views, taken, dict(bare)
        self.in_photo = {spot: patches.cut(photo, view) for spot, view in views.items()}

    def lacks_bare(self, spot: str) -> bool:
        return spot in self._taken and spot not in self._bare

    def learn_bare(self, spot: str, patch: Image) -> None:
        """From now on the spot is compared with this picture of it."""
        self._bare[spot] = patch

    def _held(self, spot: str) -> float:
        """What the network is told of the spot's earlier picture."""
        if not self.lacks_bare(spot):
            return nets.BARE
        return nets.ON_MARK if spot in self._marks else nets.TAKEN

    def read(self, frame: Image, poses: Mapping[str, Floats]) -> dict[str, Reading | None]:
        """For each spot, given the homography from the photo to the frame. None under a finger."""
        now = [patches.cut(frame, pose @ self.views[spot]) for spot, pose in poses.items()]
        before = [self._bare.get(spot, self.in_photo[spot]) for spot in poses]
        held = np.array([self._held(spot) for spot in poses])
        seen = patches.compare(before, now, held)
        odds = np.where(held == nets.ON_MARK, np.minimum(seen.taken, STILL_ON_MARK), seen.taken)
        # The network can be sure and wrong about a thing that it was never shown.
        as_it_was = np.flatnonzero(np.where(held == nets.BARE, -odds, odds) > UNSURE)
        if len(as_it_was):
            unlike = patches.unlike([before[i] for i in as_it_was], [now[i] for i in as_it_was])
            odds[as_it_was[unlike]] = np.clip(odds[as_it_was[unlike]], -UNSURE, UNSURE)
        return {
            spot: None if seen.hidden[i] > 0 else Reading(float(odds[i]), seen.tints[i], now[i])
            for i, spot in enumerate(poses)
        }
