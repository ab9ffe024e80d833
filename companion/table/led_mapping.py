"""Letting the camera find the LEDs."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic

import numpy as np

from calibration.leds import MOST_LAG, SIGNAL, camera_lag, find_leds, glimpse
from companion.library.games import Conflict
from companion.lights.colours import DARK, Colour
from companion.lights.strip import MOST_LEDS, Strip
from companion.table.table import Table
from vision.geometry import Floats, Image, project

# Dim, or neighbours would melt into one patch of white. Half of 300 LEDs are lit at a time, and
# then USB's 400 mA allow no more.
BLINK: Colour = (0, 10, 0)
STEP = 0.4  # seconds, of the signal that measures the camera's lag
GLIMPSE_EVERY = 0.04  # seconds, which is ten times in each step
LAG_MARGIN, SPARE = 1.3, 0.1  # A lag is never steady, so each blink waits this much longer.
UNSEEN = (
    "The camera saw no LED blink: check that the strip lights and lies in view, facing up, "
    f"and that the picture lags by less than {MOST_LAG:.0f} seconds."
)
Show = Callable[[list[bool]], None]


def placed(strip: Strip, pixels: Floats, sky: Floats) -> Strip:
    """Gives the strip with its LEDs' places. `sky` takes a column and a row to a pixel."""
    seen = ~np.isnan(pixels[:, 0])
    if seen.sum() < 2:
        raise Conflict(UNSEEN)
    cells = project(np.linalg.inv(sky), np.nan_to_num(pixels)).round(2).tolist()
    places = tuple((x, y) if known else None for (x, y), known in zip(cells, seen, strict=True))
    count = max(strip.count, int(np.flatnonzero(seen)[-1]) + 1)
    return replace(strip, count=count, places=places[:count])


def _measure_lag(show: Show, count: int, next_picture: Callable[[], Image]) -> float:
    """Blinks a known rhythm, and gives the seconds by which the pictures trail it."""
    switched, seen = [], {}
    for lit, seconds in [*((lit, STEP) for lit in SIGNAL), (False, MOST_LAG)]:
        show([lit and led % 2 == 0 for led in range(count)])
        switched.append(monotonic())
        while monotonic() < switched[-1] + seconds:
            picture, time = next_picture(), monotonic()
            seen[time] = glimpse(picture)
    if (lag := camera_lag(switched, seen)) is None:
        raise Conflict(UNSEEN)
    return lag


def map_leds(table: Table) -> float:
    """Blinks the strip and saves where each LED lies. Gives the camera's lag in seconds."""
    watcher, lighting = table.watcher, table.lighting
    (_, grid, pose), count = watcher.sight(), lighting.length or MOST_LEDS
    with watcher.suspended(), lighting.borrowed() as hold:

        def show(lit: list[bool]) -> None:
            hold([BLINK if on else DARK for on in lit])

        def blink(lit: list[bool]) -> Image:
            show(lit)
            return watcher.picture_after(monotonic() + LAG_MARGIN * lag + SPARE)

        lag = _measure_lag(show, count, lambda: watcher.picture_after(monotonic() + GLIMPSE_EVERY))
        found = placed(lighting.saved, find_leds(count, blink), pose @ grid.sky)
    lighting.configure(found)
    return lag
