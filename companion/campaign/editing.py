"""Changing a mission that has been entered, and saying what a change would do."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from companion.campaign.campaign import Campaign, Mission, Refused, Result
from companion.campaign.planning import Choice, plan
from companion.campaign.standing import Standing
from companion.campaign.words import mission_name, title, turn_name
from companion.rules.wording.words import joined

_FATES = {
    "saved": "would be saved",
    "damaged": "would be damaged, with a second chance to come",
    "destroyed": "would be destroyed",
}


def edit(
    standing: Standing, index: int, choice: Choice, result: Result | None, opened: int
) -> Campaign:
    """Gives the campaign with that mission changed. What is left out stays as it was.

    The result "deleted" takes the mission back. Raises Refused.
    """
    campaign, missions = standing.campaign, list(standing.campaign.missions)
    if choice != Choice():
        old, new = missions[index], _planned_again(standing, index, choice, opened)
        missions[index] = _changed(old, new, standing.results[index])
        for at, other in enumerate(missions):
            if _is_second_chance_of(other, old):
                along = replace(other, city=new.city, dealt=new.dealt, allies=new.allies)
                missions[at] = _changed(other, along, standing.results[at])
    if result is not None:
        as_played = missions[index].game is not None and result == standing.game_results[index]
        if result == "playing" and not as_played:
            raise Refused("Only a mission whose game is unfinished can go on.")
        if campaign.kind == "ladder" and not as_played and result != "deleted":
            raise Refused("A ladder's results come from its games: correct the game in its review.")
        missions[index] = replace(missions[index], told=None if as_played else result)
    return replace(campaign, missions=tuple(missions))


def _is_second_chance_of(other: Mission, first: Mission) -> bool:
    same_battle = other.stage == first.stage and other.taken == first.taken
    return bool(first.taken) and same_battle and other.attempt > first.attempt


def _planned_again(standing: Standing, index: int, choice: Choice, opened: int) -> Mission:
    old = standing.campaign.missions[index]
    then = standing.before(old)
    if then is None or then.turn is None:
        raise Refused("The campaign does not get as far as that mission: mend the ones before it.")
    if choice.threat is None and standing.campaign.kind == "campaign":
        choice = replace(choice, threat=old.threat)
    if not then.turn.damaged:  # A second chance takes its set and team from the first game.
        if choice.sets is None and old.dealt:
            choice = replace(choice, sets=old.dealt)
        old_city_is_open = not choice.sets or any(one.city == old.city for one in choice.sets)
        if choice.city is None and old_city_is_open:
            choice = replace(choice, city=old.city)
        if choice.allies is None and standing.campaign.kind == "campaign":
            choice = replace(choice, allies=old.allies)
    return plan(then, choice, opened)


def _changed(old: Mission, new: Mission, result: Result) -> Mission:
    """The old mission with the new one's parts and threat. It keeps its game if that still fits."""
    changed = replace(old, city=new.city, dealt=new.dealt, allies=new.allies, unchecked=False)
    if new.threat != old.threat:
        changed = replace(changed, hard=new.hard)
    if new.city != old.city:
        changed = replace(changed, plays_on=None)
    same_parts = (new.city, new.taken, set(new.allies)) == (old.city, old.taken, set(old.allies))
    if same_parts and new.threat == old.threat:
        return changed
    return replace(changed, game=None, told=result if result in ("won", "lost") else "deleted")


def effects(now: Standing, then: Standing) -> list[str]:
    """What would change for the player if the campaign stood as `then`, in sentences."""
    said = []
    if then.score != now.score:
        said.append(
            f"The score of “{title(now.campaign)}” would go from {now.score} to {then.score}."
        )
    said += _on_cities(now, then) + _on_characters(now, then) + _on_missions(now, then)
    if then.status != now.status:
        said.append(f"The campaign would {'go on' if then.turn else f'be {then.status}'}.")
    if then.turn and (then.turn, then.unfinished) != (now.turn, now.unfinished):
        if then.unfinished is None:
            said.append(f"The next mission would be “{turn_name(then.campaign, then.turn)}”.")
        else:
            said.append(f"{_named(then, [then.unfinished])} would have to be finished first.")
    return said


def _named(standing: Standing, indices: Iterable[int]) -> str:
    campaign = standing.campaign
    return joined(f"“{mission_name(campaign, campaign.missions[index])}”" for index in indices)


def _on_cities(now: Standing, then: Standing) -> list[str]:
    changed = defaultdict[str, list[str]](list)
    for city in now.cities | then.cities:
        if (fate := then.cities.get(city)) != now.cities.get(city):
            change = _FATES[fate] if fate else f"would no longer be {now.cities[city]}"
            changed[change].append(now.campaign.names[city])
    return [f"{joined(cities)} {change}." for change, cities in changed.items()]


def _on_characters(now: Standing, then: Standing) -> list[str]:
    said, names = [], now.campaign.names
    if gone := [names[one] for one in now.characters if one not in then.characters]:
        said.append(f"You would no longer have {joined(gone)}.")
    if gained := [names[one] for one in then.characters if one not in now.characters]:
        said.append(f"You would have {joined(gained)}.")
    return said


def _on_missions(now: Standing, then: Standing) -> list[str]:
    said = []
    for index, (old, new) in enumerate(
        zip(now.campaign.missions, then.campaign.missions, strict=True)
    ):
        if old.game and not new.game:
            said.append(
                f"The game of {_named(now, [index])} was set up otherwise, so it would leave the"
                " campaign and stay under Review as a single game."
            )
    aside = [index for index in then.set_aside if index not in now.set_aside]
    for index in aside:
        if why := then.fault_of(then.campaign.missions[index]):
            said.append(f"{_named(then, [index])} would break a rule. {why}")
    if aside:
        said.append(
            f"{_named(then, aside)} would be set aside: kept, and counted again once the campaign"
            " gets there."
        )
    if back := [i for i in now.set_aside if i in then.counted or i == then.unfinished]:
        said.append(f"{_named(then, back)} would count again.")
    return said
