"""Builds firmware/strip.hex with Debian's gcc-avr and avr-libc: python -m tools.build_firmware"""

import subprocess
import tempfile
from pathlib import Path

FIRMWARE = Path(__file__).parent.parent / "firmware"
FLAGS = "-mmcu=atmega328p -std=gnu11 -O2 -Wall -Wextra -Werror -x c"


def build(target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source, program = FIRMWARE / "strip" / "strip.ino", Path(folder) / "strip.elf"
        subprocess.run(["avr-gcc", *FLAGS.split(), source, "-o", program], check=True)
        subprocess.run(["avr-objcopy", "-O", "ihex", "-R", ".eeprom", program, target], check=True)


if __name__ == "__main__":
    build(FIRMWARE / "strip.hex")
