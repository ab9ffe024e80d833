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
PHONE_SILENCE = 4.0  # seconds without a picture, after which the phone counts as gone
SHORTEST_WAIT = 0.005  # seconds between frames, so that a slow reader leaves other threads a turn
WANTED_CHECK = 0.1  # seconds between a recording's checks of whether its frames are wanted
MOST_TIMED, FEWEST_TIMED = 15, 5  # frames, from whose arrivals the rate is worked out
WARM_UP_FRAMES = 3  # A webcam's first frames are often black.
LEAST_SIDE = 1280  # pixels along the board, below which pips are lost
LEAST_RATE = 0.7 * READS_A_SECOND
_glimpsing = threading.Lock()


def _size_in_words(frame: Frame) -> str:
    height, width = frame.picture.shape[:2]
    return f"{width} x {height} pixels"


class Camera:
    """A live source. It is read without pause, since unread frames queue up and go stale."""

    def __init__(self, open_source: Callable[[], Frames], source: str = "") -> None:
        self._open, self.source = open_source, source
        self.problem: str | None = None
        self.latest: Frame | None = None
        self._arrivals = deque[float](maxlen=MOST_TIMED)

    @property
    def rate(self) -> float | None:
        """Frames a second, as they really arrive."""
        times = tuple(self._arrivals)
        if len(times) < FEWEST_TIMED:
            return None
        seconds = max(times[-1] - times[0], 1e-3)  # A coarse clock may not have ticked.
        return (len(times) - 1) / seconds

    @property
    def refocuses(self) -> bool:
        """Whether opening it again makes it focus anew."""
        return self.source == "pi" or isinstance(self, PluggedIn)

    def granted(self) -> str | None:
        """Describes the pictures that really arrive, which may not be those it was asked for."""
        frame, rate = self.latest, self.rate
        if frame is None:
            return None
        if rate:
            return f"{_size_in_words(frame)}, {rate:.0f} a second"
        return _size_in_words(frame)

    def shortcomings(self) -> list[str]:
        frame, rate = self.latest, self.rate
        if frame is None:
            return []
        found = []
        if max(frame.picture.shape) < LEAST_SIDE:
            found.append(
                f"The camera gives only {_size_in_words(frame)}, too few for the pips: "
                "close other programs that use it, or use another camera or a phone."
            )
        if rate and rate < LEAST_RATE:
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
        while not stop.wait(max(SHORTEST_WAIT, due - monotonic())):
            due, frame = monotonic() + 1 / READS_A_SECOND, self.latest
            yield None if frame is given else frame
            given = frame
        capture.join(1)


class PluggedIn(Camera):
    """A webcam on this computer."""

    def __init__(self, source: str) -> None:
        self._webcam = Webcam(source)
        super().__init__(self._webcam.frames, source)

    def granted(self) -> str | None:
        size_and_rate = super().granted()
        if size_and_rate is None:
            return None
        parts = [size_and_rate]
        if codec := self._webcam.codec:
            parts.append(codec)
        if locks := self._webcam.locks:
            parts += [f"{control.name} locked" for control in locks.held]
            parts += [f"{name} cannot be locked" for name in locks.refused]
        return ", ".join(parts)

    def _speed_up(self) -> str:
        if (codec := self._webcam.codec) in ("", "MJPG"):
            return "add light"
        return f"it refused MJPG and sends {codec}, so try a USB 3 port with no hub"


def _idle_until(wanted: Callable[[], bool], stop: threading.Event) -> Iterator[None]:
    while not wanted() and not stop.wait(WANTED_CHECK):
        yield None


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
                yield from _idle_until(wanted, stop)
            with closing(self._open()) as frames:
                for frame in frames:
                    gap = frame.time - last.time if last else 0
                    if stop.wait(shown_at + gap / self._speed - monotonic()):
                        return
                    self.latest, last, shown_at = frame, frame, monotonic()
                    yield from _idle_until(wanted, stop)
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
        return next(islice(frames, WARM_UP_FRAMES, None)).picture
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
    film = Path(source)
    return Recording(lambda: Video(film).as_played(), first_shown=lambda: good_frame(film))
