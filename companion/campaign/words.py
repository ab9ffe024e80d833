"""The names of campaigns and missions, in a player's words."""

from companion.campaign.campaign import Campaign, Mission
from companion.campaign.turns import TRIES_AT_A_LEVEL, Turn, final_stage
from companion.rules.board import CARDS


def title(campaign: Campaign) -> str:
    if campaign.kind == "campaign":
        return campaign.name or "Boxed campaign"
    return campaign.name or f"{campaign.edition.capitalize()} ladder"


def stage_name(campaign: Campaign, stage: int) -> str:
    if campaign.edition == CARDS:
        return f"Level {stage}"
    if stage < final_stage(campaign):
        return f"Battle {stage}"
    # The scenario's own name is sealed until the last chapter is opened.
    return "Last battle" if campaign.kind == "campaign" else "Final battle"


def _name(campaign: Campaign, place: Mission | Turn, city: str | None) -> str:
    name = stage_name(campaign, place.stage)
    if city:
        name += f" in {campaign.names[city]}"
    if campaign.edition == CARDS and place.attempt > 1:
        return f"{name}, try {place.attempt} of {TRIES_AT_A_LEVEL}"
    if place.damaged and place.stage < final_stage(campaign):
        return f"{name}, second chance"
    return name


def mission_name(campaign: Campaign, mission: Mission) -> str:
    return _name(campaign, mission, mission.city)


def turn_name(campaign: Campaign, turn: Turn) -> str:
    return _name(campaign, turn, turn.cities[0] if len(turn.cities) == 1 else None)
