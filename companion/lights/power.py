"""Keeping a strip within what its supply can give."""

from collections.abc import Sequence

from companion.lights.colours import Colour, dim
from companion.lights.strip import USB_MILLIAMPS

COLOUR_MILLIAMPS = 16  # one colour at full level; a dark LED draws 1


def within_budget(
    leds: Sequence[Colour], brightness: float, milliamps: int = USB_MILLIAMPS
) -> list[Colour]:
    """Dims the LEDs to that brightness, and further if they would draw too much current."""
    wanted = sum(map(sum, leds)) / 255 * COLOUR_MILLIAMPS
    share = min(brightness, (milliamps - len(leds)) / wanted) if wanted else 0
    return [dim(led, share) for led in leds]
