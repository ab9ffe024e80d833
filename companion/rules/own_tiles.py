"""Checking the values that a player has entered for a tile, card or city."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from companion.rules.board import BOXED, CARDS, COLUMNS, SKY_PARTS, Board, Setup, Tiles
from companion.rules.errors import Unreadable, quote
from companion.rules.layout import lay_out, parts_of
from companion.rules.moves import inline
from companion.rules.power import City, Feature
from companion.rules.powers import POWERS, of_kind
from companion.rules.wording.invalid import why_invalid

MAX_CHARACTERS = 20_000
ABILITIES = [city.id for city in of_kind(City) if not city.chapter]
# The campaign's are accepted too, but no message lists them.
_FEATURES = of_kind(Feature)
_SYMBOLS = {s.upper(): s for s in (*".<>M123456789", *(s for f in _FEATURES for s, _ in f.symbols))}
_SYMBOL = re.compile("|".join([*map(re.escape, sorted(_SYMBOLS, key=len, reverse=True)), "."]))


def _symbols(text: str) -> str:
    symbols = [_SYMBOLS.get(s, "") for s in _SYMBOL.findall("".join(text.upper().split()))]
    if len(symbols) != len(COLUMNS) or not all(symbols):
        raise ValueError("a row has five spaces, each one of . < > M or a number from 1 to 9")
    for at, symbol in enumerate(symbols):
        target = at + {"<": -1, ">": 1}.get(symbol, 0)
        if target != at and (target not in range(len(COLUMNS)) or symbols[target] != "."):
            raise ValueError(f"the arrow in column {COLUMNS[at]} must point at a blank space")
    return " ".join(symbols)


def _one_of(words: list[str], sealed: Iterable[str | None]) -> AfterValidator:
    known = {*words, *sealed}

    def check(word: str | None) -> str | None:
        if word not in known:
            raise ValueError(f"it is one of {', '.join(words)}")
        return word

    return AfterValidator(check)


def _ability(name: str | None) -> str | None:
    if name is not None and not isinstance(POWERS.get(name), City):
        raise ValueError(f"the ability is none, or one of {', '.join(ABILITIES)}")
    return name


ACTIONS = ["none", "ships", "research", "excavator", "damage", "skull"]
EFFECTS = ["aa", "energy", "fighter", "research", "robot"]
Tidy = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
Space = Annotated[str, StringConstraints(pattern="^[a-e][1-6]$"), Tidy]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
Cost = Annotated[int, Field(ge=1, le=30)]
Count = Annotated[int, Field(ge=0, le=12)]


class Strict(BaseModel, extra="forbid"):
    """A misspelt name must not pass for a value that was left out."""


class _CardRow(Strict):
    spaces: Annotated[str, AfterValidator(_symbols)]
    action: Annotated[str, _one_of(ACTIONS, (f.row_action for f in _FEATURES)), Tidy]
    amount: int = Field(ge=0, le=9)


class _BoxedRow(_CardRow):
    research: Cost


class _Room(Strict):
    spaces: list[Space] = Field(min_length=1, max_length=4)
    effects: list[Annotated[str, _one_of(EFFECTS, (f.room_effect for f in _FEATURES)), Tidy]]
    modifier: int = Field(ge=-9, le=9)
    cost: int = Field(ge=0, le=9)

    @model_validator(mode="after")
    def works(self) -> Self:
        count = len(set(self.effects))
        if count != len(self.effects) or count not in ((1,) if "aa" in self.effects else (1, 2)):
            raise ValueError("a room has one effect or two different ones, and an AA gun only one")
        return self


class _Base(Strict):
    damage: int = Field(ge=1, le=12)
    route: list[Space] = Field(min_length=1, max_length=15)
    rooms: list[_Room] = Field(max_length=15)

    @model_validator(mode="after")
    def fits(self) -> Self:
        rows = "123" if isinstance(self, _CardUpper) else "456"
        if astray := [space for space in self.route if space[1] not in rows]:
            raise ValueError(f"this tile has rows {rows[0]} to {rows[-1]}, and no {astray[0]}")
        in_rooms = [space for room in self.rooms for space in room.spaces]
        for spaces, where in ((self.route, "on the route"), (in_rooms, "in the rooms")):
            if twice := [space for space in spaces if spaces.count(space) > 1]:
                raise ValueError(f"{twice[0]} is {where} twice")
        if astray := [space for space in in_rooms if space not in self.route]:
            raise ValueError(f"the room on {astray[0]} is not on the route")
        return self


class _CardUpper(_Base):
    excavator: Space

    @model_validator(mode="after")
    def starts(self) -> Self:
        if self.excavator not in self.route:
            raise ValueError(f"the excavator's start, {self.excavator}, is not on the route")
        return self


class _BoxedLower(_Base):
    energy: Count


class _BoxedUpper(_CardUpper):
    energy: Count
    energy_start: Count


class CitySide(Strict):
    research: Cost | None
    ability: Annotated[str | None, AfterValidator(_ability)]


class _City(CitySide):
    name: Name


class _Mothership(Strict):
    waiting: int = Field(ge=0, le=2)


class _Tracks(Strict):
    energy_start: Count
    energy_max: int = Field(ge=3, le=20)
    research: list[Cost] = Field(min_length=3, max_length=24)


_ROWS = Field(min_length=3, max_length=5)
_FORMS: dict[str, dict[str, Any]] = {
    BOXED: dict.fromkeys(SKY_PARTS, Annotated[list[_BoxedRow], _ROWS])
    | {"city": _City, "upper-base": _BoxedUpper, "lower-base": _BoxedLower},
    CARDS: dict.fromkeys(SKY_PARTS, Annotated[list[_CardRow], _ROWS])
    | {"mothership": _Mothership, "upper-base": _CardUpper, "lower-base": _Base, "tracks": _Tracks},
}


_TOP_TILES = {power.top_tile for power in POWERS.values()}


def checked(form: Any, values: object, name: str) -> Any:
    """The values in their tidy form. Raises Unreadable, with the place and the cause."""
    adapter = TypeAdapter(form)
    try:
        return adapter.dump_python(adapter.validate_python(values))
    except ValidationError as error:
        fault = error.errors()[0]
        where = " ".join(str(p + 1 if isinstance(p, int) else p) for p in fault["loc"])
        where = f"row {where}" if where[:1].isdigit() else where
        why = why_invalid(fault)
        at = f" ({quote(where)})" if where else ""
        raise Unreadable(f"That {name} is impossible{at}: {why}.") from None


def checked_part(edition: str, part: str, values: object) -> Any:
    if edition == BOXED and part in _TOP_TILES:
        return checked(Annotated[list[_BoxedRow], Field(min_length=1, max_length=5)], values, part)
    if part not in _FORMS[edition]:
        raise Unreadable(f"{quote(part)} is no part: use {', '.join(_FORMS[edition])}.")
    return checked(_FORMS[edition][part], values, "sky tile" if part in SKY_PARTS else part)


def own_tiles(edition: str, parts: Mapping[str, object]) -> str:
    """Checks the parts' values, and writes them as one line for `Setup.own_tiles`."""
    tidy = {part: checked_part(edition, part, values) for part, values in parts.items()}
    return inline(tidy, any_case=True) if tidy else ""


