"""The tiles of one game, laid out: everything that is printed and never changes."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

COLUMNS = "abcde"
BASE_ROWS = 6
BOXED, CARDS = "boxed", "print-and-play"
CITIES = ("roswell", "washington", "new-york")
SIDE_COUNT = {BOXED: 4, CARDS: 8}
SKY_PARTS = ("sky-1", "sky-2", "sky-3", "sky-4")
# What has an easy and a hard side, in the order of a record's header.
PARTS = {BOXED: SKY_PARTS, CARDS: ("mothership", *SKY_PARTS, "upper-base", "lower-base", "tracks")}

Tiles = dict[str, Any]


@dataclass(frozen=True)
class Setup:
    """`hard` has a flag for each sky tile, or each card; left empty, all are easy."""

    edition: str = BOXED
    city: str = "roswell"
    damaged: bool = False
    hard: tuple[bool, ...] = ()
    house_rules: tuple[str, ...] = ()
    waived: tuple[str, ...] = ()
    own_tiles: str = ""  # JSON: the parts in play whose values are the player's own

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
        own = [f"own-tiles: {self.own_tiles}"] if self.own_tiles else []
        return [f"edition: {self.edition}", *lines, *own]

    def header(self) -> list[str]:
        variants = {"house-rules": self.house_rules, "waive": self.waived}
        return self.tile_lines() + [f"{n}: {' '.join(ids)}" for n, ids in variants.items() if ids]


@dataclass(frozen=True)
class SkyRow:
    symbols: dict[str, str]  # by column: . < > M or an explosion's number
    action: str
    amount: int


@dataclass(frozen=True)
class Room:
    spaces: tuple[str, ...]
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
    route: tuple[str, ...]
    rooms: tuple[Room, ...]
    excavator_start: str
    research: tuple[int, ...]  # the cost of each space, in the order they are entered
    energy_start: int
    energy_max: int
    damage_limit: int
    ship_colours: tuple[str, str]  # regular, extra
    extra_ships: int
    extra_waiting: int
    ability: str | None
    city: str | None = None  # the id of one of ours, or the name of the player's own

    @cached_property
    def steps(self) -> dict[str, int]:
        """How far along the route each space lies."""
        return {space: step for step, space in enumerate(self.route)}

    @cached_property
    def room_at(self) -> dict[str, Room]:
        return {space: room for room in self.rooms for space in room.spaces}

    @property
    def cards(self) -> bool:
        return self.setup.edition == CARDS

    @property
    def robot_limit(self) -> int:
        return 1 if self.ability == "new-york-one-robot" else 2

    def house(self, rule: str) -> bool:
        return rule in self.setup.house_rules

    def waives(self, rule: str) -> bool:
        return rule in self.setup.waived

    def symbol(self, column: str, row: int) -> str:
        return self.sky[row - 1].symbols[column]


@cache
def shipped_tiles(edition: str) -> Tiles:
    text = (files("companion.rules") / "tiles" / f"{edition}.json").read_text("utf-8")
    return dict(json.loads(text))


def parts_of(setup: Setup, tiles: Tiles | None = None) -> Tiles:
    """The values of each tile or card in play, on the side that faces up."""
    tiles = tiles or shipped_tiles(setup.edition)
    sides = dict(zip(PARTS[setup.edition], setup.sides, strict=True))
    parts = {part: tile[sides[part]] for part, tile in zip(SKY_PARTS, tiles["sky"], strict=True)}
    if setup.edition == CARDS:
        for part in ("mothership", "upper-base", "lower-base", "tracks"):
            parts[part] = tiles[part.removesuffix("-base")][sides[part]]
    else:
        city = tiles["cities"][setup.city]
        parts["city"] = {"name": city["name"], **city["damaged" if setup.damaged else "intact"]}
        parts |= {f"{half}-base": tiles["bases"][city[half]][half] for half in ("upper", "lower")}
    return parts | dict(json.loads(setup.own_tiles or "{}"))


def lay_out(setup: Setup, tiles: Tiles | None = None) -> Board:
    """Builds the board from `tiles`, or from the tile values that we ship."""
    tiles = tiles or shipped_tiles(setup.edition)
    parts = parts_of(setup, tiles)
    rows = [row for part in SKY_PARTS for row in parts[part]]
    upper, lower = parts["upper-base"], parts["lower-base"]
    if setup.edition == CARDS:
        tracks = parts["tracks"]
        title, ability = f"Print-and-play, level {sum(setup.hard)}", None
        place = None
        research, waiting = tracks["research"], parts["mothership"]["waiting"]
        energy_start, energy_max = tracks["energy_start"], tracks["energy_max"]
    else:
        city = parts["city"]
        place = setup.city if city["name"] == tiles["cities"][setup.city]["name"] else city["name"]
        title = f"{city['name']}{' (damaged)' if setup.damaged else ''}, threat {sum(setup.hard)}"
        research = [cost for part in (city, *reversed(rows)) if (cost := part["research"])]
        ability, waiting = city["ability"], 0
        energy_start, energy_max = upper["energy_start"], upper["energy"] + lower["energy"]
    ships = tiles["ships"]
    return Board(
        setup=setup,
        title=title,
        sky=tuple(
            SkyRow(dict(zip(COLUMNS, r["spaces"].split(), strict=True)), r["action"], r["amount"])
            for r in rows
        ),
        route=(*upper["route"], *lower["route"]),
        rooms=tuple(
            Room(tuple(room["spaces"]), tuple(room["effects"]), room["modifier"], room["cost"])
            for room in (*upper["rooms"], *lower["rooms"])
        ),
        excavator_start=upper["excavator"],
        research=tuple(research),
        energy_start=energy_start,
        energy_max=energy_max,
        damage_limit=upper["damage"] + lower["damage"],
        ship_colours=(ships["regular"]["colour"], ships["extra"]["colour"]),
        extra_ships=ships["extra"]["count"],
        extra_waiting=waiting,
        ability=ability,
        city=place,
    )
