"""What the camera saw of a film, kept on disk so that memory does not grow with its length."""

import gzip
import pickle
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import IO

from vision.observation import Observation

SETTLED = 10.0  # seconds without a change, after which the referee has nothing more to wait for
REMINDER = 1.0  # seconds between notes of such a table


class Notes:
    """They can be read any number of times, once the last has been added."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._writer = file, gzip.GzipFile(mode="wb", compresslevel=1, fileobj=file)
        self._changed_at = 0.0
        self.last = Observation(0.0)

    def add(self, seen: Observation) -> None:
        if not (same := replace(self.last, time=seen.time) == seen):
            self._changed_at = seen.time
        elif self._changed_at + SETTLED < seen.time < self.last.time + REMINDER:
            return
        self._writer.write(pickle.dumps(seen.time if same else seen))
        self.last = seen

    def close(self) -> None:
        self._writer.close()

    def __iter__(self) -> Iterator[Observation]:
        self.close()
        self._file.seek(0)
        seen = Observation(0.0)
        with gzip.GzipFile(mode="rb", fileobj=self._file) as reader, suppress(EOFError):
            while True:
                note = pickle.load(reader)
                yield (seen := note if isinstance(note, Observation) else replace(seen, time=note))
