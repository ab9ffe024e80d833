"""Writing our firmware to an Uno or Nano, through its bootloader (STK500, version 1)."""

from collections.abc import Callable
from contextlib import closing
from importlib.resources import files
from itertools import product

import serial
from intelhex import IntelHex

from companion.lights import ports
from companion.lights.ports import LinkError

BAUDS = (115200, 57600)  # the Uno and newer Nanos; older Nanos
CHIPS = (b"\x1e\x95\x0f", b"\x1e\x95\x14", b"\x1e\x95\x16")  # ATmega328P, 328 and 328PB
# How often to greet the bootloader, and the seconds to wait. The second is for a slow board.
GREETINGS = ((6, 0.3), (1, 4.0))
LATE = 0.1  # seconds in which to collect late answers
PAGE = 128
SYNC, SIGNATURE, ENTER, LEAVE, ADDRESS, WRITE, READ = b"0", b"u", b"P", b"Q", b"U", b"d", b"t"
END, IN_SYNC, OK = b" ", b"\x14", b"\x10"


def warning(port: str) -> str:
    return (
        f"This replaces the program on the Arduino at {port} with the strip's firmware. "
        "That program cannot be brought back from here. The bootloader is kept."
    )


def program() -> bytes:
    with (files("firmware") / "strip.hex").open("r") as file:
        image = bytes(IntelHex(file).tobinstr())
    return image + b"\xff" * (-len(image) % PAGE)


def _ask(port: serial.Serial, command: bytes, length: int = 0) -> bytes:
    port.write(command + END)
    answer = port.read(length + 2)
    if (answer[:1], answer[-1:], len(answer)) != (IN_SYNC, OK, length + 2):
        raise TimeoutError
    return answer[1:-1]


def _answers(port: serial.Serial) -> bool:
    port.write(SYNC + END)
    return bool(port.read_until(IN_SYNC + OK, 64).endswith(IN_SYNC + OK))


def _greet(port: serial.Serial, tries: int, wait: float) -> bool:
    ports.restart(port)
    port.read(4096)  # This waits, since half a command heard while it wakes would end it.
    port.timeout = wait
    if not any(_answers(port) for _ in range(tries)):
        return False
    # Greetings that piled up while it blinked its LED leave late answers, or put it out of step.
    port.timeout = LATE
    port.read(4096)
    port.timeout = wait
    return _answers(port)


def _go_to(port: serial.Serial, byte: int) -> None:
    _ask(port, ADDRESS + (byte // 2).to_bytes(2, "little"))  # The chip counts in words.


def _write(port: serial.Serial, progress: Callable[[float], None]) -> None:
    port.timeout = 5
    if _ask(port, SIGNATURE, 3) not in CHIPS:
        raise LinkError(f"The board on {port.port} has no ATmega328, so nothing was written.")
    _ask(port, ENTER)
    image, page = program(), PAGE.to_bytes(2) + b"F"
    for start in range(0, len(image), PAGE):
        _go_to(port, start)
        _ask(port, WRITE + page + image[start : start + PAGE])
        progress((start + PAGE) / len(image) / 2)
    for start in range(0, len(image), PAGE):
        _go_to(port, start)
        if _ask(port, READ + page, PAGE) != image[start : start + PAGE]:
            raise LinkError(f"The board on {port.port} did not keep the firmware: try again.")
        progress(0.5 + (start + PAGE) / len(image) / 2)
    _ask(port, LEAVE)


def flash(name: str, progress: Callable[[float], None] = lambda _: None) -> None:
    """Writes the firmware and reads it back. `progress` is told the share that is done."""
    for (tries, wait), baud in product(GREETINGS, BAUDS):
        with closing(ports.open_port(name, baud)) as port:
            try:
                if _greet(port, tries, wait):
                    return _write(port, progress)
            except OSError:
                raise LinkError(
                    f"The board on {name} stopped answering: check its cable and flash it again."
                ) from None
    raise LinkError(
        f"No bootloader answered on {name}, so nothing was written. Only an Uno or Nano can be "
        "flashed; a board with WLED or Adalight works as it is."
    )
