"""Small pictures of single places, and what the piece network makes of them."""

from typing import NamedTuple

import cv2
import numpy as np

from vision import nets
from vision.geometry import Floats, Image

PIECE_HEIGHT = 0.4  # in spaces: between a counter and a cube
SHOWS_THROUGH = 0.25  # a share: between none for wood, and half for clear plastic
NO_HAND_NEAR = 3.0  # the log odds against a finger, as places near a hand are not read at all
DOUBTFUL = 3.0  # log odds
FAINT_EDGE = 0.5  # as Sobel's filter gives it, of log levels
_MIDDLE = (
    np.hypot(*np.indices((nets.PATCH,) * 2) - (nets.PATCH - 1) / 2)
    < 0.38 * nets.PATCH / nets.WINDOW
)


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
    return _hue(np.maximum(body, 0))


def _hue(colour: Floats) -> Floats:
    """In this form a change of brightness counts for less than a change of hue."""
    levels = np.log(colour + 25)
    return np.asarray(levels - 0.7 * levels.mean())


def plain_tint(patch: Image) -> Floats:
    """Of whatever is in the middle, where there is no picture of the print beneath."""
    return _hue(cv2.getRectSubPix(patch, (7, 7), ((nets.PATCH - 1) / 2,) * 2).mean((0, 1)))


def compare(before: list[Image], now: list[Image], was_taken: Floats) -> Readings:
    pairs = nets.space_input(np.stack(before), np.stack(now), was_taken)
    output = nets.run("spaces", pairs)
    if (doubtful := np.abs(output[:, 1] - output[:, 0]) < DOUBTFUL).any():
        own = pairs[doubtful]  # turned or mirrored, they are not quite the same to the network
        others = [np.rot90(own, turns, (2, 3)) for turns in range(1, 4)]
        others += [one[..., ::-1] for one in (own, *others)]
        states = nets.run("spaces", np.concatenate(others))[:, nets.STATE].reshape(7, len(own), -1)
        output[doubtful, nets.STATE] = (output[doubtful, nets.STATE] + states.sum(0)) / 8
    (empty, piece, finger), offsets = output[:, nets.STATE].T, output[:, nets.OFFSET]
    tints = np.zeros((len(now), 3))
    for index in np.flatnonzero(piece - empty > -2):
        tints[index] = _tint(before[index], now[index], offsets[index])
    hidden = finger - NO_HAND_NEAR - np.logaddexp(piece, empty)
    return Readings(piece - empty, hidden, offsets, tints)


def judge(patches: list[Image]) -> Readings:
    """With no earlier picture, a piece is told from print by its depth alone, and less surely."""
    return compare(patches, patches, np.full(len(patches), nets.UNKNOWN))


def _edges(patch: Image) -> Floats:
    """Their directions, doubled, so that light on dark and dark on light count as the same."""
    levels = cv2.GaussianBlur(np.log(patch.astype(np.float32) + 12), (0, 0), 0.8)
    slopes = cv2.Sobel(levels, -1, 1, 0) + 1j * cv2.Sobel(levels, -1, 0, 1)
    return np.asarray((slopes**2).sum(2) / ((np.abs(slopes) ** 2).sum(2) + FAINT_EDGE**2))


def shared_edges(before: Image, now: Image) -> tuple[float, float]:
    """Of the edges in the middle of each, the share that the other has too."""
    old, new = _edges(before)[_MIDDLE], _edges(now)[_MIDDLE]
    both = np.vdot(old, new).real
    kept, known = (float(both / (np.vdot(own, own).real + 1)) for own in (old, new))
    return kept, known
