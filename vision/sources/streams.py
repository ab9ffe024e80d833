"""Live frames from a stream's address or a Raspberry Pi's camera module."""

import io
import os
import re
import select
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic, sleep
from urllib.parse import urlsplit

import cv2

from vision.errors import VisionError
from vision.geometry import Image
from vision.sources.frames import MAX_FRAME_PIXELS, READS_A_SECOND, Frame, Frames, check_size
from vision.sources.photos import read_photo

TIMEOUT = 5.0  # seconds
PATIENCE = 3.0  # seconds of empty reads, as a camera gives while it wakes or after a bad frame
PI_PROGRAMS = ("rpicam-vid", "libcamera-vid")  # the second is its name before Bookworm
PI_OPTIONS = (
    *("--timeout", "0", "--nopreview", "--codec", "mjpeg", "--quality", "90"),
    *("--width", "1920", "--height", "1080", "--framerate", "15"),
    *("--autofocus-mode", "auto", "--flush", "--output", "-"),  # it focuses once, at the start
)
LARGEST_JPEG = 8_000_000  # bytes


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
            sleep(0.02)
        else:
            yield Frame(monotonic(), picture)
            seen_at = monotonic()


def _decoded(data: bytes) -> Image | None:
    with suppress(VisionError):
        return read_photo(io.BytesIO(data), "a frame", MAX_FRAME_PIXELS)
    return None


def _thinned(packets: Frames) -> Frames:
    """Decodes only as many JPEGs as are of use, so that a slow computer does not fall behind."""
    due = 0.0
    for time, packet in packets:
        if time >= due and (picture := _decoded(packet.tobytes())) is not None:
            yield Frame(time, picture)
            due = max(time + 0.6 / READS_A_SECOND, monotonic() + 0.01)


def stream_frames(url: str) -> Frames:
    """Raises VisionError when they stop."""
    try:
        name = f"The stream at {urlsplit(url).hostname}"  # the rest may hold a password
    except ValueError:
        raise VisionError("The stream's address cannot be read: check its spelling.") from None
    wait = int(TIMEOUT * 1000)
    waits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, wait, cv2.CAP_PROP_READ_TIMEOUT_MSEC, wait]
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, waits)
    try:
        if not capture.isOpened():
            raise VisionError(f"{name} cannot be opened: check its address, and that it is on.")
        check_size(capture, name)
        # OpenCV forces each frame to the size of the first, which squashes those of a phone that
        # has been turned. So it is asked for the JPEGs themselves.
        packed = codec_of(capture) == "MJPG" and capture.set(cv2.CAP_PROP_FORMAT, -1)
        frames = patiently(lambda: read(capture))
        yield from _thinned(frames) if packed else frames
        raise VisionError(f"{name} stopped sending pictures: check its connection.")
    finally:
        capture.release()


def pi_program() -> str | None:
    return next(filter(None, map(shutil.which, PI_PROGRAMS)), None)


def _newest_jpegs(pipe: int) -> Iterator[bytes]:
    heard = b""
    while select.select([pipe], [], [], 2 * TIMEOUT)[0] and (news := os.read(pipe, 1 << 20)):
        *whole, heard = (heard[-LARGEST_JPEG:] + news).split(b"\xff\xd9")  # the end of an image
        if whole:
            yield whole[-1][whole[-1].find(b"\xff\xd8") :] + b"\xff\xd9"


def pi_frames() -> Frames:
    """OpenCV cannot drive the module, so the system's own program does."""
    if (program := pi_program()) is None:
        raise VisionError("The camera module needs rpicam-vid: run 'sudo apt install rpicam-apps'.")
    command, quiet = [program, *PI_OPTIONS], subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet) as camera:
        assert camera.stdout
        try:
            for data in _newest_jpegs(camera.stdout.fileno()):
                if (picture := _decoded(data)) is not None:
                    yield Frame(monotonic(), picture)
        finally:
            camera.kill()
    raise VisionError(
        "The camera module sends no pictures: close other programs that use it, and check its "
        "ribbon with 'rpicam-hello --list-cameras'."
    )
