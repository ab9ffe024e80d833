"""What a campaign keeps: the player's choices, and never anything that follows from a result.

These field names are stored, so they never change.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Literal

from companion.campaign.box import SEALED, Pile
from companion.rules.board import BOXED, CITIES, shipped_tiles

# A "campaign" is the boxed one. A "ledger" follows it by the names that the player types.
Kind = Literal["campaign", "ladder", "ledger"]
Result = Literal["playing", "won", "lost", "abandoned", "deleted"]


class Refused(Exception):
    """Something that the campaign does not allow now. The message is for the player."""


@dataclass(frozen=True)
class Opened:
    """Something from the box's campaign, under the name that the player gave."""

    id: str
    pile: Pile
    name: str
    chapter: int
    part: str | None = None  # the real one that it has been matched to


@dataclass(frozen=True)
class DealtSet:
    """The ids of three parts, or of three names in a ledger."""

    city: str
    scenario: str
    character: str


@dataclass(frozen=True)
class Mission:
    stage: int  # the battle, from 1; in the print-and-play, the level
    attempt: int  # at that stage, from 1
    hard: tuple[bool, ...]
    city: str | None = None
    damaged: bool = False
    game: int | None = None
    # A ladder uses none of the rest.
    dealt: tuple[DealtSet, ...] = ()  # the one with the mission's city was taken
    allies: tuple[str, ...] = ()  # characters met earlier, who came back for this battle
    plays_on: str | None = None  # for a ledger's city, the one in the record
    variants: str = ""  # further lines of the record's header
    told: Result | None = None  # the result of a battle fought without the app
    advanced: tuple[int, ...] = ()  # the sky's positions that hold an advanced tile

    @property
    def threat(self) -> int:
        return sum(self.hard)

    @property
    def taken(self) -> DealtSet | None:
        return next((dealt for dealt in self.dealt if dealt.city == self.city), None)


@dataclass(frozen=True)
class Story:
    kind: Kind = "ladder"
    edition: str = BOXED
    name: str = ""
    seed: int = 0
    started: float = 0
    threat: int = 0  # of the first mission
    variants: str = ""  # lines of every mission's header: the house rules
    shelved: bool = False
    opened: tuple[Opened, ...] = ()
    missions: tuple[Mission, ...] = ()  # as they were started; only ever added to

    @cached_property
    def names(self) -> dict[str, str]:
        """Of the campaign's cities, scenarios and characters, by id."""
        if self.kind == "ledger":
            return {thing.id: thing.name for thing in self.opened}
        if self.kind == "campaign":
            return {part.id: part.name for part in SEALED.values()}
        return {city: shipped_tiles(BOXED)["cities"][city]["name"] for city in CITIES}

    @cached_property
    def real(self) -> dict[str, str]:
        """For each of those ids that stands for a part of the box's campaign, that part's."""
        if self.kind == "campaign":
            return {id_: id_ for id_ in SEALED}
        return {thing.id: thing.part for thing in self.opened if thing.part}

    def shuffled(self, things: Iterable[str], occasion: object) -> list[str]:
        """The same order every time, so that what was shown is what gets played.

        It hashes because the shuffles of `random` may differ between versions of Python.
        """
        return sorted(things, key=lambda t: sha256(f"{self.seed} {occasion} {t}".encode()).digest())
