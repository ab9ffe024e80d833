"""The tiles that the player has entered: corrections of ours, and whole new ones."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from itertools import product
from typing import Any

from companion.campaign import box
from companion.rules import Board, Setup, Unreadable
from companion.rules.board import BOXED, CITIES, PARTS, Tiles
from companion.rules.layout import HALVES, all_cities, parts_of
from companion.rules.own_tiles import check_together, checked_part, own_tiles
from companion.rules.powers import POWERS
from companion.rules.wording.words import PART_NAMES, name_part
from companion.store.campaigns import opened_chapters
from companion.store.database import NoSuchGame, Store

MOST_TILES = 200


@dataclass(frozen=True)
class OwnTile:
    """These field names are stored, so they never change."""

    edition: str
    part: str
    name: str
    values: Any
    corrects: str | None = None  # the name of our tile that it replaces in every new game
    id: int = 0


def tile_name(setup: Setup, part: str) -> str:
    """The name of the tile that we ship for this part. Corrections are stored under it."""
    name = name_part(part).capitalize()
    if part in (sided := PARTS[setup.edition]):
        advanced = " (advanced)" if sided.index(part) + 1 in setup.advanced else ""
        return f"{name}{advanced}, {setup.sides[sided.index(part)]} side"
    city = all_cities()[setup.city]
    if part == "city":
        return f"{city['name']}, {'damaged' if setup.damaged else 'intact'} side"
    half = part.removesuffix("-base")
    return f"{name} {city[half]}" if half in HALVES else name


def _setups(edition: str, opened: int) -> list[Setup]:
    """Set-ups that between them show each side of each tile of that many opened chapters."""
    plain = [Setup(edition, hard=(hard,) * len(PARTS[edition])) for hard in (False, True)]
    if edition != BOXED:
        return plain
    cities = [*CITIES, *(city.id for city in box.unsealed("city", opened))]
    on_top = (s.id for s in box.unsealed("scenario", opened) if POWERS[s.id].top_tile)
    return [
        *(replace(s, city=city, damaged=s.hard[0]) for city, s in product(cities, plain)),
        *(replace(s, advanced=(place,)) for place, s in product(box.advanced_tiles(opened), plain)),
        *(Setup(scenario=scenario) for scenario in on_top),
    ]


def shipped(edition: str, opened: int, on_table: Setup | None = None) -> list[OwnTile]:
    """Our tiles of the opened chapters, and any others that lie on the table."""
    setups = [*_setups(edition, opened), on_table]
    found = {
        (name := tile_name(setup, part)): OwnTile(edition, part, name, values)
        for setup in setups
        if setup and setup.edition == edition
        for part, values in parts_of(setup).items()
    }
    order = {part: place for place, part in enumerate(PART_NAMES)}
    return sorted(found.values(), key=lambda tile: order.get(tile.part, -1))


def _setups_showing(tile: OwnTile, opened: int) -> list[Setup]:
    """Set-ups with the tile that this one corrects, from no later chapter than need be."""
    for chapter in range(opened, box.CHAPTERS + 1):
        setups = (setup for setup in _setups(tile.edition, chapter) if tile.part in parts_of(setup))
        if showing := [setup for setup in setups if tile_name(setup, tile.part) == tile.corrects]:
            return showing
    raise Unreadable("'corrects' must name one of our tiles of that part.")


def _values_in_play(tile: OwnTile) -> Any:
    """Gives the tile's values. A new city copied from ours gets the name that the player gave."""
    ours = (city["name"] for city in all_cities().values())
    copied = tile.part == "city" and not tile.corrects and tile.values["name"] in ours
    return tile.values | {"name": tile.name} if copied else tile.values


def _with_own_tiles(setup: Setup, parts: Mapping[str, Any]) -> Setup:
    return replace(setup, own_tiles=own_tiles(setup.edition, parts))


def _corrections(setup: Setup, tiles: Iterable[OwnTile]) -> dict[str, Any]:
    names = {(setup.edition, part, tile_name(setup, part)) for part in parts_of(setup)}
    return {t.part: t.values for t in tiles if (t.edition, t.part, t.corrects) in names}


