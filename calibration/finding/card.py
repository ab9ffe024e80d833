"""Finding the print-and-play's tracks card, which may lie anywhere and any way round.

Its research boxes make a lattice, and a place on the card is a column and a row of that.
"""

from itertools import product

import cv2
import numpy as np

from calibration.finding.base import LAST, Base
from calibration.finding.rectified import (
    UNIT,
    RectifiedImage,
    climb,
    combinations_of,
    likeness_among,
    normalised,
    peaks,
    sample,
)
from calibration.finding.tracks import Track, best_of
from calibration.template import BoardTemplate
from vision.geometry import Floats

RUN = 5  # boxes in each row, through which the research track winds
BOX_STEPS = (0.62, 1.15)  # between boxes, in sky columns; the card has 0.79
BOX_RADII = (0.24, 0.3)  # in sky columns
ROW_SHAPES = combinations_of(np.array([-0.1, 0, 0.1]), np.array([0.85, 1, 1.15]))  # skew, length
# The energy track's first place, and its step, as the card has them; and how far they may be off.
ENERGY = np.array([-0.7, 3.5, 0.71])
ENERGY_SPREAD = np.array([0.7, 0.4, 0.1])
SEARCHED = (-14, -3, LAST + 14, 32)  # the box of the table, in sky columns and rows
BOARD_BORDER = 1.2  # columns from the outer spaces to the cards' edge
MOST_BOXES, ROWS_KEPT, LATTICES_TRIED = 350, 250, 8
THIN_LINE = 6.0  # levels; a bolder edge counts no more than the outline of a box
FAINT = 1.0  # levels of contrast, below which a patch is noise
_PATCH = combinations_of(*[np.linspace(-0.42, 0.42, 9)] * 2)  # of a box, in steps of the lattice
_MOVES = np.eye(6).reshape(6, 3, 2) * np.array([[0.6], [1.0], [1.5]])  # in pixels
NOISE_BLUR = 0.8  # pixels
ENERGY_TRIES = (9, 5, 3)  # first guesses at each of the energy track's three numbers
ENERGY_STEPS = np.diag(ENERGY_SPREAD / 8)  # as far apart as the closest of those guesses
ENERGY_WEIGHT = 0.5  # beside that of the research boxes, which are twice as many


def _with_ones(points: Floats) -> Floats:
    return np.concatenate([points, np.ones((*points.shape[:-1], 1))], -1)


