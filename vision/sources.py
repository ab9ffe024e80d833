"""Frames from a webcam, a stream or a video file."""

import os
from collections.abc import Generator
from pathlib import Path
from time import monotonic
from typing import NamedTuple
from urllib.parse import urlsplit

import cv2
import numpy as np

from vision.errors import VisionError
from vision.geometry import Image

MAX_FRAME_PIXELS = 40_000_000  # 8K video has 33 million
TIMEOUT_MS = 5000
FROZEN = 10.0  # seconds of identical frames, which no real sensor gives
READS_A_SECOND = 10  # more shows nothing new of hands and dice

# Our own messages say what went wrong. Media Foundation can take 20 s to start otherwise.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class Frame(NamedTuple):
    time: float  # seconds, from any start
    picture: Image


Frames = Generator[Frame, None, None]


def _check_size(capture: cv2.VideoCapture, name: str) -> None:
    pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
    if pixels > MAX_FRAME_PIXELS:
        raise VisionError(
            f"{name} has frames of over {MAX_FRAME_PIXELS // 1_000_000} million pixels."
        )


class Video:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise VisionError(f"Cannot read {path}: there is no such file.")
        self._path = path
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        _check_size(self._capture, str(path))
        self._rate = max(self._capture.get(cv2.CAP_PROP_FPS), 1.0)
        self.seconds = max(self._capture.get(cv2.CAP_PROP_FRAME_COUNT), 0.0) / self._rate

    def frames(self) -> Frames:
        """In order, once, and at most READS_A_SECOND for each second of video."""
        time, due = -1 / self._rate, 0.0
        try:
            while self._capture.grab():
                stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                time = stamp if stamp > time else time + 1 / self._rate
                if time >= due and (picture := self._capture.retrieve()[1]) is not None:
                    due = time + 0.9 / READS_A_SECOND
                    yield Frame(time, picture)
        finally:
            self._capture.release()
        if not due:
            raise VisionError(f"{self._path} is not a video that can be played.")


def camera_frames(source: str) -> Frames:
    """Frames from a webcam's index or a stream's URL. Raises VisionError when they stop."""
    if source.isdecimal():
        name, capture = f"Camera {source}", cv2.VideoCapture(int(source[:4]))
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))  # raw HD is slow
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
    else:
        name = f"The stream at {urlsplit(source).hostname}"  # the rest may hold a password
        waits = [
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
            TIMEOUT_MS,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC,
            TIMEOUT_MS,
        ]
        capture = cv2.VideoCapture(source, cv2.CAP_FFMPEG, waits)
    try:
        if not capture.isOpened():
            raise VisionError(
                f"{name} cannot be opened: check that it is connected and not in use."
            )
        _check_size(capture, name)
        sample: Image = np.zeros(0)
        fresh_at = monotonic()
        while (picture := capture.read()[1]) is not None and monotonic() - fresh_at < FROZEN:
            if not source.isdecimal() or not np.array_equal(sample, picture[::8, ::8]):
                sample, fresh_at = picture[::8, ::8], monotonic()
            yield Frame(monotonic(), picture)
        raise VisionError(f"{name} stopped sending pictures: check its cable or connection.")
    finally:
        capture.release()
