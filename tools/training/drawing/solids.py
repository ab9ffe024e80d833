"""A small ray marcher for dice and other pieces lying on a table."""

from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np
from numba import njit

from vision.geometry import Floats

Numbers = tuple[float, ...]

_PIPS = [
    [],
    [(0, 0)],
    [(-1, -1), (1, 1)],
    [(-1, -1), (0, 0), (1, 1)],
    [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    [(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)],
    [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)],
]
PIPS = np.array([face + [(9, 9)] * (6 - len(face)) for face in _PIPS], np.float64)
_RING = np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(16) * np.pi / 8])
NO_DECAL = np.zeros((0, 0, 3), np.float32)


class Shape(IntEnum):
    BOX = 0
    DISC = 1
    DOME = 2
    SHIP = 3
    PAWN = 4


@dataclass
class Stage:
    """What the pieces of one picture share: the view and the lamp."""

    lean: Floats  # picture shift of a point for each unit of height
    squash: Floats  # 2x2, from the table plane to the picture
    lamp: Floats  # unit vector towards the lamp
    ambient: float


@dataclass
class Solid:
    """Lengths are in half widths, but for `top` and `width`, which are in pixels."""

    top: Floats
    width: float
    yaw: float
    body: Floats
    shape: Shape = Shape.BOX
    depth: float = 1.0
    height: float = 1.0
    edge: float = 0.1  # radius of the edges
    ball: float = 2.0  # radius of the sphere that trims the corners
    lobes: int = 3
    gloss: float = 0.2
    shine: float = 30.0
    marble: float = 0.0
    clear: float = 0.0  # the share of light that comes through from the table
    dye: float = 1.0  # how strongly the body colours that light
    bend: float = 0.0  # how far a slope shifts what is seen through it
    faces: tuple[int, ...] = (0, 0, 0, 0, 0)  # pips on the top, then on the four sides
    pip: tuple[float, float, float] = (0.0, 0.0, 0.0)
    one_pip: tuple[float, float, float] = (0.0, 0.0, 0.0)
    pip_radius: float = 0.2
    one_radius: float = 0.2
    pip_spread: float = 0.5
    six_spread: tuple[float, float] = (0.5, 0.5)
    pip_hollow: float = 0.5
    pip_gloss: float = 0.3
    pip_wear: float = 0.0  # how much of its paint a pip may have lost
    decal: Floats | None = None  # a picture on its top, in linear light


@njit(fastmath=True, cache=True, inline="always")
def _distance(x: float, y: float, z: float, form: Numbers) -> float:
    shape, depth, height, edge, ball, lobes = form
    if shape == 0:
        a, b, c = abs(x) - 1 + edge, abs(y) - depth + edge, abs(z) - height + edge
        box = np.sqrt(max(a, 0) ** 2 + max(b, 0) ** 2 + max(c, 0) ** 2) + min(max(a, b, c), 0)
        return max(box - edge, np.sqrt(x * x + y * y + z * z) - ball)
    radius = np.sqrt(x * x + y * y)
    if shape == 1:
        a, c = radius - 1 + edge, abs(z) - height + edge
        return np.sqrt(max(a, 0) ** 2 + max(c, 0) ** 2) + min(max(a, c), 0) - edge
    if shape == 2:
        return (np.sqrt(radius * radius + (z / height) ** 2) - 1) * min(height, 1.0)
    if shape == 4:
        rise = (z + height) / (2 * height)
        waist = max(1 - rise * 2.2, 0.3) + 0.08 * edge * np.sin(rise * lobes * 5)
        stem = max(radius - waist, abs(z) - height) * 0.7
        return min(stem, np.sqrt(radius * radius + (z - height + 0.6 * depth) ** 2) - 0.6 * depth)
    outline = 1 - (0.05 + 0.25 * edge) * (1 - np.cos(lobes * np.arctan2(y, x)))
    hull = max(radius - outline, abs(z + height * 0.3) - height * (0.7 - 0.5 * radius)) * 0.6
    return min(hull, np.sqrt(radius * radius + (z - height * 0.3) ** 2) - 0.4 * depth)


