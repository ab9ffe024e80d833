"""Frames, and video files as a source of them."""

from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import av
from av.container import InputContainer

from vision.errors import VisionError
from vision.geometry import Image
from vision.sources.colours import Converter
from vision.sources.pace import Pace, pace_of

MAX_FRAME_PIXELS = 40_000_000  # 8K video has 33 million
READS_A_SECOND = 10  # more shows nothing new of hands and dice
LONGEST_DAMAGE = 2000  # packets in a row that give no picture, after which a film is given up
SAME_DAMAGE = 1.0  # seconds within which two faults count as one
USUAL_RATE = 25.0  # frames a second, for a file that does not say
SLOWEST_TIME_LAPSE = 20  # frames a second; phones play theirs at 24 or more
PACE_FRAMES = 900  # from a film's start, at most, from which its pace is judged
OTHER_SPEED = 1.5  # a film that is played within this factor of its true speed is taken as it is
CAPTURE_RATE = "com.android.capture.fps"  # a tag of Android's time-lapses and slow motion
CAPTURE_RATES = (0.001, 10_000)  # frames a second; a tag outside these is nonsense
LENGTH_ERROR = 0.02  # the share by which a whole file's stated length may be off, or else a second
EARLY = 0.9  # of the time between two reads, from which a frame is taken, as times jitter


class Frame(NamedTuple):
    time: float  # seconds, from any start
    picture: Image


Frames = Generator[Frame, None, None]


def check_size(pixels: float, name: str) -> None:
    if pixels > MAX_FRAME_PIXELS:
        raise VisionError(
            f"{name} has frames of over {MAX_FRAME_PIXELS // 1_000_000} million pixels."
        )


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(max(seconds, 0)), 60))


def video_track(container: InputContainer, name: str) -> av.VideoStream:
    """The track with the pictures. Raises VisionError if there is none that can be decoded."""
    track = container.streams.best("video")
    if not isinstance(track, av.VideoStream):
        if container.streams.audio:
            raise VisionError(f"{name} has sound, but no picture.")
        raise VisionError(f"{name} is not a video that can be played.")
    if not track.codec_context:
        raise VisionError(f"{name} is in a video format that cannot be read: save it as H.264.")
    check_size(track.codec_context.width * track.codec_context.height, name)
    track.codec_context.options = {"max_pixels": str(MAX_FRAME_PIXELS)}  # for later frames
    return track


def _open(path: Path) -> InputContainer:
    if not path.is_file():
        raise VisionError(f"Cannot read {path}: there is no such file.")
    try:
        with path.open("rb") as file:
            is_mp4 = file.read(8).endswith(b"ftyp")
    except OSError as error:
        raise VisionError(f"Cannot read {path}: {error.strerror}.") from None
    try:
        return av.open(str(path.resolve()), metadata_errors="ignore")
    except av.FFmpegError:
        if is_mp4:  # a phone writes the index last
            raise VisionError(
                f"{path} has no index of its frames, so it was not recorded or copied to its end: "
                "copy it again."
            ) from None
        raise VisionError(f"{path} is not a video that can be played.") from None


def _length(container: InputContainer, track: av.VideoStream, rate: float) -> float:
    """The seconds that the file says it has, without any that were trimmed off."""
    if container.format.name == "avi":  # FFmpeg shortens an AVI's duration to suit its bytes
        return track.frames / rate
    if track.duration and track.time_base:
        return float(track.duration * track.time_base)
    return (container.duration or 0) / av.time_base


def _capture_rate(container: InputContainer) -> float | None:
    """The frames that were taken in each second, if the file says."""
    with suppress(KeyError, ValueError):
        rate = float(container.metadata[CAPTURE_RATE])
        if CAPTURE_RATES[0] < rate < CAPTURE_RATES[1]:
            return rate
    return None


