"""Live frames from a stream's address or a Raspberry Pi's camera module."""

import io
import os
import re
import select
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from time import monotonic
from urllib.parse import urlsplit

import av
from av.container import InputContainer

from vision.errors import VisionError
from vision.geometry import Image
from vision.sources.colours import Converter
from vision.sources.frames import MAX_FRAME_PIXELS, READS_A_SECOND, Frame, Frames, video_track
from vision.sources.photos import read_photo

TIMEOUT = 5.0  # seconds
# FFmpeg would otherwise gather 5 s of the stream first, and pictures sent over UDP get lost.
LIVE_OPTIONS = {"analyzeduration": "500000", "fpsprobesize": "0", "rtsp_flags": "prefer_tcp"}
RTSP_PORTS = ("554", "8554")
WITHOUT_SCHEME = re.compile(
    r"""([^/@]+@)?                              # a name and a password
    ( [\w.-]+ : (?P<port>\d+)                   # any host with a port,
    | \d+(\.\d+){3} | [\w-]+\.local )           # or one that could not be a file's name
    ([/?].*)?""",
    re.VERBOSE,
)
PI_PROGRAMS = ("rpicam-vid", "libcamera-vid")  # the second is its name before Bookworm
PI_OPTIONS = (
    *("--timeout", "0", "--nopreview", "--codec", "mjpeg", "--quality", "90"),
    *("--width", "1920", "--height", "1080", "--framerate", "15"),
    *("--autofocus-mode", "auto", "--flush", "--output", "-"),  # it focuses once, at the start
)
LARGEST_JPEG = 8_000_000  # bytes
LEAST_GAP = 0.6 / READS_A_SECOND  # seconds between frames, so that each read finds a fresh one
CATCHING_UP = 0.01  # seconds within which frames that have queued up are dropped


def _decoded(data: bytes) -> Image | None:
    with suppress(VisionError):
        return read_photo(io.BytesIO(data), "a frame", MAX_FRAME_PIXELS)
    return None


def stream_address(source: str) -> str | None:
    """The source as a whole address, or None if it is no stream's.

    Camera apps often show theirs with no scheme, such as 192.168.1.5:8080/video.
    """
    source = source.strip()
    if "://" in source:
        return source
    if not (found := WITHOUT_SCHEME.fullmatch(source)) or os.path.exists(source):  # noqa: PTH110
        return None
    scheme = "rtsp" if found["port"] in RTSP_PORTS else "http"
    return f"{scheme}://{source}"


def _pictures(container: InputContainer, track: av.VideoStream) -> Frames:
    """Converts only as many frames as are of use, so that a slow computer does not fall behind."""
    converter = Converter(track.codec_context.color_trc)
    stand_alone = track.codec_context.name == "mjpeg"  # so one that is not wanted needs no decoding
    due = 0.0
    for packet in container.demux(track):
        time = monotonic()
        if stand_alone and time < due:
            continue
        try:
            frames = track.decode(packet)
        except av.FFmpegError:  # one broken frame does not end the stream
            continue
        if frames and time >= due:
            yield Frame(time, converter.picture(frames[-1]))
            due = max(time + LEAST_GAP, monotonic() + CATCHING_UP)


def _why_not_opened(error: Exception) -> str:
    if isinstance(error, av.error.HTTPUnauthorizedError | av.error.HTTPForbiddenError):
        return "refuses the name or password: give them as NAME:PASSWORD@ before the host."
    if isinstance(error, av.error.HTTPNotFoundError | av.error.InvalidDataError):
        return "has no video at that address: check its end, which is often /video."
    return "cannot be opened: check its address, and that it is on."


def stream_frames(url: str) -> Frames:
    """Raises VisionError when they stop. No error quotes the address, as it may hold a password."""
    try:
        parts = urlsplit(url)
        _ = parts.port  # a password with a slash in it would pass for the port, and is refused
    except ValueError:
        raise VisionError("The stream's address cannot be read: check its spelling.") from None
    name = f"The stream at {parts.hostname}"
    url = parts.scheme + url[len(parts.scheme) :]  # FFmpeg knows it only in lower case
    try:
        container = av.open(url, options=LIVE_OPTIONS, timeout=TIMEOUT, metadata_errors="ignore")
    except (av.FFmpegError, ValueError) as error:
        raise VisionError(f"{name} {_why_not_opened(error)}") from None
    with container, suppress(av.FFmpegError):
        yield from _pictures(container, video_track(container, name))
    raise VisionError(f"{name} stopped sending pictures: check its connection.")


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
