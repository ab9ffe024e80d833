"""Routes for campaigns."""

from dataclasses import replace
from typing import Annotated, Literal, Self, get_args

from flask import Blueprint, Response, abort, jsonify, request
from pydantic import AfterValidator, BaseModel, Field, StringConstraints, model_validator

from companion.campaign import ledger, matching, variants
from companion.campaign.dealing import PILES, SETS
from companion.campaign.planning import Choice
from companion.campaign.standing import Standing
from companion.campaign.story import DealtSet, Kind, Refused, Result, Story
from companion.campaign.words import effects
from companion.library.campaigns import Campaigns
from companion.library.own_tiles import OwnTiles
from companion.rules import RecordError, Unreadable
from companion.rules.board import CARDS, SIDE_COUNT
from companion.store import campaigns as stored
from companion.table.table import Table
from companion.web.bodies import body
from companion.web.campaign.views import (
    campaign_json,
    mission_json,
    plan_json,
    summary_json,
)
from companion.web.play.layout_views import layout_json
from companion.web.play.views import Json

EXPORT_FORMAT = 1
CAMPAIGN = "/campaigns/<int(max=999999999):campaign_id>"
MISSION = f"{CAMPAIGN}/missions/<int(min=1):number>"

Name = Annotated[
    str, StringConstraints(max_length=60), AfterValidator(lambda name: " ".join(name.split()))
]
Names = Annotated[list[Name], Field(max_length=ledger.MAX_OPENED)]
Id = Annotated[str, Field(max_length=100)]
Word = Annotated[Id, Field(pattern="^[A-Za-z-]+$")]
Ids = Annotated[tuple[Id, ...], Field(max_length=10)]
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
        if self.kind != "ladder" and self.edition == CARDS:
            raise Unreadable(
                f"The {self.kind} is for the boxed game: the print-and-play has a ladder."
            )
        if self.threat > (top := SIDE_COUNT[self.edition]):
            raise Unreadable(f"In the {self.edition} edition, 'threat' goes from 0 to {top}.")
        return self


class Amendment(Strict):
    name: Name | None = None
    shelved: bool | None = None


class Choices(Strict):
    stage: int | None = None
    attempt: int | None = None
    city: Id | None = None
    turn: Ids | None = None
    threat: int | None = None
    allies: Ids | None = None
    plays_on: Id | None = None
    variants: Variants | None = None
    sets: Annotated[tuple[DealtSet, ...], Field(max_length=SETS)] | None = None
    advanced: Annotated[tuple[int, ...], Field(max_length=10)] | None = None
    waive: Annotated[tuple[Word, ...], Field(max_length=100)] | None = None
    tiles: Annotated[dict[Id, int | None], Field(max_length=10)] | None = None

    def choice(self, own: OwnTiles) -> Choice:
        given = {name: value for name, value in self if name != "result"}
        if self.tiles is not None:
            given["tiles"] = {part: id_ and own.values(id_) for part, id_ in self.tiles.items()}
        return Choice(**given)


class ToldBattle(Choices):
    result: Literal["won", "lost"]


class ToldResult(Strict):
    result: Literal["won", "lost", "deleted"]


class NewNames(Strict):
    cities: Names = []
    scenarios: Names = []
    characters: Names = []


class NewName(Strict):
    name: Annotated[Name, Field(min_length=1)] | None = None
    part: Id | None = None

    def applied(self, story: Story, id_: str, opened: int) -> Story:
        matches = "part" in self.model_fields_set
        if not (self.name or matches):
            raise Unreadable("Give a new 'name', or the 'part' that it stands for.")
        story = ledger.rename(story, id_, self.name) if self.name else story
        return matching.match(story, id_, self.part, opened) if matches else story


