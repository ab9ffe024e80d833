"""Small pictures of single places, and what the piece network makes of them."""

from typing import NamedTuple

import cv2
import numpy as np

from vision import nets
from vision.geometry import Floats, Image

PIECE_HEIGHT = 0.4  # in spaces: between a counter and a cube
SHOWS_THROUGH = 0.25  # a share: between none for wood, and half for clear plastic
NO_HAND_NEAR = 3.0  # the log odds against a finger, as places near a hand are not read at all


class Readings(NamedTuple):
    """Each has a row for each patch."""

    taken: Floats  # the log odds of a piece
    hidden: Floats  # the log odds of a finger
    offset: Floats  # of the piece's top from the middle, in spaces
    tint: Floats  # of its body, if there may be one


def view_of(centre: Floats, pitch: float) -> Floats:
    """The homography from a patch, at double size, to the picture."""
    scale = pitch * nets.WINDOW / (2 * nets.PATCH)
    view = np.diag([scale, scale, 1])
    view[:2, 2] = centre - scale * (nets.PATCH - 0.5)
    return view


def cut(picture: Image, view: Floats) -> Image:
    double = cv2.warpPerspective(
        picture,
        view,
        (2 * nets.PATCH, 2 * nets.PATCH),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(double, (nets.PATCH, nets.PATCH), interpolation=cv2.INTER_AREA)


def _tint(before: Image, now: Image, offset: Floats) -> Floats:
    """In the earlier light, less the print that shows through a piece."""
    middle = (offset * nets.PATCH / nets.WINDOW + (nets.PATCH - 1) / 2).tolist()
    print_, body = (cv2.getRectSubPix(own, (7, 7), middle).mean((0, 1)) for own in (before, now))
    light = np.median((now[::3, ::3] + 6.0) / (before[::3, ::3] + 6.0), (0, 1))
    body = (body / light - SHOWS_THROUGH * print_) / (1 - SHOWS_THROUGH)
    # In this form a change of brightness counts for less than a change of hue.
    levels = np.log(np.maximum(body, 0) + 25)
    return np.asarray(levels - 0.7 * levels.mean())


def compare(before: list[Image], now: list[Image], was_taken: Floats) -> Readings:
    output = nets.run("spaces", nets.space_input(np.stack(before), np.stack(now), was_taken))
    (empty, piece, finger), offsets = output[:, nets.STATE].T, output[:, nets.OFFSET]
    tints = np.zeros((len(now), 3))
    for index in np.flatnonzero(piece - empty > -2):
        tints[index] = _tint(before[index], now[index], offsets[index])
    hidden = finger - NO_HAND_NEAR - np.logaddexp(piece, empty)
    return Readings(piece - empty, hidden, offsets, tints)


def judge(patches: list[Image]) -> Readings:
    """With no earlier picture, a piece is told from print by its depth alone, and less surely."""
    return compare(patches, patches, np.full(len(patches), nets.UNKNOWN))
