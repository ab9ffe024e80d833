"""Letting the camera find the LEDs."""

from dataclasses import replace
from time import monotonic

import numpy as np

from calibration.leds import find_leds
from companion.lights.colours import DARK, Colour
from companion.lights.strip import MOST_LEDS, Strip
from companion.table.games import Conflict
from companion.table.table import Table
from vision.geometry import Floats, Image, project

# Dim, or neighbours would melt into one patch of white. Half of 300 LEDs are lit at a time, and
# then USB's 400 mA allow no more.
BLINK: Colour = (0, 10, 0)
CAMERA_LAG = 0.25  # seconds by which a picture may trail the table


def placed(strip: Strip, pixels: Floats, sky: Floats) -> Strip:
    """`sky` is the homography from a column and row to the pixels."""
    seen = ~np.isnan(pixels[:, 0])
    if seen.sum() < 2:
        raise Conflict(
            "The camera saw no LED blink: check that the strip lights, and lies in view, facing up."
        )
    cells = project(np.linalg.inv(sky), np.nan_to_num(pixels)).round(2).tolist()
    places = tuple((x, y) if known else None for (x, y), known in zip(cells, seen, strict=True))
    count = max(strip.count, int(np.flatnonzero(seen)[-1]) + 1)
    return replace(strip, count=count, places=places[:count])


def map_leds(table: Table) -> Strip:
    (_, grid, pose), strip = table.eyes.sight(), table.lighting.strip
    with table.eyes.closed(), table.lighting.borrowed() as show:

        def blink(lit: list[bool]) -> Image:
            show([BLINK if on else DARK for on in lit])
            return table.eyes.picture_after(monotonic() + CAMERA_LAG)

        found = placed(strip, find_leds(MOST_LEDS, blink), pose @ grid.sky)
    table.lighting.configure(found)
    return found
