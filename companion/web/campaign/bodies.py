"""What the campaigns' routes accept."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, StringConstraints, model_validator

from companion.campaign.campaign import DealtSet, Kind
from companion.campaign.dealing import SETS
from companion.campaign.own_parts import MAX_OWN_PARTS
from companion.campaign.planning import Choice
from companion.library.own_tiles import OwnTiles
from companion.rules import Unreadable
from companion.rules.board import CARDS, SIDE_COUNT

Name = Annotated[
    str, StringConstraints(max_length=60), AfterValidator(lambda name: " ".join(name.split()))
]
Names = Annotated[list[Name], Field(max_length=MAX_OWN_PARTS)]
Id = Annotated[str, Field(max_length=100)]
Word = Annotated[Id, Field(pattern="^[A-Za-z-]+$")]
Ids = Annotated[tuple[Id, ...], Field(max_length=10)]
Sets = Annotated[tuple[DealtSet, ...], Field(min_length=1, max_length=SETS)]
Variants = Annotated[str, Field(max_length=25_000)]


class Strict(BaseModel, extra="forbid"):
    """A misspelt choice must not pass for one that was left to the app."""


class NewCampaign(Strict):
    edition: Literal["boxed", "print-and-play"] = "boxed"
    kind: Kind = "ladder"
    name: Name = ""
    threat: int = Field(0, ge=0)
    variants: Variants = ""

    @model_validator(mode="after")
    def suits_edition(self) -> Self:
        if self.kind == "campaign" and self.edition == CARDS:
            raise Unreadable("The campaign is for the boxed game: the print-and-play has a ladder.")
        if self.threat > (top := SIDE_COUNT[self.edition]):
            raise Unreadable(f"In the {self.edition} edition, 'threat' goes from 0 to {top}.")
        return self


class Labels(Strict):
    name: Name | None = None
    shelved: bool | None = None


class Played(Strict):
    """What a battle is played with."""

    city: Id | None = None
    sets: Sets | None = None
    allies: Ids | None = None
    threat: int | None = None


class Choices(Played):
    stage: int | None = None
    attempt: int | None = None
    turn: Ids | None = None
    plays_on: Id | None = None
    variants: Variants | None = None
    advanced: Annotated[tuple[int, ...], Field(max_length=10)] | None = None
    options: Annotated[dict[Word, Word], Field(max_length=10)] | None = None
    waive: Annotated[tuple[Word, ...], Field(max_length=100)] | None = None
    tiles: Annotated[dict[Id, int | None], Field(max_length=10)] | None = None

    def choice(self, own: OwnTiles) -> Choice:
        given = {name: value for name, value in self if name != "result"}
        if self.tiles is not None:
            given["tiles"] = {p: own.values(id_) if id_ else None for p, id_ in self.tiles.items()}
        return Choice(**given)


class ToldBattle(Choices):
    result: Literal["won", "lost"]


class ToldResult(Strict):
    result: Literal["won", "lost", "deleted"]


class MissionChange(Played):
    result: Literal["won", "lost", "deleted", "playing"] | None = None

    def choice(self) -> Choice:
        return Choice(city=self.city, sets=self.sets, allies=self.allies, threat=self.threat)


class NewNames(Strict):
    cities: Names = []
    scenarios: Names = []
    characters: Names = []


class PartChange(Strict):
    name: Annotated[Name, Field(min_length=1)] | None = None
    part: Id | None = None

    @model_validator(mode="after")
    def says_something(self) -> Self:
        if not (self.name or self.part):
            raise Unreadable("Give a new 'name', or the 'part' of the box that it really is.")
        return self
