"""Campaigns in a player's words."""

from collections.abc import Iterable

from companion.campaign.standing import Standing
from companion.campaign.story import Mission, Story
from companion.campaign.turns import TRIES_AT_A_LEVEL, Turn, final_stage
from companion.rules.board import CARDS

_FATES = {
    "saved": "would be saved",
    "damaged": "would be damaged, with a second chance to come",
    "destroyed": "would be destroyed",
}


def listing(names: Iterable[str], joint: str = "and") -> str:
    *others, last = names
    return f"{', '.join(others)} {joint} {last}" if others else last


def title(story: Story) -> str:
    if story.kind != "ladder":
        return story.name or "Boxed campaign"
    return story.name or f"{story.edition.capitalize()} ladder"


def stage_name(story: Story, stage: int) -> str:
    if story.edition == CARDS:
        return f"Level {stage}"
    if stage < final_stage(story):
        return f"Battle {stage}"
    return "Last battle" if story.kind == "campaign" else "Final battle"


def _name(story: Story, place: Mission | Turn, city: str | None) -> str:
    name = stage_name(story, place.stage) + (f" in {story.names[city]}" if city else "")
    if story.edition == CARDS and place.attempt > 1:
        return f"{name}, try {place.attempt} of {TRIES_AT_A_LEVEL}"
    again = place.damaged and place.stage < final_stage(story)
    return f"{name}, second chance" if again else name


def mission_name(story: Story, mission: Mission) -> str:
    return _name(story, mission, mission.city)


def turn_name(story: Story, turn: Turn) -> str:
    return _name(story, turn, turn.cities[0] if len(turn.cities) == 1 else None)


def effects(now: Standing, then: Standing) -> list[str]:
    """What would change for the player if the campaign stood as `then`."""
    story, said = now.story, []

    def names(indices: Iterable[int]) -> list[str]:
        return [f"“{mission_name(story, story.missions[index])}”" for index in indices]

    if then.score != now.score:
        said.append(f"The score of “{title(story)}” would go from {now.score} to {then.score}.")
    for city in now.cities | then.cities:
        if (fate := then.cities.get(city)) != now.cities.get(city):
            change = _FATES[fate] if fate else f"would no longer be {now.cities[city]}"
            said.append(f"{story.names[city]} {change}.")
    if aside := names(i for i in then.set_aside if i not in now.set_aside):
        said.append(
            f"{listing(aside)} would be set aside: kept, but counted only if the campaign gets"
            " there again."
        )
    if back := names(i for i in now.set_aside if i in then.counted or i == then.unfinished):
        said.append(f"{listing(back)} would count again.")
    if then.status != now.status:
        ending = "go on" if then.turn else f"be {then.status}"
        said.append(f"The campaign would {ending}.")
    if then.turn and (then.turn, then.unfinished) != (now.turn, now.unfinished):
        if then.unfinished is None:
            said.append(f"The next mission would be “{turn_name(story, then.turn)}”.")
        else:
            said.append(f"{names([then.unfinished])[0]} would have to be finished first.")
    return said
