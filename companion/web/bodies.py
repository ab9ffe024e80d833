"""What requests may carry, and files in answer."""

import codecs
from typing import Annotated, TypeVar

from flask import Response, request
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
    teaching: bool = False


class Labels(BaseModel, extra="forbid"):
    name: str | None = Field(None, max_length=100)
    notes: str | None = Field(None, max_length=10_000)
    teaching: bool | None = None


class Confirmation(BaseModel):
    confirmed: bool = False


class Change(BaseModel):
    revision: int | None = None


class NewMove(Change):
    move: Line


class Undo(Change):
    count: int = Field(1, ge=1)


class Reply(Change):
    answer: int = Field(ge=0)
    question: int | None = None


class Overruling(BaseModel):
    rule: Line


def attachment(data: str | bytes, kind: str, name: str) -> Response:
    response = Response(data, mimetype=kind)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def raw_body() -> bytes:
    return request.get_data().removeprefix(codecs.BOM_UTF8)


def body(model: type[Body]) -> Body:
    try:
        return model.model_validate_json(raw_body() or b"{}")
    except ValidationError as error:
        raise Unreadable(f"The request cannot be read ({first_fault(error)}).") from None
