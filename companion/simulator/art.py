"""What the simulated table's art is drawn with: colours, textures, shapes and tiles."""

import colorsys
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.simulator.plan import Array, rotation

UNIT = 48  # pixels to a space in the art
Ink = tuple[float, ...]
LOOK_STREAM = 295  # random numbers for the look alone, by which seeds 0 to 3 have the plain one
PAPER: Ink = (225, 228, 230)


@dataclass(frozen=True)
class Look:
    """The kind of printing and plastic that a copy of the game has."""

    dark_sky: bool = False  # nearly black at the top, with thin, faint symbols, as the box's is
    tinting: bool = False  # ships and markers are so clear that they mostly dye the print
    busy: bool = False  # clouds and debris fill the sky, and the rooms have pictures

    @classmethod
    def of_seed(cls, seed: int) -> "Look":
        """Nearly half of the seeds give a dark sky, and a third give tinting pieces."""
        dark, tinting = np.random.default_rng([seed, LOOK_STREAM]).random(2)
        return cls(dark_sky=bool(dark < 0.45), tinting=bool(tinting < 0.33))


def ink(hue: float, saturation: float, value: float) -> Ink:
    """Blue, green and red levels, from a hue in degrees."""
    return tuple(255 * part for part in colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)[::-1])


def mottle(rng: Generator, size: tuple[int, int], across: int, down: int) -> Array:
    """Smooth noise, with that many blotches across and down."""
    coarse = rng.standard_normal((down, across), np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)[..., None]


@dataclass
class Tile:
    """A piece of cardboard. Its drawing methods take points and lengths of the plan."""

    corner: Array
    size: Array
    picture: Array
    slip: Array  # how far it lies from its place in the plan
    turn: float = 0.0  # about its middle, in radians

    def lying(self, at: Array) -> Array:
        """Where a point of the plan really lies, if it is on this tile."""
        middle = self.corner + self.size / 2
        return np.asarray((at - middle) @ rotation(self.turn).T + middle + self.slip)

    def holds(self, at: Array) -> bool:
        return bool((at >= self.corner).all() and (at <= self.corner + self.size).all())

    def pixel(self, at: Array) -> tuple[int, int]:
        x, y = (at - self.corner) * UNIT
        return round(x), round(y)

    def write(self, text: str, at: Array, tall: float, colour: Ink) -> None:
        font, scale = cv2.FONT_HERSHEY_DUPLEX, tall * UNIT / 24
        width, height = cv2.getTextSize(text, font, scale, 2)[0]
        x, y = self.pixel(at)
        cv2.putText(
            self.picture,
            text,
            (x - width // 2, y + height // 2),
            font,
            scale,
            colour,
            2,
            cv2.LINE_AA,
        )

    def shape(self, at: Array, outline: Array, colour: Ink, weight: int = -1) -> None:
        corners = np.array([self.pixel(at + corner) for corner in outline], np.int32)
        cv2.drawContours(self.picture, [corners], 0, colour, weight, cv2.LINE_AA)

    def panel(self, first: Array, last: Array, half: float, colour: Ink, weight: int = -1) -> None:
        ends = np.minimum(first, last) - half, np.maximum(first, last) + half
        cv2.rectangle(self.picture, self.pixel(ends[0]), self.pixel(ends[1]), colour, weight)

    def disc(self, at: Array, radius: float, colour: Ink, weight: int = -1) -> None:
        cv2.circle(self.picture, self.pixel(at), round(radius * UNIT), colour, weight, cv2.LINE_AA)


def star(points: int, outer: float, inner: float) -> Array:
    """The outline of a star. With equal radii it is a regular polygon."""
    turns = np.arange(2 * points) * np.pi / points
    return np.asarray(
        np.c_[np.sin(turns), -np.cos(turns)] * np.resize([outer, inner], 2 * points)[:, None]
    )


def table_top(rng: Generator, size: tuple[int, int]) -> Array:
    if rng.random() < 0.6:
        colour = ink(rng.uniform(18, 38), rng.uniform(0.3, 0.65), rng.uniform(0.35, 0.8))
        grain = mottle(rng, size, 260, 10) * 0.05 + mottle(rng, size, 30, 4) * 0.05
    else:
        colour = ink(rng.uniform(0, 360), rng.uniform(0, 0.55), rng.uniform(0.25, 0.7))
        grain = mottle(rng, size, 400, 400) * 0.04 + mottle(rng, size, 6, 6) * 0.02
    return np.asarray(np.clip(np.array(colour, np.float32) * (1 + grain), 0, 255), np.uint8)
