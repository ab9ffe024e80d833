"""The colours of this player's dice, learnt from the set-up photo.

The set has three dark workers, two white ones and two robots. Whatever their real colours are,
the group of three is called dark, the lighter pair white and the other pair blue.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np

from vision import nets
from vision.geometry import Floats, Image
from vision.observation import SeenDie

# A look is blue and red against green, brightness, and the net's belief in dark pips.
TYPICAL = np.array([[0, 0, 2.2, 0.6], [0, 0, 1.8, 0], [0.5, -0.7, 1.85, 0]])
SPREAD = 0.14  # of one colour's looks across the table
STRANGE = 0.6  # a look this far from all three is no die of the set


def _look(picture: Image, die: SeenDie, light: Floats) -> Floats:
    side = max(3, int(die.width * 0.7))
    face = cv2.getRectSubPix(picture, (side, side), (die.x, die.y)).reshape(-1, 3)
    # A six is half pips, so take the body from the end of the range that they are not at.
    order = np.argsort(face.sum(1))
    share = 0.25 + 0.5 * die.colours[0]
    body = face[order[int(len(order) * (share - 0.12)) : int(len(order) * (share + 0.12)) + 1]]
    blue, green, red = np.log(body.mean(0) / light + 25)
    return np.array(
        [blue - green, red - green, 0.4 * (blue + green + red) / 3, 0.6 * die.colours[0]]
    )


def _sortings(count: int) -> Iterator[list[tuple[int, ...]]]:
    """Each way to part five or seven dice into white, dark and blue."""
    for dark in combinations(range(count), 3):
        rest = [index for index in range(count) if index not in dark]
        for white in combinations(rest, 2):
            yield [white, dark, tuple(index for index in rest if index not in white)]


class Palette:
    def __init__(self, photo: Image, dice: Sequence[SeenDie]) -> None:
        sure = sorted((die for die in dice if die.presence > 0.8), key=lambda die: -die.presence)[
            :7
        ]
        looks = np.array([_look(photo, die, np.ones(3)) for die in sure]).reshape(-1, 4)

        def untidiness(groups: list[tuple[int, ...]]) -> float:
            parts = [
                (looks[list(group)], typical)
                for group, typical in zip(groups, TYPICAL, strict=True)
                if group
            ]
            return float(
                sum(((p - p.mean(0)) ** 2).sum() + 0.02 * ((p - t) ** 2).sum() for p, t in parts)
            )

        groups = [
            tuple(i for i, die in enumerate(sure) if np.argmax(die.colours) == c) for c in range(3)
        ]
        if (
            len(sure) in (5, 7)
            and untidiness(best := min(_sortings(len(sure)), key=untidiness)) < 0.2
        ):
            groups = best
        self._looks = np.array(
            [
                np.median(looks[list(group)], 0) if group else typical
                for group, typical in zip(groups, TYPICAL, strict=True)
            ]
        )

    def colour(self, picture: Image, die: SeenDie, light: Floats) -> SeenDie:
        """`light` is the gain in each channel since the set-up photo."""
        distances = np.linalg.norm(self._looks - _look(picture, die, light), axis=1)
        logits = -(np.r_[distances, STRANGE] ** 2) / (2 * SPREAD**2)
        return replace(die, colours=tuple(map(float, nets.softmax(logits))))
