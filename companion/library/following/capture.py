"""What the referee saw, and the last minute's pictures, to replay a fault. See docs/referee.md."""

import io
import json
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from pydantic import BaseModel, Field, ValidationError

from calibration.profile import Profile, parse_profile
from companion.events import Entry, Game, Source
from companion.library.following.observation_log import ObservationLog, read_observations
from companion.rules import RecordError, lay_out, parse_record
from companion.store import archives
from companion.store.codec import decode, encode
from vision.errors import VisionError
from vision.geometry import Image
from vision.observation import COLOURS, MOTHERSHIP, Observation
from vision.sources.frames import MAX_FRAME_PIXELS, Frame
from vision.sources.photos import jpeg, read_photo

FORMAT = 2
SECONDS = 60
MOST_BYTES = 50_000_000  # of pictures: less than a minute is kept if they are large and all differ
SHORTEST_GAP = 0.15  # seconds between two pictures, unless the log has grown
UNCHANGED = 12  # grey levels, within which a small copy of the picture differs only by noise
MAX_PART = 30_000_000  # bytes in any one file of a capture
MOST_FRAMES, MOST_ENTRIES = 5000, 10_000
MOST_NOTES = 150_000  # four hours
SEEN = "seen.jsonl.gz"


@dataclass(frozen=True)
class Moment:
    time: float
    jpeg: bytes
    entries: int  # in the log when this frame arrived


class Recorder:
    def __init__(self) -> None:
        self.logged = 0  # entries of the log, once the referee had spoken of the last note
        self._notes, self._taps = ObservationLog(io.BytesIO()), list[tuple[int, int, int]]()
        self._moments = deque[Moment]()
        self._sample: Image = np.zeros(0, np.uint8)
        self._bytes = 0

    @property
    def full(self) -> bool:
        return self._notes.count >= MOST_NOTES

    def note(self, seen: Observation, entries: int) -> None:
        """What the referee is about to be given, and the length of the log by then."""
        if entries > self.logged:
            self._taps.append((self._notes.count, self.logged, entries))
        self._notes.add(seen)
        self.logged = entries

    def keep(self, frame: Frame, entries: int) -> None:
        last = self._moments[-1] if self._moments else None
        if last and frame.time < last.time + SHORTEST_GAP and last.entries == self.logged:
            return
        sample = cv2.resize(frame.picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_LINEAR)
        sample = cv2.blur(sample, (3, 3))
        if last and cv2.norm(self._sample, sample, cv2.NORM_INF) < UNCHANGED:
            packed = last.jpeg  # a still table costs nothing
        else:
            packed, self._sample = jpeg(frame.picture, 88), sample
            self._bytes += len(packed)
        self._moments.append(Moment(frame.time, packed, entries))
        while self._moments[0].time < frame.time - SECONDS or self._bytes > MOST_BYTES:
            oldest = self._moments.popleft()
            if oldest.jpeg is not self._moments[0].jpeg:
                self._bytes -= len(oldest.jpeg)

    def frames(self) -> list[tuple[float, bytes]]:
        """The time and the JPEG of each frame that is kept."""
        return [(moment.time, moment.jpeg) for moment in list(self._moments)]

    def pack(self, profile: Profile, game: Game, markers: bool) -> bytes:
        moments, names = list(self._moments), dict[bytes, str]()
        for moment in moments:
            names.setdefault(moment.jpeg, f"frames/{len(names):04}.jpg")
        index = {
            "format": FORMAT,
            "header": "\n".join(game.first_board.setup.header()),
            "markers": markers,
            "frames": [(moment.time, names[moment.jpeg], moment.entries) for moment in moments],
            "log": [(encode(entry.event), entry.source, entry.time) for entry in game.entries],
            "taps": [*self._taps, (self._notes.count, self.logged, len(game.entries))],
        }
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.writestr("capture.json", json.dumps(index))
            archive.writestr("profile.json", profile.to_json())
            archive.writestr("game.ufs", game.record)
            archive.writestr(SEEN, self._notes.so_far())
            for data, name in names.items():
                archive.writestr(name, data)
        return packed.getvalue()


class _Index(BaseModel):
    format: int = Field(le=FORMAT)
    header: str
    markers: bool
    frames: list[tuple[float, str, int]] = Field(min_length=1)
    log: list[tuple[dict[str, Any], Source, float]]
    # Before which note, and which entries of the log that the referee did not make.
    taps: list[tuple[int, int, int]] = []


