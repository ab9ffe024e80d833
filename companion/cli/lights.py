"""ufs lights"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from companion.lights.strip import MOST_LEDS, Strip

AFTER_FLASHING_SECONDS = 4  # of the test pattern

count_option = click.option(
    "--count",
    type=click.IntRange(1, MOST_LEDS),
    help=f"By default {Strip.count}, or over Wi-Fi as many as WLED has.",
)


@contextmanager
def _explained() -> Iterator[None]:
    from companion.lights.ports import LinkError

    try:
        yield
    except LinkError as error:
        raise click.ClickException(str(error)) from None


def _show_pattern(port: str, count: int | None, seconds: float, patient: bool = False) -> None:
    from companion.lights.colours import walking_pattern
    from companion.lights.links import link_to, warnings_of
    from companion.lights.wifi import WifiLink

    link = link_to(port, patient)
    try:
        with _explained():
            if isinstance(link, WifiLink):
                link.fetch_report()
            leds = count or link.length or Strip.count
            for step in range(max(1, round(seconds * 10))):
                link.show(walking_pattern(leds, step))
                link.wait()
                time.sleep(0.1)
        fault = link.delivery_fault() if isinstance(link, WifiLink) else None
        for warning in warnings_of(link, leds):
            click.echo(warning, err=True)
        if fault:
            raise click.ClickException(fault)
    finally:
        link.hang_up()


@click.group()
def lights() -> None:
    """Work with the LED strip."""


@lights.command()
def find() -> None:
    """List the boards on USB, and search the network for WLED."""
    from companion.lights import discovery, ports

    with _explained():
        found = ports.likely_ports() | discovery.discover()
    for port, name in found.items():
        click.echo(f"{port}  {name if name.isprintable() else repr(name)}")
    if not found:
        raise click.ClickException(f"{discovery.NONE_FOUND} For USB, {ports.why_missing()}.")


@lights.command()
@click.option(
    "--port", default="auto", show_default=True, help="The serial port, or wled://HOST[:PORT]."
)
@count_option
@click.option("--seconds", default=10.0, show_default=True, type=click.FloatRange(0, 3600))
def test(port: str, count: int | None, seconds: float) -> None:
    """Show red, green and blue on the first LEDs, white on every tenth, and a walking light."""
    _show_pattern(port, count, seconds)


@lights.command()
@click.option("--port", default="auto", show_default=True, help="The Arduino's serial port.")
@count_option
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def flash(port: str, count: int | None, yes: bool) -> None:
    """Put the strip's firmware on an Arduino Uno or Nano, then show the test pattern."""
    from companion.lights import flashing, ports, wifi

    if wifi.is_wifi(port):
        raise click.ClickException("WLED needs no flashing: it works as it is.")
    if port == "auto":
        found = list(ports.likely_ports())
        if not found:
            raise click.ClickException(f"No Arduino is on any USB port: {ports.why_missing()}.")
        if len(found) > 1:
            raise click.ClickException(
                f"Several boards are plugged in: give --port with one of {', '.join(found)}."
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
    _show_pattern(port, count, AFTER_FLASHING_SECONDS, patient=True)
