"""The order of a campaign: which mission is due after the ones that have been won or lost."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.campaign.box import CHAPTERS
from companion.campaign.campaign import Campaign, Mission
from companion.rules.board import CARDS, CITIES, SIDE_COUNT

Ending = Literal["won", "lost"]

TOP_LEVEL = SIDE_COUNT[CARDS]
TRIES_AT_A_LEVEL = 3
BATTLES_IN_A_CHAPTER = 2


class Fought(NamedTuple):
    """A mission that is finished and counts."""

    mission: Mission
    won: bool

    @property
    def points(self) -> int:
        return self.mission.threat if self.won else -1


@dataclass(frozen=True)
class Turn:
    """The place of one mission in the campaign."""

    stage: int
    attempt: int = 1
    cities: tuple[str, ...] = ()  # where it may be fought; none if that is dealt, or has no city
    damaged: bool = False  # it is a second chance

    @property
    def place(self) -> tuple[int, int]:
        return self.stage, self.attempt


def final_stage(campaign: Campaign) -> int:
    if campaign.edition == CARDS:
        return TOP_LEVEL
    battles = len(CITIES) if campaign.kind == "ladder" else (CHAPTERS - 1) * BATTLES_IN_A_CHAPTER
    return battles + 1


def stages(campaign: Campaign) -> range:
    return range(campaign.threat if campaign.edition == CARDS else 1, final_stage(campaign) + 1)


def chapter_of(stage: int) -> int:
    return (stage - 1) // BATTLES_IN_A_CHAPTER + 1


def fates(campaign: Campaign, fought: Sequence[Fought]) -> dict[str, str]:
    """Each city fought over, in order: saved, damaged (its second chance is due) or destroyed."""
    found = {}
    for mission, won in fought:
        if mission.city:
            last_chance = mission.damaged or mission.stage == final_stage(campaign)
            found[mission.city] = "saved" if won else "destroyed" if last_chance else "damaged"
    return found


def next_turn(campaign: Campaign, fought: Sequence[Fought]) -> Turn | Ending:
    """The turn that follows those missions, or how the campaign has ended."""
    if not fought:
        return _opening(campaign, stages(campaign)[0])
    last, won = fought[-1]
    final = final_stage(campaign)
    if won and last.stage == final:
        return "won"
    if campaign.edition == CARDS:
        if won:
            return Turn(last.stage + 1)
        return Turn(last.stage, last.attempt + 1) if last.attempt < TRIES_AT_A_LEVEL else "lost"
    cities = fates(campaign, fought)
    if last.city and cities[last.city] == "damaged":
        return Turn(last.stage, 2, (last.city,), damaged=True)
    if last.stage + 1 < final:
        return _opening(campaign, last.stage + 1)
    saved = tuple(city for city, fate in cities.items() if fate == "saved")
    attempt = last.attempt + 1 if last.stage == final else 1
    return Turn(final, attempt, saved) if saved else "lost"


def _opening(campaign: Campaign, stage: int) -> Turn:
    in_order = campaign.kind == "ladder" and campaign.edition != CARDS
    return Turn(stage, cities=(CITIES[stage - 1],) if in_order else ())
