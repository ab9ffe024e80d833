"""Results of games that were played without the app, which the player enters by hand."""

import re
from datetime import date, timedelta
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator

from companion.rules.board import BOXED, SIDE_COUNT
from companion.rules.layout import all_cities
from companion.store.database import Store
from companion.store.errors import Damaged, NoSuchGame
from companion.store.statistics.digest import Cause

FIRST_YEAR = 2019  # in which the print-and-play came out
MOST_ROUNDS = 30
LONGEST_GAME = 24 * 60  # minutes


def checked_day(typed: object) -> str:
    """Gives a date as 2026-03-01. Raises ValueError, with the cause, if no game can have it."""
    parts = re.fullmatch(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})", str(typed).strip())
    if parts is None:
        raise ValueError("write the date as year-month-day, such as 2026-03-01")
    try:
        day = date(*map(int, parts.groups()))
    except ValueError:
        raise ValueError(f"the calendar has no {parts[0]}") from None
    if day.year < FIRST_YEAR:
        raise ValueError(f"{day} is before the game came out, in {FIRST_YEAR}")
    if day > date.today() + timedelta(days=1):  # the player's phone may be a time zone ahead
        raise ValueError(f"{day} is in the future")
    return day.isoformat()


class Result(BaseModel, extra="forbid", strict=True):
    day: str
    won: bool
    edition: Literal["boxed", "print-and-play"] = "boxed"
    city: str | None = Field(None, max_length=100)
    threat: int = Field(0, ge=0)
    cause: Cause | None = None
    round: int | None = Field(None, ge=1, le=MOST_ROUNDS)
    minutes: int | None = Field(None, ge=1, le=LONGEST_GAME)
    notes: str = Field("", max_length=10_000)


class NewResult(Result):
    """A result as it is entered. A stored one is not checked again, so it always opens."""

    day: Annotated[str, BeforeValidator(checked_day)]

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.threat > SIDE_COUNT[self.edition]:
            raise ValueError(f"the threat level goes up to {SIDE_COUNT[self.edition]}")
        if self.edition == BOXED and self.city not in all_cities():
            raise ValueError("name the city by its id, such as roswell")
        if self.edition != BOXED and self.city is not None:
            raise ValueError("the print-and-play has no city")
        if self.won and self.cause:
            raise ValueError("a game that was won has no cause of defeat")
        return self


def add(store: Store, result: NewResult) -> int:
    query = "INSERT INTO results (result) VALUES (?) RETURNING id"
    return int(store.rows(query, result.model_dump_json())[0][0])


def change(store: Store, result_id: int, result: NewResult) -> None:
    query = "UPDATE results SET result = ? WHERE id = ? RETURNING id"
    if not store.rows(query, result.model_dump_json(), result_id):
        raise NoSuchGame(f"There is no result {result_id}.")


def remove(store: Store, result_id: int) -> None:
    if not store.rows("DELETE FROM results WHERE id = ? RETURNING id", result_id):
        raise NoSuchGame(f"There is no result {result_id}.")


def entered(store: Store) -> dict[int, Result]:
    """Gives the results by their id, the last to be entered first."""
    found = {}
    for result_id, text in store.rows("SELECT id, result FROM results ORDER BY id DESC"):
        try:
            found[result_id] = Result.model_validate_json(text)
        except ValidationError:
            raise Damaged(
                f"Result {result_id} is damaged: delete it, or restore a backup."
            ) from None
    return found


def title_of(result: Result) -> str:
    if result.city is None:
        return f"Print-and-play, level {result.threat}"
    city = all_cities().get(result.city, {"name": result.city})
    return f"{city['name']}, threat {result.threat}"


def as_summary(result: Result) -> dict[str, Any]:
    """Gives a result in the form of a stored game's summary, so that both are counted alike."""
    return result.model_dump(include={"day", "edition", "city", "threat", "cause", "notes"}) | {
        "id": None,
        "name": "",
        "title": title_of(result),
        "status": "won" if result.won else "lost",
        "round": result.round,
        "seconds": 60 * (result.minutes or 0),
        "moves": 0,
        "hints": 0,
        "validated": False,
        "verdict": "Not validated: the result was entered by hand.",
        "rulings": [],
        "campaign": None,
        "practice": False,
        "abandoned": False,
        "deleted": False,
    }
