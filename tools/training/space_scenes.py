"""Several pictures of one board space, empty or taken, each in its own light."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from tools.training import backdrops, studio
from tools.training.solids import Shape, Solid, Stage
from vision.geometry import Floats, Image
from vision.nets import PATCH, WINDOW

SHOTS = 5
PITCH = 50  # of the spaces, as drawn
DRAWN = 104
CENTRE = np.full(2, (DRAWN - 1) / 2)
EMPTY, PIECE, HIDDEN = range(3)
CLASS, OFFSET = 0, slice(1, 3)  # a label's columns
HERE = np.zeros(2)
AROUND = [np.array([x, y]) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def _art(rng: Generator, bank: list[Image]) -> Image:
    art = backdrops.cut(rng, bank, DRAWN)
    if rng.random() < 0.2:  # spaces that are plain fields of two colours
        squares = (np.indices((DRAWN, DRAWN)) + (PITCH * 3 - DRAWN) // 2) // PITCH
        other = backdrops.cut(rng, bank, DRAWN)
        return cv2.copyTo(other, (squares.sum(0) % 2).astype(np.uint8), art)
    busy = rng.choice([0.1, 0.5])
    for step in [*AROUND, HERE, HERE]:
        if rng.random() < busy:
            spot = CENTRE + (step + rng.normal(0, 0.08, 2)) * PITCH
            backdrops.print_symbol(art, rng, spot, PITCH * rng.uniform(0.35, 0.95))
    return art


def _print_track(rng: Generator, art: Image, piece: Solid) -> None:
    """Tracks and start spaces are often printed in their piece's colour."""
    fill = np.sqrt(piece.body) * rng.uniform(0.7, 1.15) + rng.normal(0, 0.04, 3)
    fill = np.clip(fill if rng.random() < 0.75 else backdrops.any_colour(rng), 0, 1)
    rim = rng.choice([fill, np.minimum(fill + 0.2, 1), backdrops.any_colour(rng), np.ones(3)])
    reach, weight = int(PITCH * rng.uniform(0.27, 0.48)), int(rng.integers(1, 4))
    filled, round_, numbered = rng.random(3) < (0.75, 0.75, 0.6)
    figure, tall = rng.choice([0.1, 0.95]), rng.uniform(0.55, 0.95)
    for step in (-1, 0, 1) if rng.random() < 0.85 else (0,):
        at = (CENTRE + np.array([step * PITCH, 0])).astype(int)
        for colour, line in [(fill, -1)] * int(filled) + [(rim, weight)]:
            if round_:
                cv2.circle(art, at, reach, list(colour * 255), line, cv2.LINE_AA)
            else:
                cv2.rectangle(art, at - reach, at + reach, list(colour * 255), line)
        if numbered:
            corner = (at + np.array([-10, 10]) * tall).astype(int)
            text = str(rng.integers(10))
            cv2.putText(art, text, corner, 0, tall, [figure * 255] * 3, 2, cv2.LINE_AA)


def _piece(rng: Generator) -> Solid:
    if rng.random() < 0.12:
        return studio.any_die(rng, CENTRE, PITCH * rng.uniform(0.6, 0.95), int(rng.integers(3)))
    piece = studio.any_piece(rng, CENTRE, PITCH * rng.uniform(0.48, 1.0))
    if rng.random() < 0.15:
        return replace(piece, shape=Shape.PAWN, height=rng.uniform(0.9, 2), edge=rng.random())
    if piece.shape == Shape.DISC:
        piece.height = rng.uniform(0.15, 0.6)
    if rng.random() < 0.5:
        piece.clear, piece.bend = rng.uniform(0.25, 0.75), rng.choice([0, rng.uniform(0, 0.6)])
        piece.dye = rng.choice([0, rng.uniform(0.2, 1)])
    return piece


def _put(rng: Generator, piece: Solid, stage: Stage, step: Floats) -> Solid:
    off = np.clip(rng.normal(0, rng.choice([0.07, 0.16]), 2), -0.36, 0.36)
    taller = max(0.0, piece.height * piece.width - 0.7 * PITCH)  # than the reader allows for
    top = CENTRE + (step + off) * PITCH + stage.lean * taller * 0.6
    return replace(piece, top=top, yaw=rng.uniform(0, 7))


def _neighbours(rng: Generator, piece: Solid, stage: Stage) -> list[Solid]:
    crowded = rng.choice([0, 0.1, 0.1, 0.5])
    return [
        _put(rng, piece if rng.random() < 0.6 else _piece(rng), stage, step)
        for step in AROUND
        if rng.random() < crowded
    ]


def _slide_tile(rng: Generator, art: Image, bank: list[Image]) -> Image:
    """The mothership's edge has come to lie beside the space."""
    art, reach = art.copy(), int(DRAWN / 2 - PITCH * rng.uniform(0.3, 0.7))
    np.rot90(art, rng.integers(4))[:reach] = _art(rng, bank)[:reach]
    return art


