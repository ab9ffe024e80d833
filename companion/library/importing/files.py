"""Telling what a file is by its content, and reading those that hold a log already."""

import codecs
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from companion.events import Entry, Game, Source
from companion.library.games import game_of
from companion.library.importing.imported import Imported
from companion.library.own_tiles import OwnTile
from companion.rules import Record, RecordError, Unreadable, parse_record
from companion.rules.records.record import read_record
from companion.store.codec import decode
from companion.store.database import Label

EXPORT_FORMAT = 1
MAX_EXPORT = 30_000_000  # bytes
MOST_ENTRIES = 10_000
LATEST = 2**33  # seconds since 1970: every system can still write that as a date
Progress = Callable[[str, float], None]  # what is being done, and the share of it that is done
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")


class Known(NamedTuple):
    """What a film need not show."""

    setup: Record | None = None  # up to the film's start
    tiles: Sequence[OwnTile] = ()  # with the player's corrections of our values


class _Line(BaseModel, extra="allow"):
    source: Source
    time: float = Field(ge=0, le=LATEST)


class _Export(BaseModel):
    format: int = EXPORT_FORMAT
    record: str
    name: str = Field("", max_length=100)
    notes: str = Field("", max_length=10_000)
    started: float | None = Field(None, ge=0, le=LATEST)
    log: list[Any] = Field([], max_length=MOST_ENTRIES)


def _logged(plain: Game, log: list[Any]) -> Game:
    """The log has the rulings and corrections too. It serves if it gives the record's moves."""
    game = Game(plain.board)
    with suppress(RecordError, ValueError, LookupError, TypeError):
        for fields in log:
            line = _Line.model_validate(fields)
            game = game.after(Entry(decode(fields), line.source, line.time))
        if game.record == plain.record:
            return game
    return plain


def _export(path: Path) -> Imported:
    if path.stat().st_size > MAX_EXPORT:
        raise Unreadable(f"An export may hold at most {MAX_EXPORT:,} bytes.")
    try:
        export = _Export.model_validate_json(path.read_bytes().removeprefix(codecs.BOM_UTF8))
    except ValidationError:
        raise Unreadable("That JSON is not a game exported by this app, or is damaged.") from None
    if export.format > EXPORT_FORMAT:
        raise Unreadable("That export is from a newer release: upgrade ufs-companion.")
    started = export.started or time.time()
    game = _logged(game_of(parse_record(export.record), started), export.log)
    return Imported(game, started, Label(export.name, export.notes))


def _capture(path: Path) -> Imported:
    from companion.library.following.capture import Capture
    from vision.sources.photos import keepsake

    capture = Capture(path)
    photos = [(entries, keepsake(picture)) for entries, picture in capture.photos()]
    times = [entry.time for entry in capture.whole.entries if 0 < entry.time < LATEST]
    return Imported(capture.whole, min(times, default=time.time()), photos=photos)


@contextmanager
def reading(path: Path, known: Known, progress: Progress) -> Iterator[Imported]:
    """Raises RecordError or VisionError."""
    try:
        if not path.is_file():
            raise Unreadable("There is no such file.")
        with path.open("rb") as file:
            head = file.read(4096).removeprefix(codecs.BOM_UTF8)
    except OSError as error:
        raise Unreadable(f"It cannot be opened: {error.strerror}.") from None
    if not head:
        raise Unreadable("It is empty.")
    if head.startswith(b"PK\x03\x04"):
        yield _capture(path)
    elif _BINARY.search(head) and not head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        from companion.library.importing.film import reading_film  # a record needs no OpenCV

        with reading_film(path, known, progress) as imported:
            yield imported
    elif head.lstrip().startswith((b"{", b"[")):
        yield _export(path)
    else:
        yield Imported(game_of(read_record(path), now := time.time()), now)


def complaint(path: Path, error: Exception) -> str:
    """One line, which names the file."""
    return str(error) if path.name in str(error) else f"{path}: {error}"
