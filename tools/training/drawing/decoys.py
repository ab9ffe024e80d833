"""Things that resemble dice and are none: keys, lettered tiles, specks, counters, chequers."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from tools.training.drawing.backdrops import any_colour
from tools.training.drawing.studio import heading
from vision.geometry import Floats, Image

SIGNS = list(string.ascii_uppercase * 2 + string.digits * 2 + "+-=*#%&<>?/;[]$xo")


def _ink(rng: Generator, bright: bool) -> list[float]:
    colour = any_colour(rng)
    return list(255 * (colour / colour.max() * rng.uniform(0.6, 1) if bright else colour * 0.35))


def _mark(sheet: Image, rng: Generator, centre: Floats, size: float, ink: list[float]) -> None:
    """Characters or a small drawing, where a die would have pips."""
    at, kind = centre + rng.normal(0, 0.08, 2) * size, rng.random()
    if kind < 0.7:
        letters = int(rng.choice([1, 1, 2, 2, 3]))
        tall = size * rng.uniform(0.22, 0.6 if letters == 1 else 0.4)
        corner = (at + np.array([-0.4 * tall * letters, tall / 2])).astype(int)
        text = "".join(rng.choice(SIGNS, letters))
        cv2.putText(sheet, text, corner, 0, tall / 24, ink, int(rng.integers(1, 4)), cv2.LINE_AA)
    elif kind < 0.85:
        scribble = (at + rng.uniform(-0.3, 0.3, (rng.integers(3, 8), 2)) * size).astype(np.int32)
        cv2.polylines(sheet, [scribble], False, ink, int(rng.integers(1, 5)), cv2.LINE_AA)
    else:  # slots, side by side
        half = rng.uniform(0.06, 0.12) * size * np.array([1, rng.uniform(1, 2.2)])
        for side in (-1, 1):
            slot = at + np.array([side * size * 0.2, 0])
            cv2.rectangle(sheet, (slot - half).astype(int), (slot + half).astype(int), ink, -1)


def _keys(sheet: Image, rng: Generator, size: float) -> list[Floats]:
    light = rng.random() < 0.4
    cap, ink, gap = _ink(rng, light), _ink(rng, not light), _ink(rng, rng.random() < 0.5)
    pitch, filled = size * rng.uniform(1.05, 1.5), rng.choice([1, 1, 0.25])
    if filled == 1:
        sheet[:] = gap
    centres, flank = [], np.multiply(cap, rng.uniform(0.4, 1.4)).tolist()
    for y in np.arange(rng.uniform(0, pitch), len(sheet), pitch):
        for x in np.arange(rng.uniform(0, pitch), len(sheet), pitch):
            if rng.random() < filled:
                centres.append(centre := np.array([x, y]))
                for half, tone in ((min(size * 0.58, pitch * 0.46), flank), (size * 0.4, cap)):
                    box = cv2.boxPoints(((x, y), (2 * half - 8,) * 2, 0)).astype(np.int32)
                    cv2.fillPoly(sheet, [box], tone)
                    cv2.polylines(sheet, [box], True, tone, 8, cv2.LINE_AA)
                _mark(sheet, rng, centre, size, ink)
    return centres


def _specks(sheet: Image, rng: Generator, size: float) -> list[Floats]:
    """Crumbs, holes and lamps, with no die around them."""
    centres = list(rng.uniform(0, len(sheet), (rng.integers(3, 10), 2)))
    bright = sheet.mean() < rng.uniform(60, 180)
    for centre in centres:
        ink, radius = _ink(rng, bright), size * rng.uniform(0.02, 0.14)
        for _ in range(rng.choice([1, 1, 1, 2, 3, 12])):
            axes = np.ceil(radius * rng.uniform(0.6, 1.2, 2)).astype(int)
            cv2.ellipse(sheet, centre.astype(int), axes, rng.uniform(0, 180), 0, 360, ink, -1)
            centre = centre + rng.normal(0, size * 0.25, 2)
    return centres


def _counters(sheet: Image, rng: Generator, size: float) -> list[Floats]:
    centres = list(rng.uniform(0, len(sheet), (rng.integers(2, 6), 2)))
    for centre in centres:
        body, radius = any_colour(rng) * 255, size * rng.uniform(0.5, 1.2)
        for share in (1, *sorted(rng.uniform(0.4, 0.95, 3), reverse=True)):
            tone = list(body * rng.uniform(0.5, 1.3))
            cv2.circle(sheet, centre.astype(int), int(radius * share), tone, -1, cv2.LINE_AA)
        for _ in range(rng.integers(1, 5)):  # reflections
            axes, turn = (radius * rng.uniform(0.1, 0.8, 2)).astype(int), rng.uniform(0, 360)
            shine, weight = list(body * 0.4 + 165), int(rng.integers(2, 9))
            cv2.ellipse(
                sheet, centre.astype(int), axes, turn, 0, rng.uniform(40, 160), shine, weight
            )
    return centres


def _repeat(sheet: Image, rng: Generator, size: float) -> list[Floats]:
    """Chequers, or rows of dots or lettering that run on too far to be one face."""
    y, x = np.mgrid[: len(sheet), : len(sheet)]
    ink, kind = _ink(rng, sheet.mean() < 110), rng.random()
    if kind < 0.35:
        step = size * rng.uniform(0.2, 1.1)
        sheet[(x // step + y // step) % 2 == 0] = ink
    elif kind < 0.6:
        step = size * rng.uniform(0.2, 0.6)
        across = (x + y // step % 2 * step * rng.choice([0, 0.5])) % step
        sheet[np.hypot(across - step / 2, y % step - step / 2) < step * rng.uniform(0.15, 0.35)] = (
            ink
        )
    else:
        for line in np.arange(size, len(sheet), size * rng.uniform(0.8, 1.5)).astype(int):
            light = rng.random() < 0.5
            sheet[int(line - size * 0.7) : int(line + size * 0.25)] = _ink(rng, light)
            text, scale = "".join(rng.choice(SIGNS, 30)), size * rng.uniform(0.2, 0.6) / 24
            cv2.putText(sheet, text, (0, line), 3, scale, _ink(rng, not light), 2, cv2.LINE_AA)
    return list(rng.uniform(0, len(sheet), (3, 2)))


def add_decoys(rng: Generator, ground: Image, size: float) -> list[Floats]:
    """Prints one kind of decoy on the ground, at any angle, and returns where they lie."""
    side, way = len(ground), heading(rng.uniform(0, 7)) * rng.uniform(0.85, 1.15)
    sheet = cv2.copyMakeBorder(ground, *[side // 4] * 4, cv2.BORDER_REFLECT)
    kinds = [_keys, _keys, _keys, _specks, _specks, _counters, _repeat]
    centres = kinds[rng.integers(len(kinds))](sheet, rng, size)
    turn = np.array([way, way[::-1] * (-1, 1)])
    view = np.c_[turn, side / 2 - turn @ np.full(2, len(sheet) / 2)]
    cv2.warpAffine(sheet, view, (side, side), ground, borderMode=cv2.BORDER_REFLECT)
    moved = (view @ np.r_[centre, 1] for centre in centres)
    return [centre for centre in moved if (centre > 0).all() and (centre < side).all()]
