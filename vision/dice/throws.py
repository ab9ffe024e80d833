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
from vision.geometry import Floats, Image
from vision.motion.changes import Changes
from vision.motion.hands import differs
from vision.observation import SeenDie
from vision.pieces.appearance import AppearanceModel
from vision.sources.frames import Frame
from vision.view import FrameView

AT_REST = 0.12  # seconds
STRAGGLER = 1.0  # seconds within which a die that joins the others belongs to their throw
DIE_TO_SPACE = 0.75  # a die's width, in the spaces by which changes are measured
GLIMPSE_SIDE = 200  # pixels, at which two pictures are compared
CHANGED, SPECKS = 25, 0.001  # levels, and the share of a still picture that differs by them
MEASURED = 3  # pictures whose dice are measured
MOST_TRIES = 40  # pictures that are searched for dice of any size


class Throw(NamedTuple):
    time: float
    dice: list[SeenDie]


def _new_stills(frames: Iterable[Frame]) -> Iterable[Image]:
    """The first picture each time that the film comes to rest on something new."""

    def alike(one: Image, other: Image) -> bool:
        return cv2.countNonZero(differs(one, other, CHANGED)) < one[..., 0].size * SPECKS

    last = None
    glimpses = (
        (frame.picture, shrink(frame.picture, GLIMPSE_SIDE / max(frame.picture.shape)))
        for frame in frames
    )
    for (_, before), (picture, now) in pairwise(glimpses):
        if alike(before, now) and (last is None or not alike(last, now)):
            last = now
            yield picture


def die_width(frames: Iterable[Frame]) -> float | None:
    """From the first few still pictures that show dice."""
    widths = filter(None, map(measure_dice, islice(_new_stills(frames), MOST_TRIES)))
    found = list(islice(widths, MEASURED))
    return float(np.median(found)) if found else None


class _DiceFollower:
    """Keeps up with the dice from frame to frame."""

    def __init__(self, first: Image, die_px: float) -> None:
        self._changes = Changes(first, die_px / DIE_TO_SPACE)
        self._memory = DiceMemory(first, die_px, Palette(AppearanceModel()))
        self._pose: Floats = np.eye(3)

    def dice_in(self, frame: Frame) -> list[SeenDie]:
        changes, memory, view = self._changes, self._memory, FrameView(frame.picture)
        changes.see(view, frame.time)
        if changes.camera_step is not None:
            self._pose = changes.camera_step @ self._pose
            memory.carry(changes.camera_step)
        changes.mark([(die.x, die.y) for die in memory.doubtful()])
        changes.collect()
        memory.read(view, changes, lambda _: self._pose)
        dice = []
        for die, under in zip(
            memory.dice, changes.covered[changes.index(memory.centres)], strict=True
        ):
            # What has lain there from the start may be print, so it must be surer.
            if die.presence > (SURE if die.as_at_setup else 0.5):
                dice.append(replace(die, hidden=bool(under)))
        return dice


def find_throws(frames: Iterable[Frame], die_px: float) -> list[Throw]:
    """Each throw has all the dice that then lay there, as a photo would."""
    throws: list[Throw] = []
    landed: dict[int, float] = {}  # when each die was first seen, by identity
    rested: set[int] = set()
    follower = None
    for frame in frames:
        follower = follower or _DiceFollower(frame.picture, die_px)
        time, dice = frame.time, follower.dice_in(frame)
        landed = {die.identity: landed.get(die.identity, time) for die in dice}
        at_rest = {
            d.identity for d in dice if not d.hidden and time >= landed[d.identity] + AT_REST
        }
        fresh = at_rest - rested
        rested = (rested | at_rest) & landed.keys()
        if fresh:
            since = max(landed[identity] for identity in fresh)
            if throws and since < throws[-1].time + STRAGGLER:
                throws.pop()
            throws.append(Throw(since, [die for die in dice if die.identity in rested]))
        elif throws:  # further looks make a reading surer
            now = {die.identity: die for die in dice}
            throws[-1].dice[:] = [now.get(die.identity, die) for die in throws[-1].dice]
    return throws
