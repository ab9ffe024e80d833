"""The throws in a film of dice, read as they are at the table but with no board."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice.detection import measure_dice, shrink
from vision.dice.memory import SURE, DiceMemory
from vision.dice.palette import Palette
from vision.geometry import Image
from vision.motion.changes import Changes
from vision.motion.hands import differs
from vision.observation import SeenDie
from vision.pieces.appearance import Learnt
from vision.sources.frames import Frame

AT_REST = 0.12  # seconds
STRAGGLER = 1.0  # seconds within which a die that joins the others belongs to their throw
DIE_TO_SPACE = 0.75
MOST_TRIES = 40  # pictures that are searched for dice of any size


class Throw(NamedTuple):
    time: float
    dice: list[SeenDie]


def _new_stills(frames: Iterable[Frame]) -> Iterable[Image]:
    def alike(one: Image, other: Image) -> bool:
        return cv2.countNonZero(differs(one, other, 25)) < one.size / 3 * 0.001

    last = None
    glimpses = (
        (frame.picture, shrink(frame.picture, 200 / max(frame.picture.shape))) for frame in frames
    )
    for (_, before), (picture, now) in pairwise(glimpses):
        if alike(before, now) and (last is None or not alike(last, now)):
            last = now
            yield picture


def die_width(frames: Iterable[Frame]) -> float | None:
    """From the first few still pictures that show dice."""
    widths = filter(None, map(measure_dice, islice(_new_stills(frames), MOST_TRIES)))
    found = list(islice(widths, 3))
    return float(np.median(found)) if found else None


def _lying(frames: Iterable[Frame], die_px: float) -> Iterable[Throw]:
    """The dice in each frame."""
    changes = memory = None
    for time, picture in frames:
        changes = changes or Changes(picture, die_px / DIE_TO_SPACE)
        memory = memory or DiceMemory(picture, die_px, Palette(Learnt()))
        changes.see(picture, time)
        changes.mark([(die.x, die.y) for die in memory.doubtful()])
        changes.collect()
        memory.read(picture, changes, lambda _: np.eye(3))
        hidden = changes.covered[changes.index([(die.x, die.y) for die in memory.dice])]
        dice = (
            replace(die, hidden=bool(under)) for die, under in zip(memory.dice, hidden, strict=True)
        )
        yield Throw(time, [d for d in dice if d.presence > (SURE if d.as_at_setup else 0.5)])


def find_throws(frames: Iterable[Frame], die_px: float) -> list[Throw]:
    """Each has all the dice that lay there, as a photo would."""
    throws: list[Throw] = []
    landed: dict[int, float] = {}  # by identity
    rested: set[int] = set()
    for time, dice in _lying(frames, die_px):
        landed = {die.identity: landed.get(die.identity, time) for die in dice}
        fresh = {d.identity for d in dice if not d.hidden and time >= landed[d.identity] + AT_REST}
        fresh, rested = fresh - rested, (rested | fresh) & landed.keys()
        if fresh:
            since = max(landed[identity] for identity in fresh)
            if throws and since < throws[-1].time + STRAGGLER:
                throws.pop()
            throws.append(Throw(since, [die for die in dice if die.identity in rested]))
        elif throws:  # further looks make a reading surer
            now = {die.identity: die for die in dice}
            throws[-1].dice[:] = [now.get(die.identity, die) for die in throws[-1].dice]
    return throws
