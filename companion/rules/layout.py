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
from companion.rules.power import Feature, Option, Power
from companion.rules.powers import POWERS, WAIVERS, of_kind

HALVES = ("upper", "lower")


def all_cities() -> Tiles:
    """The values of every city, the campaign's included, by id."""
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
    """The tiles or cards that make up the sky, from the top."""
    top = _on_top(setup)
    return [top, *SKY_PARTS] if top else list(SKY_PARTS)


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
        tiles=tiles,
        sky_parts=tuple(part for part in sky_parts(setup) for _ in parts[part]),
        chapter=max((part.get("chapter", 0) for part in sealed), default=0),
    )


def _with_chapter_of(board: Board, powers: list[Power]) -> Board:
    return replace(board, chapter=max([board.chapter, *(power.chapter for power in powers)]))


def _with_powers(board: Board, powers: list[Power]) -> Board:
    board = replace(board, powers=tuple(powers))
    for power in powers:
        board = power.lay_out(board)
    return board


def options_of(setup: Setup) -> list[Option]:
    """The options that the set-up's scenario and characters have."""
    powers = [POWERS[id_] for id_ in (setup.scenario, *setup.characters) if id_]
    return [power.option for power in powers if power.option]


def with_options_named(setup: Setup) -> Setup:
    """The set-up for a new game: each option that is left open gets the likeliest value."""
    likeliest = {option.name: option.likeliest for option in options_of(setup)}
    return replace(setup, options=tuple(sorted((likeliest | dict(setup.options)).items())))


def _spelt_out(setup: Setup, powers: list[Power], revision: int) -> Setup:
    """The set-up with all that a record needs to be played the same way in a later release."""
    unnamed = {option.name: option.unnamed for option in options_of(setup)}
    revised_since = any(power.revised > revision for power in powers)
    return replace(
        setup,
        options=tuple(sorted((unnamed | dict(setup.options)).items())),
        revision=revision if revised_since else None,
    )


def lay_out(setup: Setup, tiles: Tiles | None = None, revision: int | None = None) -> Board:
    """Builds the board from `tiles`, or from the tile values that we ship.

    Without a `revision` of the rules it takes the one that the set-up names, or else today's.
    """
    revision = revision or setup.revision or REVISION
    board = _printed(setup, tiles or tiles_for(setup))
    powers = [POWERS[id_] for id_ in (board.ability, *setup.characters, setup.scenario) if id_]
    board = replace(board, setup=_spelt_out(setup, powers, revision), revision=revision)
    board = _with_chapter_of(board, powers)
    powers += [feature for feature in of_kind(Feature) if feature.appears_on(board)]
    board = _with_chapter_of(board, powers)
    powers += [POWERS[id_] for id_ in setup.house_rules]
    # A waiver loosens the rule that it is named after. Any other power is waived whole.
    powers += [WAIVERS[id_] for id_ in setup.waived if id_ in WAIVERS]
    dropped = {POWERS[id_].front for id_ in setup.waived if id_ not in WAIVERS}
    waived = [power for power in powers if power.front in dropped]
    # The board with each waived power put back tells which moves rested on that waiver.
    unwaived = tuple(
        (power, _with_powers(board, [p for p in powers if p is power or p not in waived]))
        for power in waived
    )
    in_play = [power for power in powers if power not in waived]
    return _with_powers(replace(board, unwaived=unwaived), in_play)
