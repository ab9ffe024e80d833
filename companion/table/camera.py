"""Keeping the newest frame of a camera, and getting the camera back when it fails."""

import io
import logging
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from time import monotonic

from vision.errors import VisionError
from vision.geometry import Image
from vision.sources.frame_quality import good_frame
from vision.sources.frames import MAX_FRAME_PIXELS, READS_A_SECOND, Frame, Frames, Video
from vision.sources.photos import read_photo
from vision.sources.streams import pi_frames, stream_address, stream_frames
from vision.sources.webcams import Webcam, identity, is_webcam

RETRY = 2.0  # seconds
PHONE_SILENCE = 4.0
LEAST_SIDE = 1280  # pixels along the board, below which pips are lost
LEAST_RATE = 0.7 * READS_A_SECOND
_glimpsing = threading.Lock()


class Camera:
    """A live source. It is read without pause, since unread frames queue up and go stale."""

    def __init__(self, open_source: Callable[[], Frames], source: str = "") -> None:
        self._open, self.source = open_source, source
        self.problem: str | None = None
        self.latest: Frame | None = None
        self._arrivals = deque[float](maxlen=15)

    @property
    def rate(self) -> float | None:
        """Frames a second, as they really arrive."""
        times = tuple(self._arrivals)
        return (len(times) - 1) / max(times[-1] - times[0], 1e-3) if len(times) > 4 else None

    @property
    def refocuses(self) -> bool:
        """Whether it holds its focus until it is opened again."""
        return self.source == "pi" or isinstance(self, PluggedIn)

    def granted(self) -> str | None:
        """What it gives, whatever it was asked for."""
        if (frame := self.latest) is None:
            return None
        pace = f", {rate:.0f} a second" if (rate := self.rate) else ""
        return "{1} x {0} pixels".format(*frame.picture.shape) + pace

    def shortcomings(self) -> list[str]:
        frame, found = self.latest, []
        if frame and max(frame.picture.shape) < LEAST_SIDE:
            size = "{1} x {0}".format(*frame.picture.shape)
            found.append(
                f"The camera gives only {size} pixels, too few for the pips: "
                "close other programs that use it, or use another camera or a phone."
            )
        if frame and (self.rate or LEAST_RATE) < LEAST_RATE:
            found.append(f"The camera is slow, so quick moves may be missed: {self._speed_up()}.")
        return found

    def _speed_up(self) -> str:
        return "add light, and bring it nearer to the Wi-Fi if it uses that"

    def _capture(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self._arrivals.clear()
            try:
                with closing(self._open()) as frames:
                    for frame in frames:
                        self._arrivals.append(monotonic())
                        self.latest, self.problem = frame, None
                        if stop.is_set():
                            return
            except VisionError as error:
                self.latest, self.problem = None, str(error)
            except Exception:  # a driver may raise anything
                logging.getLogger(__name__).exception("The camera failed")
                self.latest, self.problem = None, "The camera has failed, and is being restarted."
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


class PluggedIn(Camera):
    def __init__(self, source: str) -> None:
        self._webcam = Webcam(source)
        super().__init__(self._webcam.frames, source)

    def granted(self) -> str | None:
        locks, given = self._webcam.locks, super().granted()
        parts = [given, self._webcam.codec]
        parts += [f"{control.name} locked" for control in locks.held] if locks else []
        parts += [f"{name} cannot be locked" for name in locks.refused] if locks else []
        return given and ", ".join(filter(None, parts))

    def _speed_up(self) -> str:
        if (codec := self._webcam.codec) in ("", "MJPG"):
            return "add light"
        return f"it refused MJPG and sends {codec}, so try a USB 3 port with no hub"


class Recording(Camera):
    """A source that can wait: it holds its frame until frames are wanted, and drops none."""

    def __init__(
        self,
        open_source: Callable[[], Frames],
        speed: float = 1.0,
        first_shown: Callable[[], Frame] | None = None,
    ) -> None:
        """`first_shown` gives a picture to calibrate from, as the first frame may be black."""
        super().__init__(open_source)
        self._speed, self._first_shown = speed, first_shown

    def frames(self, stop: threading.Event, wanted: Callable[[], bool]) -> Iterator[Frame | None]:
        shown_at, last = monotonic(), None
        try:
            if self._first_shown:
                self.latest = self._first_shown()
                while not wanted() and not stop.wait(0.1):
                    yield None
            with closing(self._open()) as frames:
                for frame in frames:
                    gap = frame.time - last.time if last else 0
                    if stop.wait(shown_at + gap / self._speed - monotonic()):
                        return
                    self.latest, last, shown_at = frame, frame, monotonic()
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


def glimpse(index: str) -> Image | None:
    """A picture from a webcam, or None if there is no such webcam or this app is using it."""
    with _glimpsing, suppress(VisionError), closing(Webcam(index).frames(wait=0)) as frames:
        return next(islice(frames, 3, None)).picture  # the first ones are often black
    return None


def index_of(camera: Camera | None) -> str | None:
    return identity(camera.source) if isinstance(camera, PluggedIn) else None


def open_camera(source: str) -> Camera | None:
    """`source` is a webcam's index or device, a URL, a video file, "pi", "phone" or "none"."""
    match source.lower():
        case "none":
            return None
        case "phone":
            return Phone()
        case "pi":
            return Camera(pi_frames, "pi")
    if address := stream_address(source):
        return Camera(lambda: stream_frames(address), address)
    if is_webcam(source):
        return PluggedIn(source)
    return Recording(lambda: Video(Path(source)).as_played(), 1.0, lambda: good_frame(Path(source)))
