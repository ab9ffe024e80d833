"""The names that a player types into a ledger."""

from collections.abc import Iterable
from dataclasses import replace

from companion.campaign.box import Pile
from companion.campaign.dealing import dealt_ids
from companion.campaign.standing import Standing
from companion.campaign.story import Opened, Refused, Story
from companion.campaign.turns import chapter_of, final_stage

MAX_OPENED = 200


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
        raise Refused("Only a ledger takes names: the app knows the parts of this campaign.")
    chapter = chapter_of(standing.turn.stage if standing.turn else final_stage(story))
    first = max((int(thing.id) for thing in story.opened), default=0) + 1
    new = [Opened(str(n), pile, name, chapter) for n, (pile, name) in enumerate(names, first)]
    return _with_opened(story, [*story.opened, *new])


def known(story: Story, id_: str) -> Opened:
    for thing in story.opened:
        if thing.id == id_:
            return thing
    raise Refused("That name is not in the ledger.")


def rename(story: Story, id_: str, name: str) -> Story:
    thing = known(story, id_)
    return _with_opened(story, (replace(t, name=name) if t is thing else t for t in story.opened))


def remove(story: Story, id_: str) -> Story:
    name = known(story, id_).name
    if id_ in dealt_ids(story):
        raise Refused(f"“{name}” has been dealt: it can be renamed, but not removed.")
    return _with_opened(story, (thing for thing in story.opened if thing.id != id_))