def read_own_tiles(edition: str, text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"'own-tiles' may hold at most {MAX_CHARACTERS:,} characters.")
    try:
        return own_tiles(edition, TypeAdapter(Tiles).validate_json(text))
    except ValidationError:
        raise Unreadable("'own-tiles' takes one JSON object, on one line.") from None


def _fault(board: Board) -> str | None:
    dug = board.route[: board.steps[board.excavator_start]]
    usable = {space[0] for space in dug if space in board.room_at or not board.cards}
    if all(row.action != "skull" for row in board.sky):
        return "no row of the sky has the skull"
    if closed := [column for column in COLUMNS if column not in usable]:
        return f"column {closed[0]} has no excavated space for a worker at the start"
    if min(board.energy_max, board.damage_limit) < 3:
        return "the energy and damage tracks need at least 3 steps each"
    if board.energy_start > board.energy_max:
        return f"energy starts at {board.energy_start}, above its maximum of {board.energy_max}"
    if board.cards and board.chapter:
        return "the print-and-play has none of the campaign's symbols and rooms"
    laid = parts_of(replace(board.setup, own_tiles=""))
    if astray := json.loads(board.setup.own_tiles or "{}").keys() - laid.keys():
        return f"this game has no {astray.pop()}"
    return next(filter(None, (power.fault(board) for power in board.powers)), None)


def check_together(setup: Setup) -> None:
    if fault := _fault(lay_out(setup)):
        raise Unreadable(f"These tiles cannot be played together: {fault}.")
