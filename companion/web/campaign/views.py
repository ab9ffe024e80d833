"""Campaigns as the JSON that the API gives."""

from dataclasses import asdict

from companion.campaign import dealing, own_parts
from companion.campaign.box import SEALED
from companion.campaign.planning import cards_to_turn, easy_cards
from companion.campaign.standing import Standing
from companion.campaign.story import DealtSet, Mission, Story
from companion.campaign.teams import bench
from companion.campaign.turns import Turn, chapter_of, final_stage, stages
from companion.campaign.words import mission_name, stage_name, title, turn_name
from companion.rules.board import CARDS, PARTS
from companion.web.play.views import Json


def _part_json(story: Story, id_: str) -> Json:
    return {"id": id_, "name": story.names[id_], "part": id_ if id_ in SEALED else None}


def _set_json(story: Story, dealt: DealtSet) -> Json:
    return {pile: _part_json(story, id_) for pile, id_ in asdict(dealt).items()}


def plan_json(story: Story, mission: Mission) -> Json:
    return {
        "name": mission_name(story, mission),
        "stage": mission.stage,
        "attempt": mission.attempt,
        "city": mission.city and _part_json(story, mission.city),
        "damaged": mission.damaged,
        "threat": mission.threat,
        "hard": [p for p, hard in zip(PARTS[story.edition], mission.hard, strict=True) if hard],
        "set": mission.taken and _set_json(story, mission.taken),
        "turned_down": mission.turned_down and _set_json(story, mission.turned_down),
        "allies": [_part_json(story, ally) for ally in mission.allies],
        "plays_on": mission.plays_on,
        "variants": mission.variants,
        "advanced": mission.advanced,
    }


def mission_json(standing: Standing, index: int) -> Json:
    mission, fought = standing.story.missions[index], standing.counted.get(index)
    set_aside = index in standing.set_aside
    return plan_json(standing.story, mission) | {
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
    """The app's deal, and the parts of which the player may name a set instead."""
    story, fought = standing.story, standing.fought
    piles = dealing.unplayed(story, fought, turn.stage, opened)
    return {
        "sets": [_set_json(story, s) for s in dealing.deal(story, fought, turn.stage, opened)],
        "piles": {pile: [_part_json(story, id_) for id_ in ids] for pile, ids in piles.items()},
        "knows_the_piles": dealing.knows_the_piles(fought, turn.stage),
    }


def turn_json(standing: Standing, turn: Turn, opened: int) -> Json:
    """What is due, and what the player may choose about it."""
    story, unfinished, chapter = standing.story, standing.unfinished, chapter_of(turn.stage)
    wanting = dealing.why_sealed(story, standing.fought, turn, opened)
    shown: Json = {
        "name": turn_name(story, turn),
        "stage": turn.stage,
        "attempt": turn.attempt,
        "second_chance": turn.damaged,
        "unfinished": None if unfinished is None else mission_json(standing, unfinished),
        "wanting": wanting,
        "cities": [_part_json(story, city) for city in turn.cities],
        "sealed": chapter if story.kind == "campaign" and chapter > opened else None,
        "threat": standing.fought[-1].mission.threat if standing.fought else story.threat,
        "sets": [],
        "piles": {},
        "knows_the_piles": True,
        "bench": [],
        "places": None,
        "easy_cards": [],
        "cards_to_turn": 0,
    }
    if story.edition == CARDS:
        shown |= {
            "easy_cards": easy_cards(standing),
            "cards_to_turn": cards_to_turn(standing, turn),
        }
    if story.kind == "campaign" and not wanting:
        free, places = bench(standing.fought, turn)
        shown |= {"bench": [_part_json(story, character) for character in free], "places": places}
        if not turn.cities:
            shown |= _deal_json(standing, turn, opened)
    return shown


def _stage_json(standing: Standing, stage: int) -> Json:
    story, turn = standing.story, standing.turn
    here = [fought for fought in standing.fought if fought.mission.stage == stage]
    city = here[-1].mission.city if here else None
    if turn and stage == turn.stage:
        state = "current"
        if stage == final_stage(story):
            city = None  # each attempt at the last battle is in another city
    elif here:
        state = "won" if here[-1].won else "lost"
    else:
        state = "ahead"
    return {
        "stage": stage,
        "name": stage_name(story, stage),
        "chapter": chapter_of(stage) if story.kind == "campaign" else None,
        "state": state,
        "city": city and _part_json(story, city),
        "results": ["won" if fought.won else "lost" for fought in here],
        "points": [fought.points for fought in here],
    }


def summary_json(campaign_id: int, standing: Standing, opened: int) -> Json:
    story, turn = standing.story, standing.turn
    return {
        "id": campaign_id,
        "kind": story.kind,
        "edition": story.edition,
        "name": title(story),
        "started": story.started,
        "shelved": story.shelved,
        "status": standing.status,
        "score": standing.score,
        "stages": [_stage_json(standing, stage) for stage in stages(story)],
        "next": turn and turn_json(standing, turn, opened),
    }


def campaign_json(campaign_id: int, standing: Standing, opened: int) -> Json:
    story = standing.story
    return summary_json(campaign_id, standing, opened) | {
        "variants": story.variants,
        "cities": [_part_json(story, c) | {"fate": fate} for c, fate in standing.cities.items()],
        "characters": [_part_json(story, character) for character in standing.characters],
        "opened": [asdict(p) | {"dealt": own_parts.is_used(story, p.id)} for p in story.opened],
        "missions": [mission_json(standing, index) for index in range(len(story.missions))],
    }
