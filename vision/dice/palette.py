"""The colours of this player's dice, told by comparing the dice with each other.

The set has three dark workers, two white ones and two robots. Whatever their real colours are,
the group of three is called dark, the lighter pair white and the other pair blue.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product

import cv2
import numpy as np

from vision import nets
from vision.geometry import Floats, Image
from vision.observation import COLOURS, SeenDie
from vision.pieces.appearance import AppearanceModel

IN_THE_SET = {"white": 2, "dark": 3, "blue": 2}
# A look is blue and red against green, brightness, and how surely the pips are the darker.
SPREAD = np.array([0.1, 0.09, 0.14, 0.45])  # of one colour's looks across the table
TYPICAL = {
    "white": [[-0.04, 0, 5.4, 1]],
    "dark": [[0, 0, 4.1, -1], [0, 0, 4.65, -1], [0, 0, 4.85, 1]],
    "blue": [[0.5, -0.7, 4.6, -1]],
}
UNLEARNT = 1.6  # how much wider the spread is about a typical look than about a learnt one
STRANGE = 14.0  # the log odds against a die that is not of the set
# When groups of dice are named, typical looks are only a hint: this much wider, and at most this
# costly for one die.
HINT_SPREAD, HINT_COST = 4, 10
FACE_SHARE = 0.7  # of a die's width that is flat, inside its rounded edges
DARK_LEVEL = 25  # added before taking logs, so that noise in the dark counts for little
NOISE = 3  # levels of contrast that even a blank face has
# How strongly the middle of a face shows the pips to be dark. The body stands out less than a pip.
ODD_FACE_GAIN, EVEN_FACE_GAIN = -3, 5
# The ranks of a face's pixels, from dark to bright, that are surely of its body.
DARK_BODY, PALE_BODY = (0.13, 0.37), (0.63, 0.87)


def look_of(picture: Image, die: SeenDie, light: Floats) -> Floats:
    """A die's look. `light` is the gain in each channel, there, since the profile's photo."""
    side = max(5, int(die.width * FACE_SHARE)) | 1
    face = cv2.getRectSubPix(picture, (side, side), (die.x, die.y)).astype(np.float32)
    grey, near = face.mean(2), slice(side // 2 - side // 16, side // 2 + side // 16 + 1)
    # The middle of an odd face is a pip, and of an even one the body.
    middle = (grey[near, near].mean() - grey.mean()) / (grey.std() + NOISE)
    dark_pips = float(np.tanh(middle * (ODD_FACE_GAIN if die.value % 2 else EVEN_FACE_GAIN)))
    order = np.argsort(grey, axis=None)
    first, last = PALE_BODY if dark_pips > 0 else DARK_BODY
    body = order[int(len(order) * first) : int(len(order) * last) + 1]
    blue, green, red = np.log(face.reshape(-1, 3)[body].mean(0) / light + DARK_LEVEL)
    return np.array([blue - green, red - green, (blue + green + red) / 3, dark_pips])


@cache
def _sortings(count: int) -> Floats:
    """Each way to give that many dice their colours, with no more of one than the set has."""
    ways = np.array(list(product(range(len(COLOURS)), repeat=count)))
    within = [(ways == index).sum(1) <= most for index, most in enumerate(IN_THE_SET.values())]
    return np.asarray(ways[np.all(within, 0)])


@cache
def _members(count: int) -> Floats:
    """For each way that `_sortings` gives, a flag for each die and colour."""
    return np.asarray(np.eye(len(COLOURS))[_sortings(count)].reshape(-1, count * len(COLOURS)))


def _fit(looks: Floats, examples: Sequence[Sequence[float]], wider: float) -> Floats:
    """Each look's log likelihood of being like those examples, up to a constant."""
    apart = (((looks[:, None] - examples) / (SPREAD * wider)) ** 2).sum(2)
    return np.asarray(np.logaddexp.reduce(-apart / 2, 1) - np.log(len(examples) * wider**3))


def sort_out(looks: Floats, known: Mapping[int, str]) -> list[str]:
    """The colours of up to seven dice in one picture, of which some may be `known`."""
    ways = _sortings(len(looks))
    for index, colour in known.items():
        ways = ways[ways[:, index] == COLOURS.index(colour)]
    # Like goes with like; what is typical only settles which group has which name.
    costs = (ways == COLOURS.index("other")).sum(1) * STRANGE
    for index, typical in enumerate(TYPICAL.values()):
        members = (ways == index).astype(float)
        means = members @ looks / np.maximum(members.sum(1, keepdims=True), 1)
        scatter = (((looks - means[:, None]) / SPREAD) ** 2).sum(2) / 2
        costs += (
            members * (scatter + np.minimum(-_fit(looks, typical, HINT_SPREAD), HINT_COST))
        ).sum(1)
    return [COLOURS[index] for index in ways[costs.argmin()]]


class Palette:
    def __init__(self, learnt: AppearanceModel) -> None:
        self._learnt = learnt

    def _fits(self, looks: Floats) -> Floats:
        known = self._learnt.looks
        fits = [
            _fit(looks, known[colour], 1) if colour in known else _fit(looks, typical, UNLEARNT)
            for colour, typical in TYPICAL.items()
        ]
        return np.column_stack([*fits, np.full(len(looks), -STRANGE)])

    def alike(self, one: Floats, other: Floats) -> float:
        """The likelihood that two looks are of one colour."""
        return float(nets.softmax(self._fits(np.array([one, other]))).prod(0).sum())

    def colours(self, looks: Floats, sure: Floats) -> Floats:
        """For each die, the likelihoods of COLOURS.

        Those that are `sure` to be dice cannot have more of one colour than the set has.
        """
        fits = self._fits(looks)
        alone = nets.softmax(fits)
        if not 1 < sure.sum() <= sum(IN_THE_SET.values()):
            return alone
        members = _members(int(sure.sum()))
        weights = nets.softmax(members @ fits[sure].ravel())
        alone[sure] = (weights @ members).reshape(-1, len(COLOURS))
        return alone
