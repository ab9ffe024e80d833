"""Matching the names that a player typed into a ledger to the box's parts."""

import re
import unicodedata
from dataclasses import replace
from difflib import SequenceMatcher

from companion.campaign.box import Part, unsealed
from companion.campaign.ledger import known
from companion.campaign.story import Opened, Refused, Story

ALIKE = 0.8  # of two spellings, from 0 to 1


def _words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return [word for word in re.findall("[a-z]+", plain.lower().replace("'", "")) if word != "the"]


def _means(typed: str, part: Part) -> bool:
    """A surname will do, and so will a slip of the finger."""
    mine, real = _words(typed), _words(part.name)
    among = bool(mine) and set(mine) <= set(real)
    return among or SequenceMatcher(None, "".join(mine), "".join(real)).ratio() >= ALIKE


def _free(story: Story, thing: Opened, opened: int) -> list[Part]:
    taken = {other.part for other in story.opened if other is not thing}
    return [part for part in unsealed(thing.pile, opened) if part.id not in taken]


def match(story: Story, id_: str, part: str | None, opened: int) -> Story:
    """With no part, the name is only a name again."""
    thing = known(story, id_)
    if part not in (None, *(free.id for free in _free(story, thing, opened))):
        raise Refused(
            f"“{thing.name}” can only be a {thing.pile} of an opened chapter, "
            "and one that no other name has."
        )
    things = (replace(thing, part=part) if other is thing else other for other in story.opened)
    return replace(story, opened=tuple(things))


def match_by_name(story: Story, opened: int) -> Story:
    """Each unmatched name that can mean only one part of the opened chapters."""
    for thing in (thing for thing in story.opened if not thing.part):
        meant = [part for part in _free(story, thing, opened) if _means(thing.name, part)]
        story = match(story, thing.id, meant[0].id, opened) if len(meant) == 1 else story
    return story
