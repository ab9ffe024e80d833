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
GLIMPSE_SIDE = 480  # pixels, which is enough to see the strip blink
LIVELIEST_PIXELS = 9600  # Only so many of a glimpse's pixels are compared with the signal.
LAG_STEP = 0.02  # seconds, which is less than any camera's time between frames
LEAST_MATCH = 0.65  # Below this correlation, a passing hand could have made the changes.
NEARLY_BEST = 0.95  # Of the lags that match this nearly as well as the best, the longest is safest.
CORE = 0.7  # Light of this share of the brightest is an LED itself, and the rest is its glow.
CORE_RADIUS = 20  # pixels; bright light farther from the peak is a reflection
LEAST_PIXELS = 3  # Fewer with one LED's code are noise.
GLOW = 0.3  # A peak below this share of the usual one is the glow of an LED that is out of sight.
# As shares of the usual distance between two LEDs. A strip bends, but does not stretch.
NEIGHBOURLY = (0.6, 1.5)
STRAIGHT = (0.75, 1.3)


def glimpse(picture: Image) -> Floats:
    """Gives a small, flat copy of the picture's brightness, for `camera_lag`."""
    return _levels(picture, min(1.0, GLIMPSE_SIDE / max(picture.shape))).ravel()


def _levels(picture: Image, scale: float) -> Floats:
    return cv2.transform(shrink(picture, scale).astype(np.float32), np.ones((1, 3)) / 2)


def camera_lag(switched: Sequence[float], seen: dict[float, Floats]) -> float | None:
    """Seconds by which pictures trail the table, or None if they do not show the SIGNAL.

    `switched` holds the time at which each step of the signal began, and then the time of its end.
    `seen` holds the glimpses, by the time of their arrival.
    """
    times, levels = np.array(list(seen)), np.array(list(seen.values()))
    levels = levels[:, np.argsort(levels.std(0))[-LIVELIEST_PIXELS:]]
    fits = {}
    for lag in np.arange(0, MOST_LAG, LAG_STEP):
        steps = np.searchsorted(switched, times - lag) - 1
        during = (steps >= 0) & (steps < len(SIGNAL))
        lit, shown = np.array(SIGNAL)[steps[during]], levels[during]
        if lit.any() and not lit.all():
            contrast = shown[lit].mean(0) - shown[~lit].mean(0)
            if contrast.max() > FAINTEST:
                blinking = shown[:, contrast > CORE * contrast.max()].mean(1)
                fits[float(lag)] = np.corrcoef(blinking, lit)[0, 1]
    if (best := max(fits.values(), default=0)) < LEAST_MATCH:
        return None
    return max(lag for lag, fit in fits.items() if fit > NEARLY_BEST * best)


def _code(led: Floats) -> Floats:
    """Gives the Gray code. Neighbours differ in one bit, so mixed light names one of the two."""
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
    near = (steps > usual * NEIGHBOURLY[0]) & (steps < usual * NEIGHBOURLY[1])
    places[seen[~(np.r_[near, False] | np.r_[False, near])]] = np.nan
    seen = np.flatnonzero(~np.isnan(places[:, 0]))
    for before, after in pairwise(seen):
        step = np.linalg.norm(places[after] - places[before]) / (after - before)
        if after - before <= LONGEST_GAP + 1 and STRAIGHT[0] < step / usual < STRAIGHT[1]:
            places[before:after] = np.linspace(places[before], places[after], after - before, False)
    return places


def find_leds(count: int, blink: Callable[[list[bool]], Image]) -> Floats:
    """Each LED's pixel, or NaN. `blink` lights the flagged LEDs and gives a picture of that."""
    read, clarity, scale = _decode(count, blink)
    clear = clarity > FAINTEST
    pixels, codes, weights = np.argwhere(clear)[:, ::-1], read[clear], clarity[clear]
    places, peaks = np.full((count, 2), np.nan), np.zeros(count)
    for led, code in enumerate(_code(np.arange(count))):
        if len(own := np.flatnonzero(codes == code)) >= LEAST_PIXELS:
            peak = own[weights[own].argmax()]
            core = own[
                (weights[own] > CORE * weights[peak])
                & (np.abs(pixels[own] - pixels[peak]).max(1) < CORE_RADIUS)
            ]
            places[led], peaks[led] = np.average(pixels[core], 0, weights[core]), weights[peak]
    if peaks.any():
        places[peaks < GLOW * np.median(peaks[peaks > 0])] = np.nan
    return _tidied((places + 0.5) / scale - 0.5)
