"""The kinds of space that the space reader is trained on: their print, and their pieces."""

import string
from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from tools.training.drawing import backdrops, studio
from tools.training.drawing.backdrops import any_colour, any_ink, hsv
from tools.training.drawing.solids import PIPS, Shape, Solid
from vision.geometry import Floats, Image

PITCH = 50  # of the spaces, as drawn
DRAWN = 104
CENTRE = np.full(2, (DRAWN - 1) / 2)
HERE = np.zeros(2)
AROUND = [np.array([x, y]) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
DECAL = 48  # pixels across the picture on a tile


@dataclass
class Space:
    art: Image
    piece: Callable[[], Solid]  # gives one of the pieces that are played there
    crowding: float  # the share of the spaces around that are taken
    squared: bool = False  # its pieces lie square to the grid, and touch
    beside_edge: float = 0.06  # how often another tile's edge has come to lie next to it
    on_mark: bool = False  # its print may have the outline and the colour of its piece
    relit: float = 0.3  # how often another lamp is the brightest


def _any_piece(rng: Generator) -> Solid:
    if rng.random() < 0.15:
        return studio.any_die(rng, CENTRE, PITCH * rng.uniform(0.6, 0.95), int(rng.integers(3)))
    piece = studio.any_piece(rng, CENTRE, PITCH * rng.uniform(0.48, 1.05))
    if rng.random() < 0.2:
        return replace(piece, shape=Shape.PAWN, height=rng.uniform(0.9, 2), edge=rng.random())
    if piece.shape == Shape.DISC:
        piece.height = rng.uniform(0.15, 0.6)
    return _see_through(rng, piece) if rng.random() < 0.45 else piece


def _see_through(rng: Generator, piece: Solid) -> Solid:
    return replace(
        piece,
        clear=rng.uniform(0.25, 0.85),
        bend=rng.choice([0, rng.uniform(0, 0.6)]),
        dye=rng.uniform(0.2, 1) if rng.random() < 0.7 else 0,
    )


def _mostly(rng: Generator, piece: Solid) -> Callable[[], Solid]:
    """One kind of piece, and now and then a stranger."""
    return lambda: piece if rng.random() < 0.8 else _any_piece(rng)


def any_art(rng: Generator, bank: list[Image]) -> Image:
    art = backdrops.cut(rng, bank, DRAWN)
    if rng.random() < 0.25:  # spaces that are plain fields of two colours
        squares = (np.indices((DRAWN, DRAWN)) + (PITCH * 3 - DRAWN) // 2) // PITCH
        other = backdrops.cut(rng, bank, DRAWN)
        return cv2.copyTo(other, (squares.sum(0) % 2).astype(np.uint8), art)
    busy = rng.choice([0.1, 0.5])
    for step in [*AROUND, HERE, HERE]:
        if rng.random() < busy:
            spot = CENTRE + (step + rng.normal(0, 0.08, 2)) * PITCH
            backdrops.print_symbol(art, rng, spot, PITCH * rng.uniform(0.35, 0.95))
    return art


def open_space(rng: Generator, bank: list[Image]) -> Space:
    """Any piece on any print."""
    art, piece = any_art(rng, bank), _any_piece(rng)
    if rng.random() < 0.25:  # nearly the colour of the art under it
        under = art[44:60, 44:60].mean((0, 1)) / 255 * rng.uniform(0.75, 1.1)
        piece.body = np.clip(under + rng.normal(0, 0.05, 3), 0, 1) ** 2
    return Space(art, _mostly(rng, piece), rng.choice([0, 0.1, 0.4, 0.7]))


def dark_space(rng: Generator, bank: list[Image]) -> Space:
    """Nearly black print with faint or small bright symbols, under pieces that only tint it."""
    night = hsv(rng.uniform(0, 360), rng.uniform(0, 0.8), rng.uniform(0.04, 0.35)) * 255
    art = (any_art(rng, bank) * rng.uniform(0.03, 0.3) + night * 0.8).astype(np.uint8)
    for step in [*AROUND, HERE]:
        if rng.random() < 0.25:
            spot = CENTRE + (step + rng.normal(0, 0.06, 2)) * PITCH
            backdrops.print_symbol(art, rng, spot, PITCH * rng.uniform(0.25, 0.6))
    piece = studio.any_piece(rng, CENTRE, PITCH * rng.uniform(0.6, 0.95))
    dyed = hsv(rng.uniform(0, 360), rng.uniform(0.5, 0.95), rng.uniform(0.2, 0.7))
    piece.body = (dyed if rng.random() < 0.7 else np.full(3, rng.uniform(0.25, 0.8))) ** 2
    piece.gloss *= rng.choice([0.1, 1])
    piece = _see_through(rng, piece) if rng.random() < 0.85 else piece
    return Space(art, _mostly(rng, piece), rng.choice([0, 0.1, 0.3]), beside_edge=0.12)


def marked_space(rng: Generator, bank: list[Image]) -> Space:
    """A place on a track or a start space, which is often printed in its piece's colour."""
    art, piece = any_art(rng, bank), studio.any_piece(rng, CENTRE, PITCH * rng.uniform(0.55, 1))
    if rng.random() < 0.4:
        piece = replace(piece, shape=Shape.DISC, height=rng.uniform(0.15, 0.6), edge=0.1)
    if rng.random() < 0.7:
        piece.body = hsv(rng.uniform(0, 360), rng.uniform(0.6, 0.95), rng.uniform(0.45, 0.95)) ** 2
    piece = _see_through(rng, piece) if rng.random() < 0.7 else piece
    fill = np.sqrt(piece.body) * rng.uniform(0.7, 1.15) + rng.normal(0, 0.05, 3)
    fill = np.clip(fill if rng.random() < 0.75 else any_colour(rng), 0, 1)
    rim = rng.choice([fill, np.minimum(fill + 0.2, 1), any_colour(rng), np.ones(3)])
    reach, weight = int(PITCH * rng.uniform(0.25, 0.48)), int(rng.integers(1, 4))
    filled, round_, numbered, glossy = rng.random(4) < (0.8, 0.75, 0.5, 0.3)
    figure, tall = rng.choice([0.1, 0.95]), rng.uniform(0.55, 0.95)
    strokes = [(fill, cv2.FILLED), (rim, weight)] if filled else [(rim, weight)]
    glint = rng.normal(0, reach * 0.25, 2).astype(int)
    for step in (-1, 0, 1) if rng.random() < 0.85 else (0,):
        at = (CENTRE + np.array([step * PITCH, 0])).astype(int)
        for colour, line in strokes:
            if round_:
                cv2.circle(art, at, reach, list(colour * 255), line, cv2.LINE_AA)
            else:
                cv2.rectangle(art, at - reach, at + reach, list(colour * 255), line)
        if glossy:  # printed to look like a button
            for share in (0.6, 0.4, 0.2):
                shine = (fill + (1 - fill) * (0.75 - share)) * 255
                cv2.circle(art, at + glint, int(reach * share), list(shine), -1, cv2.LINE_AA)
        if numbered:
            corner = (at + np.array([-10, 10]) * tall).astype(int)
            text = str(rng.integers(10))
            cv2.putText(art, text, corner, 0, tall, [figure * 255] * 3, 2, cv2.LINE_AA)
    crowding = rng.choice([0, 0.1, 0.3])
    return Space(art, _mostly(rng, piece), crowding, beside_edge=0.3, on_mark=True)


def wooden_space(rng: Generator, bank: list[Image]) -> Space:
    """Tall, turned pieces on plain fields of their own colours, which only their shading shows."""
    hue = rng.uniform(15, 50) if rng.random() < 0.6 else rng.uniform(0, 360)
    pale = hsv(hue + rng.normal(5, 8), rng.uniform(0.05, 0.45), rng.uniform(0.6, 0.95))
    deep = hsv(hue + rng.normal(-5, 8), rng.uniform(0.3, 0.75), rng.uniform(0.25, 0.65))
    fields = (np.indices((DRAWN, DRAWN)) + (PITCH * 3 - DRAWN) // 2) // PITCH
    colours = np.array([pale, deep])[(fields.sum(0) + rng.integers(2)) % 2]
    grain = backdrops.clouds(rng, 2, 30, DRAWN)[..., None] * rng.uniform(0, 0.06)
    art = np.clip(colours * (1 + grain) * 255, 0, 255).astype(np.uint8)
    body = rng.choice([pale, (pale + deep) / 2, deep, deep * 0.3]) * rng.uniform(0.75, 1.05)

    def piece() -> Solid:
        plain = studio.any_piece(rng, CENTRE, PITCH * rng.uniform(0.5, 0.85))
        tall = rng.uniform(0.9, 2.2)
        return replace(plain, shape=Shape.PAWN, body=body**2, height=tall, edge=rng.random())

    return Space(art, piece, rng.choice([0.1, 0.4, 0.7]), beside_edge=0, relit=0.6)


def _ruled_board(rng: Generator, bank: list[Image]) -> Image:
    """A grid in which some spaces have a colour, a symbol or lettering of their own."""
    art = backdrops.cut(rng, bank, DRAWN)
    if rng.random() < 0.7:
        art = (art * 0.15 + (any_colour(rng) * 0.8 + 0.2) * 215).astype(np.uint8)
    coloured, marked = rng.choice([0, 0.3, 0.6]), rng.choice([0.1, 0.4, 0.9])
    for step in [*AROUND, HERE]:
        at = CENTRE + step * PITCH
        if rng.random() < coloured:
            corners = (at - PITCH / 2).astype(int), (at + PITCH / 2).astype(int)
            cv2.rectangle(art, *corners, any_ink(rng), -1)
        if rng.random() >= marked:
            continue
        if rng.random() < 0.5:
            backdrops.print_symbol(art, rng, at, PITCH * rng.uniform(0.5, 1))
        elif rng.random() < 0.5:
            backdrops.write(art, rng, at, PITCH * rng.uniform(0.3, 0.6), int(rng.integers(1, 3)))
        else:
            for line in (-11, 0, 11):
                backdrops.write(art, rng, at + np.array([0, line]), 8, 6)
    colour, weight = any_ink(rng), int(rng.choice([1, 1, 2, 3, 5]))
    # Some games are played on the crossings.
    for line in (0.0,) if rng.random() < 0.12 else (-0.5, 0.5):
        at = int(CENTRE[0] + line * PITCH)
        cv2.line(art, (at, 0), (at, DRAWN), colour, weight)
        cv2.line(art, (0, at), (DRAWN, at), colour, weight)
    return art


def _decal(rng: Generator, body: Floats, style: str) -> Image:
    decal = np.full((DECAL, DECAL, 3), np.sqrt(body) * 255, np.uint8)
    middle, pale = np.full(2, DECAL / 2), body.mean() > 0.2
    ink = list(any_colour(rng) * 70 + (0 if pale else 180))
    if style == "pips":
        for pip in PIPS[rng.integers(7)]:
            cv2.circle(decal, (middle + pip * 13).astype(int), 5, ink, -1, cv2.LINE_AA)
    elif style == "letters":
        text = "".join(rng.choice(list(string.ascii_uppercase + string.digits), rng.integers(1, 3)))
        scale = rng.uniform(0.7, 1.3) / len(text) ** 0.4
        corner = (middle + np.array([-10 * len(text), 10]) * scale).astype(int)
        cv2.putText(decal, text, corner, 0, scale, ink, int(rng.integers(1, 4)), cv2.LINE_AA)
    elif style == "shapes":
        shape = backdrops.polygon(rng, middle, DECAL * rng.uniform(0.25, 0.48)).astype(np.int32)
        cv2.fillPoly(decal, [shape], any_ink(rng), cv2.LINE_AA)
    elif style == "pictures":
        for _ in range(rng.integers(1, 4)):
            backdrops.print_symbol(decal, rng, middle, DECAL * rng.uniform(0.4, 0.9))
    if rng.random() < 0.25:  # a rule along one edge, as where two halves of a tile meet
        cv2.line(decal, (6, 2), (DECAL - 6, 2), ink, int(rng.integers(2, 5)))
    return decal


def tiled_space(rng: Generator, bank: list[Image]) -> Space:
    """Flat, printed tiles or counters that fill their spaces and touch."""
    art = _ruled_board(rng, bank)
    ivory = hsv(rng.uniform(20, 55), rng.uniform(0, 0.45), rng.uniform(0.7, 1))
    like_board = np.median(art[::8, ::8], (0, 1)) / 255 * rng.uniform(0.85, 1.1, 3)
    black = np.full(3, rng.uniform(0.05, 0.22))
    bodies = rng.choice([ivory, ivory, black, like_board, any_colour(rng)], 2) ** 2
    round_ = rng.random() < 0.22
    styles = ["plain"] * (6 if round_ else 3) + ["pips", "letters", "letters", "shapes", "pictures"]
    style, two_colours = rng.choice(styles), round_ or rng.random() < 0.15
    tile = Solid(
        CENTRE,
        PITCH * rng.choice([rng.uniform(0.78, 1), rng.uniform(0.94, 1.04)]),
        0.0,
        bodies[0],
        Shape(rng.choice([Shape.DISC, Shape.DOME])) if round_ else Shape.BOX,
        height=rng.uniform(0.25, 0.5) if round_ else rng.uniform(0.08, 0.45),
        edge=rng.uniform(0.02, 0.08),
        ball=rng.choice([9, rng.uniform(1.3, 1.45)]),
        gloss=rng.uniform(0, 0.4) * rng.random(),
        shine=rng.choice([8, 30, 120]),
    )

    def piece() -> Solid:
        body = bodies[rng.integers(2) if two_colours else 0]
        body = np.minimum(body * rng.uniform(0.9, 1.1), 1)
        return replace(tile, body=body, decal=studio.linear(_decal(rng, body, style)))

    return Space(art, piece, rng.choice([0.15, 0.4, 0.6, 0.9]), squared=True, beside_edge=0)


KINDS = {
    open_space: 0.23,
    dark_space: 0.18,
    marked_space: 0.21,
    tiled_space: 0.28,
    wooden_space: 0.1,
}
