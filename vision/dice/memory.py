"""The dice on the table, kept from frame to frame and read again only where something changed."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from vision.dice.detection import apart, distinct, moved_by, propose, read_at
from vision.dice.palette import Palette, look_of
from vision.geometry import Floats, Image, project
from vision.motion.changes import Changes
from vision.observation import SeenDie
from vision.view import FrameView

# Distances, in die widths.
SAME_PLACE = 0.2
SAME_DIE = 0.4  # a place this near to a proposed one needs no look of its own
OVERLAPPING = 0.6  # two dice cannot lie this close
SEARCH_MARGIN = 0.8  # around a change, so that a die at its edge is whole
TABLE_RINGS = (1, 1.3, 1.6)  # around a die, on which the light is measured
WIDTHS = (0.7, 1.4)  # that a die of this game may seem to have
WHOLE_DIE, PIPS, PLAY = 1.2, 0.7, 0.3  # what is compared with the photo, and how loosely

NEAR_KNOWN = 0.8  # spaces from a die or a piece, within which any change is read at once
SAME_ANGLE = 14  # degrees
SAME_LOOK = 0.9  # correlation with the set-up photo
MOST_LOOKS = 5  # further frames of the same die add nothing
MISSED_FOR = 5.0  # seconds; a hand that was not noticed may hide a die for this long
MOST_MISSED = 40  # dice that are remembered after they were missed
DARK_LEVEL = 6.0  # added to each colour, so that a ratio of two blacks is near 1
UNSHADED = 0.4, 0.8  # the ranks, from dark to bright, of the table's points that give the light
NEWEST_LOOK = 0.4  # its share of what is remembered

# Likelihoods.
SURE, CERTAIN = 0.97, 0.99  # that it is a die
WORTH_A_LOOK, WORTH_KEEPING = 0.1, 0.15  # the same
SETTLED = 0.95  # a reading that needs no second look
MAY_BE_SAME = 0.02  # that two readings have one value, or one colour

_TURNS = np.linspace(0, 2 * np.pi, 20, endpoint=False)
_AROUND = np.multiply.outer(TABLE_RINGS, np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]))


def carried(die: SeenDie, homography: Floats) -> SeenDie:
    """The same die in another picture's pixels."""
    here, along = project(homography, [(die.x, die.y), (die.x + 1, die.y)]).tolist()
    turn = math.degrees(math.atan2(along[1] - here[1], along[0] - here[0]))
    return replace(die, x=here[0], y=here[1], angle=(die.angle + turn) % 90)


def _blend(old: Iterable[float], new: Iterable[float]) -> tuple[float, ...]:
    return tuple(a + NEWEST_LOOK * (b - a) for a, b in zip(old, new, strict=True))


def _colours_at(picture: Image, points: Floats) -> Floats:
    x, y = cv2.split(points.astype(np.float32))
    colours = cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return colours.reshape(-1, 3) + DARK_LEVEL


def _widened(mask: Image) -> Image:
    """A die's centre is found a little off, so it is sought a little beyond what has changed."""
    return cv2.dilate(mask, np.ones((3, 3), np.uint8))


@dataclass(eq=False)
class _Remembered:
    die: SeenDie
    look: Floats
    readings: int = 1
    leeway: float = 0.0  # pixels by which a bump may have moved it since it was last read
    missed_at: float = 0.0  # when it was looked for and not found


