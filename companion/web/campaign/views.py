"""Campaigns as the JSON that the API gives."""

from dataclasses import asdict

from companion.campaign import dealing
from companion.campaign.planning import cards_to_turn, easy_cards
from companion.campaign.standing import Standing
from companion.campaign.story import DealtSet, Mission, Story
from companion.campaign.teams import bench
from companion.campaign.turns import Turn, chapter_of, final_stage, stages
from companion.campaign.words import mission_name, stage_name, title, turn_name
from companion.rules.board import CARDS, PARTS
from companion.web.play.views import Json


def _named(story: Story, id_: str) -> Json:
    return {"id": id_, "name": story.names[id_], "part": story.real.get(id_)}


def _set_json(story: Story, dealt: DealtSet) -> Json:
    return {pile: _named(story, id_) for pile, id_ in asdict(dealt).items()}


def plan_json(story: Story, mission: Mission) -> Json:
    return {
        "name": mission_name(story, mission),
        "stage": mission.stage,
        "attempt": mission.attempt,
        "city": mission.city and _named(story, mission.city),
        "damaged": mission.damaged,
        "threat": mission.threat,
        "hard": [p for p, hard in zip(PARTS[story.edition], mission.hard, strict=True) if hard],
        "set": mission.taken and _set_json(story, mission.taken),
        "allies": [_named(story, ally) for ally in mission.allies],
        "plays_on": mission.plays_on,
        "variants": mission.variants,
        "advanced": mission.advanced,
    }


def mission_json(standing: Standing, index: int) -> Json:
    mission, fought = standing.story.missions[index], standing.counted.get(index)
    return plan_json(standing.story, mission) | {
        "number": index + 1,
        "game": mission.game,
        "result": standing.results[index],
        "points": fought.points if fought else None,
        "set_aside": index in standing.set_aside,
    }


def _next_json(standing: Standing, turn: Turn, opened: int) -> Json:
    """What is due, and what the player may choose about it."""
    story, unfinished = standing.story, standing.unfinished
    wanting, chapter = dealing.wanting(story, turn.stage, opened), chapter_of(turn.stage)
    deals = story.kind != "ladder" and not (turn.cities or wanting)
    by_hand = deals and not dealing.earlier_deal(story, turn.stage)
    piles = dealing.piles(story, turn.stage) if by_hand else {}
    cards, (free, places) = story.edition == CARDS, bench(standing, turn)
    return {
        "name": turn_name(story, turn),
        "stage": turn.stage,
        "attempt": turn.attempt,
        "unfinished": None if unfinished is None else mission_json(standing, unfinished),
        "wanting": wanting,
        "cities": [_named(story, city) for city in turn.cities],
        "sealed": chapter if story.real and chapter > opened else None,
        "sets": [_set_json(story, s) for s in dealing.deal(story, turn.stage)] if deals else [],
        "piles": {pile: [_named(story, id_) for id_ in ids] for pile, ids in piles.items()},
        "bench": [] if wanting else [_named(story, character) for character in free],
        "places": None if wanting else places,
        "easy_cards": easy_cards(standing) if cards else [],
        "cards_to_turn": cards_to_turn(standing, turn) if cards else 0,
    }


def _stage_json(standing: Standing, stage: int) -> Json:
    story, turn = standing.story, standing.turn
    here = [fought for fought in standing.fought if fought.mission.stage == stage]
    if turn and stage >= turn.stage:
        state = "current" if stage == turn.stage else "ahead"
    else:
        state = ("won" if here[-1].won else "lost") if here else "ahead"
    city = (
        here[-1].mission.city
        if here and (state != "current" or stage < final_stage(story))
        else None
    )
    return {
        "stage": stage,
        "name": stage_name(story, stage),
        "chapter": chapter_of(stage) if story.kind != "ladder" else None,
        "state": state,
        "city": city and _named(story, city),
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
        "next": turn and _next_json(standing, turn, opened),
    }


def campaign_json(campaign_id: int, standing: Standing, opened: int) -> Json:
    story, dealt = standing.story, dealing.dealt_ids(standing.story)
    return summary_json(campaign_id, standing, opened) | {
        "variants": story.variants,
        "cities": [_named(story, city) | {"fate": fate} for city, fate in standing.cities.items()],
        "characters": [_named(story, character) for character in standing.characters],
        "opened": [asdict(thing) | {"dealt": thing.id in dealt} for thing in story.opened],
        "missions": [mission_json(standing, index) for index in range(len(story.missions))],
    }
