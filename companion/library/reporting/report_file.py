"""A report, and the zip file that holds it. docs/reports.md describes the format."""

import gzip
import io
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from companion.rules import Unreadable
from companion.store import archives

FORMAT = 1
MOST_BYTES = 24_000_000  # GitHub takes attachments of up to 25 MB
MOST_FRAMES = 1000
MOST_UNPACKED = 150_000_000  # bytes of observations, which is well over a quarter of an hour
INDEX, PROFILE, SEEN = "report.json", "profile.json", "seen.jsonl.gz"

Fault = Literal[
    "wrong-move",
    "missed-move",
    "no-such-move",
    "false-ruling",
    "missed-ruling",
    "needless-question",
    "other",
]
_Count = Annotated[int, Field(ge=0, le=100_000)]


class Claim(BaseModel):
    """What the player says really happened."""

    fault: Fault = "other"
    move: str | None = Field(default=None, max_length=1000)  # the move that was really made
    words: str = Field(default="", max_length=2000)


class Timing(BaseModel):
    """When the reported move and its two neighbours were logged, by the observations' clock."""

    before: FiniteFloat
    at: FiniteFloat
    after: FiniteFloat


class Frames(BaseModel):
    """Pictures in a row, as the camera took them, but cropped."""

    known_moves: _Count  # that had been made by the first frame
    left: _Count  # where the crop lay in the whole picture
    top: _Count
    shown: list[tuple[FiniteFloat, str]] = Field(min_length=1, max_length=MOST_FRAMES)


class _Format(BaseModel):
    format: int


class Index(_Format):
    version: str  # of the app that made the report
    record: str  # as far as the move after the reported one
    number: _Count  # of the reported move. The set-up is 0
    claim: Claim = Claim()
    logged: list[dict[str, Any]] = []  # the log's entries round that move, for people to read
    # The rest is for a replay. A game that no camera followed has no timing.
    timing: Timing | None = None
    markers: bool = True
    known_moves: _Count = 0  # that had been made by the first observation
    frames: Frames | None = None


@dataclass
class Report:
    index: Index
    seen: bytes = b""  # as an ObservationLog writes them
    profile: bytes = b""
    pictures: dict[str, bytes] = field(default_factory=dict)  # JPEGs, by their name in the file

    @property
    def size(self) -> int:
        return len(self.seen) + len(self.profile) + sum(map(len, self.pictures.values()))

    def without_pictures(self) -> "Report":
        """Drops the report's pictures, and its profile too, since that holds a photo."""
        return Report(self.index.model_copy(update={"frames": None}), self.seen)

    def packed(self) -> bytes:
        files = {INDEX: self.index.model_dump_json(indent=1).encode()}
        files |= {SEEN: self.seen, PROFILE: self.profile} | self.pictures
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, content in files.items():
                if content:
                    archive.writestr(zipfile.ZipInfo(name), content)  # That gives it no date.
        return packed.getvalue()


def _unzipped(path: Path) -> dict[str, bytes]:
    too_large = Unreadable(f"It holds more than a report's limit of {MOST_BYTES:,} bytes.")
    try:
        if path.stat().st_size > MOST_BYTES:
            raise too_large
        with zipfile.ZipFile(path) as archive:
            members = [archives.checked(member) for member in archive.infolist()]
            if sum(member.file_size for member in members) > MOST_BYTES:
                raise too_large
            files = {}
            for member in members:
                with archive.open(member) as file:
                    files[member.filename] = file.read(member.file_size)
            return files
    except OSError as error:
        raise Unreadable(f"It cannot be opened: {error.strerror}.") from None
    except archives.UNREADABLE:
        raise Unreadable("It is no zip file, or it is damaged or cut short.") from None


def _check_observations(seen: bytes) -> None:
    unpacked = 0
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(seen)) as file:
            while unpacked <= MOST_UNPACKED and (part := file.read(1 << 20)):
                unpacked += len(part)
    except (OSError, EOFError, zlib.error):
        raise Unreadable("Its observations are damaged.") from None
    if unpacked > MOST_UNPACKED:
        raise Unreadable(f"Its observations unpack to more than {MOST_UNPACKED:,} bytes.")


def read_report(path: Path) -> Report:
    """Reads a report's file. Raises Unreadable, with the cause."""
    files = _unzipped(path)
    if INDEX not in files:
        raise Unreadable(f"It is not a report: it has no {INDEX}.")
    text = files.pop(INDEX)
    try:
        if _Format.model_validate_json(text).format > FORMAT:
            raise Unreadable("It was made by a newer release: upgrade ufs-companion.")
        index = Index.model_validate_json(text)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise Unreadable(f"Its {INDEX} is damaged{place and f', at {place}'}.") from None
    report = Report(index, files.pop(SEEN, b""), files.pop(PROFILE, b""), files)
    needed = {SEEN: report.seen} if index.timing else {}
    if index.frames:
        needed |= {PROFILE: report.profile} | {n: files.get(n, b"") for _, n in index.frames.shown}
    for name, content in needed.items():
        if not content:
            raise Unreadable(f"It lacks {name[:40]!r}.")
    _check_observations(report.seen)
    return report
