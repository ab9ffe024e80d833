"""Adalight over a serial port. See firmware/README.md."""

import time
from collections.abc import Sequence
from contextlib import suppress

import serial

from companion.lights import ports
from companion.lights.colours import Colour, dim
from companion.lights.ports import BAUD, LinkError
from companion.lights.strip import USB_MILLIAMPS

COLOUR_MILLIAMPS = 16  # one colour at full level; a dark LED draws 1
ACK = b"\x06"
GREETINGS = {b"UFS ": "our firmware", b"WLED": "WLED", b"Ada": "Adalight"}
GREETING_WAIT = 4.0  # opening the port resets an Arduino, whose bootloader then waits
MOST_UNANSWERED = 10  # frames


def header(word: bytes, number: int) -> bytes:
    high, low = divmod(number, 256)
    return word + bytes([high, low, high ^ low ^ 0x55])


def adalight(leds: Sequence[Colour]) -> bytes:
    return header(b"Ada", len(leds) - 1) + bytes(level for led in leds for level in led)


def within_budget(
    leds: Sequence[Colour], brightness: float, milliamps: int = USB_MILLIAMPS
) -> list[Colour]:
    wanted = sum(map(sum, leds)) / 255 * COLOUR_MILLIAMPS
    share = min(brightness, (milliamps - len(leds)) / wanted) if wanted else 0
    return [dim(led, share) for led in leds]


def seconds_to_send(count: int) -> float:
    """Including the time for which the board drives the strip and may not listen."""
    return (6 + 3 * count) * 10 / BAUD + count * 30e-6 + 0.005


def identify(port: serial.Serial) -> str | None:
    """Adalight devices say "Ada" by themselves; WLED and our firmware answer "v"."""
    heard, deadline = b"", time.monotonic() + GREETING_WAIT
    while time.monotonic() < deadline:
        news = port.read(max(1, port.in_waiting))
        heard = heard[-4:] + news
        for greeting, device in GREETINGS.items():
            if greeting in heard:
                return device
        if not news:
            port.write(b"v")
    return None


def _has_reset_line(port: serial.Serial) -> bool:
    with suppress(OSError):
        port.dtr = True
        return True
    return False


class Link:
    """Opens the port when it is first needed, and again after any failure."""

    def __init__(self, port: str, patient: bool = False) -> None:
        """With `patient`, it waits for a greeting even on a port that has no reset line."""
        self.port, self._patient = port, patient
        self.device: str | None = None  # what it has shown itself to be
        self._serial: serial.Serial | None = None
        self._free_at, self._unanswered = 0.0, 0

    def _connect(self) -> serial.Serial:
        if self.port != "auto":
            self._serial = port = ports.open_port(self.port)
            # A bootloader, or WLED as it starts, would take part of a frame for commands.
            self.device = identify(port) if self._patient or _has_reset_line(port) else None
            return port
        problem = "No LED strip answered on any USB port: plug it in, flash it, or name its port."
        for name in ports.likely_ports():
            try:
                self._serial = port = ports.open_port(name)
                if device := identify(port):
                    self.device = device
                    return port
            except LinkError as error:
                problem = str(error)
            except OSError:  # it was unplugged meanwhile
                pass
            self.close()
        raise LinkError(problem)

    def show(
        self, leds: Sequence[Colour], brightness: float = 1.0, milliamps: int = USB_MILLIAMPS
    ) -> None:
        """Returns once the frame is on its way. Call `wait` before the next, on a real line."""
        data = adalight(within_budget(leds, brightness, milliamps))
        try:
            port = self._serial or self._connect()
            if ACK in port.read(port.in_waiting):
                self.device = GREETINGS[b"UFS "]
            if self.device == GREETINGS[b"UFS "]:  # each time, since a reset forgets it
                data = header(b"Cap", milliamps) + data
            port.write(data)
        except OSError:
            raise self._failure() from None
        self._free_at = time.monotonic() + seconds_to_send(len(leds))

    def wait(self) -> None:
        """Until the board has acknowledged the frame or, if it is not ours, had time to show it."""
        if self._serial is None or self.device != GREETINGS[b"UFS "]:
            time.sleep(max(0, self._free_at - time.monotonic()))
            return
        try:
            answered = self._serial.read_until(ACK).endswith(ACK)
        except OSError:
            raise self._failure() from None
        self._unanswered = 0 if answered else self._unanswered + 1
        if self._unanswered >= MOST_UNANSWERED:  # opening the port again resets the board
            raise self._failure()

    def _failure(self) -> LinkError:
        if self._serial:
            with suppress(Exception):  # or closing a stalled port would wait for it to drain
                self._serial.reset_output_buffer()
        self.close()
        return LinkError(f"The strip on {self.port} stopped answering: check its cable.")

    def close(self) -> None:
        if self._serial:
            self._serial.close()
        self._serial, self.device, self._unanswered = None, None, 0
