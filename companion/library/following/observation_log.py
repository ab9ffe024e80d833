"""All that the camera saw, small enough to keep: a compressed line of JSON for each frame."""

import gzip
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import IO

from pydantic import TypeAdapter

from vision.observation import Observation

LONGEST_LINE = 100_000  # bytes; a whole table takes about 6,000
_OBSERVATION = TypeAdapter(Observation)
_NOTHING = Observation(0.0)


class ObservationLog:
    """A line has the time, and the fields that have changed."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._writer = file, gzip.GzipFile(mode="wb", compresslevel=1, fileobj=file)
        self.last, self.count = _NOTHING, 0

    def add(self, seen: Observation) -> None:
        changed = {name for name, now in vars(seen).items() if now != getattr(self.last, name)}
        self._writer.write(_OBSERVATION.dump_json(seen, include={"time", *changed}) + b"\n")
        self.last, self.count = seen, self.count + 1

    def so_far(self) -> bytes:
        self._writer.flush()
        self._file.seek(0)
        return self._file.read()

    def close(self) -> None:
        self._writer.close()

    def __iter__(self) -> Iterator[Observation]:
        """Any number of times, once the last has been added."""
        self.close()
        self._file.seek(0)
        return read_observations(self._file)


def read_observations(file: IO[bytes]) -> Iterator[Observation]:
    seen = _NOTHING
    # Those taken from a game in progress have no end mark.
    with gzip.GzipFile(mode="rb", fileobj=file) as reader, suppress(EOFError):
        while line := reader.readline(LONGEST_LINE):
            changed = _OBSERVATION.validate_python(fields := json.loads(line))
            yield (seen := replace(seen, **{name: getattr(changed, name) for name in fields}))
