"""Finding where each LED lies, by blinking its number in binary."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import cv2
import numpy as np

from vision.dice.detection import shrink
from vision.geometry import Floats, Image

SIDE = 1280  # pixels; larger pictures are reduced
FAINTEST = 8.0  # levels by which an LED's own light must stand out
LONGEST_GAP = 4  # hidden LEDs that are supposed to lie in line between their neighbours
# Barker's code, which is like no shifted copy of itself.
SIGNAL = (True, True, True, False, False, True, False)
MOST_LAG = 3.0  # seconds
GLIMPSE_SIDE = 480


def glimpse(picture: Image) -> Floats:
    """As much of a picture as `camera_lag` needs."""
    return _levels(picture, min(1.0, GLIMPSE_SIDE / max(picture.shape))).ravel()


def _levels(picture: Image, scale: float) -> Floats:
    return cv2.transform(shrink(picture, scale).astype(np.float32), np.ones((1, 3)) / 2)


def camera_lag(switched: Sequence[float], seen: dict[float, Floats]) -> float | None:
    """Seconds by which pictures trail the table, or None if they do not show the SIGNAL.

    `switched` has when each of its steps began, and when it ended; `seen`, glimpses by their time.
    """
    times, levels = np.array(list(seen)), np.array(list(seen.values()))
    levels = levels[:, np.argsort(levels.std(0))[-GLIMPSE_SIDE * 20 :]]  # those that change most
    fits = {}
    for lag in np.arange(0, MOST_LAG, 0.02):
        steps = np.searchsorted(switched, times - lag) - 1
        during = (steps >= 0) & (steps < len(SIGNAL))
        lit, shown = np.array(SIGNAL)[steps[during]], levels[during]
        if lit.any() and not lit.all():
            contrast = shown[lit].mean(0) - shown[~lit].mean(0)
            if contrast.max() > FAINTEST:
                blinking = shown[:, contrast > 0.7 * contrast.max()].mean(1)
                fits[float(lag)] = np.corrcoef(blinking, lit)[0, 1]
    if (best := max(fits.values(), default=0)) < 0.65:
        return None
    return max(lag for lag, fit in fits.items() if fit > 0.95 * best)


def _code(led: Floats) -> Floats:
    """Gray's: neighbours differ in one bit, so where their light mixes it names one of them."""
    return np.asarray((led + 1) ^ ((led + 1) >> 1))


def _decode(count: int, blink: Callable[[list[bool]], Image]) -> tuple[Floats, Floats, float]:
    """Each pixel's code, how clear its least clear bit was, and the scale of those pictures."""
    codes, read, clarity, scale = _code(np.arange(count)), np.zeros(1, int), np.full(1, 255.0), 1.0
    for bit in range(count.bit_length()):
        # Each bit is shown both ways, so that neither the room's light nor the glow counts.
        pair = [blink(list(map(bool, (codes >> bit & 1) == on))) for on in (1, 0)]
        scale = min(1.0, SIDE / max(pair[0].shape))
        on, off = (_levels(picture, scale) for picture in pair)
        change = cv2.GaussianBlur(on - off, (0, 0), 1)
        read, clarity = read | (change > 0) << bit, np.minimum(clarity, np.abs(change))
    return read, clarity, scale


def _tidied(places: Floats) -> Floats:
    """Drops reflections, which lie far from both neighbours, and fills short gaps."""
    seen = np.flatnonzero(~np.isnan(places[:, 0]))
    if len(seen) < 3:
        return places
    steps = np.linalg.norm(np.diff(places[seen], axis=0), axis=1) / np.diff(seen)
    usual = np.median(steps)
    near = (steps < usual * 1.5) & (steps > usual * 0.6)
    places[seen[~(np.r_[near, False] | np.r_[False, near])]] = np.nan
    seen = np.flatnonzero(~np.isnan(places[:, 0]))
    for before, after in pairwise(seen):
        step = np.linalg.norm(places[after] - places[before]) / (after - before)
        if after - before <= LONGEST_GAP + 1 and 0.75 < step / usual < 1.3:
            places[before:after] = np.linspace(places[before], places[after], after - before, False)
    return places


def find_leds(count: int, blink: Callable[[list[bool]], Image]) -> Floats:
    """Each LED's pixel, or NaN. `blink` lights the flagged LEDs and gives a picture of that."""
    read, clarity, scale = _decode(count, blink)
    clear = clarity > FAINTEST
    pixels, codes, weights = np.argwhere(clear)[:, ::-1], read[clear], clarity[clear]
    places, peaks = np.full((count, 2), np.nan), np.zeros(count)
    for led, code in enumerate(_code(np.arange(count))):
        if len(own := np.flatnonzero(codes == code)) >= 3:
            peak = own[weights[own].argmax()]
            core = own[
                (weights[own] > 0.7 * weights[peak])
                & (np.abs(pixels[own] - pixels[peak]).max(1) < 20)
            ]
            places[led], peaks[led] = np.average(pixels[core], 0, weights[core]), weights[peak]
    if peaks.any():  # the glow of an LED that is out of sight is much fainter than those in view
        places[peaks < 0.3 * np.median(peaks[peaks > 0])] = np.nan
    return _tidied((places + 0.5) / scale - 0.5)
