"""Allowing for changes of light: uneven ones from frame to frame, and large ones since set-up."""

import cv2
import numpy as np

from vision.geometry import Floats, Image

SAMPLES = 16  # along each side of a thumbnail, for the fit of an uneven gain
SAME_LIGHT = 0.025  # in log light: a sample that changed by less has only noise
MOSTLY = 0.6  # the share of samples that a hand and its shadow leave alone
TOLERANCES = (0.2, 0.1, 0.05)  # in log light; each round of the fit trusts fewer samples
DARK_LEVEL = 4.0  # added before a log, so that noise in the blacks counts for little

CLIPPED = 3  # levels from black or white, within which a pixel says nothing of the light
LEVEL_TOLERANCES = (40, 20, 10, 6)  # the same rounds, in levels out of 255
FEWEST_SAMPLES = 60
LEAST_CORRELATION = 0.9  # with the photo; with less, the samples do not show the board
FITTING, EVEN_SHARE = 12, 0.7  # levels, and the share of samples within them; a shadow has fewer
LASTING = 3  # checks in a row, after which a change of light is no passing one
MOST_GAIN = 5.0  # more would only bring up noise
TELLING_LEVELS = (50, 150)  # a dark and a light part of the print
WORTH_UNDOING = 0.2  # the share by which either must be off; the reader bears less by itself
WORTH_UPDATING = 0.06


def _quadratic_terms() -> Floats:
    y, x = np.mgrid[-1 : 1 : SAMPLES * 1j, -1 : 1 : SAMPLES * 1j].reshape(2, -1)
    return np.column_stack([np.ones_like(x), x, y, x * x, y * y, x * y])


_TERMS = _quadratic_terms()
_LOGS = np.log(np.arange(256) + DARK_LEVEL)


def _log_samples(picture: Image) -> Floats:
    """A row for each colour."""
    coarse = cv2.resize(picture, (SAMPLES, SAMPLES), interpolation=cv2.INTER_NEAREST_EXACT)
    return np.asarray(_LOGS[coarse.reshape(-1, 3).T.copy()])


def in_light_of(earlier: Image, later: Image) -> Image:
    """The earlier thumbnail times the smooth gain that makes most of it like the later one."""
    ratios = _log_samples(later) - _log_samples(earlier)
    if np.count_nonzero(np.abs(ratios) < SAME_LIGHT) > ratios.size * MOSTLY:
        return earlier
    fit = np.sort(ratios)[:, SAMPLES**2 // 2, None]  # the medians
    for tolerance in TOLERANCES:
        weights = 1 / (1 + (np.abs(ratios - fit).max(0) / tolerance) ** 2)
        weighted = _TERMS.T * weights**2
        fit = (_TERMS @ cv2.solve(weighted @ _TERMS, weighted @ ratios.T)[1]).T
    gain = np.ascontiguousarray(np.exp(fit.T), np.float32).reshape(SAMPLES, SAMPLES, 3)
    return cv2.multiply(earlier, cv2.resize(gain, earlier.shape[1::-1]), dtype=cv2.CV_8U)


def _line_through(now: Floats, before: Floats) -> tuple[float, float] | None:
    """The gain and offset that take most of one colour's levels back to what they were."""
    usable = (now > CLIPPED) & (now < 255 - CLIPPED)
    if np.count_nonzero(usable) < FEWEST_SAMPLES:
        return None
    pairs = np.array([now[usable], before[usable]])
    weights = np.ones(pairs.shape[1])
    for tolerance in LEVEL_TOLERANCES:
        means = pairs @ weights / weights.sum()
        centred = pairs - means[:, None]
        covariance = centred * weights @ centred.T / weights.sum()
        spreads = np.sqrt(covariance.diagonal()) + 1e-6
        gain = spreads[1] / spreads[0]
        weights = 1 / (1 + ((centred[1] - gain * centred[0]) / tolerance) ** 2) ** 2
    if covariance[0, 1] < LEAST_CORRELATION * spreads.prod():
        return None
    if np.mean(np.abs(centred[1] - gain * centred[0]) < FITTING) < EVEN_SHARE:
        return None
    gain = min(gain, MOST_GAIN)
    return gain, means[1] - gain * means[0]


def change_between(earlier: Floats | None, later: Floats | None) -> Floats:
    """The colour matrix that takes a picture with one relighting to the same with another."""
    first, second = np.eye(4), np.eye(4)
    if earlier is not None:
        first[:3] = earlier
    if later is not None:
        second[:3] = later
    return np.asarray((second @ np.linalg.inv(first))[:3])


class Exposure:
    """Finds the colour matrix that takes a frame back to the light of the set-up photo.

    `in_photo` has the colours of points all over the board, a row for each.
    """

    def __init__(self, in_photo: Floats) -> None:
        self._in_photo = in_photo
        self.relighting: Floats | None = None
        self._checks_off = 0

    def follow(self, now: Floats, in_sight: Floats) -> None:
        """`now` has the colours of the same points, and `in_sight` says which of them count."""
        checks_off, self._checks_off = self._checks_off, 0
        gains, offsets = np.zeros(3), np.zeros(3)
        for colour in range(3):
            line = _line_through(now[in_sight, colour], self._in_photo[in_sight, colour])
            if line is None:
                return
            gains[colour], offsets[colour] = line
        levels = np.array(TELLING_LEVELS)[:, None]
        shown_as = (levels - offsets) / gains
        if self.relighting is None:
            error, bearable = shown_as / levels - 1, WORTH_UNDOING
        else:
            relit = shown_as * self.relighting.diagonal() + self.relighting[:, 3]
            error, bearable = relit / levels - 1, WORTH_UPDATING
        if np.abs(error).max() <= bearable:
            return
        if checks_off + 1 < LASTING and self.relighting is None:
            self._checks_off = checks_off + 1
            return
        if np.abs(shown_as / levels - 1).max() < WORTH_UNDOING / 2:
            self.relighting = None
        else:
            self.relighting = np.column_stack([np.diag(gains), offsets]).astype(np.float32)
