"""Telling what a file is by its content, and handing it to the right reader."""

import re
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.library.games import game_of
from companion.library.importing.exports import read_export
from companion.library.importing.imported import LATEST, Imported, Known, Progress
from companion.rules import Unreadable
from companion.rules.records.record import read_record
from companion.store import archives
from companion.store.folder import DATABASE

__all__ = ["Known", "Progress", "complaint", "reading"]
ZIP = b"PK\x03\x04"
SQLITE = b"SQLite format 3"
TEXT_SUFFIXES = (".ufs", ".txt", ".json")  # Such a file is never a film, whatever its encoding.
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# These skip whatever comes before the first visible character.
_JSON = re.compile(rb"[^!-~]*[{\[]")
_PAGE = re.compile(rb"[^!-~]*<")
_SPREADSHEET = re.compile(rb"[^!-~]*game,number,")


def _head(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise Unreadable("There is no such file.")
        with path.open("rb") as file:
            head = file.read(4096)
    except OSError as error:
        raise Unreadable(f"It cannot be opened: {error.strerror}.") from None
    if not head:
        raise Unreadable("It is empty.")
    return head


def _is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return DATABASE in archive.namelist()
    except archives.UNREADABLE:  # A zip that is cut short still starts with its first name.
        return DATABASE.encode() in _head(path)[:100]


def _refuse_what_is_no_game(path: Path, head: bytes) -> None:
    """Says what to do with the app's other files."""
    if head.startswith(ZIP) and _is_backup(path):
        raise Unreadable("That is a backup: restore it under Settings, or with 'ufs restore'.")
    if head.startswith(SQLITE):
        raise Unreadable(
            f"That is a database: to use it, stop the app and put it in the data folder as "
            f"{DATABASE}."
        )
    if not _BINARY.search(head) and _PAGE.match(head):
        raise Unreadable(
            "That is a web page, such as a game exported as a page: open it in a browser. "
            "To import the game, export it as JSON."
        )
    if _SPREADSHEET.match(head):
        raise Unreadable("That is a game's spreadsheet. To import the game, export it as JSON.")


def _read_capture(path: Path) -> Imported:
    from companion.library.following.capture import Capture  # A record needs no OpenCV.
    from vision.sources.photos import thumbnail

    capture = Capture(path)
    photos = [(entries, thumbnail(picture)) for entries, picture in capture.photos()]
    times = [entry.time for entry in capture.whole.entries if 0 < entry.time < LATEST]
    return Imported(capture.whole, min(times, default=time.time()), photos=photos)


@contextmanager
def reading(path: Path, known: Known, progress: Progress) -> Iterator[Imported]:
    """Gives the game in a film, capture, export or record. Raises RecordError or VisionError."""
    head = _head(path)
    _refuse_what_is_no_game(path, head)
    if head.startswith(ZIP):
        yield _read_capture(path)
    elif _BINARY.search(head) and path.suffix.lower() not in TEXT_SUFFIXES:
        from companion.library.importing.film import reading_film  # A record needs no OpenCV.

        with reading_film(path, known, progress) as imported:
            yield imported
    elif _JSON.match(head):
        yield read_export(path)
    else:
        now = time.time()
        yield Imported(game_of(read_record(path), now), now)


def complaint(path: Path, error: Exception) -> str:
    """Words the error as one line that names the file."""
    return str(error) if path.name in str(error) else f"{path}: {error}"
