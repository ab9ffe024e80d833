"""Webcams, by index or by a Linux device's name. See docs/install.md for each system's ways."""

import os
import re
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep

import cv2
import numpy as np

from vision.errors import VisionError
from vision.geometry import Image
from vision.sources.frames import Frame, Frames, check_size
from vision.sources.locks import Locks

WANTED = 1920, 1080
INDEXES = 6  # that are tried
PATIENCE = 3.0  # seconds of empty reads, as a camera gives while it wakes or after a bad frame
FROZEN = 10.0  # seconds of identical frames, which no real sensor gives
RETRY = 0.02  # seconds after an empty read
SPARSE = np.s_[::8, ::8]  # enough pixels to tell a frozen picture
HANDOVER = 10.0  # seconds for which a webcam's last user may take to let go of it
LASTING_NAMES = Path("/dev/v4l/by-id")
PERMISSIONS = {
    "linux": "run 'sudo usermod -aG video $USER' and log in again",
    "darwin": "allow your terminal under System Settings, Privacy & Security, Camera",
    "win32": "allow desktop apps under Settings, Privacy & security, Camera",
}

# Media Foundation can take 20 s to start otherwise.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # our own messages say why

# DirectShow shares one device among a program's captures, so closing a second stops the first.
_in_use = defaultdict[str, threading.Lock](threading.Lock)
_permission_wanted, _permission_asked = threading.Event(), threading.Event()


def permission_advice() -> str:
    return PERMISSIONS.get(sys.platform, "check its permissions")


def ask_permission() -> None:
    """macOS shows its question only for the main thread, which calls this from time to time."""
    on_main = threading.current_thread() is threading.main_thread()
    if on_main and _permission_wanted.is_set() and not _permission_asked.is_set():
        _permission_asked.set()
        if _in_use["0"].acquire(blocking=False):
            cv2.VideoCapture(0).release()
            _in_use["0"].release()


def is_webcam(source: str) -> bool:
    with suppress(OSError):  # a name too long for any device
        path = Path(source)
        unplugged = source.startswith("/dev/") and not path.exists()
        return source.isdecimal() or unplugged or path.is_char_device()
    return False


def identity(source: str) -> str:
    """The same for every name of one webcam: its index, where it has one."""
    if source.isdecimal():
        return str(int(source[:4]))
    node = re.fullmatch(r"video([0-9]+)", Path(source).resolve().name)
    return node[1] if node else source


def _lasting_names() -> dict[str, str]:
    return {identity(str(path)): str(path) for path in LASTING_NAMES.glob("*-index0")}


def lasting_name(source: str) -> str:
    """Linux numbers its cameras in the order in which they turn up."""
    return _lasting_names().get(source, source)


def indexes() -> list[str]:
    """Those worth a try. A Raspberry Pi's own devices may take up the low ones."""
    found = filter(str.isdecimal, _lasting_names())
    return sorted({*map(str, range(INDEXES)), *found}, key=int)


def codec_of(capture: cv2.VideoCapture) -> str:
    """Empty where the system does not say."""
    letters = (int(capture.get(cv2.CAP_PROP_FOURCC)) % 2**32).to_bytes(4, "little")
    return letters.decode().upper() if re.fullmatch(rb"\w{4}", letters) else ""


def read(capture: cv2.VideoCapture) -> Image | None:
    with suppress(cv2.error):  # a webcam's broken JPEG
        arrived, picture = capture.read()
        return picture if arrived else None
    return None


def patiently(take: Callable[[], Image | None]) -> Frames:
    """Ends once nothing has come for a while."""
    seen_at = monotonic()
    while (picture := take()) is not None or monotonic() < seen_at + PATIENCE:
        if picture is None:
            sleep(RETRY)
        else:
            yield Frame(monotonic(), picture)
            seen_at = monotonic()


class Webcam:
    def __init__(self, source: str) -> None:
        self._source, self._name = source, f"Camera {source}"
        self.codec = ""  # that it granted
        self.locks: Locks | None = None
        if sys.platform == "darwin":
            _permission_wanted.set()
            ask_permission()

    def _open(self) -> cv2.VideoCapture:
        if self._source.isdecimal():
            return cv2.VideoCapture(int(identity(self._source)))
        return cv2.VideoCapture(self._source, cv2.CAP_V4L2)

    def _ask_for_hd(self, capture: cv2.VideoCapture) -> None:
        """Raw HD is slow. V4L2 picks a size for the format; DirectShow forgets the format."""
        mjpg = cv2.VideoWriter.fourcc(*"MJPG")
        capture.set(cv2.CAP_PROP_FOURCC, mjpg)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED[1])
        capture.set(cv2.CAP_PROP_FOURCC, mjpg)
        self.codec = codec_of(capture)
        pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        check_size(pixels, self._name)

    def frames(self, wait: float = HANDOVER) -> Frames:
        """Raises VisionError when they stop."""
        if not (claim := _in_use[identity(self._source)]).acquire(timeout=wait):
            raise VisionError(f"{self._name} is in use.")
        try:
            yield from self._frames(self._open())
        finally:
            claim.release()

    def _frames(self, capture: cv2.VideoCapture) -> Frames:
        try:
            if not capture.isOpened():
                raise VisionError(
                    f"{self._name} cannot be opened: check that it is connected and not in use, "
                    f"or {permission_advice()}."
                )
            self._ask_for_hd(capture)
            self.locks = Locks(capture)
            sample: Image = np.zeros(0)
            fresh_at = monotonic()
            for frame in patiently(lambda: read(capture)):
                if not np.array_equal(sample, frame.picture[SPARSE]):
                    sample, fresh_at = frame.picture[SPARSE], frame.time
                elif frame.time > fresh_at + FROZEN:
                    break
                self.locks.tend(frame)
                yield frame
            raise VisionError(f"{self._name} stopped sending pictures: check its cable.")
        finally:
            if self.locks:
                self.locks.release()
            self.locks = None
            capture.release()
