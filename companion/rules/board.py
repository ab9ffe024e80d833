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

Tiles = dict[str, Any]


@dataclass(frozen=True)
class Setup:
    """`hard` has a flag for each sky tile, or each card; left empty, all are easy."""

    edition: str = BOXED
    city: str = "roswell"
    damaged: bool = False
    hard: tuple[bool, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "hard", self.hard or (False,) * SIDE_COUNT[self.edition])

    @property
    def sides(self) -> list[str]:
        return ["hard" if hard else "easy" for hard in self.hard]

    def header(self) -> list[str]:
        sides = " ".join(self.sides)
        if self.edition == CARDS:
            return [f"edition: {CARDS}", f"cards: {sides}"]
        damaged = "yes" if self.damaged else "no"
        return [f"edition: {BOXED}", f"city: {self.city}", f"damaged: {damaged}", f"sky: {sides}"]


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

    def symbol(self, column: str, row: int) -> str:
        return self.sky[row - 1].symbols[column]


@cache
def shipped_tiles(edition: str) -> Tiles:
    text = (files("companion.rules") / "tiles" / f"{edition}.json").read_text("utf-8")
    return dict(json.loads(text))


def lay_out(setup: Setup, tiles: Tiles | None = None) -> Board:
    """Builds the board from `tiles`, or from the tile values that we ship."""
    tiles = tiles or shipped_tiles(setup.edition)
    sides = setup.sides
    sky_sides = sides[1:5] if setup.edition == CARDS else sides
    rows = [row for tile, side in zip(tiles["sky"], sky_sides, strict=True) for row in tile[side]]
    if setup.edition == CARDS:
        upper, lower = tiles["upper"][sides[5]], tiles["lower"][sides[6]]
        tracks = tiles["tracks"][sides[7]]
        title, ability = f"Print-and-play, level {sum(setup.hard)}", None
        research, waiting = tracks["research"], tiles["mothership"][sides[0]]["waiting"]
        energy_start, energy_max = tracks["energy_start"], tracks["energy_max"]
    else:
        city = tiles["cities"][setup.city]
        face = city["damaged" if setup.damaged else "intact"]
        upper = tiles["bases"][city["upper"]]["upper"]
        lower = tiles["bases"][city["lower"]]["lower"]
        title = f"{city['name']}{' (damaged)' if setup.damaged else ''}, threat {sum(setup.hard)}"
        research = [cost for part in (face, *reversed(rows)) if (cost := part["research"])]
        ability, waiting = face["ability"], 0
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
    )
