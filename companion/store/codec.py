"""Events as JSON: a kind, and the event's own fields. These names are stored, so never change."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from companion import events
from companion.events import Cleared, Event, Stood

KINDS: dict[str, type[Event]] = {
    "move": events.Played,
    "undo": events.Undone,
    "correction": events.Corrected,
    "removal": events.Removed,
    "reversal": events.Reverted,
    "rejoining": events.Rejoined,
    "ruling": events.Ruling,
    "cleared": events.Cleared,
    "stood": events.Stood,
    "agreement": events.Agreed,
    "retraction": events.Retracted,
    "retiling": events.Retiled,
    "putting-back": events.PuttingBack,
    "put-back": events.PutBack,
    "confirmation": events.Confirmed,
    "question": events.Question,
    "answer": events.Answered,
    "hint": events.Hinted,
    "settlement": events.Settled,
    "warning": events.Warned,
}
_NAMES = {kind: name for name, kind in KINDS.items()}
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def encode(event: Event) -> dict[str, Any]:
    fields = adapter(type(event)).dump_python(event, mode="json")
    if isinstance(event, Cleared | Stood):  # their ruling's fields stand beside their own
        fields = fields.pop("ruling") | fields
    return {"kind": _NAMES[type(event)], **fields}


def decode(data: dict[str, Any]) -> Event:
    kind = KINDS[data["kind"]]
    if kind in (Cleared, Stood):
        data = data | {"ruling": data}
    event: Event = adapter(kind).validate_python(data)
    return event
