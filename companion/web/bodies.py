"""Reading the bodies of requests, and answering with files."""

from typing import Annotated, TypeVar

from flask import Response, request
from pydantic import BaseModel, Field, ValidationError

from companion.library.text import text_of
from companion.rules import Unreadable
from companion.rules.errors import quote
from companion.rules.wording.invalid import why_invalid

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
    question: int  # its id, so that an answer can never reach a later question


class Overruling(BaseModel):
    rule: Line


def attachment(data: str | bytes, kind: str, name: str) -> Response:
    response = Response(data, mimetype=kind)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def raw_body() -> str:
    return text_of(request.get_data())


def _refusal(error: ValidationError) -> str:
    fault = error.errors()[0]
    if fault["type"] == "value_error":  # Our own checks give a whole sentence.
        reason = why_invalid(fault).removesuffix(".")
        return f"{reason[:1].upper()}{reason[1:]}."
    # A step in brackets is the validator's own, such as "[key]".
    names = [step for step in fault["loc"] if isinstance(step, str) and "[" not in step]
    if not names:
        return "The app cannot read what was sent to it. Load the page again."
    return f"The entry for {quote(names[-1])} cannot be used: {why_invalid(fault)}."


def body(model: type[Body]) -> Body:
    """Reads the request's JSON, and refuses it in plain words if it does not fit the model."""
    try:
        return model.model_validate_json(raw_body() or "{}")
    except ValidationError as error:
        raise Unreadable(_refusal(error)) from None
