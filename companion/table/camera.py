"""Keeping the newest frame of a camera, and getting the camera back when it fails."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from time import monotonic

from vision.errors import VisionError
from vision.sources import READS_A_SECOND, Frame, Frames, Video, camera_frames

RETRY = 2.0  # seconds


class Camera:
    """A live source. It is read without pause, since unread frames queue up and go stale."""

    def __init__(self, open_source: Callable[[], Frames]) -> None:
        self._open = open_source
        self.problem: str | None = None
        self.latest: Frame | None = None

    def _capture(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                with closing(self._open()) as frames:
                    for frame in frames:
                        self.latest, self.problem = frame, None
                        if stop.is_set():
                            return
            except VisionError as error:
                self.latest, self.problem = None, str(error)
            stop.wait(RETRY)

    def frames(self, stop: threading.Event, wanted: Callable[[], bool]) -> Iterator[Frame | None]:
        """Each new frame, or None when there is none just now."""
        capture = threading.Thread(target=self._capture, args=(stop,), daemon=True)
        capture.start()
        given, due = None, monotonic()
        while not stop.wait(max(0.005, due - monotonic())):
            due, frame = monotonic() + 1 / READS_A_SECOND, self.latest
            yield None if frame is given else frame
            given = frame
        capture.join(1)


class Recording(Camera):
    """A source that can wait: it holds its frame until frames are wanted, and drops none."""

    def __init__(self, open_source: Callable[[], Frames], speed: float = 1.0) -> None:
        super().__init__(open_source)
        self._speed = speed

    def frames(self, stop: threading.Event, wanted: Callable[[], bool]) -> Iterator[Frame | None]:
        shown_at = monotonic()
        try:
            with closing(self._open()) as frames:
                for frame in frames:
                    gap = frame.time - self.latest.time if self.latest else 0
                    if stop.wait(shown_at + gap / self._speed - monotonic()):
                        return
                    self.latest, shown_at = frame, monotonic()
                    while not wanted() and not stop.wait(0.1):
                        yield None
                    yield frame
            self.problem = "The recording has ended."
        except VisionError as error:
            self.problem = str(error)
        yield None


def open_camera(source: str) -> Camera | None:
    """`source` is a webcam's index, a URL, a video file or "none"."""
    if source.lower() == "none":
        return None
    if source.isdecimal() or "://" in source:
        return Camera(lambda: camera_frames(source))
    return Recording(lambda: Video(Path(source)).frames())
