"""Made-up table tops and printed art, as 8-bit pictures."""

import colorsys
import string

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Floats, Image

SIDE = 512


def hsv(hue: float, saturation: float, value: float) -> Floats:
    return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)[::-1])


def any_colour(rng: Generator) -> Floats:
    """Blue, green and red from 0 to 1; greys, near black and near white are common."""
    saturation = rng.choice([rng.uniform(0, 0.15), rng.uniform(0, 1), rng.uniform(0.6, 1)])
    value = rng.choice([rng.uniform(0.04, 0.3), rng.uniform(0.2, 1), rng.uniform(0.7, 1)])
    return hsv(rng.uniform(0, 360), saturation, value)


def any_ink(rng: Generator) -> list[float]:
    return list(any_colour(rng) * 255)


def clouds(rng: Generator, across: int, down: int, side: int = SIDE) -> Floats:
    coarse = rng.standard_normal((down, across), np.float32)
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)


def _pattern(rng: Generator) -> Floats:
    y, x = np.mgrid[:SIDE, :SIDE].astype(np.float32)
    kind = rng.integers(6)
    if kind == 0:  # wood
        rings = np.sin(x / rng.uniform(1, 9) + clouds(rng, 7, 3) * rng.uniform(1, 8))
        return rings * rng.uniform(0.2, 1) + clouds(rng, 200, 12) * 0.6 + clouds(rng, 9, 3)
    if kind == 1:  # weave
        wobble = clouds(rng, 40, 40) * rng.uniform(0, 1)
        threads = np.sin(x / rng.uniform(1, 4) + wobble) * np.sin(y / rng.uniform(1, 4) - wobble)
        return threads * 2 + clouds(rng, 150, 150) * 0.6
    if kind == 2:  # carpet
        tufts = int(rng.integers(40, 220))
        return clouds(rng, tufts, tufts) + clouds(rng, 8, 8) * 0.4
    if kind == 3:  # squared paper
        step = rng.integers(10, 70)
        return -3.0 * ((x % step < 2) | (y % step < 2)) + clouds(rng, 4, 4) * 0.4
    slope = rng.uniform(0.2, 1.2)
    return sum(clouds(rng, n, n) * (4 / n) ** (slope / 2) for n in (4, 9, 20, 45, 100, 200)) * 0.7


def surface(rng: Generator) -> Image:
    wooden = hsv(rng.uniform(8, 42), rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.9))
    base = wooden if rng.random() < 0.3 else any_colour(rng)
    picture = base * (1 + _pattern(rng)[..., None] * rng.choice([0.01, 0.05, 0.1, 0.2, 0.35]))
    for _ in range(rng.choice([0, 0, 1, 3])):
        blend = np.clip(_pattern(rng) * rng.uniform(0.2, 2), 0, 1)[..., None]
        picture += (any_colour(rng) - picture) * blend * rng.uniform(0.3, 1)
    return np.clip(picture * 255, 0, 255).astype(np.uint8)


def polygon(rng: Generator, centre: Floats, radius: float) -> Floats:
    corners = int(rng.integers(3, 17))
    turns = np.arange(corners) * 2 * np.pi / corners + rng.uniform(0, 7)
    reach = radius * rng.uniform(rng.choice([0.3, 0.7, 1]), 1, corners)
    return centre + np.stack([np.cos(turns), np.sin(turns)], 1) * reach[:, None]


def write(picture: Image, rng: Generator, centre: Floats, tall: float, letters: int) -> None:
    text = "".join(rng.choice(list(string.ascii_letters + string.digits * 4 + "+-%&#@"), letters))
    corner = (centre + np.array([-0.4 * tall * letters, tall / 2])).astype(int)
    weight = max(1, int(tall * rng.uniform(0.05, 0.2)))
    font = int(rng.choice([0, 2, 3, 4]))
    cv2.putText(picture, text, corner, font, tall / 24, any_ink(rng), weight, cv2.LINE_AA)


