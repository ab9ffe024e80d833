"""Finding and reading dice in a picture: a finder proposes places, a face reader judges them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision import nets
from vision.dice.lettering import is_lettering
from vision.geometry import Floats, Image
from vision.observation import SeenDie

WORKING_DIE = 30  # larger dice are reduced to this first, as the networks were trained
WORTH_REDUCING = 1.15  # times that; the networks allow for less, and reducing takes time
LEAST_HEAT = 0.1  # the finder's likelihood from which on a place is looked at
MOST_PLACES = 400  # which bounds the time for a cluttered picture
SIZE_MULTIPLE = 16  # pixels; cv2.dnn plans its memory again for each new size of picture
MOST_RESIZING = 0.5  # the log of the most by which one look corrects a die's width
# In log odds. A look that is this certain needs no other, and a place this unlikely is given up.
SURE_AT_FIRST, SURE_AT_SECOND = 8.0, 6.0
HOPELESS_AT_FIRST, HOPELESS_AT_SECOND = -3.0, -4.0
TURNS = (0.0, 45.0, 112.0, 203.0, 248.0)  # degrees by which the crop is turned for each look
OVERLAP = 0.34  # of two dice's widths together: readings closer than this are of one die
SMALLEST_DIE = 19.0  # pixels across, for pips to be told apart
MOST_ACROSS, FEWEST_ACROSS = 150, 1.5  # dice that would span the longer and the shorter side
SIZE_STEP = 1.4  # the networks allow for about half of this error in a die's size
SAME_SIZE = 0.25  # the most that the logs of the widths of one set's dice differ
UNMISTAKABLE = 0.97  # a die's confidence
BEYOND_PRINT = 0.98  # a presence that the face reader gives to no lettering
# In the vote on the dice's size, doubtful ones count for far less. So do low values, since many
# things pass for a 1 at some size and few pass for a 3.
CONFIDENCE_POWER, TELLING_VALUE = 8, 3


def shrink(picture: Image, scale: float) -> Image:
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    return cv2.resize(
        picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    )


def _rescale(points: Floats, source: Image, target: Image) -> Floats:
    """Points of one picture, in a resized copy of it."""
    return np.asarray((points + 0.5) * np.divide(target.shape[1::-1], source.shape[1::-1]) - 0.5)


def propose(picture: Image, die_px: float) -> Floats:
    """The centres of whatever might be a die, the likeliest first."""
    small = shrink(picture, nets.FINDER_DIE / die_px)
    down, across = (-side % SIZE_MULTIPLE for side in small.shape[:2])
    padded = cv2.copyMakeBorder(small, 0, down, 0, across, cv2.BORDER_REPLICATE)
    output = nets.run("finder", nets.finder_input(padded)[None])[0]
    heat = nets.sigmoid(output[0])
    peaks = (heat > LEAST_HEAT) & (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8)))
    order = np.argsort(-heat[peaks])[:MOST_PLACES]
    cells = np.argwhere(peaks)[:, ::-1] + output[1:, peaks].T
    return _rescale(cells[order] * nets.FINDER_STRIDE, small, picture)


def _look(picture: Image, places: Floats, turn: float, maybe_print: bool) -> tuple[Floats, Floats]:
    """The reader's output for each x, y and width, and those three as it would correct them."""
    crops, views = [], []
    for x, y, width in places:
        view = cv2.getRotationMatrix2D((0, 0), turn, nets.FACE_DIE / width)
        view[:, 2] = (nets.FACE - 1) / 2 - view[:, :2] @ (x, y)
        views.append(view[:, :2])
        crops.append(
            cv2.warpAffine(picture, view, (nets.FACE, nets.FACE), borderMode=cv2.BORDER_REPLICATE)
        )
    output = nets.run("faces", nets.face_input(np.stack(crops)))
    if maybe_print:
        six = output[:, nets.VALUE].argmax(1) == nets.SIX
        output[six, nets.IS_DIE] = np.minimum(output[six, nets.IS_DIE], output[six, nets.HAS_PIPS])
    shifts = np.linalg.solve(views, output[:, nets.SHIFT, None] * nets.FACE_DIE)[..., 0]
    widths = places[:, 2] * np.exp(np.clip(output[:, nets.SCALE], -MOST_RESIZING, MOST_RESIZING))
    # From the crop's angles back to the picture's; a square repeats every quarter turn.
    spin = output[:, nets.TURN] @ [1, 1j] * np.exp(4j * np.radians(turn))
    output[:, nets.TURN] = np.c_[spin.real, spin.imag]
    return output, np.c_[places[:, :2] + shifts, widths]


def _margin(outputs: Floats) -> Floats:
    """How sure each look is, in log odds: that it shows a die, or of the value if that is less."""
    ranked = np.sort(outputs[:, nets.VALUE], 1)
    return np.asarray(np.minimum(outputs[:, nets.IS_DIE], ranked[:, -1] - ranked[:, -2]))


