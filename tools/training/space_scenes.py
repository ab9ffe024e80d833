"""Pairs of pictures of one board space: as it was at set-up, and as it is now."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from tools.training import backdrops, studio
from tools.training.solids import Solid
from vision.geometry import Floats, Image
from vision.nets import PATCH, WINDOW

PITCH = 60  # of the spaces, as drawn
DRAWN = 128
CENTRE = np.full(2, (DRAWN - 1) / 2)
EMPTY, PIECE, HIDDEN = range(3)
BEGAN_TAKEN, CLASS, OFFSET, COLOUR = 0, 1, slice(2, 4), slice(4, 7)  # a label's columns
AROUND = [np.array([x, y]) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def _art(rng: Generator, bank: list[Image]) -> Image:
    art = backdrops.cut(rng, bank, DRAWN)
    for step in [*AROUND, *[np.zeros(2)] * 2]:
        if rng.random() < 0.5:
            spot = CENTRE + (step + rng.normal(0, 0.08, 2)) * PITCH
            backdrops.print_symbol(art, rng, spot, PITCH * rng.uniform(0.35, 0.95))
    return art


def _piece(rng: Generator, step: Floats, spread: float) -> Solid:
    top = CENTRE + (step + np.clip(rng.normal(0, spread, 2), -0.36, 0.36)) * PITCH
    if rng.random() < 0.15:
        return studio.any_die(rng, top, PITCH * rng.uniform(0.6, 0.95), int(rng.integers(3)))
    return studio.any_piece(rng, top, PITCH * rng.uniform(0.45, 1.0))


def _neighbours(rng: Generator) -> list[Solid]:
    return [_piece(rng, step, 0.11) for step in AROUND if rng.random() < 0.12]


def _slide_tile(rng: Generator, art: Image, bank: list[Image]) -> Image:
    """The mothership's edge has come to lie beside the space."""
    art, reach = art.copy(), int(DRAWN / 2 - PITCH * rng.uniform(0.3, 0.7))
    turns = rng.integers(4)
    np.rot90(art, turns)[:reach] = _art(rng, bank)[:reach]
    return art


def _expose(rng: Generator, picture: Floats, view: Floats, softness: float) -> Image:
    picture = cv2.warpAffine(picture, view, (DRAWN, DRAWN), borderMode=cv2.BORDER_REFLECT)
    margin = int(DRAWN - WINDOW * PITCH) // 2
    picture = cv2.resize(picture[margin:-margin, margin:-margin], (48, 48), interpolation=3)
    photo = studio.photograph(rng, picture, softness)
    return cv2.resize(photo, (PATCH, PATCH), interpolation=cv2.INTER_AREA)


def scene(rng: Generator, bank: list[Image]) -> tuple[Image, Floats]:
    """The two patches stacked as six channels, and the label."""
    art, stage, label = _art(rng, bank), studio.any_stage(rng), np.zeros(7, np.float32)
    first = _piece(rng, np.zeros(2), 0.1) if rng.random() < 0.3 else None
    piece = _piece(rng, np.zeros(2), 0.16) if rng.random() < 0.48 else None
    if first and piece and rng.random() < 0.75:
        piece = first if rng.random() < 0.4 else replace(first, top=piece.top, yaw=piece.yaw)
    elif piece and rng.random() < 0.15:  # nearly the colour of the art under it
        piece.body = (
            np.clip(art[54:74, 54:74].mean((0, 1)) / 255 + rng.normal(0, 0.1, 3), 0, 1) ** 2
        )
    if first and rng.random() < 0.4:  # a start space is often framed in its piece's colour
        ink, reach = list(np.sqrt(first.body) * 255), int(PITCH * rng.uniform(0.14, 0.4))
        if rng.random() < 0.5:
            cv2.circle(art, (64, 64), reach, ink, int(rng.integers(2, 5)), cv2.LINE_AA)
        else:
            cv2.rectangle(art, (64 - reach,) * 2, (64 + reach,) * 2, ink, int(rng.integers(2, 5)))
    around = _neighbours(rng) if rng.random() < 0.5 else []
    before = studio.linear(art)
    studio.stand(rng, before, around + ([first] if first else []), stage)
    now = studio.linear(_slide_tile(rng, art, bank) if rng.random() < 0.2 else art)
    if rng.random() < 0.3:
        stage = replace(stage, lamp=studio.any_lamp(rng))
    around = around if rng.random() < 0.2 else _neighbours(rng)
    studio.stand(rng, now, around + ([piece] if piece else []), stage)
    label[BEGAN_TAKEN], label[CLASS] = first is not None, PIECE if piece else EMPTY
    if rng.random() < 0.16:
        way, width = studio.heading(rng.uniform(0, 7)), PITCH * rng.choice([0.8, 1, 1.3, 3])
        covers = rng.random() < 0.6
        reach = (
            rng.uniform(-1.5, 0) * PITCH if covers else width / 2 + PITCH * rng.uniform(0.45, 0.8)
        )
        studio.finger(rng, now, CENTRE + way * reach, way, width)
        label[CLASS] = HIDDEN if covers else label[CLASS]
    exposure = rng.uniform(0.35, 1.4) * np.exp(rng.normal(0, 0.1, 3))
    change = rng.choice([0.03, 0.15, 0.35])
    gain = np.exp(rng.normal(0, change) + rng.normal(0, change / 2.5, 3))
    before = cv2.transform(before, np.diag(exposure))
    now = studio.uneven_light(rng, cv2.transform(now, np.diag(exposure * gain)), rng.random())
    slip = cv2.getRotationMatrix2D(tuple(CENTRE), rng.normal(0, 1.2), 1)
    slip[:, 2] += rng.normal(0, rng.choice([0.5, 1.5, 4]), 2)
    softness = rng.uniform(0.3, 1.3)
    pair = [
        _expose(rng, before, np.eye(2, 3), softness),
        _expose(rng, now, slip, softness * rng.uniform(0.8, 1.4)),
    ]
    if piece:
        label[OFFSET] = (slip @ np.r_[piece.top, 1] - CENTRE) / PITCH
        label[COLOUR] = np.sqrt(np.clip(piece.body * exposure * gain, 0, 1))
    return np.concatenate(pair, 2), label