def _relit(rng: Generator, pieces: list[Solid]) -> list[Solid]:
    """A lamp from the side lights a piece more, or less, than it does the table."""
    gain = np.exp(rng.normal(0, 0.45) + rng.normal(0, 0.1, 3))
    return [replace(piece, body=np.minimum(piece.body * gain, 1.1)) for piece in pieces]


def _shade(rng: Generator, picture: Floats) -> Floats:
    """The edge of a shadow or a patch of sun. What light is left has another colour."""
    across = (np.indices((DRAWN, DRAWN), np.float32).T - CENTRE) @ studio.heading(rng.uniform(0, 7))
    across += rng.normal(0, 0.4 * PITCH) + backdrops.clouds(rng, 3, 3, DRAWN) * rng.uniform(0, 8)
    share = np.clip(across / (PITCH * rng.choice([0.08, 0.3, 0.8])) + 0.5, 0, 1).astype(np.float32)
    gain = np.exp(rng.uniform(-1.7, 1) * (1 + rng.normal(0, 0.18, 3))).astype(np.float32)
    return picture * (1 + share[..., None] * (gain - 1))


def _finger(rng: Generator, picture: Floats) -> bool:
    """True if it hides the space."""
    way, width = studio.heading(rng.uniform(0, 7)), PITCH * rng.choice([0.8, 1, 1.3, 3])
    covers = rng.random() < 0.6
    reach = rng.uniform(-1.5, 0) * PITCH if covers else width / 2 + PITCH * rng.uniform(0.45, 0.8)
    studio.finger(rng, picture, CENTRE + way * reach, way, width)
    return bool(covers)


def scene(rng: Generator, bank: list[Image]) -> tuple[Image, Floats]:
    """SHOTS patches, and a label for each. Any two make a pair to train on."""
    art, stage, piece = _art(rng, bank), studio.any_stage(rng), _piece(rng)
    if rng.random() < 0.2:  # nearly the colour of the art under it
        under = art[44:60, 44:60].mean((0, 1)) / 255 * rng.uniform(0.75, 1.1)
        piece.body = np.clip(under + rng.normal(0, 0.05, 3), 0, 1) ** 2
    elif rng.random() < 0.4:
        _print_track(rng, art, piece)
    lying, around = _put(rng, piece, stage, HERE), _neighbours(rng, piece, stage)
    exposure = rng.uniform(0.3, 1.3) * np.exp(rng.normal(0, 0.1, 3))
    softness, sensor = rng.uniform(0.3, 1.2), int(rng.integers(44, 81))
    patches, labels = [], np.zeros((SHOTS, 3), np.float32)
    for label in labels:
        others = _put(rng, piece, stage, HERE), _put(rng, _piece(rng), stage, HERE)
        here = [None, lying, *others][rng.choice(4, p=(0.5, 0.3, 0.14, 0.06))]
        pieces = (around if rng.random() < 0.5 else _neighbours(rng, piece, stage)) + [here] * bool(
            here
        )
        lamps, change = stage, rng.choice([0.03, 0.15, 0.3])
        if rng.random() < 0.4:
            lamps = replace(stage, lamp=studio.any_lamp(rng), ambient=rng.uniform(0.2, 0.9))
            pieces, change = _relit(rng, pieces), 0.45
        picture = studio.linear(_slide_tile(rng, art, bank) if rng.random() < 0.08 else art)
        studio.stand(rng, picture, pieces, lamps)
        hidden = rng.random() < 0.1 and _finger(rng, picture)
        light = exposure * np.exp(rng.normal(-change / 2, change) + rng.normal(0, change / 3, 3))
        picture = studio.uneven_light(
            rng, cv2.transform(picture, np.diag(light)), rng.random() ** 2
        )
        picture = _shade(rng, picture) if rng.random() < 0.2 else picture
        view = cv2.getRotationMatrix2D(tuple(CENTRE), rng.normal(0, 1), 1)
        view[:, 2] += rng.normal(0, rng.choice([0.3, 1, 2.3]), 2)
        label[CLASS] = HIDDEN if hidden else PIECE if here else EMPTY
        if here:
            label[OFFSET] = (view @ np.r_[here.top, 1] - CENTRE) / PITCH
        side = round(WINDOW * PITCH)
        view[:, 2] -= (DRAWN - side) / 2
        picture = cv2.warpAffine(picture, view, (side, side), borderMode=cv2.BORDER_REFLECT)
        picture = cv2.resize(picture, (sensor, sensor), interpolation=cv2.INTER_AREA)
        photo = studio.photograph(rng, picture, softness * rng.uniform(0.85, 1.25))
        patches.append(cv2.resize(photo, (PATCH, PATCH), interpolation=cv2.INTER_AREA))
    return np.stack(patches), labels
