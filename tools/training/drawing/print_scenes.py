"""Panels of small lettering, printed symbols and plain cubes, which all can pass for dice."""

import string
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from tools.training.drawing import backdrops, dice_scenes, studio
from tools.training.drawing.dice_scenes import SIDE, WIDTH
from vision.geometry import Floats, Image

SIGNS = list(string.ascii_uppercase * 2 + string.digits * 2 + "+-$%x .:")
ACROSS = 3  # things in a row, and rows


def _lettered_panel(rng: Generator, ground: Image, centre: Floats, size: float) -> None:
    """Two short lines blur into the two rows of a six, and one sign into the pip of a one."""
    paper, ink = backdrops.any_colour(rng), backdrops.any_colour(rng)
    if rng.random() < 0.65:
        paper, ink = paper * 0.4 + rng.uniform(0.35, 0.6), ink * 0.2
    else:
        paper, ink = paper * 0.4, ink * 0.3 + 0.7
    half = size * rng.uniform(0.45, 0.68, 2)
    corners = (centre - half).astype(int), (centre + half).astype(int)
    cv2.rectangle(ground, *corners, list(paper * 255), cv2.FILLED)
    if rng.random() < 0.7:
        cv2.rectangle(ground, *corners, backdrops.any_ink(rng), int(rng.integers(2, 7)))
    lines, spacing = int(rng.choice([1, 2, 2, 2, 2, 3])), size * rng.uniform(0.28, 0.5)
    font, weight = int(rng.choice([0, 2, 4])), int(rng.integers(1, 5))
    for line in range(lines):
        text = "".join(rng.choice(SIGNS, rng.integers(1 if lines == 1 else 2, 7)))
        scale = size * min(rng.uniform(0.16, 0.34), 1.25 / len(text)) / 24
        wide, tall = cv2.getTextSize(text, font, scale, weight)[0]
        corner = centre + np.array([-wide / 2, tall / 2 + (line - (lines - 1) / 2) * spacing])
        cv2.putText(ground, text, corner.astype(int), font, scale, list(ink * 255), weight)


def scene(rng: Generator, bank: list[Image]) -> tuple[Image, Floats]:
    """Its labels have the columns of a dice scene's, and none is a die."""
    width, stage = dice_scenes.any_width(rng), studio.any_stage(rng)
    ground, cubes = backdrops.cut(rng, bank, 2 * SIDE), []
    labels = np.zeros((ACROSS**2, 6), np.float32)
    for index, label in enumerate(labels):
        centre = (np.array(divmod(index, ACROSS)) + rng.uniform(0.45, 0.55, 2)) * 2 * SIDE / ACROSS
        label[: WIDTH + 1] = (*centre / 2, width / 2)
        kind = rng.choice(["panel", "symbol", "cube"], p=(0.7, 0.15, 0.15))
        if kind == "symbol":
            backdrops.print_symbol(ground, rng, centre, width * rng.uniform(0.8, 1.3))
        else:
            _lettered_panel(rng, ground, centre, width)
        if kind == "cube":
            die = studio.any_die(rng, centre, width * rng.uniform(0.6, 0.85), 0)
            cubes.append(replace(die, faces=(0,) * 5))
    picture = studio.linear(ground)
    studio.stand(rng, picture, cubes, stage)
    return dice_scenes.expose(rng, picture, width), labels
