"""What a campaign keeps: the player's choices, and never anything that follows from a result.

These field names are stored, so they never change.
"""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from functools import cached_property
from hashlib import sha256
from typing import Literal

from companion.campaign.box import SEALED, Pile
from companion.rules.board import BOXED, CITIES, shipped_tiles

Kind = Literal["campaign", "ladder"]  # the one in the box, or our own variant
Result = Literal["playing", "won", "lost", "abandoned", "deleted"]


class Refused(Exception):
    """Something that the campaign does not allow now. The message is for the player."""


@dataclass(frozen=True)
class OwnPart:
    """A city, scenario or character that the app knows only by the name that the player gave."""

    id: str
    pile: Pile
    name: str
    chapter: int  # that the campaign had reached when the player added it


@dataclass(frozen=True)
class DealtSet:
    """The ids of three parts, each from the box or of the player's own."""

    city: str
    scenario: str
    character: str

    @property
    def ids(self) -> tuple[str, ...]:
        return astuple(self)


@dataclass(frozen=True)
class Mission:
    """One game of a campaign. A battle has two if its first is lost."""

    stage: int  # the battle, from 1; in the print-and-play, the level
    attempt: int  # at that stage, from 1
    hard: tuple[bool, ...]
    city: str | None = None
    damaged: bool = False
    game: int | None = None  # none if it was played without the app
    told: Result | None = None  # the result that the player gave, which overrules the game's
    # A ladder uses none of the rest.
    dealt: tuple[DealtSet, ...] = ()  # the set that was played, and the other one if it is known
    allies: tuple[str, ...] = ()  # characters met earlier, who came back for this battle
    plays_on: str | None = None  # the city whose tiles stand in for one of the player's own
    variants: str = ""  # further lines of the record's header
    advanced: tuple[int, ...] = ()  # the sky's positions that hold an advanced tile
    options: tuple[tuple[str, str], ...] = ()  # how its scenario is set up, by each option's name
    unchecked: bool = False  # it comes from a ledger, and counts although it breaks a rule

    @property
    def threat(self) -> int:
        return sum(self.hard)

    @property
    def place(self) -> tuple[int, int]:
        """Where it stands in the campaign's order."""
        return self.stage, self.attempt

    @property
    def taken(self) -> DealtSet | None:
        return next((dealt for dealt in self.dealt if dealt.city == self.city), None)

    @property
    def turned_down(self) -> DealtSet | None:
        return next((dealt for dealt in self.dealt if dealt.city != self.city), None)

    @property
    def part_ids(self) -> set[str]:
        """The ids of all the parts that it names."""
        ids = {id_ for dealt in self.dealt for id_ in dealt.ids} | set(self.allies)
        return ids | {self.city} if self.city else ids


@dataclass(frozen=True)
class Campaign:
    """All that is stored of one campaign."""

    kind: Kind = "ladder"
    edition: str = BOXED
    name: str = ""
    seed: int = 0
    started: float = 0
    threat: int = 0  # of the first mission
    variants: str = ""  # lines of every mission's header: the house rules
    shelved: bool = False
    opened: tuple[OwnPart, ...] = ()
    missions: tuple[Mission, ...] = ()  # in the order in which they were entered; none is removed

    @cached_property
    def names(self) -> dict[str, str]:
        """The names of the campaign's cities, scenarios and characters, by id."""
        if self.kind == "ladder":
            return {city: shipped_tiles(BOXED)["cities"][city]["name"] for city in CITIES}
        return {part.id: part.name for part in SEALED.values()} | {
            part.id: part.name for part in self.opened
        }

    def is_own(self, id_: str | None) -> bool:
        return any(part.id == id_ for part in self.opened)

    def shuffled(self, things: Iterable[str], occasion: object) -> list[str]:
        """The things in a random order that is the same every time it is asked for.

        A deal that was previewed is therefore the one that gets played. The order comes from a
        hash, because the shuffles of `random` may differ between versions of Python.
        """
        return sorted(things, key=lambda t: sha256(f"{self.seed} {occasion} {t}".encode()).digest())
