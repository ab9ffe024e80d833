"""The piles of the boxed campaign, which the player fills with names, and dealing from them."""

from collections.abc import Iterable
from dataclasses import astuple, replace
from typing import get_args

from companion.campaign.standing import Standing
from companion.campaign.story import DealtSet, Opened, Pile, Refused, Story
from companion.campaign.turns import chapter_of, final_stage
from companion.campaign.words import listing

PILES: tuple[Pile, ...] = get_args(Pile)
SETS = 2  # dealt for a battle
MAX_OPENED = 200
_PLURALS = {"city": "cities", "scenario": "scenarios", "character": "characters"}


def dealt_ids(story: Story) -> set[str]:
    """Whatever became of a battle, what was dealt for it is out of the piles."""
    return {id_ for mission in story.missions for dealt in mission.dealt for id_ in astuple(dealt)}


def _piles(story: Story) -> dict[Pile, list[str]]:
    gone = dealt_ids(story)
    return {p: [t.id for t in story.opened if t.pile == p and t.id not in gone] for p in PILES}


def _earlier_deal(story: Story, stage: int) -> tuple[DealtSet, ...]:
    return next((mission.dealt for mission in story.missions if mission.stage == stage), ())


def wanting(story: Story, stage: int) -> str | None:
    """What the player must enter before that battle can be dealt, if anything."""
    if story.kind != "ledger" or stage == final_stage(story) or _earlier_deal(story, stage):
        return None
    short = {pile: SETS - len(ids) for pile, ids in _piles(story).items() if len(ids) < SETS}
    if not short:
        return None
    counts = listing(f"{n} {pile if n == 1 else _PLURALS[pile]}" for pile, n in short.items())
    return f"Enter what you opened for chapter {chapter_of(stage)}: the deal is short of {counts}."


def deal(story: Story, stage: int) -> tuple[DealtSet, ...]:
    """The sets to choose from. Once a battle has begun, they stay the same for good."""
    if missing := wanting(story, stage):
        raise Refused(missing)
    tops = [story.shuffled(ids, stage)[:SETS] for ids in _piles(story).values()]
    return _earlier_deal(story, stage) or tuple(DealtSet(*ids) for ids in zip(*tops, strict=True))


def _with_opened(story: Story, opened: Iterable[Opened]) -> Story:
    opened, seen = tuple(opened), set()
    if len(opened) > MAX_OPENED:
        raise Refused(f"A ledger holds at most {MAX_OPENED} names.")
    for thing in opened:
        if (key := (thing.pile, thing.name.casefold())) in seen:
            raise Refused(f"The ledger would have the {thing.pile} “{thing.name}” twice.")
        seen.add(key)
    return replace(story, opened=opened)


def enter(standing: Standing, names: Iterable[tuple[Pile, str]]) -> Story:
    """Adds names to the piles, under the chapter that the campaign has reached."""
    story = standing.story
    if story.kind != "ledger":
        raise Refused("A ladder is made of the standard parts, and takes no names.")
    chapter = chapter_of(standing.turn.stage if standing.turn else final_stage(story))
    first = max((int(thing.id) for thing in story.opened), default=0) + 1
    new = [Opened(str(n), pile, name, chapter) for n, (pile, name) in enumerate(names, first)]
    return _with_opened(story, [*story.opened, *new])


def _check_known(story: Story, id_: str) -> None:
    if all(thing.id != id_ for thing in story.opened):
        raise Refused("That name is not in the ledger.")


def rename(story: Story, id_: str, name: str) -> Story:
    _check_known(story, id_)
    return _with_opened(story, (replace(t, name=name) if t.id == id_ else t for t in story.opened))


def remove(story: Story, id_: str) -> Story:
    _check_known(story, id_)
    if id_ in dealt_ids(story):
        raise Refused(f"“{story.names[id_]}” has been dealt: it can be renamed, but not removed.")
    return _with_opened(story, (thing for thing in story.opened if thing.id != id_))
