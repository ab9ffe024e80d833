"""Campaigns as the JSON that the API gives."""

from dataclasses import asdict

from companion.campaign import dealing, own_parts
from companion.campaign.box import SEALED
from companion.campaign.campaign import Campaign, DealtSet, Mission
from companion.campaign.planning import cards_to_turn, easy_cards
from companion.campaign.standing import Standing
from companion.campaign.teams import bench
from companion.campaign.turns import Turn, chapter_of, final_stage, stages
from companion.campaign.words import mission_name, stage_name, title, turn_name
from companion.rules.board import CARDS, PARTS
from companion.web.play.views import Json


def _part_json(campaign: Campaign, id_: str) -> Json:
    return {"id": id_, "name": campaign.names[id_], "part": id_ if id_ in SEALED else None}


def _set_json(campaign: Campaign, dealt: DealtSet) -> Json:
    return {pile: _part_json(campaign, id_) for pile, id_ in asdict(dealt).items()}


def plan_json(campaign: Campaign, mission: Mission) -> Json:
    return {
        "name": mission_name(campaign, mission),
        "stage": mission.stage,
        "attempt": mission.attempt,
        "city": mission.city and _part_json(campaign, mission.city),
        "damaged": mission.damaged,
        "threat": mission.threat,
        "hard": [p for p, hard in zip(PARTS[campaign.edition], mission.hard, strict=True) if hard],
        "set": mission.taken and _set_json(campaign, mission.taken),
        "turned_down": mission.turned_down and _set_json(campaign, mission.turned_down),
        "allies": [_part_json(campaign, ally) for ally in mission.allies],
        "plays_on": mission.plays_on,
        "variants": mission.variants,
        "advanced": mission.advanced,
    }


def mission_json(standing: Standing, index: int) -> Json:
    mission, fought = standing.campaign.missions[index], standing.counted.get(index)
    set_aside = index in standing.set_aside
    return plan_json(standing.campaign, mission) | {
        "number": index + 1,
        "game": mission.game,
        "result": standing.results[index],
        "game_result": standing.game_results[index] if mission.game else None,
        "points": fought.points if fought else None,
        "set_aside": set_aside,
        "fault": standing.fault_of(mission) if set_aside else None,
        "unchecked": mission.unchecked,
    }


def _deal_json(standing: Standing, turn: Turn, opened: int) -> Json:
    """The app's deal, and the parts from which the player may make up another set."""
    campaign, fought = standing.campaign, standing.fought
    piles = dealing.unplayed(campaign, fought, turn.stage, opened)
    sets = dealing.deal(campaign, fought, turn.stage, opened)
    return {
        "sets": [_set_json(campaign, dealt) for dealt in sets],
        "piles": {pile: [_part_json(campaign, id_) for id_ in ids] for pile, ids in piles.items()},
        "knows_the_piles": dealing.knows_the_piles(fought, turn.stage),
    }


def turn_json(standing: Standing, turn: Turn, opened: int) -> Json:
    """What is due, and what the player may choose about it."""
    campaign, unfinished, chapter = standing.campaign, standing.unfinished, chapter_of(turn.stage)
    wanting = dealing.why_sealed(campaign, standing.fought, turn, opened)
    shown: Json = {
        "name": turn_name(campaign, turn),
        "stage": turn.stage,
        "attempt": turn.attempt,
        "second_chance": turn.damaged,
        "unfinished": None if unfinished is None else mission_json(standing, unfinished),
        "wanting": wanting,
        "cities": [_part_json(campaign, city) for city in turn.cities],
        "sealed": chapter if campaign.kind == "campaign" and chapter > opened else None,
        "threat": standing.fought[-1].mission.threat if standing.fought else campaign.threat,
        "sets": [],
        "piles": {},
        "knows_the_piles": True,
        "bench": [],
        "places": None,
        "easy_cards": [],
        "cards_to_turn": 0,
    }
    if campaign.edition == CARDS:
        shown |= {
            "easy_cards": easy_cards(standing),
            "cards_to_turn": cards_to_turn(standing, turn),
        }
    if campaign.kind == "campaign" and not wanting:
        free, places = bench(standing.fought, turn)
        shown |= {
            "bench": [_part_json(campaign, character) for character in free],
            "places": places,
        }
        if not turn.cities:
            shown |= _deal_json(standing, turn, opened)
    return shown


def _stage_json(standing: Standing, stage: int) -> Json:
    campaign, turn = standing.campaign, standing.turn
    here = [fought for fought in standing.fought if fought.mission.stage == stage]
    city = here[-1].mission.city if here else None
    if turn and stage == turn.stage:
        state = "current"
        if stage == final_stage(campaign):
            city = None  # each attempt at the last battle is in another city
    elif here:
        state = "won" if here[-1].won else "lost"
    else:
        state = "ahead"
    return {
        "stage": stage,
        "name": stage_name(campaign, stage),
        "chapter": chapter_of(stage) if campaign.kind == "campaign" else None,
        "state": state,
        "city": city and _part_json(campaign, city),
        "results": ["won" if fought.won else "lost" for fought in here],
        "points": [fought.points for fought in here],
    }


def summary_json(campaign_id: int, standing: Standing, opened: int) -> Json:
    campaign, turn = standing.campaign, standing.turn
    return {
        "id": campaign_id,
        "kind": campaign.kind,
        "edition": campaign.edition,
        "name": title(campaign),
        "started": campaign.started,
        "shelved": campaign.shelved,
        "status": standing.status,
        "score": standing.score,
        "stages": [_stage_json(standing, stage) for stage in stages(campaign)],
        "next": turn and turn_json(standing, turn, opened),
    }


def campaign_json(campaign_id: int, standing: Standing, opened: int) -> Json:
    campaign = standing.campaign
    return summary_json(campaign_id, standing, opened) | {
        "variants": campaign.variants,
        "cities": [_part_json(campaign, c) | {"fate": fate} for c, fate in standing.cities.items()],
        "characters": [_part_json(campaign, character) for character in standing.characters],
        "opened": [
            asdict(p) | {"dealt": own_parts.is_used(campaign, p.id)} for p in campaign.opened
        ],
        "missions": [mission_json(standing, index) for index in range(len(campaign.missions))],
    }
