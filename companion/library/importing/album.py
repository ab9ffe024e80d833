"""A film's photos, held on disk until its game is stored."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from os import SEEK_END
from typing import IO

import cv2

from companion.events import Entry
from companion.library.importing.imported import Photo
from vision.geometry import Image
from vision.sources.photos import thumbnail

SAME_MOMENT = 0.25  # seconds


class Album:
    """The photos of a `mirrored` film are flipped back, so that the print can be read."""

    def __init__(self, file: IO[bytes], mirrored: bool = False) -> None:
        self._file, self._mirrored = file, mirrored
        self._places: list[tuple[float, int, int]] = []  # time, offset and length

    def add(self, time: float, picture: Image) -> None:
        if self._mirrored:
            picture = cv2.flip(picture, 1)
        offset = self._file.seek(0, SEEK_END)
        insort(self._places, (time, offset, self._file.write(thumbnail(picture))))

    def _near(self, time: float) -> bytes | None:
        """The JPEG that was taken nearest to that time, if one was taken at about that time."""
        index = bisect_left(self._places, (time,))
        around = self._places[max(index - 1, 0) : index + 1]
        for taken, offset, length in sorted(around, key=lambda place: abs(place[0] - time)):
            if abs(taken - time) <= SAME_MOMENT:
                self._file.seek(offset)
                return self._file.read(length)
        return None

    def complete(self, entries: Sequence[Entry], look: Callable[[float], Image | None]) -> None:
        """A second reading of the game may log at moments when the first took no photo."""
        for time in sorted({entry.time for entry in entries if entry.source == "camera"}):
            if self._near(time) is None and (picture := look(time)) is not None:
                self.add(time, picture)

    def photos(self, entries: Sequence[Entry]) -> Iterator[Photo]:
        """A photo for each moment at which the camera logged something, with those entries."""
        seen = (number for number, entry in enumerate(entries) if entry.source == "camera")
        for time, numbers in groupby(seen, lambda number: entries[number].time):
            if found := self._near(time):
                yield list(numbers), found
