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

# The network can be sure and wrong about a thing that it was never shown. So a spot is not surely
# as it was, if this share of its detail differs from the earlier picture.
UNLIKE = 0.5
UNLIKE_ITS_PIECE = 0.3  # the same where the spot was never seen bare, so that less is known of it
UNSURE = 1.5  # the most log odds that are then allowed: a likelihood of about 0.8
# A see-through piece leaves a mark of its own colour almost as it was. So the log odds that it is
# still there are cut where a small share differs. A large share is of a piece unlike its mark.
MARK_SHARES, MARK_DOUBTS = (0.04, 0.14, 0.35, UNLIKE), (0, 3.5, 3.5, 0)


class Reading(NamedTuple):
    taken: float  # log odds
    tints: Floats  # of the piece, for each share of the print that may show through it
    patch: Image


def _doubted(odds: float, held: float, difference: float) -> float:
    """The network's log odds of a piece, made less sure that a spot which differs is as it was."""
    if held == nets.ON_MARK and odds > 0:
        odds = max(0.0, odds - float(np.interp(difference, MARK_SHARES, MARK_DOUBTS)))
    if difference <= (UNLIKE_ITS_PIECE if held == nets.TAKEN else UNLIKE):
        return odds
    return max(odds, -UNSURE) if held == nets.BARE else min(odds, UNSURE)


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
        self.black: Image = np.zeros(3, np.uint8)  # the darkest colour that a frame can now show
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
        earlier = (self._bare.get(spot, self.in_photo[spot]) for spot in poses)
        # In fading light the dark print is lost, which must not pass for a change.
        before = [np.maximum(patch, self.black) for patch in earlier]
        held = np.array([self._held(spot) for spot in poses])
        seen = patches.compare(before, now, held)
        differences = patches.difference(before, now).tolist()
        readings: dict[str, Reading | None] = {}
        for index, spot in enumerate(poses):
            odds = _doubted(float(seen.taken[index]), held[index], differences[index])
            under_finger = seen.hidden[index] > 0
            readings[spot] = None if under_finger else Reading(odds, seen.tints[index], now[index])
        return readings
