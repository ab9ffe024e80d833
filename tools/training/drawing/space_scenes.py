"""Several pictures of one board space, empty or taken, each in its own light."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from tools.training.drawing import backdrops, studio
from tools.training.drawing.solids import Solid, Stage
from tools.training.drawing.space_kinds import (
    AROUND,
    CENTRE,
    DRAWN,
    HERE,
    KINDS,
    PITCH,
    Space,
    any_art,
)
from vision.geometry import Floats, Image
from vision.nets import PATCH, WINDOW

SHOTS = 5
EMPTY, PIECE, HIDDEN = range(3)
CLASS, OFFSET, ON_MARK = 0, slice(1, 3), 3  # a label's columns
SIDE = round(WINDOW * PITCH)  # of a patch, as drawn


def _put(rng: Generator, space: Space, stage: Stage, step: Floats) -> Solid:
    """A piece on the space that lies `step` from the middle one."""
    piece = space.piece()
    if space.squared:
        off = rng.normal(0, 0.04, 2) + np.clip(stage.lean * piece.height, -0.22, 0.22)
        yaw = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.04)
    else:
        off = np.clip(rng.normal(0, 0.07 if rng.random() < 0.5 else 0.16, 2), -0.36, 0.36)
        taller = max(0.0, piece.height * piece.width / PITCH - 0.7)  # than the reader allows for
        off, yaw = off + stage.lean * taller * 0.6, rng.uniform(0, 7)
    return replace(piece, top=CENTRE + (step + off) * PITCH, yaw=yaw)


def _neighbours(rng: Generator, space: Space, stage: Stage) -> list[Solid]:
    crowding = space.crowding if rng.random() < 0.7 else 0
    return [_put(rng, space, stage, step) for step in AROUND if rng.random() < crowding]


def _slide_tile(rng: Generator, art: Image, bank: list[Image]) -> Image:
    """The mothership's edge has come to lie beside the space."""
    art, reach = art.copy(), int(DRAWN / 2 - PITCH * rng.uniform(0.3, 0.7))
    np.rot90(art, rng.integers(4))[:reach] = any_art(rng, bank)[:reach]
    return art


def _relit(rng: Generator, pieces: list[Solid]) -> list[Solid]:
    """A lamp from the side lights a piece more, or less, than it does the table."""
    gain = np.exp(rng.normal(0, 0.45) + rng.normal(0, 0.1, 3))
    return [
        piece
        if piece.decal is not None
        else replace(piece, body=np.minimum(piece.body * gain, 1.1))
        for piece in pieces
    ]


def _shade(rng: Generator, picture: Floats) -> Floats:
    """The edge of a shadow or a patch of sun. What light is left has another colour."""
    across = (np.indices((DRAWN, DRAWN), np.float32).T - CENTRE) @ studio.heading(rng.uniform(0, 7))
    across += rng.normal(0, 0.4 * PITCH) + backdrops.clouds(rng, 3, 3, DRAWN) * rng.uniform(0, 8)
    share = np.clip(across / (PITCH * rng.choice([0.08, 0.3, 0.8])) + 0.5, 0, 1).astype(np.float32)
    gain = np.exp(rng.uniform(-1.7, 1) * (1 + rng.normal(0, 0.18, 3))).astype(np.float32)
    return picture * cv2.merge([1 + share * (channel - 1) for channel in gain])


def _finger(rng: Generator, picture: Floats) -> bool:
    """True if it hides the space."""
    way, width = studio.heading(rng.uniform(0, 7)), PITCH * rng.choice([0.8, 1, 1.3, 3])
    covers = rng.random() < 0.6
    reach = rng.uniform(-1.5, 0) * PITCH if covers else width / 2 + PITCH * rng.uniform(0.45, 0.8)
    studio.finger(rng, picture, CENTRE + way * reach, way, width)
    return bool(covers)


def _dusk(rng: Generator) -> Floats:
    """The gain in each channel as daylight fades, or a dim lamp takes its place."""
    warmth = rng.normal(0.1, 0.35)
    return np.asarray(np.exp(rng.uniform(-2.3, -0.5) + np.array([-warmth, 0, warmth])))


