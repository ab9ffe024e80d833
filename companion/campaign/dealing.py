"""The piles of the boxed campaign, and dealing from them.

The piles follow from the battles that count, so a battle that is changed or taken back returns its
parts. A set that was turned down is left out of the app's next deal, but the player may still enter
its parts: what lay on the table overrules what the app dealt.
"""

from collections.abc import Sequence
from typing import get_args

from companion.campaign.box import SEALED, Pile
from companion.campaign.campaign import Campaign, DealtSet
from companion.campaign.turns import Fought, Turn, chapter_of

PILES: tuple[Pile, ...] = get_args(Pile)
SETS = 2  # dealt for a battle

Deal = tuple[DealtSet, ...]


def unplayed(
    campaign: Campaign, fought: Sequence[Fought], stage: int, opened: int
) -> dict[Pile, list[str]]:
    """The ids of the parts that this battle can be played with, if that many chapters are open."""
    played = {id_ for mission, _ in fought if mission.taken for id_ in mission.taken.ids}
    from_box = [part for part in SEALED.values() if part.chapter == chapter_of(stage) <= opened]
    parts = [(part.pile, part.id) for part in from_box] + [(p.pile, p.id) for p in campaign.opened]
    piles: dict[Pile, list[str]] = {pile: [] for pile in PILES}
    for pile, id_ in parts:
        if id_ not in played:
            piles[pile].append(id_)
    return piles


def deal(campaign: Campaign, fought: Sequence[Fought], stage: int, opened: int) -> Deal:
    """The sets that the app offers for a battle: two, unless the piles have run short."""
    dealt = {id_ for mission, _ in fought for one in mission.dealt for id_ in one.ids}
    tops = [
        campaign.shuffled((id_ for id_ in ids if id_ not in dealt), stage)[:SETS]
        for ids in unplayed(campaign, fought, stage, opened).values()
    ]
    return tuple(DealtSet(*ids) for ids in zip(*tops, strict=False))


def knows_the_piles(fought: Sequence[Fought], stage: int) -> bool:
    """Whether the app knows each set that was turned down in this battle's chapter."""
    chapter = chapter_of(stage)
    return all(m.turned_down for m, _ in fought if chapter_of(m.stage) == chapter)


def why_sealed(campaign: Campaign, fought: Sequence[Fought], turn: Turn, opened: int) -> str | None:
    """If the turn needs a chapter that is not among the `opened` ones, a sentence that says so."""
    chapter = chapter_of(turn.stage)
    if campaign.kind == "ladder" or chapter <= opened:
        return None
    if turn.damaged:
        only_own_parts = SEALED.keys().isdisjoint(fought[-1].mission.part_ids)
    else:
        only_own_parts = not turn.cities and bool(deal(campaign, fought, turn.stage, opened))
    if only_own_parts:
        return None
    return f"Open chapter {chapter} of your box, and tell the app when you have."
