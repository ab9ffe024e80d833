"""The table as seen from straight above, measured in sky columns and rows."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import cv2
import numpy as np

from vision.geometry import FOCAL, Floats, Image, lean, project
from vision.lens import Lens
from vision.pieces import patches

UNIT = 16  # pixels to a space
_AROUND = np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(12) * np.pi / 6])


def xy(points: Floats) -> Floats:
    """Points given as x + iy, where a step and its direction are one value, as pairs."""
    return np.stack([points.real, points.imag], -1)


def lab(picture: Image) -> Image:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2LAB)


def ink(colours: Image) -> Floats:
    """How much is drawn around each pixel, where a space is UNIT wide."""
    drawn = cv2.absdiff(colours, cv2.medianBlur(colours, UNIT + 5)).astype(np.float32)
    # Capped, so that a faint arrow counts nearly as much as a bright explosion.
    strength = np.minimum(cv2.transform(drawn, np.array([[0.7, 1.3, 1.3]])), 45)
    return np.asarray(cv2.GaussianBlur(strength**2 / (strength + 8), (0, 0), UNIT * 0.19))


def peaks(values: Floats, apart: int, most: int) -> Floats:
    """The x and y of the highest local maxima."""
    tops = (values >= cv2.dilate(values, np.ones((apart, apart), np.uint8))) & (values > 1)
    return np.asarray(np.argwhere(tops)[np.argsort(-values[tops])[:most], ::-1], np.float64)


def sample(picture: Floats, pixels: Floats) -> Floats:
    """The picture at each x and y, which may lie between pixels."""
    count, width = pixels.size // 2, 1024  # remap takes no side of over 32,767
    padded = np.zeros((2, count + -count % width), np.float32)
    padded[:, :count] = pixels.reshape(-1, 2).T
    x, y = padded.reshape(2, -1, width)
    found = cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return found.reshape(x.size, -1)[:count].reshape(*pixels.shape[:-1], *picture.shape[2:])


def climb(score: Callable[[Floats], Floats], start: Floats, steps: Floats) -> tuple[Floats, float]:
    """Hill climbing by the rows of `steps`, which shrink. `score` takes many guesses at once."""
    best, moves = start, np.vstack([np.zeros_like(start), steps, -steps])
    for stride in (1, 0.5, 0.25):
        for _ in range(12):
            scores = score(best + moves * stride)
            if not (choice := scores.argmax()):
                break
            best = best + moves[choice] * stride
    return best, float(scores[choice])


class Flat:
    """`sky` is the homography from a column and row to the straightened photo."""

    CORNER, SIZE = np.array([-14, -4]), (32, 42)

    def __init__(self, photo: Image, lens: Lens, sky: Floats) -> None:
        self.photo, self.lens, self.sky = photo, lens, sky
        # How long a row is, in columns: perspective is undone with a typical focal length.
        rays = np.vstack([sky[:2, :2] - np.outer(np.divide(lens.size, 2), sky[2, :2]), sky[2, :2]])
        column, row = np.linalg.norm(rays * [[1], [1], [FOCAL * max(lens.size)]], axis=0)
        self.row = float(np.clip(row / column, 0.7, 1.3))
        coarse = np.mgrid[: self.SIZE[0] * 2, : self.SIZE[1] * 2].T / 2 + self.CORNER
        # Drawn at double size and reduced, so that fine print does not alias.
        size = (2 * UNIT * self.SIZE[0], 2 * UNIT * self.SIZE[1])
        enlarge = np.array([[UNIT, 0, 0], [0, UNIT, 0]], np.float64)
        source = cv2.warpAffine(
            self.to_photo(coarse).astype(np.float32),
            enlarge,
            size,
            borderMode=cv2.BORDER_REPLICATE,
        )
        self.picture = cv2.pyrDown(sample(photo, source))
        self.colours = lab(self.picture).astype(np.float32) * np.array([0.6, 1, 1], np.float32)

    def to_photo(self, points: Any) -> Floats:
        return self.lens.bend_points(project(self.sky, points))

    def at(self, layer: Floats, points: Floats) -> Floats:
        return sample(layer, (points - self.CORNER) * UNIT)

    def foot(self, tops: Floats) -> Floats:
        """Where pieces stand, given as x + iy where their tops appear."""
        points = xy(tops)
        pixels = project(self.sky, points)
        pitch = np.linalg.norm(
            project(self.sky, np.add(points, (1, 0))) - pixels, axis=-1, keepdims=True
        )
        feet = pixels - lean(pixels, self.sky, self.lens.size) * pitch * patches.PIECE_HEIGHT
        return np.asarray(project(np.linalg.inv(self.sky), feet) @ [1, 1j])

    def pitch(self, points: Floats) -> Floats:
        """A column's width in the photo, at each point."""
        steps = self.to_photo(np.add(points, (1, 0))) - self.to_photo(points)
        return np.asarray(np.linalg.norm(steps, axis=-1))

    def standing(self, places: Floats) -> tuple[Floats, Floats]:
        """Near each place, as x + iy: the log odds that a piece stands there, and its foot."""
        tops = xy(2 * places - self.foot(places))
        pixels, pitches = self.to_photo(tops), self.pitch(tops)
        down = np.linalg.norm(self.to_photo(np.add(tops, (0, 1))) - pixels, axis=-1)
        pitches = np.minimum(pitches, down)
        views = map(patches.view_of, pixels, pitches)
        seen = patches.judge([patches.cut(self.photo, view) for view in views])
        found = self.lens.straighten_points(pixels + seen.offset * pitches[:, None])
        return seen.taken, self.foot(project(np.linalg.inv(self.sky), found) @ [1, 1j])

    def in_view(self, points: Floats) -> Floats:
        pixels = self.to_photo(points)
        return np.asarray(((pixels >= 0) & (pixels < self.lens.size)).all(-1))

    @cached_property
    def ink(self) -> Floats:
        return ink(lab(self.picture))

    @cached_property
    def detail(self) -> Floats:
        return np.asarray(self.colours - cv2.GaussianBlur(self.colours, (0, 0), UNIT * 0.2))

    @cached_property
    def edges(self) -> list[Floats]:
        """How steeply the colours change along x, and along y."""
        slopes = (cv2.Sobel(self.colours, -1, 1 - axis, axis) for axis in (0, 1))
        return [cv2.GaussianBlur(np.sqrt(np.linalg.norm(s, axis=2)), (0, 0), 0.8) for s in slopes]

    @cached_property
    def pieces(self) -> Floats:
        """How much each place looks like a piece: one plain colour, unlike what is around it."""
        inner = cv2.GaussianBlur(self.colours, (0, 0), UNIT * 0.085)
        squares = cv2.GaussianBlur(self.colours**2, (0, 0), UNIT * 0.085)
        ones = np.ones((1, 3))
        busy = np.sqrt(np.maximum(cv2.transform(squares - inner**2, ones), 0))

        def unlike(shift: Floats) -> Floats:
            moved = np.roll(self.colours, np.round(shift * UNIT).astype(int), (0, 1))
            return np.asarray(np.sqrt(cv2.transform((moved - inner) ** 2, ones)))

        # An edge may lie nearer or farther, as sizes are not known.
        rays = [np.maximum(unlike(way * 0.36), unlike(way * 0.5)) for way in _AROUND]
        edged = np.minimum(np.sort(rays, 0)[1:5].mean(0), 60)
        return np.asarray(cv2.GaussianBlur(edged / (busy + 4), (0, 0), UNIT * 0.08))