def as_corrected(setup: Setup, tiles: Iterable[OwnTile]) -> Setup:
    return _with_own_tiles(setup, parts) if (parts := _corrections(setup, tiles)) else setup


class OwnTiles:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[OwnTile]:
        return list(self._store.setting("own-tiles", [], list[OwnTile]))

    def get(self, tile_id: int) -> OwnTile:
        for tile in self.all():
            if tile.id == tile_id:
                return tile
        raise NoSuchGame(f"There is no tile {tile_id}.")

    def save(self, tile: OwnTile) -> int:
        """Stores a tile in place of any that has its id or corrects the same one. Gives its id."""
        tile = replace(tile, values=checked_part(tile.edition, tile.part, tile.values))
        if tile.corrects is not None:
            for setup in _setups_showing(tile, opened_chapters(self._store)):
                check_together(_with_own_tiles(setup, {tile.part: tile.values}))
        with self._store.transaction():
            known = self.all()
            tile = replace(tile, id=tile.id or max((t.id for t in known), default=0) + 1)
            twin = (tile.edition, tile.corrects) if tile.corrects else None
            kept = [t for t in known if t.id != tile.id and (t.edition, t.corrects) != twin]
            if len(kept) >= MOST_TILES:
                raise Unreadable(f"At most {MOST_TILES} tiles are kept: delete one first.")
            self._store.remember("own-tiles", [asdict(one) for one in (*kept, tile)])
        return tile.id

    def delete(self, tile_id: int) -> None:
        with self._store.transaction():
            gone = self.get(tile_id)
            self._store.remember("own-tiles", [asdict(t) for t in self.all() if t != gone])

    def keep_corrections(self, old: Board, new: Board) -> None:
        """Keeps for later games whatever was corrected between two boards of one game."""
        setup = new.setup
        before, after = (parts_of(board.setup, board.tiles) for board in (old, new))
        standard, new_tiles = parts_of(replace(setup, own_tiles="")), self.ids_of(before)
        for part in (part for part in after if after[part] != before[part]):
            name = tile_name(setup, part)
            if tile_id := new_tiles[part]:
                self.save(replace(self.get(tile_id), values=after[part]))
            elif after[part] != standard[part]:
                self.save(OwnTile(setup.edition, part, name, after[part], corrects=name))
            else:
                for tile in self.all():
                    if (tile.edition, tile.corrects) == (setup.edition, name):
                        self.delete(tile.id)

    def values(self, tile_id: int) -> Any:
        return _values_in_play(self.get(tile_id))

    def ids_of(self, parts: Tiles) -> dict[str, int | None]:
        """For each part, the player's new tile that has those values, if one still does."""
        new = [(tile.id, _values_in_play(tile)) for tile in self.all() if not tile.corrects]
        return {p: next((id_ for id_, has in new if has == parts[p]), None) for p in parts}

    def applied(
        self, setup: Setup, chosen: Mapping[str, int] | None = None, corrected: bool = True
    ) -> Setup:
        """The set-up with the player's corrections, and the tiles `chosen` for some parts."""
        parts = _corrections(setup, self.all() if corrected else ())
        parts |= json.loads(setup.own_tiles or "{}")
        parts |= {part: self.values(tile_id) for part, tile_id in (chosen or {}).items()}
        if parts:
            setup = _with_own_tiles(setup, parts)
            check_together(setup)
        return setup

    def second_chance(self, setup: Setup, hard: tuple[bool, ...]) -> Setup:
        """The set-up again, on the city's damaged side, under that sky and today's rules.

        Corrections are dropped, since they belong to one side of a tile.
        """
        own, corrections = json.loads(setup.own_tiles or "{}"), _corrections(setup, self.all())
        kept = {p: tile for p, tile in own.items() if p != "city" and tile != corrections.get(p)}
        return _with_own_tiles(replace(setup, damaged=True, hard=hard, revision=None), kept)
