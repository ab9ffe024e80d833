"""Pictures with no dice in them, crowded with what might pass for one."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from tools.training.drawing import backdrops, dice_scenes, studio
from tools.training.drawing.decoys import SIGNS, add_decoys
from tools.training.drawing.dice_scenes import MOST, SIDE
from tools.training.drawing.solids import Shape
from vision.geometry import Floats, Image


def _label(rng: Generator, ground: Image, centre: Floats, size: float) -> None:
    """A panel with a line or two of small print, which blurs into rows of dots."""
    light = rng.random() < 0.6
    paper, ink = backdrops.any_colour(rng), backdrops.any_colour(rng)
    paper, ink = (paper * 0.4 + 0.55, ink * 0.3) if light else (paper * 0.4, ink * 0.4 + 0.6)
    half = (size * rng.uniform(0.45, 0.7, 2)).astype(int)
    corners = centre.astype(int) - half, centre.astype(int) + half
    cv2.rectangle(ground, *corners, list(paper * 255), -1)
    if rng.random() < 0.6:
        cv2.rectangle(
            ground, *corners, list(backdrops.any_colour(rng) * 255), int(rng.integers(2, 6))
        )
    lines = int(rng.integers(1, 4))
    for line in range(lines):
        text = "".join(rng.choice([*SIGNS, ".", ":", " "], rng.integers(1, 6)))
        font, weight = int(rng.choice([0, 2, 4])), int(rng.integers(1, 4))
        scale = size * min(rng.uniform(0.18, 0.4), 1 / len(text), 0.7 / lines) / 24
        wide, tall = cv2.getTextSize(text, font, scale, weight)[0]
        corner = centre + np.array(
            [-wide / 2, tall / 2 + (line - (lines - 1) / 2) * size * 0.8 / lines]
        )
        cv2.putText(
            ground, text, corner.astype(int), font, scale, list(ink * 255), weight, cv2.LINE_AA
        )


def scene(rng: Generator, bank: list[Image]) -> tuple[Image, Floats]:
    width = dice_scenes.any_width(rng)
    ground, stage = backdrops.cut(rng, bank, 2 * SIDE), studio.any_stage(rng)
    for _ in range(rng.choice([0, 3, 10, 30])):
        backdrops.print_symbol(
            ground, rng, rng.uniform(0, 2 * SIDE, 2), width * rng.uniform(0.4, 1.5)
        )
    if rng.random() < 0.5:
        add_decoys(rng, ground, width * rng.uniform(0.6, 1.4))
    pieces = []
    for cell in rng.permutation(9)[: rng.choice([0, 3, 6])]:
        centre = (np.array(divmod(cell, 3)) + rng.uniform(0.4, 0.6, 2)) * 2 * SIDE / 3
        if rng.random() < 0.6:
            _label(rng, ground, centre + rng.normal(0, 6, 2), width)
        if rng.random() < 0.5:
            piece = studio.any_piece(rng, centre, width * rng.uniform(0.7, 1.2))
            blank = replace(
                studio.any_die(rng, centre, piece.width, int(rng.integers(4))), faces=(0,) * 5
            )
            pieces.append(blank if piece.shape == Shape.BOX and rng.random() < 0.4 else piece)
    picture = studio.linear(ground)
    studio.stand(rng, picture, pieces, stage)
    photo = dice_scenes.expose(rng, picture, width)
    if rng.random() < 0.1:
        photo = cv2.cvtColor(cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return photo, np.zeros((MOST, 6), np.float32)
