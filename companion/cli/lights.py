"""ufs lights"""

import time
from contextlib import closing

import click

from companion.lights.colours import DARK, MOST_LEDS, Strip, walking_pattern


@click.group()
def lights() -> None:
    """Work with the LED strip."""


@lights.command()
@click.option("--port", default="auto", show_default=True, help="The strip's serial port.")
@click.option("--count", default=Strip.count, show_default=True, type=click.IntRange(1, MOST_LEDS))
@click.option("--seconds", default=10.0, show_default=True, type=click.FloatRange(0, 3600))
def test(port: str, count: int, seconds: float) -> None:
    """Show red, green and blue on the first LEDs, white on every tenth, and a walking light."""
    from companion.lights.link import Link, LinkError, seconds_to_send

    pause = max(0.1, seconds_to_send(count))
    try:
        with closing(Link(port)) as link:
            for step in range(max(1, round(seconds / pause))):
                link.show(walking_pattern(count, step))
                time.sleep(pause)
            link.show([DARK] * count)
    except LinkError as error:
        raise click.ClickException(str(error)) from None
