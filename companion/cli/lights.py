"""ufs lights"""

import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from companion.lights.strip import MOST_LEDS, Strip

port_option = click.option("--port", default="auto", show_default=True, help="The serial port.")
count_option = click.option(
    "--count", default=Strip.count, show_default=True, type=click.IntRange(1, MOST_LEDS)
)


@contextmanager
def _explained() -> Iterator[None]:
    from companion.lights.ports import LinkError

    try:
        yield
    except LinkError as error:
        raise click.ClickException(str(error)) from None


def _show_pattern(port: str, count: int, seconds: float, patient: bool = False) -> None:
    from companion.lights.colours import DARK, walking_pattern
    from companion.lights.link import Link

    with _explained(), closing(Link(port, patient)) as link:
        for step in range(max(1, round(seconds * 10))):
            link.show(walking_pattern(count, step))
            time.sleep(0.1)
        link.show([DARK] * count)
        link.wait()


@click.group()
def lights() -> None:
    """Work with the LED strip."""


@lights.command()
@port_option
@count_option
@click.option("--seconds", default=10.0, show_default=True, type=click.FloatRange(0, 3600))
def test(port: str, count: int, seconds: float) -> None:
    """Show red, green and blue on the first LEDs, white on every tenth, and a walking light."""
    _show_pattern(port, count, seconds)


@lights.command()
@port_option
@count_option
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def flash(port: str, count: int, yes: bool) -> None:
    """Put the strip's firmware on an Arduino Uno or Nano, then show the test pattern."""
    from companion.lights import flashing, ports

    if port == "auto":
        if len(found := list(ports.likely_ports())) != 1:
            raise click.ClickException(
                f"Several boards are plugged in: give --port with one of {', '.join(found)}."
                if found
                else "No Arduino is on any USB port: plug it in, or give --port."
            )
        port = found[0]
    if not yes:
        click.confirm(f"{flashing.warning(port)} Go on?", abort=True, err=True)
    with (
        _explained(),
        click.progressbar(length=100, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar,
    ):
        flashing.flash(port, lambda share: bar.update(round(share * 100) - bar.pos))
    click.echo("The firmware is written and verified. The strip now shows the test pattern.")
    _show_pattern(port, count, 4, patient=True)
