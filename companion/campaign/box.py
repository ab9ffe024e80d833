"""What each sealed chapter of the box holds."""

from typing import Literal, NamedTuple

from companion.rules.board import BOXED, shipped_tiles
from companion.rules.power import Character, Scenario, Upgraded
from companion.rules.powers import of_kind

Pile = Literal["city", "scenario", "character"]
CHAPTERS = 4  # the last holds only the final battle


class Part(NamedTuple):
    id: str  # as a record's header has it; a character's is that of the basic side
    pile: Pile
    name: str
    chapter: int


_TILES = shipped_tiles("campaign")
UPGRADED = {power.front: power.id for power in of_kind(Upgraded)}
SEALED = {
    part.id: part
    for part in (
        *(Part(id_, "city", c["name"], c["chapter"]) for id_, c in _TILES["cities"].items()),
        *(Part(s.id, "scenario", s.name, s.chapter) for s in of_kind(Scenario)),
        *(
            Part(c.id, "character", c.name, c.chapter)
            for c in of_kind(Character)
            if c.id == c.front
        ),
    )
}


def unsealed(pile: Pile, opened: int) -> list[Part]:
    """The parts of that pile which the first `opened` chapters hold."""
    return [part for part in SEALED.values() if part.pile == pile and part.chapter <= opened]


def known_cities(opened: int) -> dict[str, str]:
    """The names of the standard cities and those of the opened chapters, by id."""
    standard = {id_: city["name"] for id_, city in shipped_tiles(BOXED)["cities"].items()}
    return standard | {city.id: city.name for city in unsealed("city", opened)}


def last_scenario() -> Part:
    return max(unsealed("scenario", CHAPTERS), key=lambda part: part.chapter)


def advanced_tiles(opened: int) -> list[int]:
    """The sky's positions for which that many chapters have an advanced tile."""
    return [place for place, tile in enumerate(_TILES["sky"], 1) if tile["chapter"] <= opened]


def advanced_sky(chapter: int) -> tuple[int, ...]:
    """The positions that hold an advanced tile in that chapter's battles."""
    return tuple(_TILES["chapters"][str(chapter)]["advanced_sky"])
