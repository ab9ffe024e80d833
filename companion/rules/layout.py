"""From a set-up to its board: which tiles lie on the table, and which powers are in play."""

import json
from dataclasses import replace

from companion.rules.board import (
    BOXED,
    CARDS,
    COLUMNS,
    PARTS,
    REVISION,
    SKY_PARTS,
    Board,
    Room,
    Setup,
    SkyRow,
    Tiles,
    shipped_tiles,
)
from companion.rules.places import Space
from companion.rules.power import Feature, Power
from companion.rules.powers import POWERS, WAIVERS, of_kind

HALVES = ("upper", "lower")


def all_cities() -> Tiles:
    """By id, with those of the campaign."""
    return dict(shipped_tiles(BOXED)["cities"] | shipped_tiles("campaign")["cities"])


def _on_top(setup: Setup) -> str | None:
    return POWERS[setup.scenario].top_tile if setup.scenario else None


def tiles_for(setup: Setup) -> Tiles:
    """The edition's values, and of the campaign's only those that this set-up lays out."""
    tiles, sealed = dict(shipped_tiles(setup.edition)), shipped_tiles("campaign")
    if city := sealed["cities"].get(setup.city):
        letters = sealed["bases"].keys() & {city[half] for half in HALVES}
        tiles["cities"] = tiles["cities"] | {setup.city: city}
        tiles["bases"] = tiles["bases"] | {letter: sealed["bases"][letter] for letter in letters}
    if setup.advanced:
        tiles["advanced"] = {str(place): sealed["sky"][place - 1] for place in setup.advanced}
    if part := _on_top(setup):
        tiles[part] = sealed[part]
    return tiles


def parts_of(setup: Setup, tiles: Tiles | None = None) -> Tiles:
    """The values of each tile or card in play, on the side that faces up."""
    tiles = tiles or tiles_for(setup)
    sides = dict(zip(PARTS[setup.edition], setup.sides, strict=True))
    parts = {top: tiles[top]["rows"]} if (top := _on_top(setup)) else {}
    for place, (part, tile) in enumerate(zip(SKY_PARTS, tiles["sky"], strict=True), 1):
        tile = tiles["advanced"][str(place)] if place in setup.advanced else tile
        parts[part] = tile[sides[part]]
    if setup.edition == CARDS:
        for part in ("mothership", "upper-base", "lower-base", "tracks"):
            parts[part] = tiles[part.removesuffix("-base")][sides[part]]
    else:
        city = tiles["cities"][setup.city]
        parts["city"] = {"name": city["name"], **city["damaged" if setup.damaged else "intact"]}
        parts |= {f"{half}-base": tiles["bases"][city[half]][half] for half in HALVES}
    return parts | dict(json.loads(setup.own_tiles or "{}"))


def sky_parts(setup: Setup) -> list[str]:
    """From the top."""
    return [*filter(None, [_on_top(setup)]), *SKY_PARTS]


def _printed(setup: Setup, tiles: Tiles) -> Board:
    parts = parts_of(setup, tiles)
    rows = [row for part in sky_parts(setup) for row in parts[part]]
    upper, lower = parts["upper-base"], parts["lower-base"]
    sealed = [tiles["advanced"][str(place)] for place in setup.advanced]
    if setup.edition == CARDS:
        tracks = parts["tracks"]
        title, ability = f"Print-and-play, level {sum(setup.hard)}", None
        place = None
        research, waiting = tracks["research"], parts["mothership"]["waiting"]
        energy_start, energy_max = tracks["energy_start"], tracks["energy_max"]
    else:
        city, shipped = parts["city"], tiles["cities"][setup.city]
        sealed.append(shipped)
        place = setup.city if city["name"] == shipped["name"] else city["name"]
        title = f"{city['name']}{' (damaged)' if setup.damaged else ''}, threat {sum(setup.hard)}"
        research = [cost for part in (city, *reversed(rows)) if (cost := part["research"])]
        ability, waiting = city["ability"], 0
        energy_start, energy_max = upper["energy_start"], upper["energy"] + lower["energy"]
    ships = tiles["ships"]
    return Board(
        setup=setup,
        title=f"{title}, {POWERS[setup.scenario].name}" if setup.scenario else title,
        sky=tuple(
            SkyRow(dict(zip(COLUMNS, r["spaces"].split(), strict=True)), r["action"], r["amount"])
            for r in rows
        ),
        route=tuple(map(Space, (*upper["route"], *lower["route"]))),
        rooms=tuple(
            Room(tuple(map(Space, r["spaces"])), tuple(r["effects"]), r["modifier"], r["cost"])
            for r in (*upper["rooms"], *lower["rooms"])
        ),
        excavator_start=Space(upper["excavator"]),
        research=tuple(research),
        energy_start=energy_start,
        energy_max=energy_max,
        damage_limit=upper["damage"] + lower["damage"],
        ship_colours=(ships["regular"]["colour"], ships["extra"]["colour"]),
        extra_ships=ships["extra"]["count"],
        extra_waiting=waiting,
        ability=ability,
        city=place,
        sky_parts=tuple(part for part in sky_parts(setup) for _ in parts[part]),
        chapter=max((part.get("chapter", 0) for part in sealed), default=0),
    )


def _latest(board: Board, powers: list[Power]) -> Board:
    return replace(board, chapter=max([board.chapter, *(power.chapter for power in powers)]))


def _with(board: Board, powers: list[Power]) -> Board:
    board = replace(board, powers=tuple(powers))
    for power in powers:
        board = power.lay_out(board)
    return board


def lay_out(setup: Setup, tiles: Tiles | None = None, revision: int = REVISION) -> Board:
    """Builds the board from `tiles`, or from the tile values that we ship."""
    board = replace(_printed(setup, tiles or tiles_for(setup)), revision=revision)
    named = filter(None, (board.ability, *setup.characters, setup.scenario))
    board = _latest(board, powers := [POWERS[id_] for id_ in named])
    powers += [feature for feature in of_kind(Feature) if feature.appears_on(board)]
    board = _latest(board, powers)
    powers += [POWERS[id_] for id_ in setup.house_rules]
    # A waiver loosens the rule that it is named after. Any other power is waived whole.
    dropped = {POWERS[id_].front for id_ in setup.waived if id_ not in WAIVERS}
    powers += [WAIVERS[id_] for id_ in setup.waived if id_ in WAIVERS]
    waived = [power for power in powers if power.front in dropped]
    unwaived = tuple(
        (power, _with(board, [p for p in powers if p is power or p not in waived]))
        for power in waived
    )
    return _with(replace(board, unwaived=unwaived), [p for p in powers if p not in waived])