class _Card:
    """A lattice is three rows of pixels: a step across, a step down, and the middle box."""

    def __init__(self, base: Base, template: BoardTemplate) -> None:
        view = base.image.view
        mesh = np.mgrid[SEARCHED[0] : SEARCHED[2] + 1, SEARCHED[1] : SEARCHED[3] + 1].T
        seen = mesh[view.sees(mesh.astype(np.float64))]
        self.image = image = RectifiedImage(view, (*seen.min(0) - 1, *seen.max(0) + 1))
        self._round = np.max([image.roundness(radius) for radius in BOX_RADII], 0)
        left, top = image.pixels(np.array([-BOARD_BORDER, SEARCHED[1]])).astype(int).clip(0)
        right, bottom = image.pixels(
            np.array([LAST + BOARD_BORDER, base.corners[:, 1].max() + 0.5])
        )
        self._round[top : int(bottom), left : int(right)] = 0
        self._near = cv2.dilate(self._round, np.ones((3, 3), np.uint8))
        lightness = image.colours[..., :1]
        fine = lightness - cv2.GaussianBlur(lightness, (0, 0), 2)[..., None]
        self._lines = cv2.GaussianBlur(np.clip(fine, -THIN_LINE, THIN_LINE), (0, 0), NOISE_BLUR)[
            ..., None
        ]
        row, along = np.divmod(np.arange(template.mark_count("research")), RUN)
        boxes = np.c_[np.where(row % 2, RUN - 1 - along, along), row]
        self.middle = boxes.max(0) / 2
        self.boxes = boxes - self.middle
        self._bare_boxes = np.delete(self.boxes, template.marker("research"), 0)
        self._energy_count = template.mark_count("energy")
        # Place 0 has a picture in place of a mark.
        self._bare_energy = [
            n for n in range(1, self._energy_count) if n != template.marker("energy")
        ]

    def _roundness(self, layer: Floats, lattices: Floats, places: Floats) -> Floats:
        """The mean at these places, less that halfway to the next ones."""
        here, between = (_with_ones(own) @ lattices for own in (places, np.add(places, (0.5, 0))))
        return np.asarray((sample(layer, here) - sample(layer, between) / 2).mean(-1))

    def _likeness(self, lattices: Floats, places: Floats, size: float = 1.0) -> Floats:
        """How alike these places look, unless it is an edge that looks the same between them."""

        def patches(points: Floats) -> Floats:
            around = (_PATCH * size) @ lattices[..., :2, :]
            pixels = (_with_ones(points) @ lattices)[..., None, :] + around[..., None, :, :]
            return normalised(sample(self._lines, pixels), FAINT)

        here, between = patches(places), patches(np.add(places, (size / 2, 0)))
        stripes = (here.mean(-2) * between.mean(-2)).sum(-1)
        return np.asarray(likeness_among(here) - np.maximum(stripes, 0))

    def first_guesses(self) -> Floats:
        """Every two round things are taken for the ends of a row of boxes."""
        tops = peaks(self._round, UNIT // 2 | 1, MOST_BOXES).astype(np.float64)
        steps = (tops - tops[:, None]) / (RUN - 1)
        lengths = np.linalg.norm(steps, axis=2) / UNIT
        first, last = np.nonzero((lengths > BOX_STEPS[0]) & (lengths < BOX_STEPS[1]))
        if not len(first):
            return np.zeros((0, 3, 2))
        across, middle = steps[first, last], (tops[first] + tops[last]) / 2
        rows = np.stack([across, across[:, ::-1] * (-1, 1), middle], 1)
        one_row = self.boxes[:RUN] * (1, 0)
        rows = rows[np.argsort(-self._roundness(self._near, rows, one_row))[:ROWS_KEPT]]
        lattices = []
        for (skew, length), row in product(ROW_SHAPES, set(self.boxes[:, 1])):
            shaped = np.array([[1, 0, 0], [skew, length, 0], [-row * skew, -row * length, 1]])
            lattices.append(shaped @ rows)
        every = np.concatenate(lattices)
        scores = self._roundness(self._near, every, self._bare_boxes)
        every = every[np.argsort(-scores)[:ROWS_KEPT]]
        every = every[np.argsort(-self._research_score(every))]
        kept: list[Floats] = []
        while len(every) and len(kept) < LATTICES_TRIED:
            kept.append(every[0])
            every = every[np.abs(every - every[0]).max((1, 2)) > UNIT / 3]
        return np.array(kept)

    def _research_score(self, lattices: Floats) -> Floats:
        alike = self._likeness(lattices, self._bare_boxes)
        return np.asarray(alike + self._roundness(self._round, lattices, self._bare_boxes))

    def _energy_places(self, lines: Floats) -> Floats:
        along = np.arange(self._energy_count)[:, None] * (1, 0)
        return np.asarray(lines[..., None, :2] + lines[..., None, 2:] * along - self.middle)

    def settle(self, guess: Floats) -> tuple[Floats, Floats, float]:
        """The pixels of the research boxes and of the energy track, and a mark's score."""
        lattice, boxes = climb(self._research_score, guess, _MOVES)

        def energy_score(lines: Floats) -> Floats:
            places = self._energy_places(lines)[:, self._bare_energy]
            seen = self._likeness(lattice, places, ENERGY[2]) + self._roundness(
                self._round, lattice, places
            )
            return np.asarray(seen - (((lines - ENERGY) / ENERGY_SPREAD) ** 2).sum(1))

        offsets = combinations_of(*[np.linspace(-0.5, 0.5, count) for count in ENERGY_TRIES])
        tried = ENERGY + offsets * ENERGY_SPREAD
        line, energy = climb(energy_score, tried[energy_score(tried).argmax()], ENERGY_STEPS)
        places = (self.boxes, self._energy_places(line))
        research_pixels, energy_pixels = (_with_ones(own) @ lattice for own in places)
        return (
            research_pixels,
            energy_pixels,
            (boxes + ENERGY_WEIGHT * energy) / (1 + ENERGY_WEIGHT),
        )


def on_card(base: Base, template: BoardTemplate) -> dict[str, Track]:
    """The research and energy tracks, or nothing if nothing like the card is in view."""
    card = _Card(base, template)
    found: dict[str, list[Track]] = {"research": [], "energy": []}
    for guess in card.first_guesses():
        *pixels, score = card.settle(guess)
        for tracks, own in zip(found.values(), pixels, strict=True):
            tracks.append(Track(card.image.points(own), score * len(own)))
    return {name: best_of(tracks) for name, tracks in found.items() if tracks}
