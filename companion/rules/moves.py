"""The moves of a record. `str(move)` is its line."""

import json
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.rules.places import Space

GREY, WHITE = "g", "w"
VALUES = range(1, 7)
UNSEEN = 0  # the value of a die that nobody saw
SPACE, SKY, DIE = "[a-e][1-6]", "[a-e][0-9]{1,2}", "[gw][1-6]"  # patterns for the words of a move


def inline(value: object, any_case: bool = False) -> str:
    """JSON for one line of a record, where # would start a comment and case may be lost."""
    text = json.dumps(value, separators=(",", ":"), sort_keys=True, ensure_ascii=any_case)
    escaped = "[#A-Z]" if any_case else "[#\x7f-\x9f]"  # and what a terminal would act on
    return re.sub(escaped, lambda found: f"\\u{ord(found[0]):04x}", text)


class Die(NamedTuple):
    colour: str
    value: int

    def __str__(self) -> str:
        return f"{self.colour}{self.value or '?'}"


def parse_die(word: str) -> Die:
    return Die(word[0], UNSEEN if word[1] == "?" else int(word[1]))


@dataclass(frozen=True)
class Roll:
    dice: tuple[Die, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "dice", tuple(sorted(self.dice)))

    def __str__(self) -> str:
        return " ".join(["roll", *map(str, self.dice)])


@dataclass(frozen=True)
class Place:
    die: Die
    space: Space

    def __str__(self) -> str:
        return f"place {self.die} {self.space}"


@dataclass(frozen=True)
class Use:
    """`choices` has, by name, those that depart from what the room does unasked."""

    space: Space
    robot_space: Space | None = None
    choices: tuple[tuple[str, str], ...] = ()

    def choosing(self, name: str, pick: str) -> "Use":
        return replace(self, choices=tuple(sorted([*self.choices, (name, pick)])))

    def __str__(self) -> str:
        words = ["use", self.space, self.robot_space, *map("=".join, self.choices)]
        return " ".join(filter(None, words))


@dataclass(frozen=True)
class Skip:
    space: Space

    def __str__(self) -> str:
        return f"skip {self.space}"


@dataclass(frozen=True)
class Dismiss:
    space: Space

    def __str__(self) -> str:
        return f"dismiss {self.space}"


@dataclass(frozen=True)
class Invoke:
    """A move of a power's own, which is known by its verb."""

    verb: str
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join([self.verb, *self.words])


@dataclass(frozen=True)
class End:
    def __str__(self) -> str:
        return "end"


@dataclass(frozen=True)
class Spawn:
    columns: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join(["spawn", *self.columns])


@dataclass(frozen=True)
class Resign:
    def __str__(self) -> str:
        return "resign"


@dataclass(frozen=True)
class Adopt:
    """Sets part of the position, with no check of how it came about.

    With a note it is the player's one-off change, and without one it was read off the table.
    """

    changes: tuple[tuple[str, str], ...]
    note: str | None = None

    def __str__(self) -> str:
        words = ["adopt" if self.note is None else "change", *map("=".join, self.changes)]
        return " ".join([*words, inline(self.note)] if self.note else words)


@dataclass(frozen=True)
class Slip:
    """A rule was broken, and play went on from the table as it lay.

    `changes` says what that left different, in the words of `adopt`. A slip with none stands just
    before an illegal move, and lets that move be played. A `mended` one puts an earlier slip right.
    """

    rule: str
    changes: tuple[tuple[str, str], ...] = ()
    mended: bool = False

    def __str__(self) -> str:
        words = ["slip", self.rule]
        if self.mended:
            words.append("mended")
        return " ".join([*words, *map("=".join, self.changes)])


Move = Roll | Place | Use | Skip | Dismiss | Invoke | End | Spawn | Resign | Adopt | Slip