class Video:
    """A film. `faults` gains a time and a sentence for each one that the reading comes to."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with _open(path) as container:
            track = video_track(container, str(path))
            self._rate = float(track.average_rate or track.guessed_rate or USUAL_RATE)
            self._curve = track.codec_context.color_trc
            self.seconds = _length(container, track, self._rate)
            self._capture_rate = _capture_rate(container)
        self.faults: list[tuple[float, str]] = []

    @property
    def warnings(self) -> list[str]:
        return [text for _, text in self.faults]

    def _note_fault(self, time: float, text: str) -> None:
        if (fault := (max(time, 0), f"{self.path.name} {text}")) not in self.faults:
            self.faults.append(fault)

    def _decoded(self, since: float) -> Generator[tuple[float, av.VideoFrame] | None, None, None]:
        """Each frame with its time, from a little before `since`. None stands for damage."""
        with _open(self.path) as container:
            track = video_track(container, str(self.path))
            track.thread_type = "AUTO"
            tick = float(track.time_base or 1 / self._rate)
            start = track.start_time or 0
            if since > 0:
                with suppress(av.FFmpegError):  # then it is read from its start
                    container.seek(start + int(since / tick), stream=track)
            time = -1 / self._rate
            for frame in _frames_of(container, track):
                if frame is None or frame.is_corrupt:
                    yield None
                    continue
                stamp = ((frame.pts or 0) - start) * tick
                time = stamp if stamp > time else time + 1 / self._rate
                yield time, frame

    def _sound_frames(self, since: float) -> Generator[tuple[float, av.VideoFrame], None, None]:
        """The frames that could be decoded. What is wrong with the file goes into `faults`."""
        time, failures = -1.0, 0
        damaged_at = -2 * SAME_DAMAGE
        with closing(self._decoded(since)) as frames:
            for found in frames:
                if found is None:
                    failures += 1
                    if failures > LONGEST_DAMAGE:
                        break
                    continue
                if failures and time > damaged_at + SAME_DAMAGE:
                    self._note_fault(
                        time, f"is damaged at {clock(time)}: what happened just then may be missed."
                    )
                if failures:
                    damaged_at, failures = time, 0
                time = found[0]
                yield found
        if time < 0 and not since:
            raise VisionError(f"{self.path} is not a video that can be played.")
        # A whole file's length is a little off too, where it is taken from the sound track.
        missing = self.seconds - time - 1 / self._rate
        if time >= 0 and missing > max(1, self.seconds * LENGTH_ERROR):
            if time < damaged_at + SAME_DAMAGE:  # that damage was the cut itself
                self.faults.pop()
            self._note_fault(
                time,
                f"ends early, at {clock(time)} of {clock(self.seconds)}: "
                "it may not have been copied whole.",
            )

    def frames(self, reads_a_second: float = READS_A_SECOND, since: float = 0.0) -> Frames:
        """In order, and at most that many for each second of video."""
        converter = Converter(self._curve)
        due = since - 0.5 / self._rate
        with closing(self._sound_frames(since)) as frames:
            for time, frame in frames:
                if time >= due:
                    due = time + EARLY / reads_a_second
                    yield Frame(time, converter.picture(frame))

    @cached_property
    def _pace(self) -> Pace:
        if self._capture_rate:
            return Pace(1 / self._capture_rate)
        if self._rate < SLOWEST_TIME_LAPSE:
            return Pace()
        converter = Converter(curve=0)  # its colours do not matter
        with closing(self._decoded(0)) as frames:
            sound = filter(None, islice(frames, PACE_FRAMES))
            return pace_of(converter.picture(frame) for _, frame in sound)

    @property
    def speed(self) -> float:
        """The seconds at the table to each second of film."""
        speed = (self._pace.seconds_apart or 1 / self._rate) * self._rate
        if self._pace.jumps:  # pictures that stand for long need no more time
            speed = max(speed, 1.0)
        return 1.0 if 1 / OTHER_SPEED < speed < OTHER_SPEED else speed

    def as_played(self, reads_a_second: float = READS_A_SECOND, since: float = 0.0) -> Frames:
        """The frames by the table's clock, which differs in a time-lapse and in slow motion."""
        speed = self.speed
        if self._pace.jumps:
            self._note_fault(
                0, "jumps from one still picture to the next: the moves between them may be missed."
            )
        elif speed > 1:
            self._note_fault(
                0,
                f"is a time-lapse, about {speed:.0f} times as fast as the game: "
                "what happened between its frames may be missed.",
            )
        with closing(self.frames(reads_a_second * speed, since / speed)) as frames:
            for time, picture in frames:
                yield Frame(time * speed, picture)


def _frames_of(container: InputContainer, track: av.VideoStream) -> Iterator[av.VideoFrame | None]:
    """A None stands for a part of the file that could not be read or decoded."""
    while True:
        try:
            for packet in container.demux(track):
                try:
                    yield from track.decode(packet)
                except av.FFmpegError:
                    yield None
            return
        except av.FFmpegError:
            yield None
