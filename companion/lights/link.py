"""Adalight over a serial port."""

import errno
import time
from collections.abc import Sequence

import serial
from serial.tools.list_ports import comports

from companion.lights.colours import Colour, dim

BAUD = 115200
# A USB port gives 500 mA. Each colour of an LED draws up to 16 mA, and a dark LED 1 mA.
BUDGET_MA, FULL_MA = 400, 16
KNOWN_MAKERS = {0x2341, 0x2A03, 0x1A86, 0x10C4, 0x0403, 0x303A}  # Arduino, CH340, CP210x, FTDI, ESP
GREETING_WAIT = 4.0  # opening the port resets an Arduino, whose bootloader then waits


class LinkError(Exception):
    """The message is for the player."""


def adalight(leds: Sequence[Colour]) -> bytes:
    high, low = divmod(len(leds) - 1, 256)
    return b"Ada" + bytes([high, low, high ^ low ^ 0x55, *(level for led in leds for level in led)])


def within_budget(leds: Sequence[Colour], brightness: float) -> list[Colour]:
    wanted = sum(map(sum, leds)) / 255 * FULL_MA
    share = min(brightness, (BUDGET_MA - len(leds)) / wanted) if wanted else 0
    return [dim(led, share) for led in leds]


def _open(port: str) -> serial.Serial:
    try:
        return serial.Serial(port, BAUD, timeout=0.5, write_timeout=0.5, exclusive=True)
    except (OSError, ValueError) as error:
        fixes = {
            errno.ENOENT: "there is no such port. Plug the strip in, or choose another",
            errno.EACCES: "permission is denied. On Linux, join the dialout group",
            errno.EBUSY: "another program is using it",
            errno.EAGAIN: "another program is using it",
        }
        why = fixes.get(getattr(error, "errno", None) or 0, "it does not work as a serial port")
        raise LinkError(f"Cannot open the strip on {port}: {why}.") from None


def greets(port: serial.Serial) -> bool:
    """Adalight devices say "Ada" by themselves, and WLED answers "v"."""
    heard, deadline = b"", time.monotonic() + GREETING_WAIT
    while time.monotonic() < deadline:
        heard = heard[-4:] + port.read(max(1, port.in_waiting))
        if b"Ada" in heard or b"WLED" in heard:
            return True
        if not heard:
            port.write(b"v")
    return False


def _find() -> serial.Serial:
    for candidate in comports():
        if candidate.vid in KNOWN_MAKERS:
            try:
                port = _open(candidate.device)
                if greets(port):
                    return port
                port.close()
            except (LinkError, OSError):
                continue
    raise LinkError("No LED strip answered on any USB port: plug it in, or name its port.")


class Link:
    """Opens the port when it is first needed, and again after any failure."""

    def __init__(self, port: str) -> None:
        self.port = port
        self._serial: serial.Serial | None = None

    def show(self, leds: Sequence[Colour], brightness: float = 1.0) -> None:
        if self._serial is None:
            self._serial = _find() if self.port == "auto" else _open(self.port)
        data = adalight(within_budget(leds, brightness))
        try:
            self._serial.write(data)
            self._serial.read(self._serial.in_waiting)
        except OSError:
            self.close()
            raise LinkError(
                f"The strip on {self.port} stopped answering: check its cable."
            ) from None

    def close(self) -> None:
        if self._serial:
            self._serial.close()
            self._serial = None


def seconds_to_send(count: int) -> float:
    """Including the time for which the board drives the strip and cannot listen."""
    return (6 + 3 * count) * 10 / BAUD + count * 30e-6 + 0.005