@njit(fastmath=True, cache=True)
def _march(
    picture: Floats,
    heights: Floats,
    box: Floats,
    top: Floats,
    half: float,
    to_solid: Floats,
    ray: Floats,
    lamp: Floats,
    form: Numbers,
    finish: Numbers,
    faces: Floats,
    pips: Numbers,
    inks: Floats,
    decal: Floats,
) -> None:
    ambient, gloss, shine, marble, grain, clear, dye, bend = finish
    behind = picture.copy() if clear else picture
    passed = ((inks[0] + 0.01) / (inks[0].max() + 0.01)) ** dye
    radius, one_radius, spread, six_u, six_v, hollow, pip_gloss, wear = pips
    height = form[2]
    halfway = lamp - ray
    halfway /= np.sqrt((halfway**2).sum())
    longest = 2 * height / -ray[2] + 0.05
    for row in range(box[1], box[3]):
        for column in range(box[0], box[2]):
            u, v = (column - top[0]) / half, (row - top[1]) / half
            x = to_solid[0, 0] * u + to_solid[0, 1] * v
            y = to_solid[1, 0] * u + to_solid[1, 1] * v
            z, gone, gap = height, 0.0, 1.0
            for _ in range(28):
                gap = _distance(x, y, z, form)
                if gap < 0.008 or gone > longest:
                    break
                gone += gap
                x, y, z = x + ray[0] * gap, y + ray[1] * gap, z + ray[2] * gap
            if gap > 0.03 or gone > longest or (z + height) * half < heights[row, column]:
                continue
            heights[row, column] = (z + height) * half
            nx = _distance(x + 0.02, y, z, form) - gap
            ny = _distance(x, y + 0.02, z, form) - gap
            nz = _distance(x, y, z + 0.02, form) - gap
            length = np.sqrt(nx * nx + ny * ny + nz * nz) + 1e-9
            nx, ny, nz = nx / length, ny / length, nz / length
            if z >= abs(x) and z >= abs(y):
                face, u, v = 0, x, y
            elif abs(x) > abs(y):
                face, u, v = (1 if x > 0 else 2), y, z
            else:
                face, u, v = (3 if y > 0 else 4), z, x
            value, ink, glint, worn = faces[face], 0, gloss, 0.0
            size = one_radius if value == 1 else radius
            for k in range(value):
                du = (u - PIPS[value, k, 0] * (six_u if value == 6 else spread)) / size
                dv = (v - PIPS[value, k, 1] * (six_v if value == 6 else spread)) / size
                if du * du + dv * dv < 1:
                    ink, glint = (2 if value == 1 else 1), pip_gloss
                    worn = wear * (0.5 + 0.5 * np.sin(grain * 40 + k * 2.4)) ** 3
                    if face == 0:
                        nx, ny = nx - du * hollow, ny - dv * hollow
                        length = np.sqrt(nx * nx + ny * ny + nz * nz)
                        nx, ny, nz = nx / length, ny / length, nz / length
            facing = max(nx * lamp[0] + ny * lamp[1] + nz * lamp[2], 0.0)
            light = ambient * (0.65 + 0.35 * nz) + (1 - ambient) * facing / max(lamp[2], 0.6)
            mirror = max(nx * halfway[0] + ny * halfway[1] + nz * halfway[2], 0.0)
            sparkle = glint * mirror**shine
            if ink == 0 and marble > 0:
                swirl = np.sin(grain * x + 2 * np.sin(3.1 * y + grain * 7) + 2 * z + grain * 13)
                light *= 1 + marble * swirl
                sparkle += marble**2 * 0.4 * max(swirl, 0.0) ** 4
            through = clear * (0.45 + 0.55 * max(nz, 0.0))
            across = (to_solid[0, 0] * nx + to_solid[1, 0] * ny) * bend * half
            down = (to_solid[0, 1] * nx + to_solid[1, 1] * ny) * bend * half
            seen = behind[
                min(max(round(row - down), 0), len(picture) - 1),
                min(max(round(column - across), 0), picture.shape[1] - 1),
            ]
            printed = len(decal) > 0 and z > height - 0.06
            for channel in range(3):
                paint = inks[ink, channel] * (1 - worn) + inks[0, channel] * worn
                if printed:
                    decal_row = int(min(max(y / form[1] + 1, 0), 1.999) / 2 * decal.shape[0])
                    decal_column = int(min(max(x + 1, 0), 1.999) / 2 * decal.shape[1])
                    paint = decal[decal_row, decal_column, channel]
                lit = paint * light * (1 - through) + seen[channel] * passed[channel] * through
                picture[row, column, channel] = lit + sparkle


def _outline(solid: Solid, stage: Stage) -> Floats:
    """The top of the solid's bounding prism, in pixels."""
    ring = _RING
    if solid.shape == Shape.BOX:
        ring = np.maximum(np.minimum(ring * min(solid.ball * 0.9, 1.42), 1), -1) * (1, solid.depth)
    cos, sin = np.cos(solid.yaw), np.sin(solid.yaw)
    return solid.top + ring @ (stage.squash @ [[cos, -sin], [sin, cos]]).T * solid.width / 2


def shadow(mask: Floats, solid: Solid, stage: Stage, lamp: Floats) -> None:
    tall = solid.height * solid.width
    foot = _outline(solid, stage) - stage.lean * tall
    hull = cv2.convexHull(np.concatenate([foot, foot - lamp[:2] / lamp[2] * tall]).astype(np.int32))
    cv2.fillConvexPoly(mask, hull, 1 - solid.clear)


def draw(picture: Floats, heights: Floats, solid: Solid, stage: Stage) -> None:
    """Paints the solid in linear light; `heights` settles which of two solids is in front."""
    outline = _outline(solid, stage)
    both = np.concatenate([outline, outline - stage.lean * solid.height * solid.width])
    margin = 2 + 0.08 * solid.width
    corners = np.concatenate([both.min(0) - margin, both.max(0) + margin])
    box = np.clip(corners, 0, picture.shape[1::-1] * 2).astype(np.int64)
    cos, sin = np.cos(solid.yaw), np.sin(solid.yaw)
    unturn = np.array([[cos, sin], [-sin, cos]])
    to_solid = unturn @ np.linalg.inv(stage.squash)
    ray = np.append(to_solid @ stage.lean, -1.0)
    form = (solid.shape, solid.depth, solid.height, solid.edge, solid.ball, solid.lobes)
    finish = (stage.ambient, solid.gloss, solid.shine, solid.marble, 1 + solid.yaw % 1 * 6)
    finish += (solid.clear, solid.dye, solid.bend)
    pips = (solid.pip_radius, solid.one_radius, solid.pip_spread, *solid.six_spread)
    _march(
        picture,
        heights,
        box,
        solid.top.astype(np.float64),
        solid.width / 2,
        to_solid,
        ray / np.linalg.norm(ray),
        np.append(unturn @ stage.lamp[:2], stage.lamp[2]),
        tuple(map(float, form)),
        tuple(map(float, finish)),
        np.array(solid.faces),
        tuple(map(float, (*pips, solid.pip_hollow, solid.pip_gloss, solid.pip_wear))),
        np.array([solid.body, solid.pip, solid.one_pip], np.float64),
        NO_DECAL if solid.decal is None else solid.decal,
    )
