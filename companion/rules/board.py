"""The tiles of one game, laid out: everything that is printed and never changes."""

import json
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from companion.rules.places import COLUMNS as COLUMNS
from companion.rules.places import Space

if TYPE_CHECKING:
    from companion.rules.power import Power

# Stored with each game. A change that would refuse or alter a stored move must raise this
# number, and keep the old behaviour for boards that carry the old one. docs/powers.md lists them.
REVISION = 3

BASE_ROWS = 6
MOST_ROBOTS = 2  # there are no more dice for them
BOXED, CARDS = "boxed", "print-and-play"
SIDE_COUNT = {BOXED: 4, CARDS: 8}
SKY_PARTS = ("sky-1", "sky-2", "sky-3", "sky-4")
# What has an easy and a hard side, in the order of a record's header.
PARTS = {BOXED: SKY_PARTS, CARDS: ("mothership", *SKY_PARTS, "upper-base", "lower-base", "tracks")}

Tiles = dict[str, Any]


@cache
def shipped_tiles(box: str) -> Tiles:
    """The printed values of an edition, or of the "campaign"."""
    text = (files("companion.rules") / "tiles" / f"{box}.json").read_text("utf-8")
    return dict(json.loads(text))


CITIES: tuple[str, ...] = tuple(shipped_tiles(BOXED)["cities"])  # without the campaign's


@dataclass(frozen=True)
class Setup:
    """`hard` has a flag for each sky tile, or each card; left empty, all are easy."""

    edition: str = BOXED
    city: str = CITIES[0]
    damaged: bool = False
    hard: tuple[bool, ...] = ()
    house_rules: tuple[str, ...] = ()
    waived: tuple[str, ...] = ()
    own_tiles: str = ""  # JSON: the parts in play whose values are the player's own
    scenario: str | None = None
    characters: tuple[str, ...] = ()
    advanced: tuple[int, ...] = ()  # the sky positions, from 1 at the top, with an advanced tile
    options: tuple[tuple[str, str], ...] = ()  # how the powers are set up, by each option's name
    revision: int | None = None  # of the rules, named only if today's would play the game otherwise

    def __post_init__(self) -> None:
        object.__setattr__(self, "hard", self.hard or (False,) * SIDE_COUNT[self.edition])

    @property
    def sides(self) -> list[str]:
        return ["hard" if hard else "easy" for hard in self.hard]

    def tile_lines(self) -> list[str]:
        """The part of the header that says what lies on the table."""
        sides = " ".join(self.sides)
        if self.edition == CARDS:
            lines = [f"cards: {sides}"]
        else:
            damaged = "yes" if self.damaged else "no"
            lines = [f"city: {self.city}", f"damaged: {damaged}", f"sky: {sides}"]
        if self.advanced:
            lines.append(f"advanced: {' '.join(map(str, self.advanced))}")
        if self.scenario:
            lines.append(f"scenario: {self.scenario}")
        if self.own_tiles:
            lines.append(f"own-tiles: {self.own_tiles}")
        return [f"edition: {self.edition}", *lines]

    def header(self) -> list[str]:
        """The lines with which a record of this set-up begins."""
        values = {
            **dict(self.options),
            "characters": " ".join(self.characters),
            "house-rules": " ".join(self.house_rules),
            "waive": " ".join(self.waived),
            "rules": self.revision,
        }
        return self.tile_lines() + [f"{name}: {value}" for name, value in values.items() if value]


class Kind(IntEnum):
    """The kinds of ship."""

    REGULAR = 0  # purple or green: shot down, it waits on the mothership
    EXTRA = 1  # white or red: shot down, it goes to the reserve
    SPECIAL = 2  # the one that a power may bring, which counts as either


@dataclass(frozen=True)
class SkyRow:
    symbols: dict[str, str]  # by column: . < > M, an explosion's number, or a power's symbol
    action: str
    amount: int


@dataclass(frozen=True)
class Room:
    spaces: tuple[Space, ...]
    effects: tuple[str, ...]
    modifier: int
    cost: int

    @property
    def name(self) -> str:
        return "AA gun" if self.effects == ("aa",) else " and ".join(self.effects) + " room"


@dataclass(frozen=True, eq=False)
class Board:
    setup: Setup
    title: str
    sky: tuple[SkyRow, ...]  # sky[0] is row 1
    route: tuple[Space, ...]
    rooms: tuple[Room, ...]
    excavator_start: Space
    research: tuple[int, ...]  # the cost of each space, in the order they are entered
    energy_start: int
    energy_max: int
    damage_limit: int
    ship_colours: tuple[str, ...]  # by kind
    extra_ships: int
    extra_waiting: int
    ability: str | None
    city: str | None = None  # the id of one of ours, or the name of the player's own
    sky_parts: tuple[str, ...] = ()  # for each row, the part that it is printed on
    revision: int = REVISION
    tiles: Tiles = field(default_factory=dict, repr=False)  # the values that it was laid out from
    chapter: int = 0  # the last chapter of the campaign that any of its parts comes from
    powers: "tuple[Power, ...]" = ()  # in the order in which their hooks are called
    unwaived: "tuple[tuple[Power, Board], ...]" = ()  # each waived power, and the board with it
    # Only powers change the rest.
    damage_start: int = 0
    robot_limit: int = MOST_ROBOTS
    robot_rule: str = "robot-limit"  # the rule that sets that limit
    robot_bonus: int = 0  # added to a room's value for each robot in it
    skipped: int | None = None  # the printed research space, from 1, that the track leaves out
    open_rows: int = 0  # at the bottom of the sky, where a ship has already hit the city
    special: Kind | None = None  # what the special ship counts as, if it is in play

    @cached_property
    def steps(self) -> dict[Space, int]:
        """How far along the route each space lies."""
        return {space: step for step, space in enumerate(self.route)}

    @cached_property
    def room_at(self) -> dict[Space, Room]:
        return {space: room for room in self.rooms for space in room.spaces}

    @property
    def cards(self) -> bool:
        """Whether this is the print-and-play, which is laid out from cards."""
        return self.setup.edition == CARDS

    @property
    def lowest_row(self) -> int:
        """The lowest row that a ship can stand in."""
        return len(self.sky) - self.open_rows

    def symbol(self, column: str, row: int) -> str:
        return self.sky[row - 1].symbols[column]

    def effects_at(self, space: Space) -> tuple[str, ...]:
        return room.effects if (room := self.room_at.get(space)) else ()
