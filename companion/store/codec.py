"""Events as JSON: a kind, and the event's own fields. These names are stored, so never change."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from companion import events
from companion.events import Cleared, Event

KINDS: dict[str, type[Event]] = {
    "move": events.Played,
    "undo": events.Undone,
    "correction": events.Corrected,
    "removal": events.Removed,
    "reversal": events.Reverted,
    "rejoining": events.Rejoined,
    "ruling": events.Ruling,
    "cleared": events.Cleared,
    "question": events.Question,
    "answer": events.Answered,
    "hint": events.Hinted,
    "settlement": events.Settled,
    "warning": events.Warned,
}
_NAMES = {kind: name for name, kind in KINDS.items()}
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def encode(event: Event) -> dict[str, Any]:
    shown = event.ruling if isinstance(event, Cleared) else event
    return {"kind": _NAMES[type(event)], **adapter(type(shown)).dump_python(shown, mode="json")}


def decode(data: dict[str, Any]) -> Event:
    kind = KINDS[data["kind"]]
    event: Event = adapter(kind).validate_python({"ruling": data} if kind is Cleared else data)
    return event
