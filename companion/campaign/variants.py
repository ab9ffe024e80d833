"""The further header lines of a campaign or a mission: waivers, house rules and own tiles."""

import json
from collections.abc import Iterable

from companion.rules.board import BOXED, Tiles
from companion.rules.own_tiles import own_tiles, read_own_tiles


def _name(line: str) -> str:
    return line.partition(":")[0].strip().lower()


def _value(variants: str, name: str) -> str:
    """What the lines of that name say, without their comments."""
    lines = (line.partition("#")[0] for line in variants.splitlines() if _name(line) == name)
    return " ".join(line.partition(":")[2] for line in lines).lower().strip()


def _with_line(variants: str, name: str, value: str) -> str:
    """Replaces the lines of that name. An empty value removes them."""
    others = [line for line in variants.splitlines() if line.strip() and _name(line) != name]
    return "\n".join([*others, f"{name}: {value}"] if value else others)


def waived(variants: str) -> list[str]:
    return list(dict.fromkeys(_value(variants, "waive").replace(",", " ").split()))


def with_waivers(variants: str, ids: Iterable[str]) -> str:
    return _with_line(variants, "waive", " ".join(ids))


def tiles(variants: str) -> Tiles:
    """The values of the player's own tiles, by part. Raises Unreadable."""
    return dict(json.loads(read_own_tiles(BOXED, _value(variants, "own-tiles") or "{}") or "{}"))


def with_tiles(variants: str, parts: Tiles) -> str:
    return _with_line(variants, "own-tiles", own_tiles(BOXED, parts))
