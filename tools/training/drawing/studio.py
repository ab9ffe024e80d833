"""Random pieces, lamps and cameras, shared by the two kinds of training picture."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.training.drawing import solids
from tools.training.drawing.backdrops import any_colour, clouds, hsv
from tools.training.drawing.solids import Shape, Solid, Stage
from vision.geometry import Floats, Image

# Light is the square of a pixel's value: close to sRGB, and quick to undo.
_LINEAR = ((np.arange(256) / 255) ** 2).astype(np.float32)


def heading(angle: float) -> Floats:
    return np.array([np.cos(angle), np.sin(angle)])


def linear(picture: Image) -> Floats:
    return cv2.LUT(picture, _LINEAR)


def any_lamp(rng: Generator) -> Floats:
    slant = np.radians(rng.choice([rng.uniform(0, 35), rng.uniform(10, 65)]))
    return np.r_[heading(rng.uniform(0, 7)) * np.sin(slant), np.cos(slant)]


def any_stage(rng: Generator) -> Stage:
    slant = np.radians(rng.choice([rng.uniform(0, 15), rng.uniform(5, 30), rng.uniform(15, 40)]))
    way = heading(rng.uniform(0, 7))
    # A tilted camera shortens the top face; a die far off the axis only shows its sides.
    shortened = 1 - (1 - np.cos(slant)) * rng.uniform(0, 1)
    squash = np.eye(2) - np.outer(way, way) * (1 - shortened)
    return Stage(way * np.tan(slant) * shortened, squash, any_lamp(rng), rng.uniform(0.25, 0.9))


def _inks(rng: Generator, colour: int) -> tuple[Floats, Floats]:
    light = hsv(rng.uniform(20, 60), rng.uniform(0, 0.15), rng.uniform(0.72, 1))
    black = hsv(rng.uniform(0, 360), rng.uniform(0, 0.4), rng.uniform(0.03, 0.28))
    if rng.random() < (0.3 if colour == 3 else 0.08):  # gold or silver
        light = hsv(rng.uniform(25, 55), rng.uniform(0, 0.65), rng.uniform(0.65, 0.95))
    if colour == 0:  # up to ivory and boxwood, which is also how white looks under a warm lamp
        cream = rng.choice([0.05, 0.05, 0.15, 0.35, 0.5, 0.8]) * rng.random()
        return hsv(rng.uniform(25, 50), cream, rng.uniform(0.72, 1)), black
    if colour == 1:
        value = rng.choice([rng.uniform(0.04, 0.2), rng.uniform(0.1, 0.55)])
        return hsv(rng.uniform(0, 360), rng.uniform(0, 0.2), value), light
    if colour == 2:
        return hsv(rng.uniform(192, 232), rng.uniform(0.55, 1), rng.uniform(0.3, 0.9)), light
    hue = rng.choice([rng.uniform(-90, 165), rng.uniform(-10, 70)])
    body = hsv(hue, rng.uniform(0.6, 1), rng.uniform(0.3, 1))
    brightness = body @ [0.11, 0.59, 0.3]
    wooden = 20 < hue < 50
    return body, black if brightness > rng.uniform(0.4, 0.75) and not wooden else light


def any_die(rng: Generator, top: Floats, width: float, colour: int) -> Solid:
    """`colour` indexes white, dark, blue, other."""
    body, pip = _inks(rng, colour)
    value = int(rng.integers(1, 7))
    first = int(rng.choice([v for v in range(1, 7) if v not in (value, 7 - value)]))
    second = next(v for v in rng.permutation(6) + 1 if {v, 7 - v}.isdisjoint({value, first}))
    ball = rng.choice([2.0, rng.uniform(1.3, 1.65)])
    spread = rng.uniform(0.38, 0.6 if ball > 1.5 else 0.5)
    radius = rng.uniform(0.13, min(0.25, spread * 0.52))
    six = (spread * rng.uniform(0.82, 1.05), max(spread * rng.uniform(1, 1.15), radius * 2.05))
    red_one = colour == 0 and rng.random() < 0.1
    return Solid(
        top,
        width,
        rng.uniform(0, 7),
        body**2,
        edge=rng.choice([rng.uniform(0.03, 0.15), rng.uniform(0.1, 0.35)]),
        ball=ball,
        gloss=rng.choice([0.03, 0.2, 0.6]) * rng.random(),
        shine=rng.choice([8, 30, 120]),
        marble=rng.choice([[0, 0, 0.15], [0, 0, 0.4], [0, 0.1, 0.8], [0, 0.5, 0.9]][colour])
        * rng.random(),
        faces=(value, first, 7 - first, int(second), 7 - int(second)),
        pip=tuple(pip**2),
        one_pip=(0.01, 0.01, rng.uniform(0.2, 0.7)) if red_one else tuple(pip**2),
        pip_radius=radius,
        one_radius=radius * (rng.uniform(1, 1.8) if red_one or rng.random() < 0.15 else 1),
        pip_spread=spread,
        six_spread=six,
        pip_hollow=rng.choice([0.2, 0.8, 1.5]) * rng.uniform(0.3, 1),
        pip_wear=rng.choice([0, 0, 0, 0, 0.5, 0.92 if pip[1] > 0.3 else 0.4]) * rng.random() ** 0.5,
        pip_gloss=rng.choice([0.05, 0.4, 1.2]) * rng.random(),
    )


def any_piece(rng: Generator, top: Floats, width: float) -> Solid:
    """A cube, counter, pawn or miniature."""
    shape = Shape(rng.choice([0, 0, 0, 1, 1, 2, 3, 3, 3]))
    return Solid(
        top,
        width * (0.85 if shape == Shape.BOX else 1),
        rng.uniform(0, 7),
        (any_colour(rng) if rng.random() < 0.75 else np.full(3, rng.uniform(0.7, 1))) ** 2,
        shape,
        depth=rng.choice([1, rng.uniform(0.55, 1)]),
        height=rng.uniform(0.6, 1) if shape == Shape.BOX else rng.uniform(0.3, 0.8),
        edge=rng.uniform(0, 1) if shape == Shape.SHIP else rng.uniform(0.02, 0.25),
        lobes=int(rng.choice([2, 3, 3, 4, 5, 6])),
        gloss=rng.uniform(0, 0.5),
        shine=rng.choice([8, 30, 120]),
        marble=rng.choice([0, 0, 0.3]) * rng.random(),
    )


def stand(rng: Generator, picture: Floats, pieces: list[Solid], stage: Stage) -> None:
    """Draws the pieces and their shadows on a picture in linear light."""
    if not pieces:
        return
    side = len(picture)
    shade = np.ones((side, side), np.float32)
    casts = [(stage.lamp, (1 - stage.ambient) * rng.uniform(0.6, 1.25), rng.uniform(0.02, 0.4))]
    casts.append((np.array([0.0, 0.0, 1.0]), rng.uniform(0, 0.6), 0.25))
    for lamp, strength, softness in casts:
        mask = np.zeros_like(shade)
        for piece in pieces:
            solids.shadow(mask, piece, stage, lamp)
        blur = (int(softness * pieces[0].width) | 1,) * 2
        shade *= 1 - strength * cv2.blur(cv2.blur(mask, blur), blur)
    picture *= cv2.merge([shade] * 3)
    heights = np.zeros_like(shade)
    for piece in pieces:
        solids.draw(picture, heights, piece, stage)


def finger(rng: Generator, picture: Floats, tip: Floats, way: Floats, width: float) -> None:
    """A finger with its nail, reaching `tip` from the direction `way`."""
    skin = hsv(rng.uniform(8, 32), rng.uniform(0.2, 0.65), rng.uniform(0.25, 0.95)) ** 2
    ends = tip.astype(int), (tip + way * len(picture) * 2).astype(int)
    rim = rng.uniform(0.35, 0.85)
    for share in np.linspace(1, 0.3, 5):
        tone = skin * (1 - (1 - rim) * share**3)
        cv2.line(picture, *ends, list(tone), max(1, int(width * share)))
    nail = skin * 0.5 + 0.35 * rng.random() if rng.random() < 0.8 else any_colour(rng) ** 2
    axes = (int(width * 0.38), int(width * 0.29))
    turn = np.degrees(np.arctan2(way[1], way[0]))
    cv2.ellipse(picture, ends[0], axes, turn, 0, 360, list(nail), -1)


def uneven_light(rng: Generator, picture: Floats, strength: float) -> Floats:
    """Gradients, cast shadows and glare."""
    side = len(picture)
    light = np.exp(clouds(rng, 2, 2, side) * 0.25 * strength)
    if rng.random() < 0.3:
        edge = clouds(rng, 3, 3, side) * rng.choice([1, 3, 15])
        light *= 1 - np.clip(edge, 0, 1) * rng.uniform(0.2, 0.75) * strength
    picture = picture * cv2.merge([light] * 3)
    if rng.random() < 0.25:
        glare = np.clip(clouds(rng, 3, 3, side), 0, 2) * rng.uniform(0, 0.12) * strength
        picture += cv2.merge([glare] * 3)
    return picture


def photograph(rng: Generator, picture: Floats, softness: float) -> Image:
    """Linear light to a webcam's picture: blur, clipping, noise, sharpening and compression."""
    side = len(picture)
    picture = cv2.GaussianBlur(picture, (0, 0), softness)
    if rng.random() < 0.08:
        smear = np.zeros((5, 5), np.float32)
        reach = np.round(heading(rng.uniform(0, 7)) * rng.uniform(1, 2)).astype(int)
        cv2.line(smear, 2 - reach, 2 + reach, 1.0)
        picture = cv2.filter2D(picture, -1, smear / smear.sum())
    small = int(side * rng.choice([1, 1, rng.uniform(0.65, 1)]))
    picture = cv2.resize(picture, (small, small), interpolation=cv2.INTER_AREA)
    picture = np.sqrt(np.clip(picture, 0, 1)) * 255
    picture += rng.standard_normal(picture.shape, np.float32) * rng.choice([0.5, 1.5, 3, 6])
    if rng.random() < 0.35:
        picture += (picture - cv2.GaussianBlur(picture, (0, 0), 1.3)) * rng.uniform(0.3, 1.3)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(40, 98))]
    packed = cv2.imencode(".jpg", np.clip(picture, 0, 255).astype(np.uint8), quality)[1]
    return cv2.resize(cv2.imdecode(packed, cv2.IMREAD_COLOR), (side, side), interpolation=2)
