"""The dice on the table, kept from frame to frame and read again only where something changed."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count

import cv2
import numpy as np

from vision.dice.detection import apart, distinct, moved_by, propose, read_at
from vision.dice.palette import Palette, look_of
from vision.geometry import Floats, Image, project
from vision.motion.changes import Changes
from vision.observation import SeenDie

SAME_PLACE = 0.2  # die widths
SAME_ANGLE = 14  # degrees
MOST_LOOKS = 5  # further frames of the same die add nothing
SAME_LOOK = 0.9  # correlation with the set-up photo
SURE = 0.97  # a die's presence
_AROUND = np.array(
    [
        [(r * np.cos(turn), r * np.sin(turn)) for turn in np.arange(20) * np.pi / 10]
        for r in (1, 1.3, 1.6)
    ]
)


def _x_and_y(points: Floats) -> Sequence[Floats]:
    return cv2.split(points.astype(np.float32))


def _blend(old: Iterable[float], new: Iterable[float]) -> tuple[float, ...]:
    return tuple(0.6 * a + 0.4 * b for a, b in zip(old, new, strict=True))


class DiceMemory:
    def __init__(self, photo: Image, die_px: float, palette: Palette) -> None:
        self._photo, self.die_px, self._palette = photo, die_px, palette
        self.dice: list[SeenDie] = []
        self.looks: dict[int, Floats] = {}  # by identity
        self._identities = count(1)
        self._readings = Counter[int]()

    def doubtful(self) -> list[SeenDie]:
        unsure = (die for die in self.dice if die.confidence < 0.95 and not die.as_at_setup)
        return [die for die in unsure if self._readings[die.identity] < MOST_LOOKS]

    def _unmoved(self, old: SeenDie, new: SeenDie, look: Floats, slack: float) -> bool:
        if old.as_at_setup != new.as_at_setup:
            return False
        turned = abs((old.angle - new.angle + 45) % 90 - 45)
        near = apart(old, new) < SAME_PLACE * self.die_px + slack and turned < SAME_ANGLE
        alike = min(
            np.dot(old.values, new.values), self._palette.alike(self.looks[old.identity], look)
        )
        return bool(near and alike > 0.02)

    def _light(self, frame: Image, pose: Floats, die: SeenDie) -> Floats:
        """The gain in each channel since the photo, on the table around the die."""
        around = (die.x, die.y) + _AROUND * self.die_px
        in_photo = project(np.linalg.inv(pose), around)
        now, before = (
            cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            for picture, (x, y) in ((frame, _x_and_y(around)), (self._photo, _x_and_y(in_photo)))
        )
        ratios = (now.reshape(-1, 3) + 6.0) / (before.reshape(-1, 3) + 6.0)
        # Its own shadow and its neighbours' darken part of that, so a bright share is taken.
        order = np.argsort(ratios.prod(1))
        return np.asarray(np.median(ratios[order[len(order) * 2 // 5 : len(order) * 4 // 5]], 0))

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
        changes: Changes,
        pose_at: Callable[[Floats], Floats],
        ignored: Image | None = None,
        hints: Sequence[Floats] = (),
        slack: float = 0.0,
    ) -> None:
        """Reads again whatever is due, but for the mask of `ignored` places.

        `hints` are places that hold some piece; `slack` is how far a bump may have moved the dice.
        """
        # A die's centre is found a little off, so look wider than what may be forgotten.
        depth = changes.due // 255 + cv2.dilate(changes.due, np.ones((3, 3), np.uint8)) // 255
        depth &= 255 if ignored is None else ~ignored
        if not (boxes := changes.boxes(depth // 2, self.die_px * 0.8)):
            return

        def due(points: Floats) -> Floats:
            """2 for a point that has changed, and 1 close by."""
            return np.asarray(depth[changes.index(points)])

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
        for die in distinct(found, least_presence=0.1):
            pose = pose_at(np.array([die.x, die.y]))
            die = replace(die, as_at_setup=self._as_at_setup(frame, pose, die))
            look = look_of(frame, die, self._light(frame, pose, die))
            if old := next((o for o in unclaimed if self._unmoved(o, die, look, slack)), None):
                unclaimed.remove(old)
                (presence,) = _blend([old.presence], [die.presence])
                values = _blend(old.values, die.values)
                fresh.append(replace(old, x=die.x, y=die.y, presence=presence, values=values))
                self.looks[old.identity] = np.asarray(_blend(self.looks[old.identity], look))
            elif 0.7 < die.width / self.die_px < 1.4 and due(np.array([die.x, die.y]))[0]:
                fresh.append(replace(die, identity=next(self._identities)))
                self.looks[fresh[-1].identity] = look
        kept = [
            old
            for old, was_due in zip(self.dice, due(lying) > 1, strict=True)
            if old in unclaimed
            and not was_due
            and all(apart(old, d) > 0.6 * self.die_px for d in fresh)
        ]
        self._readings.update(die.identity for die in fresh)
        self.dice = kept + [die for die in fresh if die.presence >= 0.15]
        self._readings = Counter({die.identity: self._readings[die.identity] for die in self.dice})
        self.looks = {die.identity: self.looks[die.identity] for die in self.dice}

    def coloured(self, hidden: Sequence[int]) -> list[SeenDie]:
        """The dice, each flagged if it is `hidden`, with the colours that suit them together."""
        if not self.dice:
            return []
        # A hidden die may have been moved, and be in sight elsewhere.
        sure = [d.presence > SURE and not under for d, under in zip(self.dice, hidden, strict=True)]
        colours = self._palette.colours(np.array(list(self.looks.values())), np.array(sure))
        return [
            replace(die, colours=tuple(own.tolist()), hidden=bool(under))
            for die, own, under in zip(self.dice, colours, hidden, strict=True)
        ]
