"""Which set-up a picture shows, and which others would look just the same."""

from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

import cv2

from calibration.printed import Printed
from calibration.recognition import Recogniser
from companion.library.following.tiles import printed_on
from companion.rules import Setup, lay_out, start
from companion.rules.board import BOXED, CARDS, CITIES, PARTS, SKY_PARTS
from vision.geometry import Image

# Which sky tiles are hard. Every sky is within one tile of one of these.
TRIES = ((0, 0, 0, 0), (0, 0, 0, 1), (1, 1, 1, 0), (1, 1, 1, 1))


@cache
def _printed(setup: Setup) -> Printed:
    return printed_on(start(lay_out(setup)))


def _with_sides(setup: Setup, parts: tuple[str, ...], hard: tuple[int, ...]) -> Setup:
    sides = dict(zip(PARTS[setup.edition], setup.hard, strict=True))
    sides |= zip(parts, map(bool, hard), strict=True)
    return replace(setup, hard=tuple(sides.values()))


def _either_side(setup: Setup, *parts: str) -> list[Setup]:
    return [_with_sides(setup, parts, hard) for hard in product((0, 1), repeat=len(parts))]


def sky_in(picture: Recogniser[Setup], likely: Setup | None = None) -> Setup | None:
    """With all but the edition and the sky left at its default."""
    skies = [sky for edition in (BOXED, CARDS) for sky in _either_side(Setup(edition), *SKY_PARTS)]
    tries = [_with_sides(Setup(e), SKY_PARTS, hard) for hard, e in product(TRIES, (BOXED, CARDS))]
    if likely:
        hard = tuple(likely.hard[PARTS[likely.edition].index(part)] for part in SKY_PARTS)
        tries = [_with_sides(Setup(likely.edition), SKY_PARTS, hard)]
    return picture.sky({sky: _printed(sky) for sky in skies}, tries)


def shows_mirrored(picture: Image) -> bool:
    """Whether the picture shows a board only once it is flipped from left to right."""
    if sky_in(Recogniser[Setup](picture)):
        return False
    return sky_in(Recogniser[Setup](cv2.flip(picture, 1))) is not None


def tiles_in(picture: Recogniser[Setup], sky: Setup) -> Setup:
    if sky.edition == CARDS:
        bases = _either_side(sky, "upper-base", "lower-base")
    else:
        bases = [replace(sky, city=city) for city in CITIES]
    return picture.base({base: _printed(base) for base in bases})


class Twin(NamedTuple):
    """Something with two sides that a picture cannot tell apart."""

    part: str  # in PARTS, or the city
    name: str
    default: str

    def turned(self, setup: Setup) -> Setup:
        if self.part == "city":
            return replace(setup, damaged=True)
        return _with_sides(setup, (self.part,), (1,))


TWINS = {
    BOXED: [Twin("city", "city", "intact")],
    CARDS: [Twin("mothership", "mothership card", "easy"), Twin("tracks", "tracks card", "easy")],
}
