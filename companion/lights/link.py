"""Adalight over a serial port. See firmware/README.md."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress

import serial
from pydantic import ValidationError

from companion.lights import ports, wled
from companion.lights.colours import DARK, Colour
from companion.lights.ports import BAUD, LinkError
from companion.lights.power import within_budget
from companion.lights.strip import USB_MILLIAMPS

ACK = b"\x06"
OURS, ADALIGHT = "our firmware", "Adalight"
GREETINGS = {b"UFS ": OURS, b"WLED": wled.NAME, b"Ada": ADALIGHT}
GREETING_WAIT = 4.0  # opening the port resets an Arduino, whose bootloader then waits
MOST_UNANSWERED = 10  # frames
ASK_EVERY = 5.0  # seconds
LONGEST_REPORT = 1.5  # seconds, in which some 17 kB can come
HEADER_BYTES = 6
SECONDS_AN_LED = 30e-6  # A WS2812B takes 24 bits at 800 kHz.
SPARE_SECONDS = 0.005


def header(word: bytes, number: int) -> bytes:
    high, low = divmod(number, 256)
    return word + bytes([high, low, high ^ low ^ 0x55])


def adalight(leds: Sequence[Colour]) -> bytes:
    return header(b"Ada", len(leds) - 1) + bytes(level for led in leds for level in led)


def seconds_to_send(count: int) -> float:
    """Adds the time on the wire to that of driving the strip, when the board hears nothing."""
    bits = (HEADER_BYTES + 3 * count) * 10  # Each byte has a start bit and a stop bit.
    return bits / BAUD + count * SECONDS_AN_LED + SPARE_SECONDS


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


def _ask_wled(port: serial.Serial) -> wled.Report | None:
    """Waits for the whole answer, since WLED would take parts of a frame sent now for commands."""
    port.write(b'{"v":true}')
    heard, deadline = b"", time.monotonic() + LONGEST_REPORT
    while time.monotonic() < deadline and not heard.endswith((b"}\r\n", b"}\n")):
        heard += port.read(max(1, port.in_waiting))
    with suppress(ValidationError):
        return wled.Report.model_validate_json(heard[heard.find(b"{") :])
    return None


def _has_reset_line(port: serial.Serial) -> bool:
    with suppress(OSError):
        port.dtr = True
        return True
    return False


class Link:
    """Opens the port when it is first needed, and again after any failure."""

    resend = 0.5  # seconds: a board that hears nothing goes dark, or back to its own effect
    length = None  # The player gives it.
    problem = None  # A failure is raised at once.
    limits_current = False  # The strip may be drawing its power from our USB port.

    def __init__(self, port: str, patient: bool = False) -> None:
        """With `patient`, it waits for a greeting even on a port that has no reset line."""
        self.port, self._patient = port, patient
        self.device: str | None = None  # what it has shown itself to be
        self.report: wled.Report | None = None
        self._serial: serial.Serial | None = None
        self._free_at = self._ask_at = 0.0
        self._unanswered = 0  # frames in a row
        self._count = 0  # LEDs in the last frame

    def _connect(self) -> serial.Serial:
        if self.port != "auto":
            self._serial = port = ports.open_port(self.port)
            # A bootloader, or WLED as it starts, would take part of a frame for commands.
            self.device = identify(port) if self._patient or _has_reset_line(port) else None
            return port
        names = ports.likely_ports()
        fix = "flash it, or name its port" if names else ports.why_missing()
        problem = f"No LED strip answered on any USB port: {fix}."
        for name in names:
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
        dropped = [DARK] * (self._count - len(leds))  # they would keep their last colour
        levels = within_budget([*leds, *dropped], brightness, milliamps)
        if self.report:
            levels = self.report.whole_frame(levels)
        data = adalight(levels)
        try:
            port = self._serial or self._connect()
            self._recognise(port.read(port.in_waiting))
            if self.device == OURS:  # each time, since a reset forgets it
                data = header(b"Cap", milliamps) + data
            port.write(data)
        except OSError:
            raise self._failure() from None
        self._free_at = time.monotonic() + seconds_to_send(len(levels))
        self._count = len(leds)

    def _recognise(self, heard: bytes) -> None:
        if ACK in heard:
            self.device = OURS
        elif b"WLED" in heard:
            self.device, self._ask_at = wled.NAME, 0.0
        elif b"Ada" in heard:
            self.device = self.device or ADALIGHT

    def wait(self) -> None:
        """Waits until the board has acknowledged the frame, or has had the time to show it."""
        try:
            if self._serial and self.device == OURS:
                answered = self._serial.read_until(ACK).endswith(ACK)
                self._unanswered = 0 if answered else self._unanswered + 1
            else:
                time.sleep(max(0, self._free_at - time.monotonic()))
                self._enquire()
        except OSError:
            raise self._failure() from None
        if self._unanswered >= MOST_UNANSWERED:  # opening the port again resets the board
            raise self._failure()

    def _enquire(self) -> None:
        """Asks WLED for its settings. That delays frames, so it is repeated only after a flaw."""
        if self._serial is None or time.monotonic() < self._ask_at:
            return
        if self.device == ADALIGHT:  # WLED says "Ada" too, as it starts
            self._serial.write(b"v")
            self._ask_at = time.monotonic() + ASK_EVERY
        elif self.device == wled.NAME:
            self.report = _ask_wled(self._serial) or self.report
            amiss = self.report and self.report.warnings(self._count)
            self._ask_at = time.monotonic() + ASK_EVERY if amiss else math.inf

    def hang_up(self) -> None:
        """Darkens the strip first, or hands it back to WLED."""
        if self._serial and self._count:
            with suppress(LinkError, OSError):
                self._ask_at = math.inf
                self.show([DARK] * self._count)
                self.wait()
                if self.device == wled.NAME:
                    self._serial.write(wled.HAND_BACK)
        self.close()

    def _failure(self) -> LinkError:
        if self._serial:
            with suppress(Exception):  # or closing a stalled port would wait for it to drain
                self._serial.reset_output_buffer()
        self.close()
        return LinkError(f"The strip on {self.port} stopped answering: check its cable.")

    def close(self) -> None:
        if self._serial:
            self._serial.close()
        self._serial = self.device = self.report = None
        self._unanswered, self._ask_at = 0, 0.0
