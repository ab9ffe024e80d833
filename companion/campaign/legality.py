"""Whether a mission keeps the campaign's rules, after the ones that were fought before it.

A new mission is refused for the same faults for which an old one is set aside.
"""

from collections.abc import Sequence

from companion.campaign.box import SEALED
from companion.campaign.campaign import Campaign, Mission
from companion.campaign.teams import bench
from companion.campaign.turns import Fought, Turn, chapter_of
from companion.campaign.words import stage_name, turn_name
from companion.rules.wording.words import joined

SAME_SET = "A second chance has the same set as the battle's first game."


def fault(campaign: Campaign, fought: Sequence[Fought], turn: Turn, mission: Mission) -> str | None:
    """Why the mission cannot be the one of that turn, in a sentence."""
    if turn.cities and mission.city not in turn.cities:
        cities = " or ".join(campaign.names[city] for city in turn.cities)
        return f"That city is out of turn: “{turn_name(campaign, turn)}” is fought in {cities}."
    if campaign.kind == "ladder" or mission.unchecked:
        return None
    return _set_fault(campaign, fought, turn, mission) or _team_fault(
        campaign, fought, turn, mission
    )


def _set_fault(
    campaign: Campaign, fought: Sequence[Fought], turn: Turn, mission: Mission
) -> str | None:
    if turn.damaged:
        return None if mission.taken == fought[-1].mission.taken else SAME_SET
    if mission.taken is None:  # nothing is dealt for the last battle
        return None
    for id_ in mission.taken.ids:
        if id_ in SEALED and SEALED[id_].chapter != chapter_of(turn.stage):
            return f"{campaign.names[id_]} is not a part of chapter {chapter_of(turn.stage)}."
        for earlier, _ in fought:
            if earlier.taken and id_ in earlier.taken.ids:
                battle = stage_name(campaign, earlier.stage).lower()
                return f"{campaign.names[id_]} was already played in {battle}."
    return None


def _team_fault(
    campaign: Campaign, fought: Sequence[Fought], turn: Turn, mission: Mission
) -> str | None:
    free, places = bench(fought, turn)
    if len(mission.allies) == places and set(mission.allies) <= set(free):
        return None
    if places == 0:
        return "No character comes back for this battle."
    team = joined(campaign.names[character] for character in free)
    advice = f"{team} must come back." if len(free) == places else f"Take {places} of {team}."
    for ally in mission.allies:
        if ally not in free and ally in campaign.names:
            return f"{campaign.names[ally]} cannot join this battle. {advice}"
    return advice
