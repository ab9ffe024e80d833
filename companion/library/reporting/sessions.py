"""Saving what the referee saw, so that any move can be reported long afterwards.

A session is one unbroken stretch of a game, seen through one profile. Each has a folder under
`observations/`. The folders are only a help: any may be lost, and play never depends on one.
"""

import io
import math
import shutil
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from calibration.profile import Profile, load_profile
from companion.library.following.observation_log import ObservationLog, read_observations
from companion.store.database import Store
from companion.store.usage import OBSERVATIONS, size_of
from vision.errors import VisionError
from vision.observation import Observation

BUDGET = 300_000_000  # bytes for all sessions, beyond which the oldest are removed
CHUNK_SECONDS = 10.0  # of observations in one file
AFTER_THE_END = 60.0  # seconds that are still saved once the game is over
INDEX, PROFILE, CHUNK = "index.json", "profile.json", ".jsonl.gz"


class SessionIndex(BaseModel):
    markers: bool = True
    first_entry: int  # the length of the log when the session began
    times: dict[int, float] = {}  # when each later entry was logged, by the observations' clock
    from_film: bool = False


class RecentFrames(NamedTuple):
    """The live camera's last minute as JPEGs with their times, and its session's folder."""

    folder: Path
    frames: Sequence[tuple[float, bytes]]


def _prefix(store: Store, game_id: int) -> str:
    """A restored backup may give the id to another game, so the start is part of the name."""
    return f"{game_id}-{store.started(game_id):.3f}"


def _made_at(folder: Path) -> str:
    return folder.name.rpartition("-")[2]


def new_folder(store: Store, game_id: int) -> Path:
    """Names the folder for a new session, and makes room for it."""
    home = store.folder / OBSERVATIONS
    with suppress(OSError):
        used = 0
        for folder in sorted(home.iterdir(), key=_made_at, reverse=True):
            used += size_of(folder)
            if used > BUDGET:
                shutil.rmtree(folder)
    return home / f"{_prefix(store, game_id)}-{time.time_ns()}"


class SessionWriter:
    """It holds its files in memory until `save` is called."""

    def __init__(self, profile: Profile, index: SessionIndex) -> None:
        self.index = index
        self._unsaved = {PROFILE: profile.to_json().encode()}
        self._chunk, self._chunk_start = ObservationLog(io.BytesIO()), 0.0

    def add(self, seen: Observation) -> None:
        if self._chunk.count and seen.time >= self._chunk_start + CHUNK_SECONDS:
            self._pack_chunk()
            self._chunk = ObservationLog(io.BytesIO())
        if not self._chunk.count:
            self._chunk_start = seen.time
        self._chunk.add(seen)

    def _pack_chunk(self) -> None:
        if self._chunk.count:
            self._unsaved[f"{self._chunk_start:.3f}{CHUNK}"] = self._chunk.so_far()

    def save(self, folder: Path) -> None:
        """Writes the files that are waiting. Any that a full disk refuses are lost in silence."""
        self._pack_chunk()
        self._unsaved[INDEX] = self.index.model_dump_json().encode()
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            for name, content in self._unsaved.items():
                (draft := folder / "draft").write_bytes(content)
                draft.replace(folder / name)
        self._unsaved.clear()

    def save_for(self, store: Store, game_id: int) -> None:
        """Saves a finished session."""
        self.save(new_folder(store, game_id))


class LiveSession:
    """Saves a live game's observations as it goes: with each move, and every few seconds."""

    def __init__(self, store: Store, game_id: int, profile: Profile, index: SessionIndex) -> None:
        self.folder = new_folder(store, game_id)
        self._writer = SessionWriter(profile, index)
        self._saved_at = self._logged_at = -math.inf

    def add(self, seen: Observation, entries: int, game_over: bool) -> None:
        """`entries` is the length of the log, with what the referee made of this observation."""
        index = self._writer.index
        new_entries = range(index.first_entry + len(index.times), entries)
        if new_entries:
            index.times.update(dict.fromkeys(new_entries, seen.time))
            self._logged_at = seen.time
        if game_over and seen.time > self._logged_at + AFTER_THE_END:
            return
        self._writer.add(seen)
        if new_entries or seen.time >= self._saved_at + CHUNK_SECONDS:
            self._saved_at = seen.time
            self.save()

    def save(self) -> None:
        self._writer.save(self.folder)


class Session:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.index = SessionIndex.model_validate_json((folder / INDEX).read_bytes())

    def profile(self) -> Profile | None:
        with suppress(VisionError):
            return load_profile(self.folder / PROFILE)
        return None

    def time_of(self, entry: int) -> float:
        """An entry from before the session is at minus infinity, and a later one at infinity."""
        if entry < self.index.first_entry:
            return -math.inf
        return self.index.times.get(entry, math.inf)

    def observations(self, since: float, until: float) -> Iterator[Observation]:
        """Gives the saved observations, without any that are damaged."""
        chunks = {}
        for path in self.folder.glob(f"*{CHUNK}"):
            with suppress(ValueError):
                chunks[float(path.name.removesuffix(CHUNK))] = path
        for start in sorted(chunks):
            if since - CHUNK_SECONDS <= start <= until:
                with suppress(OSError, ValueError, zlib.error), chunks[start].open("rb") as file:
                    yield from (s for s in read_observations(file) if since <= s.time <= until)


def sessions_of(store: Store, game_id: int) -> list[Session]:
    """Gives the game's sessions that can be read, the earliest first."""
    sessions = []
    for folder in sorted((store.folder / OBSERVATIONS).glob(f"{_prefix(store, game_id)}-*")):
        with suppress(OSError, ValidationError):
            sessions.append(Session(folder))
    return sessions
