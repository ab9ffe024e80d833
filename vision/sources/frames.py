"""Frames, and video files as a source of them."""

import os
from collections.abc import Generator
from pathlib import Path
from typing import NamedTuple

import cv2

from vision.errors import VisionError
from vision.geometry import Image

MAX_FRAME_PIXELS = 40_000_000  # 8K video has 33 million
READS_A_SECOND = 10  # more shows nothing new of hands and dice
LONGEST_DAMAGE = 2000  # frames
RUN_UP = 0.5  # seconds; a seek goes by the mean frame rate, and may land a little late

# Our own messages say what went wrong. Media Foundation can take 20 s to start otherwise.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class Frame(NamedTuple):
    time: float  # seconds, from any start
    picture: Image


Frames = Generator[Frame, None, None]


def check_size(capture: cv2.VideoCapture, name: str) -> None:
    pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
    if pixels > MAX_FRAME_PIXELS:
        raise VisionError(
            f"{name} has frames of over {MAX_FRAME_PIXELS // 1_000_000} million pixels."
        )


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(max(seconds, 0)), 60))


class Video:
    """`faults` gains a time and a sentence for each in the file, as the reading comes to it."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise VisionError(f"Cannot read {path}: there is no such file.")
        self._path = path
        self._capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        check_size(self._capture, str(path))
        self._rate = max(self._capture.get(cv2.CAP_PROP_FPS), 1.0)
        self.seconds = max(self._capture.get(cv2.CAP_PROP_FRAME_COUNT), 0.0) / self._rate
        self.faults: list[tuple[float, str]] = []

    @property
    def warnings(self) -> list[str]:
        return [text for _, text in self.faults]

    def _fault(self, time: float, text: str) -> None:
        self.faults.append((max(time, 0), f"{self._path.name} {text}"))

    def _times(self, since: float) -> Generator[float, None, None]:
        """Grabs each frame. Damage fails just as the end does, but then frames follow."""
        if start := max(0.0, since - RUN_UP):
            self._capture.set(cv2.CAP_PROP_POS_MSEC, start * 1000)
        time, failures, damaged_at = -1 / self._rate, 0, None
        while failures < min(LONGEST_DAMAGE, (max(self.seconds - time, 0) + 3) * self._rate):
            if not self._capture.grab():
                failures += 1
                continue
            if failures:
                if damaged_at is None or time > damaged_at + 1:
                    self._fault(
                        time, f"is damaged at {clock(time)}: what happened just then may be missed."
                    )
                damaged_at, failures = time, 0
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            yield (time := stamp if stamp > time else time + 1 / self._rate)
        # A sound file's length is a little off too, where it is taken from the sound track.
        if time >= 0 and self.seconds - time - 1 / self._rate > max(1, self.seconds / 50):
            if damaged_at is not None and time < damaged_at + 1:  # the cut itself
                self.faults.pop()
            self._fault(
                time,
                f"ends early, at {clock(time)} of {clock(self.seconds)}: "
                "it may not have been copied whole.",
            )

    def frames(self, reads_a_second: float = READS_A_SECOND, since: float = 0.0) -> Frames:
        """In order, once, and at most that many for each second of video."""
        due = first = since - 0.5 / self._rate
        try:
            for time in self._times(since):
                if time >= due and (picture := self._capture.retrieve()[1]) is not None:
                    due = time + 0.9 / reads_a_second
                    yield Frame(time, picture)
        finally:
            self._capture.release()
        if due == first and not since:
            raise VisionError(f"{self._path} is not a video that can be played.")