def _die(place: Floats, outputs: Floats) -> SeenDie:
    mean = outputs.mean(0)
    return SeenDie(
        x=float(place[0]),
        y=float(place[1]),
        width=float(place[2]),
        angle=math.degrees(math.atan2(*mean[nets.TURN][::-1])) / 4 % 90,
        # Likelihoods, not logits, are averaged: one dissenting look must cost confidence.
        presence=float(nets.sigmoid(outputs[:, nets.IS_DIE]).mean()),
        values=tuple(map(float, nets.softmax(outputs[:, nets.VALUE]).mean(0))),
        colours=tuple(map(float, nets.softmax(mean[nets.COLOUR]))),
    )


def read_at(
    picture: Image, centres: Floats, die_px: float, maybe_print: bool = False
) -> list[SeenDie]:
    """Reads the places that may hold a die, however unlikely; `distinct` picks among them.

    `maybe_print` is for a lone picture, where no earlier one tells lettering from a six.
    """
    if not len(centres):
        return []
    work = (
        shrink(picture, WORKING_DIE / die_px) if die_px > WORKING_DIE * WORTH_REDUCING else picture
    )
    scale = work.shape[1] / picture.shape[1]
    places = np.c_[_rescale(centres, picture, work), np.full(len(centres), die_px * scale)]
    first, places = _look(work, places, TURNS[0], maybe_print)
    hopeful = first[:, nets.IS_DIE] > HOPELESS_AT_FIRST
    first, places = first[hopeful], places[hopeful]
    looks = [[output] for output in first]
    doubtful = np.flatnonzero(_margin(first) < SURE_AT_FIRST)
    if len(doubtful):  # the first look was only roughly aimed, so a second takes its place
        second, places[doubtful] = _look(work, places[doubtful], TURNS[1], maybe_print)
        for index, output in zip(doubtful, second, strict=True):
            looks[index] = [output]
        still_hopeful = second[:, nets.IS_DIE] > HOPELESS_AT_SECOND
        doubtful = doubtful[(_margin(second) < SURE_AT_SECOND) & still_hopeful]
    if len(doubtful):
        for turn in TURNS[2:]:
            outputs = _look(work, places[doubtful], turn, maybe_print)[0]
            for index, output in zip(doubtful, outputs, strict=True):
                looks[index].append(output)
    places = np.c_[_rescale(places[:, :2], work, picture), places[:, 2] / scale]
    return [_die(place, np.array(seen)) for place, seen in zip(places, looks, strict=True)]


def apart(a: SeenDie, b: SeenDie) -> float:
    return math.hypot(a.x - b.x, a.y - b.y)


def distinct(dice: Iterable[SeenDie], least_presence: float = 0.5) -> list[SeenDie]:
    """Of readings too close to be two dice, keeps the surest."""
    kept: list[SeenDie] = []
    for die in sorted(dice, key=lambda die: -die.confidence):
        clear = all(apart(die, other) > OVERLAP * (die.width + other.width) for other in kept)
        if clear and die.presence >= least_presence:
            kept.append(die)
    return kept


def moved_by(dice: Sequence[SeenDie], x: float, y: float) -> list[SeenDie]:
    return [replace(die, x=die.x + x, y=die.y + y) for die in dice]


def read_dice(picture: Image, die_px: float | None = None) -> list[SeenDie]:
    """Every die in the picture. `die_px` is the width of a top face, if it is known."""
    die_px = die_px or measure_dice(picture)
    if die_px is None:
        return []
    dice = distinct(read_at(picture, propose(picture, die_px), die_px, maybe_print=True))
    return [die for die in dice if die.presence > BEYOND_PRINT or not is_lettering(picture, die)]


def measure_dice(picture: Image, sizes: Sequence[float] = ()) -> float | None:
    """The width that the dice in the picture have, or None if it shows none."""
    if not sizes:
        least = max(SMALLEST_DIE, max(picture.shape) / MOST_ACROSS)
        steps = math.log(max(1.0, min(picture.shape[:2]) / FEWEST_ACROSS / least), SIZE_STEP)
        sizes = [least * SIZE_STEP**step for step in range(int(steps) + 1)]
    dice = []
    for size in sizes:  # lettering is not weeded out, as real sixes would lose some of their vote
        dice += distinct(read_at(picture, propose(picture, size), size))
    # At some size, something in any picture half passes for a die.
    if not any(die.confidence > UNMISTAKABLE for die in dice):
        return None
    widths = np.log([die.width for die in dice])
    weights = np.array(
        [die.confidence**CONFIDENCE_POWER * min(die.value, TELLING_VALUE) for die in dice]
    )
    support = weights * (np.abs(widths[:, None] - widths) < SAME_SIZE)
    return float(np.exp(np.average(widths, weights=support[support.sum(1).argmax()])))
