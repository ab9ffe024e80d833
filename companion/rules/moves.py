"""The moves of a record. `str(move)` is its line."""

import json
import re
from dataclasses import dataclass
from typing import NamedTuple

from companion.rules.errors import Unreadable, quote
from companion.rules.variants import inline

GREY, WHITE = "g", "w"
MAX_NOTE = 200
UNSEEN = 0  # the value of a die that nobody saw


class Die(NamedTuple):
    colour: str
    value: int

    def __str__(self) -> str:
        return f"{self.colour}{self.value or '?'}"


@dataclass(frozen=True)
class Roll:
    dice: tuple[Die, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "dice", tuple(sorted(self.dice)))

    def __str__(self) -> str:
        return " ".join(["roll", *map(str, self.dice)])


@dataclass(frozen=True)
class Six:
    die: Die

    def __str__(self) -> str:
        return f"six {self.die}"


@dataclass(frozen=True)
class Place:
    die: Die
    space: str

    def __str__(self) -> str:
        return f"place {self.die} {self.space}"


@dataclass(frozen=True)
class Use:
    space: str
    robot_space: str | None = None

    def __str__(self) -> str:
        return f"use {self.space} {self.robot_space or ''}".rstrip()


@dataclass(frozen=True)
class Skip:
    space: str

    def __str__(self) -> str:
        return f"skip {self.space}"


@dataclass(frozen=True)
class Dismiss:
    space: str

    def __str__(self) -> str:
        return f"dismiss {self.space}"


@dataclass(frozen=True)
class Install:
    """Under a house rule, places the robot that was built last round."""

    space: str

    def __str__(self) -> str:
        return f"install {self.space}"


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


Move = Roll | Six | Place | Use | Skip | Dismiss | Install | End | Spawn | Resign | Adopt

_SPACE, _DIE, _NUMBER = "[a-e][1-6]", "[gw][1-6]", "[0-9]{1,2}"
_CHANGE = (
    f"((energy|research|damage|mothership|round)={_NUMBER}|excavator={_SPACE}"
    f"|(ships|extra-ships)=(none|[a-e]{_NUMBER}(,[a-e]{_NUMBER})*)|extra-waiting=[0-9]"
    f"|workers=(none|{_DIE}@{_SPACE}(,{_DIE}@{_SPACE})*)|robots=(none|[1-6]@{_SPACE}(,[1-6]@{_SPACE})*)"
    "|dice=[gw][1-6?](,[gw][1-6?])*|phase=(dice|rooms|mothership))"
)
_FORMS = {
    "roll": ("( [gw][1-6?])+", "roll g3 g5 g1 w2 w6"),
    "six": (f" {_DIE}", "six g1"),
    "place": (f" {_DIE} {_SPACE}", "place g3 b2"),
    "use": (f"( {_SPACE}){{1,2}}", "use b2"),
    "skip": (f" {_SPACE}", "skip b2"),
    "dismiss": (f" {_SPACE}", "dismiss c3"),
    "install": (f" {_SPACE}", "install c3"),
    "end": ("", "end"),
    "spawn": ("( [a-e])+", "spawn a c"),
    "resign": ("", "resign"),
    "adopt": (f"( {_CHANGE})+", "adopt energy=3 ships=a4,c7"),
    "change": (f"( {_CHANGE})+", 'change energy=3 "a note"'),
}


def parse_die(word: str) -> Die:
    return Die(word[0], UNSEEN if word[1] == "?" else int(word[1]))


def _note(quoted: str) -> str:
    try:
        note = " ".join(json.loads(quoted or '""', strict=False).split())
        note.encode()  # half of an escaped character could not be shown
    except ValueError:
        raise Unreadable(
            r'A note stands last, in double quotes. Write " in it as \", and # as \u0023.'
        ) from None
    if len(note) > MAX_NOTE:
        raise Unreadable(f"A note may hold at most {MAX_NOTE} characters.")
    return note


def parse_move(line: str) -> Move:
    """Reads one move, in any case and spacing. Raises Unreadable."""
    plain, mark, note = line.partition("#")[0].partition('"')
    verb, *words = plain.lower().split() or [""]
    if verb not in _FORMS:
        raise Unreadable(f"{quote(line)} is not a move: start with one of {', '.join(_FORMS)}.")
    form, example = _FORMS[verb]
    if not re.fullmatch(verb + form, " ".join([verb, *words])) or (mark and verb != "change"):
        raise Unreadable(f"{quote(line)} is not a move: write it like '{example}'.")
    match verb:
        case "roll":
            return Roll(tuple(map(parse_die, words)))
        case "six":
            return Six(parse_die(words[0]))
        case "place":
            return Place(parse_die(words[0]), words[1])
        case "use":
            return Use(*words)
        case "skip":
            return Skip(*words)
        case "dismiss":
            return Dismiss(*words)
        case "spawn":
            return Spawn(tuple(words))
        case "install":
            return Install(*words)
        case "adopt" | "change":
            changes = tuple((name, value) for name, value in (w.split("=") for w in words))
            return Adopt(changes, _note(mark + note) if verb == "change" else None)
    return End() if verb == "end" else Resign()
