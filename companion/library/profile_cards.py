"""What a list of profiles tells of each: its name, its date and its tiles."""

from contextlib import suppress
from typing import NamedTuple

from pydantic import BaseModel, FiniteFloat, ValidationError

from companion.rules import RecordError, lay_out, parse_record
from companion.store import profiles
from companion.store.database import Store


class ProfileCard(NamedTuple):
    id: int
    name: str
    setup: str  # the lines of a record's header, with semicolons between them
    tiles: str  # the same in a few words, or empty if the profile is damaged
    made: float | None  # Unix time; older profiles have none


class _Dated(BaseModel):
    made: FiniteFloat | None = None


def _tiles(setup: str) -> str:
    with suppress(RecordError):
        return lay_out(parse_record(setup.replace("; ", "\n")).setup).title if setup else ""
    return ""


def _made(file: bytes) -> float | None:
    with suppress(ValidationError):
        return _Dated.model_validate_json(file).made
    return None


def profile_cards(store: Store) -> list[ProfileCard]:
    with store.connection() as db:
        return [
            ProfileCard(number, name, setup, _tiles(setup), _made(profiles.file_of(db, number)))
            for number, (name, setup) in profiles.headings(db).items()
        ]