class Capture:
    """`game` is as it stood at the first frame, and `whole` as it stood at the last."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._index = index = _Index.model_validate_json(self._read("capture.json"))
            if len(index.frames) > MOST_FRAMES or len(index.log) > MOST_ENTRIES:
                raise VisionError(
                    f"{path} is too long: a capture holds at most {MOST_FRAMES:,} frames "
                    f"and {MOST_ENTRIES:,} entries of a log."
                )
            self._log = [Entry(decode(event), source, time) for event, source, time in index.log]
            self.game = Game(lay_out(parse_record(index.header).setup))
            for entry in self._log[: index.frames[0][2]]:
                self.game = self.game.after(entry)
            self.whole = reduce(Game.after, self._log[len(self.game.entries) :], self.game)
        except (ValidationError, RecordError, LookupError, TypeError, AttributeError):
            raise VisionError(f"{path} is damaged, or from a newer release.") from None
        self.profile = parse_profile(self._read("profile.json"), f"the profile in {path}")
        self.markers = index.markers

    def _read(self, name: str) -> bytes:
        try:
            with zipfile.ZipFile(self._path) as archive:
                if name not in archive.NameToInfo:
                    cause = f"it lacks {name[:40]!r}"
                elif (file := archives.checked(archive.getinfo(name))).file_size > MAX_PART:
                    raise VisionError(f"{self._path} holds a file of over {MAX_PART:,} bytes.")
                else:
                    with archive.open(file) as part:
                        return part.read(MAX_PART)
        except OSError as error:
            raise VisionError(f"Cannot read {self._path}: {error.strerror}.") from None
        except archives.UNREADABLE:
            cause = "it is damaged or cut short"
        raise VisionError(f"{self._path} is not a whole capture: {cause}.")

    @property
    def exact(self) -> bool:
        """Format 1 has only the pictures."""
        return self._index.format > 1

    def _sound(self, seen: Observation) -> bool:
        grid, dice = self.profile.grid, [*seen.beside, *filter(None, seen.dice.values())]
        rows = {f"{MOTHERSHIP}:{row}" for row in range(grid.layout.sky_rows + 1)}
        spots = {*seen.pieces, *(f"base:{space}" for space in seen.dice)}
        odds = [*seen.pieces.values(), *seen.extra_ships.values()]
        odds += [share for die in dice for share in (die.presence, *die.values, *die.colours)]
        return (
            spots - rows <= grid.spots.keys()
            and all((len(die.values), len(die.colours)) == (6, len(COLOURS)) for die in dice)
            and all(0 <= share <= 1 for share in odds)
        )

    def seen(self) -> tuple[Game, Iterator[Observation | Entry]]:
        """The game when the referee took it up, and all that it was given from then on."""
        taps = {note: self._log[first:last] for note, first, last in self._index.taps}
        game = reduce(Game.after, taps.pop(0, []), Game(self.game.first_board))

        def moments() -> Iterator[Observation | Entry]:
            try:
                for number, seen in enumerate(read_observations(io.BytesIO(self._read(SEEN))), 1):
                    if number > MOST_NOTES or not self._sound(seen):
                        raise ValueError
                    yield seen
                    yield from (replace(tap, time=seen.time) for tap in taps.get(number, ()))
            except (ValueError, AttributeError, OSError, zlib.error):
                raise VisionError(f"{self._path} is damaged.") from None

        return game, moments()

    def moments(self) -> Iterator[Frame | Entry]:
        """The frames, and between them what the player tapped."""
        start, _, logged = self._index.frames[0]
        shown, picture = None, np.zeros(0)
        for time, name, entries in self._index.frames:
            taps = (entry for entry in self._log[logged:entries] if entry.source == "player")
            yield from (Entry(tap.event, "player", time - start) for tap in taps)
            if name != shown:
                picture = read_photo(io.BytesIO(self._read(name)), "a frame", MAX_FRAME_PIXELS)
            shown, logged = name, entries
            yield Frame(time - start, picture)

    def photos(self) -> Iterator[tuple[range, Image]]:
        """Each frame after which the log grew, with those entries."""
        frames = [*self._index.frames, (0.0, "", len(self._log))]
        for (_, name, first), (_, _, last) in pairwise(frames):
            if first < last:
                picture = read_photo(io.BytesIO(self._read(name)), "a frame", MAX_FRAME_PIXELS)
                yield range(len(self._log))[first:last], picture
