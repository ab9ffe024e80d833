"""The tiles that the player has entered: corrections of ours, and whole new ones."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from itertools import product
from typing import Any

from companion.rules import Setup, Unreadable
from companion.rules.board import BOXED, CITIES, PARTS, shipped_tiles
from companion.rules.layout import parts_of
from companion.rules.own_tiles import check_together, checked_part, own_tiles
from companion.rules.words import PART_NAMES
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
    """Of the tile that we ship for this part. Corrections are stored under these names."""
    if part in PARTS[setup.edition]:
        side = setup.sides[PARTS[setup.edition].index(part)]
        return f"{PART_NAMES[part].capitalize()}, {side} side"
    city = shipped_tiles(BOXED)["cities"][setup.city]
    if part == "city":
        return f"{city['name']}, {'damaged' if setup.damaged else 'intact'} side"
    return f"{PART_NAMES[part].capitalize()} {city[part.removesuffix('-base')]}"


def _setups(edition: str) -> list[Setup]:
    """Between them they show each side of each tile."""
    cities, count = CITIES if edition == BOXED else CITIES[:1], len(PARTS[edition])
    sides = product(cities, (False, True))
    return [
        Setup(edition, city, hard and edition == BOXED, (hard,) * count) for city, hard in sides
    ]


def shipped(edition: str) -> dict[str, OwnTile]:
    found = [
        OwnTile(edition, part, tile_name(setup, part), values)
        for setup in _setups(edition)
        for part, values in parts_of(setup).items()
    ]
    return {t.name: t for t in sorted(found, key=lambda tile: list(PART_NAMES).index(tile.part))}


def _laid(setup: Setup, parts: Mapping[str, Any]) -> Setup:
    return replace(setup, own_tiles=own_tiles(setup.edition, parts))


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
        """It takes the place of one with its id, or of an earlier correction of the same tile."""
        tile = replace(tile, values=checked_part(tile.edition, tile.part, tile.values))
        if tile.corrects is not None:
            ours = shipped(tile.edition).get(tile.corrects)
            if ours is None or ours.part != tile.part:
                raise Unreadable("'corrects' must name one of our tiles of that part.")
            for setup in _setups(tile.edition):
                if tile_name(setup, tile.part) == tile.corrects:
                    check_together(_laid(setup, {tile.part: tile.values}))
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

    def applied(
        self, setup: Setup, chosen: Mapping[str, int] | None = None, corrected: bool = True
    ) -> Setup:
        """With the player's corrections, and the tiles that are `chosen` for some parts."""
        own = [tile for tile in self.all() if corrected and tile.edition == setup.edition]
        parts = {t.part: t.values for t in own if t.corrects == tile_name(setup, t.part)}
        parts |= json.loads(setup.own_tiles or "{}")
        parts |= {part: self.get(tile_id).values for part, tile_id in (chosen or {}).items()}
        if parts:
            check_together(setup := _laid(setup, parts))
        return setup
