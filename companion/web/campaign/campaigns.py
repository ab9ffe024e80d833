"""Routes for campaigns."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from flask import Blueprint, Response, abort, jsonify, request

from companion.campaign import box, own_parts, variants
from companion.campaign.campaign import Campaign, Refused, Result
from companion.campaign.dealing import PILES
from companion.campaign.editing import edit, effects
from companion.campaign.planning import Choice, plan
from companion.campaign.standing import Standing
from companion.library.campaigns import Campaigns
from companion.library.own_tiles import OwnTiles
from companion.rules import RecordError, Unreadable
from companion.store import campaigns as stored
from companion.table.table import Table
from companion.web.bodies import body
from companion.web.campaign import bodies
from companion.web.campaign.views import (
    campaign_json,
    mission_json,
    plan_json,
    summary_json,
    turn_json,
)
from companion.web.play.layout_views import layout_json
from companion.web.play.views import Json

EXPORT_FORMAT = 1
CAMPAIGN = "/campaigns/<int(max=999999999):campaign_id>"
MISSION = f"{CAMPAIGN}/missions/<int(min=1):number>"


def _index(standing: Standing, number: int) -> int:
    if number > len(standing.campaign.missions):
        abort(404, f"There is no mission {number}.")
    return number - 1


def campaign_routes(table: Table) -> Blueprint:
    routes = Blueprint("campaigns", __name__, url_prefix="/api")
    games, campaigns, own = table.games, Campaigns(table.games), OwnTiles(table.games.store)

    def shown(campaign_id: int, standing: Standing) -> Json:
        return campaign_json(campaign_id, standing, campaigns.opened)

    def change(campaign_id: int, new_campaign: Callable[[Standing], Campaign]) -> Json:
        return shown(campaign_id, campaigns.change(campaign_id, new_campaign))

    def edited(now: Standing, number: int, choice: Choice, result: Result | None) -> Campaign:
        return edit(now, _index(now, number), choice, result, campaigns.opened)

    @routes.errorhandler(Refused)
    def refused(error: Refused) -> tuple[Json, int]:
        return RecordError("conflict", str(error)).to_json(), 409

    @routes.get("/campaigns")
    def every() -> Json:
        sound, damaged, opened = [], [], campaigns.opened
        for campaign_id in stored.newest_first(games.store):
            try:
                sound.append(summary_json(campaign_id, campaigns.get(campaign_id), opened))
            except stored.DamagedCampaign:
                damaged.append(campaign_id)
        return {"campaigns": sound, "damaged": damaged}

    @routes.post("/campaigns")
    def create() -> tuple[Json, int]:
        return {"id": campaigns.create(Campaign(**body(bodies.NewCampaign).model_dump()))}, 201

    @routes.get(CAMPAIGN)
    def one(campaign_id: int) -> Json:
        return shown(campaign_id, campaigns.get(campaign_id))

    @routes.patch(CAMPAIGN)
    def relabel(campaign_id: int) -> Json:
        labels = body(bodies.Labels).model_dump(exclude_none=True)
        return change(campaign_id, lambda now: replace(now.campaign, **labels))

    @routes.delete(CAMPAIGN)
    def delete(campaign_id: int) -> Json:
        campaigns.delete(campaign_id)
        return {}

    @routes.get(f"{CAMPAIGN}/export")
    def export(campaign_id: int) -> Response:
        standing = campaigns.get(campaign_id)
        missions = [
            mission_json(standing, index) | {"record": m.game and games.store.load(m.game).record}
            for index, m in enumerate(standing.campaign.missions)
        ]
        whole = shown(campaign_id, standing) | {"missions": missions}
        response = jsonify({"format": EXPORT_FORMAT, **whole})
        name = f"campaign-{campaign_id}.json"
        response.headers.set("Content-Disposition", "attachment", filename=name)
        return response

    # The next mission.

    @routes.post(f"{CAMPAIGN}/plan")
    def preview(campaign_id: int) -> Json:
        standing, opened = campaigns.get(campaign_id), campaigns.opened
        mission = plan(standing, body(bodies.Choices).choice(own), opened)
        setup = campaigns.setup(standing.campaign, mission)
        return plan_json(standing.campaign, mission) | {
            "layout": setup and layout_json(setup),
            "known_cities": box.known_cities(opened),
            "waived": variants.waived(mission.variants),
            "tiles": own.ids_of(variants.tiles(mission.variants)),
        }

    @routes.post(f"{CAMPAIGN}/games")
    def start_mission(campaign_id: int) -> tuple[Json, int]:
        return {"id": campaigns.start_mission(campaign_id, body(bodies.Choices).choice(own))}, 201

    @routes.post(f"{CAMPAIGN}/results")
    def tell_result(campaign_id: int) -> tuple[Json, int]:
        told = body(bodies.ToldBattle)
        standing = campaigns.tell_result(campaign_id, told.choice(own), told.result)
        return shown(campaign_id, standing), 201

    # A mission that has been entered.

    @routes.get(MISSION)
    def mission(campaign_id: int, number: int) -> Json:
        now = campaigns.get(campaign_id)
        index = _index(now, number)
        then = now.before(now.campaign.missions[index])
        turn = turn_json(then, then.turn, campaigns.opened) if then and then.turn else None
        return mission_json(now, index) | {"turn": turn}

    @routes.patch(MISSION)
    def change_mission(campaign_id: int, number: int) -> Json:
        asked = body(bodies.MissionChange)
        return change(campaign_id, lambda now: edited(now, number, asked.choice(), asked.result))

    @routes.post(f"{MISSION}/effects")
    def effects_of_change(campaign_id: int, number: int) -> Json:
        asked, now = body(bodies.MissionChange), campaigns.get(campaign_id)
        then = now.with_campaign(edited(now, number, asked.choice(), asked.result))
        return {"effects": effects(now, then)}

    @routes.put(f"{MISSION}/result")
    def change_result(campaign_id: int, number: int) -> Json:
        result = body(bodies.ToldResult).result
        return change(campaign_id, lambda now: edited(now, number, Choice(), result))

    @routes.get(f"{MISSION}/effects")
    def effects_of_result(campaign_id: int, number: int) -> Json:
        now = campaigns.get(campaign_id)
        index, results = _index(now, number), {result: result for result in get_args(Result)}
        if (result := results.get(request.args.get("result"))) is None:
            raise Unreadable(f"'result' takes one of {', '.join(results)}.")
        if now.campaign.missions[index].game:
            then = now.with_game_result(index, result)
        else:
            then = now.with_campaign(edited(now, number, Choice(), result))
        return {"effects": effects(now, then)}

    @routes.get(f"{MISSION}/layout")
    def layout(campaign_id: int, number: int) -> Json:
        standing = campaigns.get(campaign_id)
        game = standing.campaign.missions[_index(standing, number)].game
        return layout_json(games.get(game or abort(404, "That battle has no game.")).board.setup)

    @routes.get("/missions/<int(max=999999999):game_id>")
    def mission_of(game_id: int) -> Json:
        if (campaign_id := games.store.campaign_of(game_id)) is not None:
            with suppress(stored.DamagedCampaign):  # its games can still be played and reviewed
                standing = campaigns.get(campaign_id)
                for index, mission in enumerate(standing.campaign.missions):
                    if mission.game == game_id:
                        return {
                            "campaign": summary_json(campaign_id, standing, campaigns.opened),
                            "mission": mission_json(standing, index),
                        }
        return {"campaign": None, "mission": None}

    # Parts of the player's own.

    @routes.post(f"{CAMPAIGN}/opened")
    def add_parts(campaign_id: int) -> Json:
        new = body(bodies.NewNames)
        piles = zip(PILES, (new.cities, new.scenarios, new.characters), strict=True)
        names = [(pile, name) for pile, lines in piles for name in lines if name]
        return change(campaign_id, lambda now: own_parts.add(now, names))

    @routes.patch(f"{CAMPAIGN}/opened/<id_>")
    def change_part(campaign_id: int, id_: str) -> Json:
        asked = body(bodies.PartChange)

        def changed(now: Standing) -> Campaign:
            if asked.part:
                return own_parts.match(now, id_, asked.part, campaigns.opened)
            return own_parts.rename(now.campaign, id_, asked.name or "")

        return change(campaign_id, changed)

    @routes.delete(f"{CAMPAIGN}/opened/<id_>")
    def remove_part(campaign_id: int, id_: str) -> Json:
        return change(campaign_id, lambda now: own_parts.remove(now.campaign, id_))

    @routes.post(f"{CAMPAIGN}/matches")
    def match_names(campaign_id: int) -> Json:
        return change(campaign_id, lambda now: own_parts.match_by_name(now, campaigns.opened))

    return routes
