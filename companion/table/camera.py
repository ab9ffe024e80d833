"""Keeping the newest frame of a camera, and getting the camera back when it fails."""

import io
import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from time import monotonic

from vision.errors import VisionError
from vision.geometry import Image
from vision.photos import read_photo
from vision.sources import MAX_FRAME_PIXELS, READS_A_SECOND, Frame, Frames, Video, camera_frames

RETRY = 2.0  # seconds
PHONE_SILENCE = 4.0
WEBCAMS = 6  # the indexes that are tried
_glimpsing = threading.Lock()


class Camera:
    """A live source. It is read without pause, since unread frames queue up and go stale."""

    def __init__(self, open_source: Callable[[], Frames], source: str = "") -> None:
        self._open, self.source = open_source, source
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


class Phone(Camera):
    """A phone's browser sends it pictures."""

    def __init__(self) -> None:
        super().__init__(self._received, "phone")
        self._inbox = queue.Queue[Frame](maxsize=1)
        self.problem = "Scan the code under Camera with your phone."

    def receive(self, data: bytes) -> None:
        frame = Frame(monotonic(), read_photo(io.BytesIO(data), "That frame", MAX_FRAME_PIXELS))
        with suppress(queue.Full):
            self._inbox.put_nowait(frame)

    def _received(self) -> Frames:
        with suppress(queue.Empty):
            while True:
                yield self._inbox.get(timeout=PHONE_SILENCE)
        raise VisionError("The phone sends no pictures: scan the code under Camera, and wake it.")


def glimpse(index: int) -> Image | None:
    """A picture from a webcam that is not in use, or None if there is no such webcam."""
    with _glimpsing, suppress(VisionError), closing(camera_frames(str(index))) as frames:
        return next(islice(frames, 3, None)).picture  # the first ones are often black
    return None


def open_camera(source: str) -> Camera | None:
    """`source` is a webcam's index, a URL, a video file, "phone" or "none"."""
    if source.lower() in ("none", "phone"):
        return Phone() if source.lower() == "phone" else None
    if source.isdecimal() or "://" in source:
        return Camera(lambda: camera_frames(source), source)
    return Recording(lambda: Video(Path(source)).frames())
