"""Reading a record's header. No message lists a part of the campaign."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from companion.rules.board import BOXED, CARDS, CITIES, REVISION, SIDE_COUNT, SKY_PARTS, Setup
from companion.rules.errors import Unreadable, quote
from companion.rules.layout import all_cities, options_of
from companion.rules.power import Character, HouseRule, Power, Scenario
from companion.rules.powers import POWERS, WAIVERS, of_kind

_SIDES = ("easy", "hard")


class _Form(NamedTuple):
    edition: str | None
    length: int | None  # in words, if that is fixed
    words: Collection[str] = ()
    shown: str = ""  # what it takes, where a list of its words would spoil the campaign


def _ids(kind: type[Power]) -> list[str]:
    return [power.id for power in of_kind(kind)]


_FORMS = {
    "edition": _Form(None, 1, (BOXED, CARDS)),
    "city": _Form(BOXED, 1, all_cities(), f"{', '.join(CITIES)} or a campaign city's id"),
    "damaged": _Form(BOXED, 1, ("no", "yes")),
    "sky": _Form(BOXED, SIDE_COUNT[BOXED], _SIDES),
    "advanced": _Form(BOXED, None, [str(place) for place in range(1, len(SKY_PARTS) + 1)]),
    "scenario": _Form(BOXED, 1, _ids(Scenario), "the scenarios' ids"),
    "characters": _Form(BOXED, None, _ids(Character), "the characters' ids"),
    "cards": _Form(CARDS, SIDE_COUNT[CARDS], _SIDES),
    "house-rules": _Form(CARDS, None, _ids(HouseRule)),
    "waive": _Form(None, None, WAIVERS | POWERS, f"{', '.join(WAIVERS)} or a power's id"),
    "own-tiles": _Form(None, None),
    "rules": _Form(None, 1, [str(revision) for revision in range(1, REVISION + 1)]),
}
_UNSEALED = ", ".join(_FORMS)
_OPTIONS = {power.option.name: power.option for power in POWERS.values() if power.option}
_FORMS |= {name: _Form(BOXED, 1, option.values) for name, option in _OPTIONS.items()}


def _check_team(ids: list[str]) -> None:
    fronts = [POWERS[id_].front for id_ in ids]
    for front, count in Counter(fronts).items():
        if count > 1:
            raise Unreadable(f"{POWERS[front].name} is named twice: a character plays on one side.")


def _words(name: str, value: str) -> list[str]:
    _, count, allowed, shown = _FORMS[name]
    shown = shown or ", ".join(allowed)
    if count is not None:
        if len(words := value.split()) != count or not set(words) <= set(allowed):
            raise Unreadable(f"'{name}' takes {count} of {shown}, not {quote(value.strip())}.")
        return words
    words = value.replace(",", " ").split()
    if unknown := [word for word in words if word not in allowed]:
        raise Unreadable(f"'{name}' takes any of {shown}, not {quote(unknown[0])}.")
    if name == "characters":
        _check_team(words)
        return words
    if name == "advanced" and len(set(words)) < len(words):
        raise Unreadable("'advanced' names a position twice: each holds one tile.")
    return [word for word in allowed if word in words]


class Header:
    def __init__(self) -> None:
        self._lines: dict[str, int] = {}
        self._given: dict[str, list[str]] = {}

    def read(self, line: str, number: int, late: bool) -> None:
        """Takes in one line, which is `late` if a move came before it. Raises Unreadable."""
        name, _, value = line.lower().partition(":")
        if (name := name.strip()) not in _FORMS:
            raise Unreadable(f"{quote(name)} is not a header: use {_UNSEALED}.")
        if late or name in self._given:
            raise Unreadable(f"Give '{name}' once, before the first move.")
        self._lines[name] = number
        self._given[name] = [value] if name == "own-tiles" else _words(name, value)
        for edition in self._given.get("edition", ()):
            for other, at in self._lines.items():
                if _FORMS[other].edition not in (None, edition):
                    why = f"The {edition} edition has no '{other}' header: remove it."
                    raise Unreadable(why, at)

    def setup(self) -> Setup:
        """The set-up that the lines describe. Raises Unreadable."""
        given = self._given
        if "edition" not in given:
            raise Unreadable(
                f"The record must begin with 'edition: {BOXED}' or 'edition: {CARDS}'."
            )
        setup = Setup(
            given["edition"][0],
            given.get("city", CITIES)[0],
            given.get("damaged") == ["yes"],
            tuple(side == "hard" for side in given.get("sky", given.get("cards", []))),
            tuple(given.get("house-rules", ())),
            tuple(given.get("waive", ())),
            scenario=next(iter(given.get("scenario", ())), None),
            characters=tuple(given.get("characters", ())),
            advanced=tuple(map(int, given.get("advanced", ()))),
            options=tuple(sorted((name, given[name][0]) for name in _OPTIONS if name in given)),
            revision=int(given["rules"][0]) if "rules" in given else None,
        )
        for name, _ in setup.options:
            if _OPTIONS[name] not in options_of(setup):
                why = f"Nothing in this game is set up by '{name}': remove that line."
                raise Unreadable(why, self._lines[name])
        return self._with_own_tiles(setup) if "own-tiles" in given else setup

    def _with_own_tiles(self, setup: Setup) -> Setup:
        from companion.rules import own_tiles  # pydantic is slow to load, and most need none

        try:
            text = own_tiles.read_own_tiles(setup.edition, *self._given["own-tiles"])
            own_tiles.check_together(setup := replace(setup, own_tiles=text))
        except Unreadable as error:
            raise Unreadable(error.message, self._lines["own-tiles"]) from None
        return setup
