"""Why a move or a record was refused."""

from companion.rules.places import Spot


class RecordError(Exception):
    """`line` counts from 1, and is 0 when no line is at fault."""

    def __init__(self, rule: str, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.rule, self.message, self.line = rule, message, line

    def __str__(self) -> str:
        where = f"Line {self.line}: " if self.line else ""
        return f"{where}{self.message} [{self.rule}]"

    def to_json(self) -> dict[str, object]:
        return {"error": {"line": self.line, "rule": self.rule, "message": self.message}}


class Illegal(RecordError):
    """A move that breaks the rule with the id `rule`, at `spot` if one piece of it is at fault."""

    def __init__(self, rule: str, message: str, line: int = 0, spot: Spot | None = None) -> None:
        super().__init__(rule, message, line)
        self.spot = spot


class Unreadable(RecordError):
    """Text that is no record, or no move."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__("unreadable", message, line)


def quote(text: str) -> str:
    """Someone's text, short and free of control characters, for a message."""
    return repr(text if len(text) <= 40 else text[:40] + "...")
