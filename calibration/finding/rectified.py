"""Part of the table as seen from straight above, and what can be measured on it."""

from collections.abc import Callable
from functools import cached_property

import cv2
import numpy as np

from calibration.finding.camera import View
from vision.geometry import Floats, Image

UNIT = 20  # pixels to a column
MESH = 4  # pixels between the points that are projected; the rest are interpolated
LAB_WEIGHTS = np.array([0.6, 1, 1], np.float32)  # shadows change lightness more than hue
DETAIL_SIZE = 0.2  # columns; anything broader is background
FAINT_EDGE = 25.0  # as Sobel's filter gives it: a weaker edge may be noise or grain
RING_WIDTH = 1.1  # pixels
PATCH_RADIUS = 7  # pixels from a symbol's middle to the edge of its patch
MOST_STEPS = 12  # of a climb, at each stride
Box = tuple[float, float, float, float]  # left, top, right and bottom
STRIDES = (1, 0.5, 0.25)  # of a climb, as shares of its steps
NOISE_BLUR = 0.7  # pixels


def sample(picture: Floats, pixels: Floats) -> Floats:
    """The picture at each x and y, which may lie between pixels."""
    count, width = pixels.size // 2, 1024  # remap takes no side of over 32,767
    padded = np.zeros((count + width - count % width, 2), np.float32)
    padded[:count] = pixels.reshape(-1, 2)
    places = padded.reshape(-1, width, 2)
    found = cv2.remap(picture, places, places[:0], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    return found.reshape(len(padded), -1)[:count].reshape(*pixels.shape[:-1], *picture.shape[2:])


def peaks(values: Floats, apart: int, most: int) -> Floats:
    """The x and y of the highest local maxima above zero, the highest first."""
    tops = (values >= cv2.dilate(values, np.ones((apart, apart), np.uint8))) & (values > 0)
    return np.asarray(np.argwhere(tops)[np.argsort(-values[tops])[:most], ::-1])


def combinations_of(*axes: Floats) -> Floats:
    """A row for each way to take one value from each axis."""
    return np.stack(np.meshgrid(*axes, indexing="ij"), -1).reshape(-1, len(axes))


def shifts(reach: float, step: float) -> Floats:
    """A square of small moves in x and y."""
    along = np.arange(-reach, reach + step / 2, step)
    return combinations_of(along, along)


def climb(score: Callable[[Floats], Floats], start: Floats, steps: Floats) -> tuple[Floats, float]:
    """Hill climbing by each of `steps`, which shrink. `score` takes many guesses at once."""
    best, moves = start, np.concatenate([np.zeros_like(steps[:1]), steps, -steps])
    for stride in STRIDES:
        for _ in range(MOST_STEPS):
            scores = score(best + moves * stride)
            choice = scores.argmax()
            if choice == 0:
                break
            best = best + moves[choice] * stride
    return best, float(scores[choice])


def likeness_among(patches: Floats) -> Floats:
    """The mean correlation between two different patches. They lie along the last axis but one."""
    count = patches.shape[-2]
    every_pair = (patches.sum(-2) ** 2).sum(-1) - (patches**2).sum((-2, -1))
    return np.asarray(every_pair / max(1, count * (count - 1)))


def normalised(patches: Floats, faint: float) -> Floats:
    """Each patch, of points by channels, as a vector of length up to 1.

    One whose contrast is below `faint` may be noise, and is shorter.
    """
    vectors = (patches - patches.mean(-2, keepdims=True)).reshape(*patches.shape[:-2], -1)
    energy = (vectors**2).sum(-1, keepdims=True) + faint**2 * patches.shape[-2]
    return np.asarray(vectors / np.sqrt(energy))


class RectifiedImage:
    """A box of the table, drawn so that round things are round.

    Its points are the sky's columns and rows, unless `to_table` takes other ones to those.
    """

    def __init__(
        self, view: View, box: Box, to_table: Callable[[Floats], Floats] = np.asarray
    ) -> None:
        self.view, self._corner = view, np.array(box[:2])
        steps = to_table(self._corner + np.eye(2)) - to_table(self._corner)
        self.scale = np.linalg.norm(steps * (1, view.row_length), axis=1) * UNIT
        across, down = np.ceil((box[2:] - self._corner) * self.scale / MESH).astype(int).tolist()
        mesh = self.points(np.mgrid[: across + 1, : down + 1].T * MESH)
        # It is drawn at double size and then reduced, so that fine print does not alias.
        source = cv2.warpAffine(
            view.to_photo(to_table(mesh)).astype(np.float32),
            np.eye(2, 3) * 2 * MESH,
            (2 * MESH * across, 2 * MESH * down),
        )
        photo, middle = view.photo, to_table(mesh[down // 2, across // 2])
        if (reduction := int(view.pitch(middle) / (2 * UNIT))) > 1:
            photo = cv2.blur(photo, (reduction | 1, reduction | 1))
        double = cv2.remap(photo, source, source[:0], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        self.picture: Image = cv2.pyrDown(double)
        lab = cv2.cvtColor(self.picture, cv2.COLOR_BGR2LAB).astype(np.float32)
        self.colours: Floats = cv2.transform(lab, np.diag(LAB_WEIGHTS))

    def pixels(self, points: Floats) -> Floats:
        return np.asarray((points - self._corner) * self.scale)

    def points(self, pixels: Floats) -> Floats:
        return np.asarray(pixels / self.scale + self._corner)

    def at(self, layer: Floats, points: Floats) -> Floats:
        return sample(layer, self.pixels(points))

    def patches(self, layer: Floats, points: Floats) -> Floats:
        """A square of the layer around each point, as a list of its pixels."""
        square = np.mgrid[-PATCH_RADIUS : PATCH_RADIUS + 1, -PATCH_RADIUS : PATCH_RADIUS + 1].T
        return sample(layer, self.pixels(points)[..., None, :] + square.reshape(-1, 2))

    @staticmethod
    def correlation(layer: Floats, patch: Floats) -> Floats:
        """Up to 1 wherever the layer looks like one of its `patches`."""
        side = 2 * PATCH_RADIUS + 1
        framed = cv2.copyMakeBorder(layer, *(PATCH_RADIUS,) * 4, cv2.BORDER_REPLICATE)
        pattern = patch.reshape(side, side, -1).astype(np.float32)
        return cv2.matchTemplate(framed, pattern, cv2.TM_CCOEFF_NORMED)

    @cached_property
    def detail(self) -> Floats:
        return np.asarray(self.colours - cv2.GaussianBlur(self.colours, (0, 0), UNIT * DETAIL_SIZE))

    @cached_property
    def edges(self) -> list[Floats]:
        """How steeply the colours change along x, and along y. Roots keep bold edges in bounds."""
        slopes = (cv2.Sobel(self.colours, -1, 1 - axis, axis) for axis in (0, 1))
        return [cv2.GaussianBlur(_summed(slope**2) ** 0.25, (0, 0), 1) for slope in slopes]

    @cached_property
    def _edge_directions(self) -> tuple[Floats, Floats]:
        """The cosine and sine of twice an edge's angle, so that its light side does not matter."""
        soft = cv2.GaussianBlur(self.colours, (0, 0), NOISE_BLUR)
        along_x, along_y = cv2.Sobel(soft, -1, 1, 0), cv2.Sobel(soft, -1, 0, 1)
        xx, yy, xy = _summed(along_x**2), _summed(along_y**2), _summed(along_x * along_y)
        strength = xx + yy + FAINT_EDGE**2
        return (xx - yy) / strength, 2 * xy / strength

    def roundness(self, radius: float) -> Floats:
        """Up to 1 in the middle of an outline of that radius in columns: a circle or a square."""
        reach = int(radius * UNIT + 3 * RING_WIDTH)
        y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
        ring = np.exp(-(((np.hypot(x, y) - radius * UNIT) / RING_WIDTH) ** 2))
        ring, angle = ring / ring.sum(), 2 * np.arctan2(y, x)
        cosine, sine = self._edge_directions
        along = cv2.filter2D(cosine, -1, ring * np.cos(angle))
        return np.asarray(along + cv2.filter2D(sine, -1, ring * np.sin(angle)))


def _summed(channels: Floats) -> Floats:
    return cv2.transform(channels, np.ones((1, 3)))