class DiceMemory:
    """Its dice are in the pixels of the latest frame."""

    def __init__(self, photo: Image, die_px: float, palette: Palette) -> None:
        self._photo, self.die_px, self._palette = photo, die_px, palette
        self._remembered: list[_Remembered] = []
        self._missed: list[_Remembered] = []
        self._identities = count(1)
        self._waiting: Image | None = None  # a mask of what fell due, and was not urgent
        self._everywhere = True  # whether even places that look as at set-up are to be searched

    @property
    def dice(self) -> list[SeenDie]:
        return [known.die for known in self._remembered]

    @property
    def looks(self) -> dict[int, Floats]:
        """By identity."""
        return {known.die.identity: known.look for known in self._remembered}

    @property
    def centres(self) -> Floats:
        return np.array([(die.x, die.y) for die in self.dice]).reshape(-1, 2)

    def doubtful(self) -> list[SeenDie]:
        unsure = [known.die for known in self._remembered if known.readings < MOST_LOOKS]
        return [die for die in unsure if die.confidence < SETTLED and not die.as_at_setup]

    def carry(self, step: Floats) -> None:
        """The whole picture has moved by this homography. Dice that go with it were not thrown."""
        for known in self._remembered + self._missed:
            before, known.die = known.die, carried(known.die, step)
            # On a plain table, a bump of the board cannot be told from one of the camera.
            if (jump := apart(before, known.die)) > SAME_PLACE * self.die_px:
                known.leeway = max(known.leeway, jump)

    def allow_for(self, bump: float) -> None:
        """The board has moved by that many pixels, and any die may have gone with it."""
        for known in self._remembered:
            known.leeway += bump
        self._everywhere = True

    def _unmoved(self, known: _Remembered, new: SeenDie, look: Floats) -> bool:
        old = known.die
        if old.as_at_setup != new.as_at_setup and min(old.presence, new.presence) < CERTAIN:
            return False  # a die has landed on print that resembles one, or has left it
        turned = abs((old.angle - new.angle + 45) % 90 - 45)
        if turned >= SAME_ANGLE or apart(old, new) >= SAME_PLACE * self.die_px + known.leeway:
            return False
        same_value = float(np.dot(old.values, new.values))
        return min(same_value, self._palette.alike(known.look, look)) > MAY_BE_SAME

    def _light(self, frame: Image, pose: Floats, die: SeenDie) -> Floats:
        """The gain in each colour since the photo, on the table around the die."""
        around = (die.x, die.y) + _AROUND * self.die_px
        in_photo = project(np.linalg.inv(pose), around)
        ratios = _colours_at(frame, around) / _colours_at(self._photo, in_photo)
        # Its own shadow and its neighbours' darken part of that, so a bright share is taken.
        order = np.argsort(ratios.prod(1))
        first, last = (int(len(order) * rank) for rank in UNSHADED)
        return np.asarray(np.median(ratios[order[first:last]], 0))

    def _as_at_setup(self, frame: Image, pose: Floats, die: SeenDie) -> bool:
        """True of print and clutter that resemble a die, and of a die that has not been touched."""
        x, y = project(np.linalg.inv(pose), (die.x, die.y))

        def alike(widths: float) -> bool:
            side = int(self.die_px * widths)
            before = cv2.getRectSubPix(self._photo, (side + int(self.die_px * PLAY),) * 2, (x, y))
            now = cv2.getRectSubPix(frame, (side, side), (die.x, die.y))
            before, now = (cv2.cvtColor(part, cv2.COLOR_BGR2GRAY) for part in (before, now))
            return bool(cv2.matchTemplate(before, now, cv2.TM_CCOEFF_NORMED).max() > SAME_LOOK)

        # A real die may land where another lay at set-up, so then its pips must match too.
        return alike(WHOLE_DIE) and (die.presence < CERTAIN or alike(PIPS))

    def _find(self, view: FrameView, changes: Changes, due: Image, hints: Floats) -> list[SeenDie]:
        """The dice whose centres are in the mask, or just beside it."""
        boxes = changes.boxes(due, self.die_px * SEARCH_MARGIN)
        frame, near_due = view.within(boxes), _widened(due)
        found: list[SeenDie] = []
        for left, top, right, bottom in boxes:
            part, corner = frame[top:bottom, left:right], np.array([left, top])
            if not part.size:  # it has swayed out of the frame
                continue
            centres = list(propose(part, self.die_px) + corner)
            for hint in hints[((hints >= corner) & (hints < (right, bottom))).all(1)]:
                if all(math.dist(hint, centre) > SAME_DIE * self.die_px for centre in centres):
                    centres.append(hint)
            wanted = np.reshape(centres, (-1, 2))
            wanted = wanted[near_due[changes.index(wanted)] > 0]
            found += moved_by(read_at(part, wanted - corner, self.die_px), left, top)
        return distinct(found, least_presence=WORTH_A_LOOK)

    def _read_again(self, known: _Remembered, new: SeenDie, look: Floats) -> _Remembered:
        (presence,) = _blend([known.die.presence], [new.presence])
        values = _blend(known.die.values, new.values)
        die = replace(known.die, x=new.x, y=new.y, presence=presence, values=values)
        return _Remembered(die, np.array(_blend(known.look, look)), known.readings + 1)

    def _due(self, changes: Changes, known_places: Floats, urgent: Image | None) -> Image:
        """Where dice are to be sought in this frame."""
        waiting = self._waiting if self._waiting is not None else np.zeros_like(changes.due)
        waiting = waiting | changes.due
        known = changes.around(known_places, NEAR_KNOWN)
        # A die that lands where another lay at set-up hardly differs from the photo.
        missed = changes.around([(old.die.x, old.die.y) for old in self._missed], NEAR_KNOWN)
        due = waiting & ~changes.covered
        if urgent is not None:
            due &= urgent | known
        self._waiting = waiting & ~due
        if self._everywhere:
            self._everywhere = bool(changes.pending.any() or self._waiting.any())
            return np.asarray(due)
        # Most changes are only a hand's shadow leaving the bare table.
        return np.asarray(due & (known | missed) | changes.unlike_setup(due))

    def read(
        self,
        view: FrameView,
        changes: Changes,
        pose_at: Callable[[Floats], Floats],
        ignored: Image | None = None,
        hints: Sequence[Floats] = (),
        urgent: Image | None = None,
    ) -> bool:
        """Reads again whatever is due, but for the mask of `ignored` places. False if nothing is.

        `pose_at` gives the homography from the photo to the frame at a point of the frame, and
        `hints` are places that hold some piece. With a mask of `urgent` places, new dice elsewhere
        wait for a later call.
        """
        if not changes.due.any() and (self._waiting is None or not self._waiting.any()):
            return False
        known_places = np.vstack([self.centres, *hints])
        due = self._due(changes, known_places, urgent)
        if ignored is not None:
            due &= ~ignored
        if not due.any():
            return False
        self._match(view, changes, due, self._find(view, changes, due, known_places), pose_at)
        return True

    def _match(
        self,
        view: FrameView,
        changes: Changes,
        due: Image,
        found: list[SeenDie],
        pose_at: Callable[[Floats], Floats],
    ) -> None:
        """Gives each die that was found the identity of the one that it is, or a new one."""
        recent = [old for old in self._missed if changes.time < old.missed_at + MISSED_FOR]
        fresh, unclaimed, near_due = [], self._remembered + recent, _widened(due)
        for die in found:
            centre, reach = np.array([die.x, die.y]), self.die_px * TABLE_RINGS[-1] + 1
            frame, pose = view.within([[*(centre - reach), *(centre + reach)]]), pose_at(centre)
            die = replace(die, as_at_setup=self._as_at_setup(frame, pose, die))
            look = look_of(frame, die, self._light(frame, pose, die))
            die_sized = WIDTHS[0] < die.width / self.die_px < WIDTHS[1]
            if same := next((old for old in unclaimed if self._unmoved(old, die, look)), None):
                unclaimed.remove(same)
                fresh.append(self._read_again(same, die, look))
            elif die_sized and near_due[changes.index(centre)][0]:
                fresh.append(_Remembered(replace(die, identity=next(self._identities)), look))
        missed = [old for old in self._missed if old.die.as_at_setup and old not in recent]
        kept = []
        for old in unclaimed:
            overlapped = any(apart(old.die, new.die) <= OVERLAPPING * self.die_px for new in fresh)
            if old in recent:
                missed.append(old)
            elif overlapped or due[changes.index((old.die.x, old.die.y))][0]:
                missed.append(replace(old, missed_at=changes.time, leeway=0.0))
            else:
                kept.append(old)
        self._missed = missed[:MOST_MISSED]
        self._remembered = kept + [new for new in fresh if new.die.presence >= WORTH_KEEPING]

    def coloured(self, hidden: Sequence[bool]) -> list[SeenDie]:
        """The dice, each flagged if it is `hidden`, with the colours that suit them together."""
        if not self._remembered:
            return []
        # A hidden die may have been moved, and be in sight elsewhere.
        sure = np.array([die.presence > SURE for die in self.dice]) & ~np.array(hidden)
        colours = self._palette.colours(np.array([known.look for known in self._remembered]), sure)
        return [
            replace(die, colours=tuple(own.tolist()), hidden=bool(under))
            for die, own, under in zip(self.dice, colours, hidden, strict=True)
        ]
