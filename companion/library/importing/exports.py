"""A game as a JSON file, from which it can be imported whole."""

import base64
import json
import time
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any, Literal

from pydantic import Base64Bytes, BaseModel, Field, ValidationError

from companion.events import Entry, Game, Source
from companion.library.games import game_of
from companion.library.importing.imported import LATEST, Imported
from companion.library.text import text_of
from companion.rules import Record, RecordError, Unreadable, lay_out, parse_record
from companion.rules.board import REVISION
from companion.rules.wording.invalid import why_invalid
from companion.store.codec import KINDS, adapter, decode, encode
from companion.store.database import Label, Store

EXPORT_FORMAT = 1
MAX_BYTES = 300_000_000  # The longest game, with a photo of every move, takes less.
MOST_ENTRIES = 10_000
NEWER = "That export is from a newer release: upgrade ufs-companion."
NOT_AN_EXPORT = "That JSON is not a game exported by this app."
# What the rules raise for tile values or entries that they never made themselves.
_NONSENSE = (RecordError, ValueError, LookupError, TypeError, AttributeError, StopIteration)


class _Line(BaseModel):
    entry: int | None = None
    kind: str
    source: Source
    time: float = Field(ge=0, le=LATEST)


class _Photo(BaseModel):
    entries: list[int] = Field(max_length=MOST_ENTRIES)
    jpeg: Base64Bytes


class _Export(BaseModel):
    """Exports of earlier releases lack the last five fields."""

    record: str
    name: str = Field("", max_length=100)
    notes: str = Field("", max_length=10_000)
    day: date | Literal[""] = ""
    started: float | None = Field(None, ge=0, le=LATEST)
    log: list[dict[str, Any]] | None = None
    log_length: int | None = None
    first_header: str | None = None  # The log starts from it, and may correct a tile later.
    tile_values: dict[str, Any] | None = None
    rules_revision: int = Field(REVISION, ge=1)
    log_photos: list[_Photo] = Field([], max_length=MOST_ENTRIES)


def export_json(store: Store, game_id: int, game: Game, review: dict[str, Any]) -> str:
    """Adds to a game's review all that is stored of it."""
    entries_by_photo: dict[int, list[int]] = {}
    for entry, first in store.photographed(game_id).items():
        entries_by_photo.setdefault(first, []).append(entry)
    photos = []
    for first, entries in sorted(entries_by_photo.items()):
        if jpeg := store.photo(game_id, first):
            photos.append({"entries": sorted(entries), "jpeg": base64.b64encode(jpeg).decode()})
    lines = zip(review["log"], game.entries, strict=True)
    stored = asdict(store.label(game_id)) | {
        "started": store.started(game_id),
        "log": [line | encode(entry.event) for line, entry in lines],
        "log_length": len(game.entries),
        "first_header": "\n".join(game.first_board.setup.header()),
        "tile_values": store.tiles(game_id),
        "rules_revision": game.board.revision,
        "log_photos": photos,
    }
    return json.dumps({"format": EXPORT_FORMAT} | review | stored, indent=1)


def _damaged(cause: str) -> Unreadable:
    return Unreadable(f"That export is damaged, so nothing was imported: {cause}.")


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"'{'.'.join(map(str, fault['loc']))}' is wrong ({why_invalid(fault)})"


def _entry(number: int, fields: dict[str, Any]) -> Entry:
    place = f"entry {number} of its log"
    try:
        line = _Line.model_validate(fields)
        event = decode(fields) if line.kind in KINDS else None
    except ValidationError as error:
        raise _damaged(f"in {place}, {_first_fault(error)}") from None
    except RecordError:
        raise _damaged(f"{place} has a move that cannot be read") from None
    if line.entry not in (None, number):
        raise _damaged(f"{place} is missing")
    if event is None:
        raise _damaged(f"{place} is of the unknown kind '{line.kind[:40]}'")
    return Entry(event, line.source, line.time)


def _replayed(export: _Export, log: list[dict[str, Any]], record: Record) -> Game:
    """Replays the log, which has the rulings and corrections that the record leaves out."""
    if len(log) > MOST_ENTRIES:
        raise Unreadable(f"That export is too long: a log may have {MOST_ENTRIES:,} entries.")
    entries = [_entry(number, fields) for number, fields in enumerate(log)]
    if export.log_length not in (None, len(log)):
        raise _damaged(f"its log has {len(log)} entries instead of {export.log_length}")
    try:
        setup = parse_record(export.first_header).setup if export.first_header else record.setup
        game = Game(lay_out(setup, export.tile_values, export.rules_revision))
        game.state.to_json()
    except _NONSENSE:
        raise _damaged("its tile values cannot be laid out") from None
    for number, entry in enumerate(entries):
        try:
            game = game.after(entry)
        except _NONSENSE:
            raise _damaged(f"entry {number} of its log does not fit the game") from None
    if parse_record(game.record).moves != record.moves:
        raise _damaged("its log and its record give different moves")
    if game.board.setup.tile_lines() != record.setup.tile_lines():
        raise _damaged("its log and its record give different tiles")
    return game


def _fields_of(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MAX_BYTES:
        raise Unreadable(f"That export is too long: it may hold at most {MAX_BYTES:,} bytes.")
    try:
        fields = adapter(Any).validate_json(text_of(path.read_bytes()))
    except ValidationError as error:
        place = error.errors()[0]["msg"].rpartition(" at ")[2]  # such as "line 3 column 5"
        raise Unreadable(f"That file is damaged or cut short, at {place}.") from None
    if not isinstance(fields, dict):
        raise Unreadable(NOT_AN_EXPORT)
    if "missions" in fields:
        raise Unreadable(
            "That is a campaign's export, which is for reading and cannot be imported. "
            "To move a campaign, download a backup and restore it, under Settings."
        )
    if "clicks" in fields:
        raise Unreadable("That is a camera profile: import it under Set-up, Camera.")
    if "record" not in fields:
        raise Unreadable(NOT_AN_EXPORT)
    if isinstance(fields.get("format"), int) and fields["format"] > EXPORT_FORMAT:
        raise Unreadable(NEWER)
    return fields


def read_export(path: Path) -> Imported:
    """Gives the whole game, or raises Unreadable with the cause. It never gives a part."""
    fields = _fields_of(path)
    try:
        export = _Export.model_validate(fields)
        label = adapter(Label).validate_python(fields | {"day": str(export.day)})
    except ValidationError as error:
        raise _damaged(_first_fault(error)) from None
    if export.rules_revision > REVISION:
        raise Unreadable(NEWER)
    started = time.time() if export.started is None else export.started
    record = parse_record(export.record)
    if export.log is None and export.log_length is None:  # A program may write only a record.
        return Imported(game_of(record, started), started, label)
    game = _replayed(export, export.log or [], record)
    photos = [(photo.entries, photo.jpeg) for photo in export.log_photos]
    if any(not 0 <= entry < len(game.entries) for entries, _ in photos for entry in entries):
        raise _damaged("a photo belongs to no entry of its log")
    return Imported(game, started, label, photos, tiles=export.tile_values)
