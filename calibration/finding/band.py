"""A band of the table along a track, and how much each place in it looks like a mark."""

from functools import cached_property

import cv2
import numpy as np

from calibration.finding.rectified import Flat, lab, peaks, sample, xy
from vision.geometry import Floats
from vision.nets import sigmoid

FINE = 20  # pixels to a column
HALF = 7  # pixels from a mark's middle to the edge of its pattern
PLACED = 0.22  # spaces by which a piece may stand off its place
RADII = (0.2, 0.25, 0.31, 0.38, 0.46)  # that a mark may have, in columns


def _ring(radius: float) -> Floats:
    """Answers to edges that run around a middle, when their directions are given doubled."""
    y, x = np.mgrid[-12:13, -12:13]
    weights = np.exp(-(((np.hypot(x, y) - radius * FINE) / 1.1) ** 2))
    return np.asarray(weights * np.exp(2j * np.arctan2(y, x)) / weights.sum(), np.complex64)


class Band:
    """It runs from `start` towards `towards`, both x + iy in sky units.

    Its own points are pixels: x across it, with `start` at half its width, and y along it.
    """

    def __init__(
        self, flat: Flat, start: complex, towards: complex, length: float, width: float
    ) -> None:
        self._flat, self._start = flat, start
        way = (towards - start).real + 1j * (towards - start).imag * flat.row
        self._way, self.size = way / abs(way), (round(width * FINE) | 1, round(length * FINE))
        double = np.mgrid[: 2 * self.size[0], : 2 * self.size[1]].T / 2
        picture = cv2.pyrDown(sample(flat.photo, flat.to_photo(xy(self.in_sky(double)))))
        self._colours = lab(picture).astype(np.float32) * np.array([0.6, 1, 1], np.float32)

    def in_sky(self, pixels: Floats) -> Floats:
        off = (pixels[..., 1] - 1j * (pixels[..., 0] - self.size[0] // 2)) * self._way / FINE
        return np.asarray(self._start + off.real + 1j * off.imag / self._flat.row)

    def along(self, point: complex) -> float:
        off = (point - self._start).real + 1j * (point - self._start).imag * self._flat.row
        return float((off / self._way).real * FINE)

    def at_feet(self, layer: Floats) -> Floats:
        """What was measured at the middles of pieces, which lean, moved to where they stand."""
        middle = self.in_sky(np.divide([self.size], 2))
        lean = (middle - self._flat.foot(middle))[0] / 2
        way = (lean.real + 1j * lean.imag * self._flat.row) / self._way * FINE
        shift = np.array([[1, 0, way.imag], [0, 1, -way.real]])
        return np.asarray(cv2.warpAffine(layer, shift, self.size))

    @cached_property
    def roundness(self) -> Floats:
        """Up to 1 in the middle of anything with an outline: a circle, a square or a piece."""
        soft = cv2.GaussianBlur(self._colours, (0, 0), 0.7)
        slopes = cv2.Sobel(soft, -1, 1, 0) + 1j * cv2.Sobel(soft, -1, 0, 1)
        edges = (slopes**2).sum(2) / ((np.abs(slopes) ** 2).sum(2) + 25**2)
        real, imaginary = edges.real.astype(np.float32), edges.imag.astype(np.float32)
        answers = [
            cv2.filter2D(real, -1, ring.real) + cv2.filter2D(imaginary, -1, ring.imag)
            for ring in map(_ring, RADII)
        ]
        return np.asarray(np.max(answers, 0))

    @cached_property
    def pieces(self) -> Floats:
        """Up to 1 where a piece stands."""
        across = self.size[0] // 2 + np.array([-0.4, 0, 0.4]) * FINE
        tried = np.stack(np.meshgrid(across, np.arange(0, self.size[1], FINE * 0.3)), -1)
        odds, feet = self._flat.standing(self.in_sky(tried.reshape(-1, 2)))
        likely = odds > -3
        apart = np.abs(
            self.in_sky(np.mgrid[: self.size[0], : self.size[1]].T)[..., None] - feet[likely]
        )
        shares = sigmoid(odds[likely]) * np.exp(-((apart / PLACED) ** 2))
        return np.asarray(shares.max(-1, initial=0), np.float32)

    @cached_property
    def solid(self) -> Floats:
        """Up to 1 at the foot of anything that is of one colour, unlike what is around it."""
        feet = self.in_sky(np.mgrid[: self.size[0], : self.size[1]].T)
        tops = self._flat.at(self._flat.pieces, xy(2 * feet - self._flat.foot(feet)))
        return np.asarray(np.minimum(cv2.dilate(tops, np.ones((5, 5), np.uint8)) / 2.5, 1))

    def likeliest_marks(self, most: int) -> Floats:
        inner = self.roundness[HALF:-HALF, HALF:-HALF]
        return np.asarray(peaks(inner * 10, HALF, most) + HALF, int)

    def likeness(self, marks: Floats) -> Floats:
        """Up to 1 where the pattern and the hue are as at these marks. Numbers blur away."""
        soft = cv2.GaussianBlur(self._colours, (0, 0), 1.0)
        framed = cv2.copyMakeBorder(soft, *(HALF,) * 4, cv2.BORDER_REPLICATE)
        side, (x, y) = (
            2 * HALF + 1,
            np.clip(marks.round().astype(int), 0, np.subtract(self.size, 1)).T,
        )
        patches = np.array([framed[b : b + side, a : a + side] for a, b in zip(x, y, strict=True)])
        pattern = cv2.matchTemplate(framed, np.median(patches, 0), cv2.TM_CCOEFF_NORMED)
        # A stripe or an edge is as like them all along, and a mark only at its middle.
        pattern = cv2.morphologyEx(np.maximum(pattern, 0), cv2.MORPH_TOPHAT, np.ones((FINE, 1)))
        hues = cv2.GaussianBlur(self._colours, (0, 0), 3.0) * np.array([0.5, 1, 1], np.float32)
        unlike = ((hues - np.median(hues[y, x], 0)) ** 2).sum(2)
        return np.asarray(pattern / (1 + unlike / 18**2))
