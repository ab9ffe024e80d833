"""Reading a move from its line."""

import json
import re

from companion.rules.errors import Unreadable, quote
from companion.rules.moves import (
    DIE,
    SKY,
    SPACE,
    Adopt,
    Dismiss,
    End,
    Invoke,
    Move,
    Place,
    Resign,
    Roll,
    Skip,
    Slip,
    Spawn,
    Use,
    parse_die,
)
from companion.rules.places import Space
from companion.rules.powers import CHOICES, POWERS, VERBS
from companion.rules.steps import rooms_phase, slips

MAX_NOTE = 200
_NUMBER = "[0-9]{1,2}"
_CHANGE = (
    f"((energy|research|damage|mothership|round)={_NUMBER}|excavator={SPACE}"
    f"|(ships|extra-ships)=(none|{SKY}(,{SKY})*)|extra-waiting=[0-9]"
    f"|special-ship=(none|waiting|{SKY})"
    f"|workers=(none|{DIE}@{SPACE}(,{DIE}@{SPACE})*)|robots=(none|[1-6]@{SPACE}(,[1-6]@{SPACE})*)"
    "|dice=(none|[gw][1-6?](,[gw][1-6?])*)|phase=(dice|rooms|mothership))"
)
_CHOICE = (
    f"({'|'.join([*rooms_phase.CHOICES, *CHOICES])})=[a-z0-9+]{{1,12}}(,[a-z0-9+]{{1,12}}){{0,11}}"
)
_FORMS = {
    "roll": ("( [gw][1-6?])+", "roll g3 g5 g1 w2 w6"),
    "place": (f" {DIE} {SPACE}", "place g3 b2"),
    "use": (f"( {SPACE}){{1,2}}( {_CHOICE})*", "use b2"),
    "skip": (f" {SPACE}", "skip b2"),
    "dismiss": (f" {SPACE}", "dismiss c3"),
    "end": ("", "end"),
    "spawn": ("( [a-e])+", "spawn a c"),
    "resign": ("", "resign"),
    "adopt": (f"( {_CHANGE})+", "adopt energy=3 ships=a4,c7"),
    "slip": (f" [a-z-]{{1,40}}(( mended)?( {_CHANGE})+)?", "slip pay-energy energy=5"),
    "change": (f"( {_CHANGE})+", 'change energy=3 "a note"'),
} | {verb: (power.form, power.example) for verb, power in VERBS.items()}
_UNSEALED = [verb for verb in _FORMS if verb not in VERBS or not VERBS[verb].chapter]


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


def _pairs(words: list[str]) -> tuple[tuple[str, str], ...]:
    return tuple((name, value) for name, value in (w.split("=") for w in words if "=" in w))


def _use(words: list[str]) -> Use:
    choices = {name: ",".join(sorted(picks.split(","))) for name, picks in _pairs(words)}
    space, *target = (Space(word) for word in words if "=" not in word)
    if len(choices) < len(_pairs(words)):
        raise Unreadable("Name each choice of a 'use' once.")
    return Use(space, next(iter(target), None), tuple(sorted(choices.items())))


def _slip(words: list[str]) -> Slip:
    rule, changes = words[0], _pairs(words)
    if rule not in slips.RULES and rule not in POWERS:
        raise Unreadable(f"{quote(rule)} is not a rule that a slip can break.")
    if not changes and rule in slips.OF_EFFECTS:
        raise Unreadable(f"Say what the slip left different, as in 'slip {rule} energy=5'.")
    if len(dict(changes)) < len(changes):
        raise Unreadable("Name each part of the position once.")
    return Slip(rule, changes, mended="mended" in words)


def parse_move(line: str) -> Move:
    """Reads one move, in any case and spacing. Raises Unreadable."""
    plain, mark, note = line.partition("#")[0].partition('"')
    verb, *words = plain.lower().split() or [""]
    if verb not in _FORMS:
        raise Unreadable(f"{quote(line)} is not a move: start with one of {', '.join(_UNSEALED)}.")
    form, example = _FORMS[verb]
    if not re.fullmatch(verb + form, " ".join([verb, *words])) or (mark and verb != "change"):
        raise Unreadable(f"{quote(line)} is not a move: write it like '{example}'.")
    match verb:
        case "roll":
            return Roll(tuple(map(parse_die, words)))
        case "place":
            return Place(parse_die(words[0]), Space(words[1]))
        case "use":
            return _use(words)
        case "skip":
            return Skip(Space(*words))
        case "dismiss":
            return Dismiss(Space(*words))
        case "spawn":
            return Spawn(tuple(words))
        case "adopt" | "change":
            return Adopt(_pairs(words), _note(mark + note) if verb == "change" else None)
        case "slip":
            return _slip(words)
        case "end":
            return End()
        case "resign":
            return Resign()
    return Invoke(verb, tuple(words))
