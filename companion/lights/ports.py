"""Finding and opening serial ports."""

import errno
from contextlib import suppress

import serial
from serial.tools.list_ports import comports

BAUD = 115200
KNOWN_MAKERS = {0x2341, 0x2A03, 0x1A86, 0x10C4, 0x0403, 0x303A}  # Arduino, CH340, CP210x, FTDI, ESP
_BUSY = "another program is using it. Close any serial monitor, or other copy of this app"
_FIXES = {
    errno.ENOENT: "there is no such port. Plug the board in, or choose another",
    errno.EACCES: (
        "permission is denied. On Linux, run 'sudo usermod -aG dialout $USER' and log in again"
    ),
    errno.EBUSY: _BUSY,
    errno.EAGAIN: _BUSY,
}


class LinkError(Exception):
    """The message is for the player."""


def likely_ports() -> dict[str, str]:
    """The USB ports that may be a strip's board, each with its description."""
    return {port.device: port.description for port in comports() if port.vid in KNOWN_MAKERS}


def open_port(port: str, baud: int = BAUD) -> serial.Serial:
    try:
        return serial.Serial(port, baud, timeout=0.3, write_timeout=0.5, exclusive=True)
    except (OSError, ValueError) as error:
        # Windows gives no number, and says PermissionError when a port is in use.
        number = errno.EBUSY if "PermissionError" in str(error) else getattr(error, "errno", None)
        why = _FIXES.get(number or 0, "it does not work as a serial port")
        raise LinkError(f"Cannot open {port}: {why}.") from None


def restart(port: serial.Serial) -> None:
    """Pulses the line that resets an Arduino, if the port has one."""
    with suppress(OSError):
        port.dtr = port.rts = False
        port.read(4096)  # a pause, which also empties the line
        port.dtr = port.rts = True
