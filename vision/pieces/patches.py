"""Small pictures of single places, and what the piece network makes of them."""

from typing import NamedTuple

import cv2
import numpy as np

from vision import nets
from vision.geometry import Floats, Image

PIECE_HEIGHT = 0.4  # in spaces: between a counter and a cube
SHOWS_THROUGH = np.array([0.0, 0.25, 0.5])  # shares of the print: for wood, and for clear plastic
NO_HAND_NEAR = 3.0  # the log odds against a finger, as places near a hand are not read at all
SUREST = 7.0  # log odds: the held-out pictures are too few to vouch for more
DOUBTFUL = 3.0  # the log odds within which a patch is looked at from all its sides
POSSIBLE = -2.0  # the log odds of a piece, from which on its tint is measured
BODY = 7  # pixels across the part of a piece that gives its tint
MIDDLE = 14  # pixels across the part of a patch that a piece would cover
SLIP = 3  # pixels by which two pictures of a spot may be out of line
GRAIN = 0.07  # in log levels: detail that is fainter than this may be the camera's noise
IN_LINE = 0.05  # the share of differing detail, up to which no slip need be looked for
FINEST, COARSEST = 3, 11  # pixels across the detail that is compared: over noise, under a shadow
# Levels that are added before dividing or taking logs, so that noise in the dark counts for little.
DARK_LIGHT, DARK_DETAIL, DARK_TINT = 6.0, 20, 25
BRIGHTNESS_IGNORED = 0.7  # the share of a tint's brightness that may be due to the lamp
_LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + DARK_DETAIL)


class Readings(NamedTuple):
    """Each has a row for each patch."""

    taken: Floats  # the log odds of a piece
    hidden: Floats  # the log odds of a finger
    offset: Floats  # of the piece's top from the middle, in spaces
    tints: Floats  # of its body, if there may be one, for each of SHOWS_THROUGH


def view_of(centre: Floats, pitch: float) -> Floats:
    """The homography from a patch, at double size, to the picture."""
    scale = pitch * nets.WINDOW / (2 * nets.PATCH)
    view = np.diag([scale, scale, 1])
    view[:2, 2] = centre - scale * (nets.PATCH - 0.5)
    return view


def cut(picture: Image, view: Floats) -> Image:
    """The patch that a view shows. It is reduced from double size, so that print does not alias."""
    double = cv2.warpPerspective(
        picture,
        view,
        (2 * nets.PATCH, 2 * nets.PATCH),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(double, (nets.PATCH, nets.PATCH), interpolation=cv2.INTER_AREA)


def _hue(colours: Floats) -> Floats:
    """In this form a change of brightness counts for less than a change of hue."""
    levels = np.log(colours + DARK_TINT)
    return np.asarray(levels - BRIGHTNESS_IGNORED * levels.mean(-1, keepdims=True))


def _colour_at(patch: Image, offset: Floats) -> Floats:
    middle = offset * nets.PATCH / nets.WINDOW + (nets.PATCH - 1) / 2
    return np.array(cv2.mean(cv2.getRectSubPix(patch, (BODY, BODY), middle.tolist()))[:3])


def _tints(before: Image, now: Image, offset: Floats) -> Floats:
    """A piece's colour in the earlier light, less each share of the print beneath it."""
    light = np.median((now[::3, ::3] + DARK_LIGHT) / (before[::3, ::3] + DARK_LIGHT), (0, 1))
    body, beneath = _colour_at(now, offset) / light, _colour_at(before, offset)
    shares = SHOWS_THROUGH[:, None]
    return _hue(np.maximum((body - shares * beneath) / (1 - shares), 0))


def plain_tint(patch: Image) -> Floats:
    """The tint of whatever is in the middle, where there is no picture of the print beneath."""
    return _hue(_colour_at(patch, np.zeros(2)))


def _states_from_other_sides(pairs: Floats) -> Floats:
    """The network's states for each of the seven other ways to turn and mirror those inputs."""
    turned = [np.rot90(pairs, turns, (2, 3)) for turns in range(1, 4)]
    views = turned + [view[..., ::-1] for view in (pairs, *turned)]
    states = nets.run("spaces", np.concatenate(views))[:, nets.STATE]
    return states.reshape(len(views), len(pairs), -1)


def compare(before: list[Image], now: list[Image], held: Floats) -> Readings:
    """What stands on each place now, given an earlier patch and what that held."""
    pairs = nets.space_input(np.stack(before), np.stack(now), held)
    output = nets.run("spaces", pairs)
    states, offsets = output[:, nets.STATE], output[:, nets.OFFSET]
    doubtful = np.abs(states[:, 1] - states[:, 0]) < DOUBTFUL
    if doubtful.any():  # the network's errors from different sides partly cancel
        others = _states_from_other_sides(pairs[doubtful])
        states[doubtful] = np.mean([states[doubtful], *others], 0)
    empty, piece, finger = states.T
    taken = np.clip(piece - empty, -SUREST, SUREST)
    tints = np.zeros((len(now), len(SHOWS_THROUGH), 3))
    for index in np.flatnonzero(taken > POSSIBLE):
        tints[index] = _tints(before[index], now[index], offsets[index])
    hidden = finger - NO_HAND_NEAR - np.logaddexp(piece, empty)
    return Readings(taken, hidden, offsets, tints)


def judge(patches: list[Image]) -> Readings:
    """With no earlier picture, a piece is told from print by its depth alone, and less surely."""
    return compare(patches, patches, np.full(len(patches), nets.UNKNOWN))


def _detail(patches: list[Image], side: int) -> Floats:
    """The middle of each patch, without what a change of light or a soft shadow would alter."""
    column = cv2.LUT(np.concatenate(patches), _LOG_LEVELS)
    detail = cv2.blur(column, (FINEST, FINEST)) - cv2.blur(column, (COARSEST, COARSEST))
    middle = slice((nets.PATCH - side) // 2, (nets.PATCH + side) // 2)
    return np.asarray(detail.reshape(-1, nets.PATCH, nets.PATCH, 3)[:, middle, middle])


def _differing(old: Floats, new: Floats) -> Floats:
    """The share of two pictures' detail that they do not have in common, from 0 to about 1."""
    both, each = np.square(old - new), np.square(old) + np.square(new)
    return np.asarray(both.mean((-3, -2, -1)) / (each.mean((-3, -2, -1)) + GRAIN**2))


def difference(before: list[Image], now: list[Image]) -> Floats:
    """For each pair, the share of their middles' detail that differs, beyond light and a slip."""
    old, new = _detail(before, MIDDLE + 2 * SLIP), _detail(now, MIDDLE)
    shares = _differing(old[:, SLIP:-SLIP, SLIP:-SLIP], new)
    for index in np.flatnonzero(shares > IN_LINE):
        left, top = cv2.minMaxLoc(cv2.matchTemplate(old[index], new[index], cv2.TM_SQDIFF))[2]
        shares[index] = _differing(old[index, top : top + MIDDLE, left : left + MIDDLE], new[index])
    return shares