def print_symbol(picture: Image, rng: Generator, centre: Floats, size: float) -> None:
    """One thing that a board or a desk might show, about `size` across."""
    kind, at, half = rng.integers(9), centre.astype(int), max(2, int(size / 2))
    weight = int(rng.choice([-1, -1, 2, 3, 5]))
    if kind == 0:
        axes = (half, int(half * rng.choice([1, rng.uniform(0.3, 1)])))
        cv2.ellipse(
            picture, at, axes, rng.uniform(0, 180), 0, 360, any_ink(rng), weight, cv2.LINE_AA
        )
        if rng.random() < 0.6:
            write(picture, rng, centre, size * 0.5, 1)
    elif kind in (1, 2):  # a room or a key: a framed panel with a sign on it
        reach = np.array([half * rng.choice([1, 1, rng.uniform(0.7, 2.5)]), half]).astype(int)
        cv2.rectangle(picture, at - reach, at + reach, any_ink(rng), -1)
        if rng.random() < 0.7:
            cv2.rectangle(picture, at - reach, at + reach, any_ink(rng), int(rng.integers(2, 7)))
        if kind == 1:
            write(picture, rng, centre, size * rng.uniform(0.3, 0.7), int(rng.integers(1, 3)))
        else:
            sign = polygon(rng, centre, size * rng.uniform(0.2, 0.4)).astype(np.int32)
            cv2.fillPoly(picture, [sign], any_ink(rng), cv2.LINE_AA)
            cv2.line(picture, sign[0], sign[len(sign) // 2], any_ink(rng), 2, cv2.LINE_AA)
    elif kind == 3:
        shape = [polygon(rng, centre, half).astype(np.int32)]
        cv2.drawContours(picture, shape, 0, any_ink(rng), weight, cv2.LINE_AA)
    elif kind == 4:
        write(picture, rng, centre, size * rng.uniform(0.15, 0.9), int(rng.integers(1, 9)))
    elif kind == 5:  # dots that belong to no die
        ink, radius = any_ink(rng), max(1, int(size * rng.uniform(0.03, 0.13)))
        step = rng.normal(0, 1, 2)
        step *= radius * rng.uniform(2.3, 5) / np.linalg.norm(step)
        for row in range(rng.choice([1, 1, 2, 5])):
            for k in range(rng.choice([1, 2, 3, 8, 14])):
                spot = centre + step * k + step[::-1] * (row, -row)
                cv2.circle(picture, spot.astype(int), radius, ink, -1, cv2.LINE_AA)
    elif kind == 6:  # a glow
        outer, inner = any_colour(rng), rng.choice([any_colour(rng), np.ones(3)])
        for share in np.linspace(0, 1, 7):
            ring = polygon(rng, centre, half * (1 - 0.75 * share)).astype(np.int32)
            cv2.fillPoly(picture, [ring], list((outer + (inner - outer) * share) * 255))
    elif kind == 7:
        reach = (rng.normal(0, 3, 2) * size).astype(int)
        cv2.line(
            picture, at - reach, at + reach, any_ink(rng), int(rng.integers(1, 9)), cv2.LINE_AA
        )
    else:  # rings, as on a coin or a counter
        for share in sorted(rng.uniform(0.45, 1, 3), reverse=True):
            cv2.circle(picture, at, int(half * share), any_ink(rng), -1, cv2.LINE_AA)


def backdrop(rng: Generator) -> Image:
    picture = surface(rng)
    for _ in range(rng.choice([0, 0, 1, 3])):
        mask = np.zeros((SIDE, SIDE), np.uint8)
        patch = polygon(rng, rng.uniform(0, SIDE, 2), rng.uniform(80, 300))
        cv2.fillPoly(mask, [patch.astype(np.int32)], 1)
        cv2.copyTo(surface(rng), mask, picture)
    return picture


def cut(rng: Generator, bank: list[Image], side: int) -> Image:
    """A turned, scaled and retinted part of one backdrop."""
    view = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), rng.uniform(0.6, 1.6))
    view[:, 2] = rng.uniform(0, SIDE, 2)
    part = cv2.warpAffine(
        bank[rng.integers(len(bank))],
        view,
        (side, side),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REFLECT,
    )
    return cv2.transform(part, np.diag(rng.uniform(0.85, 1.15, 3) * rng.uniform(0.7, 1.2)))
