"""What requests may carry."""

from typing import Annotated, TypeVar

from flask import request
from pydantic import BaseModel, Field, ValidationError

from calibration.clicks import first_fault
from companion.rules import Unreadable

MAX_BYTES = 2_000_000
Body = TypeVar("Body", bound=BaseModel)
Line = Annotated[str, Field(max_length=1000)]


class Header(BaseModel):
    record: str


class NewGame(Header):
    live: bool = True
    name: str = Field("", max_length=100)
    practice: bool = False


class Change(BaseModel):
    revision: int | None = None


class NewMove(Change):
    move: Line


class Undo(Change):
    count: int = Field(1, ge=1)


class Correction(NewMove):
    number: int = Field(ge=1)


class Reply(Change):
    answer: int = Field(ge=0)


class Overruling(BaseModel):
    rule: Line


def body(model: type[Body]) -> Body:
    try:
        return model.model_validate_json(request.get_data().removeprefix(b"\xef\xbb\xbf") or b"{}")
    except ValidationError as error:
        raise Unreadable(f"The request cannot be read ({first_fault(error)}).") from None
