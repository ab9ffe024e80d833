"""Campaigns as the JSON that the API gives."""

import json
from dataclasses import asdict

from companion.campaign import ledger
from companion.campaign.planning import cards_to_turn, easy_cards
from companion.campaign.standing import Standing
from companion.campaign.story import DealtSet, Mission, Story
from companion.campaign.turns import Turn, chapter_of, final_stage, stages
from companion.campaign.words import mission_name, stage_name, title, turn_name
from companion.rules import Setup, lay_out, start
from companion.rules.board import CARDS, PARTS, shipped_tiles
from companion.rules.layout import parts_of
from companion.web.views import Json, board_json


def _named(story: Story, id_: str) -> Json:
    return {"id": id_, "name": story.names[id_]}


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


def _next_json(standing: Standing, turn: Turn) -> Json:
    """What is due, and what the player may choose about it."""
    story, unfinished = standing.story, standing.unfinished
    wanting = ledger.wanting(story, turn.stage)
    dealing = story.kind == "ledger" and not (turn.cities or wanting)
    cards = story.edition == CARDS
    return {
        "name": turn_name(story, turn),
        "stage": turn.stage,
        "attempt": turn.attempt,
        "unfinished": None if unfinished is None else mission_json(standing, unfinished),
        "wanting": wanting,
        "cities": [_named(story, city) for city in turn.cities],
        "sets": [_set_json(story, s) for s in ledger.deal(story, turn.stage)] if dealing else [],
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
        "chapter": chapter_of(stage) if story.kind == "ledger" else None,
        "state": state,
        "city": city and _named(story, city),
        "results": ["won" if fought.won else "lost" for fought in here],
    }


def summary_json(campaign_id: int, standing: Standing) -> Json:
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
        "next": turn and _next_json(standing, turn),
    }


def campaign_json(campaign_id: int, standing: Standing) -> Json:
    story, dealt = standing.story, ledger.dealt_ids(standing.story)
    return summary_json(campaign_id, standing) | {
        "variants": story.variants,
        "cities": [_named(story, city) | {"fate": fate} for city, fate in standing.cities.items()],
        "characters": [_named(story, character) for character in standing.characters],
        "opened": [asdict(thing) | {"dealt": thing.id in dealt} for thing in story.opened],
        "missions": [mission_json(standing, index) for index in range(len(story.missions))],
    }


def _parts(setup: Setup) -> list[Json]:
    """The tiles or cards from the top, each with the side that faces up."""
    values, own = parts_of(setup), json.loads(setup.own_tiles or "{}")
    parts: list[Json] = [
        {"id": part, "side": side} | ({"rows": len(values[part])} if "sky" in part else {})
        for part, side in zip(PARTS[setup.edition], setup.sides, strict=True)
    ]
    if setup.edition == CARDS:
        return parts
    city, side = (
        shipped_tiles(setup.edition)["cities"][setup.city],
        "damaged" if setup.damaged else "intact",
    )
    return [
        {"id": "mothership"},
        *parts,
        {"id": "city", "name": values["city"]["name"], "side": side},
        *(
            {"id": f"{half}-base", "name": None if f"{half}-base" in own else city[half]}
            for half in ("upper", "lower")
        ),
    ]


def layout_json(setup: Setup) -> Json:
    first = start(lay_out(setup))
    return {
        "parts": _parts(setup),
        "board": board_json(first.board),
        "start": first.to_json(),
        "reserve": first.reserve,
    }
