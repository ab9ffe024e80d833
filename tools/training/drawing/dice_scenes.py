"""Pictures of dice among clutter, with their labels."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from tools.training.drawing import backdrops, studio
from tools.training.drawing.decoys import add_decoys
from tools.training.drawing.solids import Solid, Stage
from vision.geometry import Floats, Image

SIDE = 128
MOST = 8  # labelled things in a scene
X, Y, WIDTH, VALUE, COLOUR, YAW = range(6)  # a label's columns; value 0 is a thing that is no die


def _overlap(a: Solid, b: Solid, stage: Stage) -> bool:
    unsquash = np.linalg.inv(stage.squash)
    boxes = [
        (tuple(unsquash @ s.top), (s.width * 0.97,) * 2, float(np.degrees(s.yaw))) for s in (a, b)
    ]
    return cv2.rotatedRectangleIntersection(*boxes)[0] != cv2.INTERSECT_NONE


def _scatter(rng: Generator, stage: Stage, width: float) -> list[tuple[Solid, int]]:
    placed: list[tuple[Solid, int]] = []
    crowding = rng.choice([0, 0.4, 0.9])
    wanted = rng.choice([0, 2, 3, 4, 5, 6, MOST])
    for _ in range(wanted * 3):
        top, size = rng.uniform(14, 2 * SIDE - 14, 2), width * rng.uniform(0.92, 1.08)
        colour = int(rng.choice(4, p=[0.36, 0.28, 0.21, 0.15]))
        if rng.random() < 0.17:
            new = studio.any_piece(rng, top, size * rng.uniform(0.6, 1.3))
        else:
            new = studio.any_die(rng, top, size, colour)
        if placed and rng.random() < crowding:
            other, other_colour = placed[rng.integers(len(placed))]
            if other.faces[0] and new.faces[0] and rng.random() < 0.6:  # two of a set
                new, colour = replace(other, faces=new.faces, yaw=new.yaw), other_colour
            side = other.yaw + rng.integers(4) * np.pi / 2
            gap = rng.uniform(1.05, 1.45)
            if rng.random() < 0.6:  # face to face
                new.yaw, gap = other.yaw + rng.integers(4) * np.pi / 2, rng.uniform(0.99, 1.08)
            step = studio.heading(side) * gap + studio.heading(side + np.pi / 2) * rng.normal(
                0, 0.3
            )
            new.top = other.top + stage.squash @ step * (other.width + new.width) / 2
        inside = (new.top > 8).all() and (new.top < 2 * SIDE - 8).all()
        if inside and not any(_overlap(new, other, stage) for other, _ in placed):
            placed.append((new, colour))
        if len(placed) == wanted:
            break
    return placed


def any_width(rng: Generator) -> float:
    return float(2 * np.exp(rng.uniform(np.log(21), np.log(37))))


def expose(rng: Generator, picture: Floats, width: float) -> Image:
    picture = cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    picture = studio.uneven_light(rng, picture, 1.0)
    warmth = rng.normal(0, rng.choice([0.08, 0.2, 0.45]))
    cast = np.exp([-warmth, rng.normal(0, 0.06), warmth])
    exposure = rng.choice([rng.uniform(0.6, 1.3), rng.uniform(0.1, 1), rng.uniform(0.8, 2.2)])
    picture = cv2.transform(picture, np.diag(cast * exposure))
    picture += rng.choice([0, 0, 0.03]) * rng.random()
    softness = width / 56 * rng.choice([0.3, 0.5, rng.uniform(0.5, 1), rng.uniform(0.5, 1.5)])
    return studio.photograph(rng, picture, softness)


def scene(rng: Generator, bank: list[Image]) -> tuple[Image, Floats]:
    """Drawn at twice the size, then reduced. Unused label rows have width 0."""
    width = any_width(rng)
    ground = backdrops.cut(rng, bank, 2 * SIDE)
    for _ in range(rng.choice([0, 0, 3, 10, 30])):
        spot = rng.uniform(0, 2 * SIDE, 2)
        backdrops.print_symbol(ground, rng, spot, width * rng.uniform(0.4, 1.5))
    decoys = add_decoys(rng, ground, width * rng.uniform(0.75, 1.3)) if rng.random() < 0.3 else []
    picture, stage = studio.linear(ground), studio.any_stage(rng)
    if rng.random() < 0.12:
        for _ in range(rng.integers(1, 4)):
            tip, way = rng.uniform(0, 2 * SIDE, 2), studio.heading(rng.uniform(0, 7))
            studio.finger(rng, picture, tip, way, width * rng.uniform(0.8, 1.4))
    placed = _scatter(rng, stage, width)
    studio.stand(rng, picture, [solid for solid, _ in placed], stage)
    if placed and rng.random() < 0.1:  # something lies over a die's edge
        way, thickness = studio.heading(rng.uniform(0, 7)), width * rng.uniform(0.6, 1.3)
        tip = placed[0][0].top + way * (thickness / 2 + width * rng.uniform(0.28, 0.5))
        behind = [(s.top - tip) @ way < -width * 0.6 for s, _ in placed[1:]]
        if all(behind):
            studio.finger(rng, picture, tip, way, thickness)
    photo = expose(rng, picture, width)
    labels = np.zeros((MOST, 6), np.float32)
    for label, (solid, colour) in zip(labels, placed, strict=False):
        label[:] = (*(solid.top - 0.5) / 2, solid.width / 2, solid.faces[0], colour, solid.yaw)
    for label, centre in zip(labels[len(placed) :], rng.permutation(decoys), strict=False):
        label[: WIDTH + 1] = (*centre / 2, width / 2)
    if rng.random() < 0.1:  # a monochrome camera shows only whether the pips are light or dark
        photo = cv2.cvtColor(cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        for label, (solid, _) in zip(labels, placed, strict=False):
            label[COLOUR] = solid.pip[1] > 0.2
    return photo, labels
