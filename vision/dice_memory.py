"""The dice on the table, kept from frame to frame and read again only where something changed."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

import cv2
import numpy as np

from vision.dice import apart, distinct, moved_by, propose, read_at, read_dice
from vision.geometry import Floats, Grid, Image, project
from vision.observation import SeenDie
from vision.palette import Palette

Box = tuple[int, int, int, int]  # left, top, right, bottom
SAME_PLACE = 0.2  # die widths
SAME_ANGLE = 14  # degrees
MOST_LOOKS = 5  # further frames of the same die add nothing
SAME_LOOK = 0.9  # correlation with the set-up photo


def _blend(old: Sequence[float], new: Sequence[float]) -> tuple[float, ...]:
    return tuple(0.6 * a + 0.4 * b for a, b in zip(old, new, strict=True))


class DiceMemory:
    def __init__(self, photo: Image, grid: Grid, die_px: float) -> None:
        self._photo, self.die_px = photo, die_px
        self._palette = Palette(photo, read_dice(grid.without_board(photo), die_px))
        self.dice: list[SeenDie] = []
        self._identities = count(1)
        self._looks = Counter[int]()

    def doubtful(self) -> list[SeenDie]:
        unsure = (die for die in self.dice if die.confidence < 0.95 and not die.as_at_setup)
        return [die for die in unsure if self._looks[die.identity] < MOST_LOOKS]

    def _unmoved(self, old: SeenDie, new: SeenDie, slack: float) -> bool:
        if old.as_at_setup != new.as_at_setup:
            return False
        turned = abs((old.angle - new.angle + 45) % 90 - 45)
        near = apart(old, new) < SAME_PLACE * self.die_px + slack and turned < SAME_ANGLE
        return bool(
            near and min(np.dot(old.values, new.values), np.dot(old.colours, new.colours)) > 0.02
        )

    def _as_at_setup(self, frame: Image, pose: Floats, die: SeenDie) -> bool:
        """True of print and clutter that resemble a die, and of a die that has not been touched."""
        x, y = project(np.linalg.inv(pose), (die.x, die.y))

        def alike(share: float) -> bool:
            side = int(self.die_px * share)
            before = cv2.getRectSubPix(self._photo, (side + int(self.die_px * 0.3),) * 2, (x, y))
            now = cv2.getRectSubPix(frame, (side, side), (die.x, die.y))
            before, now = (cv2.cvtColor(part, cv2.COLOR_BGR2GRAY) for part in (before, now))
            return bool(cv2.matchTemplate(before, now, cv2.TM_CCOEFF_NORMED).max() > SAME_LOOK)

        # A real die may land where another lay at set-up, so then its pips must match too.
        return alike(1.2) and (die.presence < 0.99 or alike(0.7))

    def read(
        self,
        frame: Image,
        pose_at: Callable[[Floats], Floats],
        boxes: Sequence[Box],
        hints: Sequence[Floats],
        due: Callable[[Floats], Floats],
        slack: float,
    ) -> None:
        """Reads again in `boxes`. `due` is 2 for a point that has changed, and 1 close by.

        `hints` are places that hold some piece; `slack` is how far a bump may have moved the dice.
        """
        lying = np.array([(die.x, die.y) for die in self.dice]).reshape(-1, 2)
        known = np.vstack([lying, *hints])
        found: list[SeenDie] = []
        for left, top, right, bottom in boxes:
            part, corner = frame[top:bottom, left:right], np.array([left, top])
            centres = list(propose(part, self.die_px) + corner)
            for hint in known[((known >= corner) & (known < (right, bottom))).all(1)]:
                if all(np.hypot(*(hint - centre)) > 0.4 * self.die_px for centre in centres):
                    centres.append(hint)
            wanted = np.reshape(centres, (-1, 2))
            found += moved_by(
                read_at(part, wanted[due(wanted) > 0] - corner, self.die_px), left, top
            )
        fresh, unclaimed = [], list(self.dice)
        coarse = [picture[::40, ::40].reshape(-1, 3) + 8.0 for picture in (frame, self._photo)]
        light = np.median(coarse[0] / coarse[1], 0)
        for read in distinct(found, least_presence=0.1):
            die = self._palette.colour(frame, read, light)
            pose = pose_at(np.array([die.x, die.y]))
            die = replace(die, as_at_setup=self._as_at_setup(frame, pose, die))
            if old := next((old for old in unclaimed if self._unmoved(old, die, slack)), None):
                unclaimed.remove(old)
                (presence,) = _blend([old.presence], [die.presence])
                values, colours = _blend(old.values, die.values), _blend(old.colours, die.colours)
                fresh.append(
                    replace(
                        old, x=die.x, y=die.y, presence=presence, values=values, colours=colours
                    )
                )
            elif 0.7 < die.width / self.die_px < 1.4 and due(np.array([die.x, die.y]))[0]:
                fresh.append(replace(die, identity=next(self._identities)))
        kept = [
            old
            for old, was_due in zip(self.dice, due(lying) > 1, strict=True)
            if old in unclaimed
            and not was_due
            and all(apart(old, d) > 0.6 * self.die_px for d in fresh)
        ]
        self._looks.update(die.identity for die in fresh)
        self.dice = kept + [die for die in fresh if die.presence >= 0.15]
        self._looks = Counter({die.identity: self._looks[die.identity] for die in self.dice})
