"""Which of the characters met earlier come back for a battle of the boxed campaign."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.campaign.turns import Fought, Turn, chapter_of


class Bench(NamedTuple):
    characters: list[str]  # who may come back
    places: int  # how many of them do


def bench(fought: Sequence[Fought], turn: Turn) -> Bench:
    """One character comes back for each earlier chapter, and each serves once in a chapter."""
    if turn.damaged:
        team = fought[-1].mission.allies
        return Bench(list(team), len(team))
    chapter = chapter_of(turn.stage)
    met, served = [], set[str]()
    for mission, _ in fought:
        if chapter_of(mission.stage) < chapter and mission.taken:
            met.append(mission.taken.character)
        elif chapter_of(mission.stage) == chapter and mission.stage < turn.stage:
            served.update(mission.allies)
    free = [character for character in dict.fromkeys(met) if character not in served]
    return Bench(free, min(chapter - 1, len(free)))


def default_allies(fought: Sequence[Fought], turn: Turn) -> tuple[str, ...]:
    """The team that the app proposes: that of the last attempt, or else the first on the bench."""
    free, places = bench(fought, turn)
    last_team = fought[-1].mission.allies if turn.attempt > 1 else ()
    return tuple(sorted(free, key=lambda character: character not in last_team)[:places])
