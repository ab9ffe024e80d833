"""The piles of the boxed campaign, and dealing from them."""

from dataclasses import astuple
from typing import get_args

from companion.campaign.box import SEALED, Pile
from companion.campaign.story import DealtSet, Refused, Story
from companion.campaign.turns import chapter_of, final_stage
from companion.campaign.words import listing

PILES: tuple[Pile, ...] = get_args(Pile)
SETS = 2  # dealt for a battle
_PLURALS = {"city": "cities", "scenario": "scenarios", "character": "characters"}

Deal = tuple[DealtSet, ...]


def dealt_ids(story: Story) -> set[str]:
    """Whatever became of a battle, what was dealt for it is out of the piles."""
    return {id_ for mission in story.missions for dealt in mission.dealt for id_ in astuple(dealt)}


def piles(story: Story, stage: int) -> dict[Pile, list[str]]:
    """A real part is dealt in its own chapter or never. A mere name waits until it is."""
    things = SEALED.values() if story.kind == "campaign" else story.opened
    elsewhere = {i for i, part in story.real.items() if SEALED[part].chapter != chapter_of(stage)}
    gone = dealt_ids(story) | elsewhere
    return {p: [t.id for t in things if t.pile == p and t.id not in gone] for p in PILES}


def earlier_deal(story: Story, stage: int) -> Deal:
    return next((mission.dealt for mission in story.missions if mission.stage == stage), ())


def wanting(story: Story, stage: int, opened: int) -> str | None:
    """What the player must do before that battle, with that many chapters opened."""
    chapter = chapter_of(stage)
    if story.kind == "campaign" and chapter > opened:
        return f"Open chapter {chapter} of your box, and tell the app when you have."
    if story.kind != "ledger" or stage == final_stage(story) or earlier_deal(story, stage):
        return None
    short = {pile: SETS - len(ids) for pile, ids in piles(story, stage).items() if len(ids) < SETS}
    if not short:
        return None
    counts = listing(f"{n} {pile if n == 1 else _PLURALS[pile]}" for pile, n in short.items())
    return f"Enter what you opened for chapter {chapter}: the deal is short of {counts}."


def _check_own(story: Story, stage: int, sets: Deal) -> None:
    for pile, ids in piles(story, stage).items():
        if not len(sets) == len({getattr(one, pile) for one in sets}.intersection(ids)) == SETS:
            raise Refused(f"A deal has {SETS} different {_PLURALS[pile]} that are still unused.")


def deal(story: Story, stage: int, own: Deal | None = None) -> Deal:
    """The sets to choose from, unless the player has dealt their `own`.

    Once a battle has begun, they stay the same for good.
    """
    if earlier := earlier_deal(story, stage):
        if own is not None and set(own) != set(earlier):
            raise Refused("That battle has begun, so its deal stands.")
        return earlier
    if own is not None:
        _check_own(story, stage, own)
        return own
    tops = [story.shuffled(ids, stage)[:SETS] for ids in piles(story, stage).values()]
    return tuple(DealtSet(*ids) for ids in zip(*tops, strict=True))
