"""The names of campaigns and missions, in a player's words."""

from companion.campaign.story import Mission, Story
from companion.campaign.turns import TRIES_AT_A_LEVEL, Turn, final_stage
from companion.rules.board import CARDS


def title(story: Story) -> str:
    if story.kind == "campaign":
        return story.name or "Boxed campaign"
    return story.name or f"{story.edition.capitalize()} ladder"


def stage_name(story: Story, stage: int) -> str:
    if story.edition == CARDS:
        return f"Level {stage}"
    if stage < final_stage(story):
        return f"Battle {stage}"
    # The scenario's own name is sealed until the last chapter is opened.
    return "Last battle" if story.kind == "campaign" else "Final battle"


def _name(story: Story, place: Mission | Turn, city: str | None) -> str:
    name = stage_name(story, place.stage)
    if city:
        name += f" in {story.names[city]}"
    if story.edition == CARDS and place.attempt > 1:
        return f"{name}, try {place.attempt} of {TRIES_AT_A_LEVEL}"
    if place.damaged and place.stage < final_stage(story):
        return f"{name}, second chance"
    return name


def mission_name(story: Story, mission: Mission) -> str:
    return _name(story, mission, mission.city)


def turn_name(story: Story, turn: Turn) -> str:
    return _name(story, turn, turn.cities[0] if len(turn.cities) == 1 else None)
