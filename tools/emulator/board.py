"""Starting the emulated board, and reading what its strip shows. Needs Linux."""

import io
import os
import queue
import struct
import subprocess
import threading
import tty
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, NamedTuple

from intelhex import IntelHex

from companion.lights.colours import Colour

BOOTLOADERS = Path("/usr/share/arduino/hardware/arduino/avr/bootloaders")  # arduino-core-avr's
NEW_BOOTLOADER = BOOTLOADERS / "optiboot" / "optiboot_atmega328.hex"
OLD_BOOTLOADER = BOOTLOADERS / "atmega" / "ATmegaBOOT_168_atmega328.hex"
CYCLE_NS = 62.5


class Shown(NamedTuple):
    time: float  # as time.monotonic() has it
    leds: list[Colour]
    lost: int  # bytes that overran the serial port, since the start
    zeros: tuple[float, float]  # the shortest and longest high times so far, in nanoseconds
    ones: tuple[float, float]
    longest_low: float


@dataclass
class Board:
    port: str
    clock: Path
    chip: subprocess.Popen[str]
    frames: queue.Queue[Shown] = field(default_factory=queue.Queue)

    def seconds_run(self) -> float:
        """The chip's own time, which falls behind on a busy computer."""
        assert self.chip.poll() is None, f"The emulator has ended with {self.chip.returncode}."
        return struct.unpack("d", self.clock.read_bytes())[0]

    def listen(self, lines: IO[str]) -> None:
        for line in lines:
            time, lost, *cycles, pixels = line.split()
            widths, grb = [int(count) * CYCLE_NS for count in cycles], bytes.fromhex(pixels)
            leds = list(zip(grb[1::3], grb[::3], grb[2::3], strict=False))
            self.frames.put(Shown(float(time), leds, int(lost), widths[:2], widths[2:4], widths[4]))

    def lit(self) -> Iterator[Shown]:
        """The frames that are not all dark. The limit only prevents a hang."""
        while True:
            if any(map(any, (shown := self.frames.get(timeout=60)).leds)):
                yield shown


def build(folder: Path) -> Path:
    program = folder / "uno"
    source = Path(__file__).with_name("uno.c")
    subprocess.run(["gcc", "-O2", source, "-o", program, "-lsimavr"], check=True)
    return program


@contextmanager
def emulated(program: Path, sketch: Path | None, bootloader: Path | None = None) -> Iterator[Board]:
    flash, start = IntelHex(), 0
    for path in filter(None, [sketch, bootloader]):
        # Debian's Optiboot runs past the chip's end, over the version number that it puts there.
        lines = (line for line in path.read_text().splitlines() if not line.startswith(":027FFE"))
        part = IntelHex(io.StringIO("\n".join(lines)))
        flash.fromdict({a: part[a] for a in part.addresses()})
        start = part.minaddr()
    far, near = os.openpty()
    tty.setraw(near)
    os.set_blocking(far, False)
    image = program.with_name(f"flash-{os.getpid()}-{far}.bin")
    port, clock = os.ttyname(near), image.with_suffix(".clock")
    clock.write_bytes(struct.pack("d", 0))
    image.write_bytes(flash.tobinstr(0, 0x80FF))
    command = [program, image, str(start), str(far), port, clock]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, pass_fds=[far]) as chip:
        assert "ready\n" in chip.stdout
        board = Board(port, clock, chip)
        (listener := threading.Thread(target=board.listen, args=(chip.stdout,))).start()
        try:
            yield board
        finally:
            chip.kill()
            listener.join()
            os.close(near)
            os.close(far)
