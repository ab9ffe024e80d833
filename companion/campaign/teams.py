"""Which of the characters met earlier come back for a battle."""

from typing import NamedTuple

from companion.campaign.standing import Standing
from companion.campaign.story import Refused
from companion.campaign.turns import Turn, chapter_of
from companion.campaign.words import listing


class Bench(NamedTuple):
    characters: list[str]
    places: int | None  # how many of them join; a ledger leaves that to the player


def bench(standing: Standing, turn: Turn) -> Bench:
    if standing.story.kind != "campaign":
        return Bench(standing.characters, None)
    chapter, past = chapter_of(turn.stage), [mission for mission, _ in standing.fought]
    if turn.damaged:
        return Bench(list(past[-1].allies), len(past[-1].allies))
    kept = [m.taken.character for m in past if m.taken and chapter_of(m.stage) < chapter]
    earlier = (m for m in past if chapter_of(m.stage) == chapter and m.stage < turn.stage)
    served = {ally for mission in earlier for ally in mission.allies}
    return Bench([one for one in dict.fromkeys(kept) if one not in served], chapter - 1)


def pick_allies(standing: Standing, turn: Turn, named: tuple[str, ...] | None) -> tuple[str, ...]:
    """Unless they are named, they are those of the last attempt, or else the first that may."""
    free, places = bench(standing, turn)
    if named is None:
        if turn.damaged or (places and turn.attempt > 1):
            return standing.fought[-1].mission.allies
        return tuple(free[: places or 0])
    allies = tuple(dict.fromkeys(named))
    if places is None and not set(allies) <= set(free):
        raise Refused("Only a character met in an earlier battle can come back.")
    if places is not None and (len(allies) != places or not set(allies) <= set(free)):
        if not places:
            raise Refused("No character comes back for this battle.")
        names = listing(standing.story.names[one] for one in free)
        raise Refused(
            f"The team takes {places} of {names}." if free[places:] else f"{names} must come."
        )
    return allies