def _perspective(rng: Generator) -> Floats:
    """A board lies at any angle, a tilted camera shortens it, and its pitch is not known well."""
    turn = rng.uniform(0, 360) if rng.random() < 0.35 else rng.normal(0, 4)
    way = studio.heading(rng.uniform(0, 7))
    stretch = np.eye(2) + np.outer(way, way) * rng.uniform(0, 0.3) * rng.random()
    return np.asarray(
        stretch @ cv2.getRotationMatrix2D((0, 0), turn, rng.uniform(0.92, 1.1))[:, :2]
    )


def _view(rng: Generator, perspective: Floats, off_centre: Floats) -> Floats:
    """From the drawing to a patch. No two pictures of a space line up exactly."""
    axes = perspective @ cv2.getRotationMatrix2D((0, 0), rng.normal(0, 1.2), 1)[:, :2]
    slip = rng.normal(0, rng.choice([0.3, 0.3, 0.6, 0.6, 1.2, 1.2, 2.6, 3.6]), 2)
    return np.c_[axes, (SIDE - 1) / 2 + off_centre + slip - axes @ CENTRE]


def scene(rng: Generator, bank: list[Image]) -> tuple[Image, Floats]:
    """SHOTS patches, and a label for each. Any two make a pair to train on."""
    kind = list(KINDS)[rng.choice(len(KINDS), p=list(KINDS.values()))]
    space, stage = kind(rng, bank), studio.any_stage(rng)
    if space.squared:  # so that the tiles fit the grid, which is shortened with them further on
        stage.squash = np.eye(2)
    lying, around = _put(rng, space, stage, HERE), _neighbours(rng, space, stage)
    exposure = rng.uniform(0.35, 1.3) * np.exp(rng.normal(0, 0.1, 3))
    if rng.random() < 0.12:
        exposure *= np.sqrt(_dusk(rng))
    softness, sensor = rng.uniform(0.3, 1.2), int(rng.integers(44, 81))
    perspective, off_centre = _perspective(rng), rng.normal(0, 0.035 * PITCH, 2)
    patches, labels = [], np.zeros((SHOTS, 4), np.float32)
    labels[:, ON_MARK] = space.on_mark
    for label in labels:
        pieces = list(around) if rng.random() < 0.4 else _neighbours(rng, space, stage)
        here = None
        if rng.random() < 0.5:
            here = lying if rng.random() < 0.55 else _put(rng, space, stage, HERE)
            pieces.append(here)
        lamps, change = stage, rng.choice([0.03, 0.15, 0.3])
        if rng.random() < space.relit:
            lamps = replace(stage, lamp=studio.any_lamp(rng), ambient=rng.uniform(0.2, 0.9))
            pieces, change = _relit(rng, pieces), 0.45
        slid = rng.random() < space.beside_edge
        picture = studio.linear(_slide_tile(rng, space.art, bank) if slid else space.art)
        studio.stand(rng, picture, pieces, lamps)
        hidden = rng.random() < 0.06 and _finger(rng, picture)
        light = exposure * np.exp(rng.normal(-change / 2, change) + rng.normal(0, change / 3, 3))
        if rng.random() < 0.1:
            light *= _dusk(rng)
        picture = cv2.transform(picture, np.diag(light))
        picture = studio.uneven_light(rng, picture, rng.random() ** 2)
        picture = _shade(rng, picture) if rng.random() < 0.17 else picture
        view = _view(rng, perspective, off_centre)
        label[CLASS] = HIDDEN if hidden else PIECE if here else EMPTY
        if here:
            label[OFFSET] = (view @ np.r_[here.top, 1] - (SIDE - 1) / 2) / PITCH
        picture = cv2.warpAffine(picture, view, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
        picture = cv2.resize(picture, (sensor, sensor), interpolation=cv2.INTER_AREA)
        photo = studio.photograph(rng, picture, softness * rng.uniform(0.85, 1.25))
        patches.append(cv2.resize(photo, (PATCH, PATCH), interpolation=cv2.INTER_AREA))
    return np.stack(patches), labels