def campaign_routes(table: Table) -> Blueprint:
    routes = Blueprint("campaigns", __name__, url_prefix="/api")
    games, campaigns, own = table.games, Campaigns(table.games), OwnTiles(table.games.store)

    def shown(campaign_id: int, standing: Standing) -> Json:
        return campaign_json(campaign_id, standing, campaigns.opened)

    def index_of(campaign_id: int, number: int) -> int:
        if number > len(campaigns.get(campaign_id).story.missions):
            abort(404, f"There is no mission {number}.")
        return number - 1

    @routes.errorhandler(Refused)
    def refused(error: Refused) -> tuple[Json, int]:
        return RecordError("conflict", str(error)).to_json(), 409

    @routes.get("/campaigns")
    def every() -> Json:
        ids, opened = stored.newest_first(games.store), campaigns.opened
        return {"campaigns": [summary_json(id_, campaigns.get(id_), opened) for id_ in ids]}

    @routes.post("/campaigns")
    def create() -> tuple[Json, int]:
        return {"id": campaigns.create(Story(**body(NewCampaign).model_dump()))}, 201

    @routes.get(CAMPAIGN)
    def one(campaign_id: int) -> Json:
        return shown(campaign_id, campaigns.get(campaign_id))

    @routes.patch(CAMPAIGN)
    def amend(campaign_id: int) -> Json:
        changes = body(Amendment).model_dump(exclude_none=True)
        standing = campaigns.change(campaign_id, lambda now: replace(now.story, **changes))
        return shown(campaign_id, standing)

    @routes.get(f"{CAMPAIGN}/export")
    def export(campaign_id: int) -> Response:
        standing = campaigns.get(campaign_id)
        missions = [
            mission_json(standing, index) | {"record": m.game and games.store.load(m.game).record}
            for index, m in enumerate(standing.story.missions)
        ]
        whole = shown(campaign_id, standing) | {"missions": missions}
        response = jsonify({"format": EXPORT_FORMAT, **whole})
        name = f"campaign-{campaign_id}.json"
        response.headers.set("Content-Disposition", "attachment", filename=name)
        return response

    @routes.post(f"{CAMPAIGN}/plan")
    def preview(campaign_id: int) -> Json:
        standing = campaigns.get(campaign_id)
        mission = campaigns.plan(standing, body(Choices).choice(own))
        setup = campaigns.setup(standing.story, mission)
        return plan_json(standing.story, mission) | {
            "layout": setup and layout_json(setup),
            "known_cities": campaigns.known_cities(),
            "waived": variants.waived(mission.variants),
            "tiles": own.ids_of(variants.tiles(mission.variants)),
        }

    @routes.post(f"{CAMPAIGN}/games")
    def start_mission(campaign_id: int) -> tuple[Json, int]:
        return {"id": campaigns.start_mission(campaign_id, body(Choices).choice(own))}, 201

    @routes.post(f"{CAMPAIGN}/results")
    def tell_result(campaign_id: int) -> tuple[Json, int]:
        told = body(ToldBattle)
        standing = campaigns.tell_result(campaign_id, told.choice(own), told.result)
        return shown(campaign_id, standing), 201

    @routes.put(f"{MISSION}/result")
    def correct_result(campaign_id: int, number: int) -> Json:
        index, result = index_of(campaign_id, number), body(ToldResult).result
        return shown(campaign_id, campaigns.correct_result(campaign_id, index, result))

    @routes.get(f"{MISSION}/effects")
    def supposing(campaign_id: int, number: int) -> Json:
        index, now = index_of(campaign_id, number), campaigns.get(campaign_id)
        for result in get_args(Result):
            if result == request.args.get("result"):
                return {"effects": effects(now, now.supposing(index, result))}
        raise Unreadable(f"'result' takes one of {', '.join(get_args(Result))}.")

    @routes.get(f"{MISSION}/layout")
    def layout(campaign_id: int, number: int) -> Json:
        index = index_of(campaign_id, number)
        game = campaigns.get(campaign_id).story.missions[index].game
        return layout_json(games.get(game or abort(404, "That battle has no game.")).board.setup)

    @routes.post(f"{CAMPAIGN}/opened")
    def enter_names(campaign_id: int) -> Json:
        new = body(NewNames)
        piles = zip(PILES, (new.cities, new.scenarios, new.characters), strict=True)
        names = [(pile, name) for pile, lines in piles for name in lines if name]
        standing = campaigns.change(campaign_id, lambda now: ledger.enter(now, names))
        return shown(campaign_id, standing)

    @routes.patch(f"{CAMPAIGN}/opened/<id_>")
    def rename(campaign_id: int, id_: str) -> Json:
        new, opened = body(NewName), campaigns.opened
        standing = campaigns.change(campaign_id, lambda now: new.applied(now.story, id_, opened))
        return shown(campaign_id, standing)

    @routes.post(f"{CAMPAIGN}/matches")
    def match_names(campaign_id: int) -> Json:
        standing = campaigns.change(
            campaign_id, lambda now: matching.match_by_name(now.story, campaigns.opened)
        )
        return shown(campaign_id, standing)

    @routes.delete(f"{CAMPAIGN}/opened/<id_>")
    def remove(campaign_id: int, id_: str) -> Json:
        standing = campaigns.change(campaign_id, lambda now: ledger.remove(now.story, id_))
        return shown(campaign_id, standing)

    @routes.get("/missions/<int(max=999999999):game_id>")
    def mission_of(game_id: int) -> Json:
        if (campaign_id := games.store.campaign_of(game_id)) is None:
            return {"campaign": None, "mission": None}
        standing = campaigns.get(campaign_id)
        index = [mission.game for mission in standing.story.missions].index(game_id)
        return {
            "campaign": summary_json(campaign_id, standing, campaigns.opened),
            "mission": mission_json(standing, index),
        }

    return routes
