"""Finding and opening serial ports."""

import errno
import re
import shutil
from contextlib import suppress
from pathlib import Path

import serial
from serial.tools.list_ports import comports

BAUD = 115200
KNOWN_MAKERS = {0x2341, 0x2A03, 0x1A86, 0x10C4, 0x0403, 0x303A}  # Arduino, CH340, CP210x, FTDI, ESP
BRIDGES = {(0x1A86, 0x7523), (0x10C4, 0xEA60), (0x0403, 0x6001)}  # CH340, CP210x, FT232
USB_DEVICES = Path("/sys/bus/usb/devices")
_BUSY = "another program is using it. Close any serial monitor, or other copy of this app"
_FIXES = {
    errno.EACCES: (
        "permission is denied. On Linux, run 'sudo usermod -aG dialout $USER' and log in again"
    ),
    errno.EBUSY: _BUSY,
    errno.EAGAIN: _BUSY,
    errno.EIO: (
        "the board or its driver has failed. Plug it in again; on Windows, a CH340 that keeps "
        "failing may need an older driver, such as 3.4"
    ),
}
_WINDOWS = {2: errno.ENOENT, 3: errno.ENOENT, 5: errno.EBUSY, 31: errno.EIO, 32: errno.EBUSY}


class LinkError(Exception):
    """The message is for the player."""


def likely_ports() -> dict[str, str]:
    """The USB ports that may be a strip's board, each with its description."""
    return {port.device: port.description for port in comports() if port.vid in KNOWN_MAKERS}


def _portless_bridges() -> set[tuple[int, ...]]:
    """Gives the serial chips that Linux sees on USB but has made no port for."""
    plugged = set[tuple[int, ...]]()
    for device in USB_DEVICES.glob("*"):
        with suppress(OSError):
            plugged.add(tuple(int((device / f).read_text(), 16) for f in ("idVendor", "idProduct")))
    return (plugged & BRIDGES) - {(port.vid, port.pid) for port in comports()}


def why_missing() -> str:
    """What to do about a port that is not there."""
    if _portless_bridges():
        if shutil.which("brltty"):
            return (
                "brltty has taken the board for a braille display. Unless you use one, run "
                "'sudo apt remove brltty' and plug the board in again"
            )
        return "the board is on USB, but no driver has taken it. Restart the computer"
    if others := likely_ports():
        return f"choose {' or '.join(others)}, or plug the board in"
    return "plug the board in, by a cable that carries data. A CH340 may need its driver"


def _error_number(error: Exception) -> int | None:
    """Gives the errno. On Windows, pyserial has the system's own number only in its message."""
    if windows := re.search(r", None, ([0-9]+)\)$", str(error)):
        return _WINDOWS.get(int(windows[1]))
    return getattr(error, "errno", None)


def open_port(port: str, baud: int = BAUD) -> serial.Serial:
    try:
        return serial.Serial(port, baud, timeout=0.3, write_timeout=0.5, exclusive=True)
    except (OSError, ValueError) as error:
        if (number := _error_number(error)) == errno.ENOENT:
            raise LinkError(
                f"Cannot open {port}, as there is no such port: {why_missing()}."
            ) from None
        why = _FIXES.get(number or 0, "it does not work as a serial port")
        raise LinkError(f"Cannot open {port}: {why}.") from None


def restart(port: serial.Serial) -> None:
    """Pulses the line that resets an Arduino, if the port has one."""
    with suppress(OSError):
        port.dtr = port.rts = False
        port.read(4096)  # a pause, which also empties the line
        port.dtr = port.rts = True
