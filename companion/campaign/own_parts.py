"""Cities, scenarios and characters that a campaign knows only by the names that the player gave."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import SequenceMatcher

from companion.campaign.box import CHAPTERS, Part, Pile, unsealed
from companion.campaign.campaign import Campaign, DealtSet, Mission, OwnPart, Refused
from companion.campaign.standing import Standing
from companion.campaign.turns import chapter_of

MAX_OWN_PARTS = 200
ALIKE = 0.8  # of two spellings, from 0 to 1: one wrong letter in five passes


def _with_parts(campaign: Campaign, parts: Iterable[OwnPart]) -> Campaign:
    parts, seen = tuple(parts), set()
    if len(parts) > MAX_OWN_PARTS:
        raise Refused(f"A campaign holds at most {MAX_OWN_PARTS} parts of your own.")
    for part in parts:
        if (key := (part.pile, part.name.casefold())) in seen:
            raise Refused(f"The campaign would have the {part.pile} “{part.name}” twice.")
        seen.add(key)
    return replace(campaign, opened=parts)


def add(standing: Standing, names: Iterable[tuple[Pile, str]]) -> Campaign:
    campaign = standing.campaign
    if campaign.kind == "ladder":
        raise Refused("A ladder is played with the standard parts only.")
    first = max((int(part.id) for part in campaign.opened), default=0) + 1
    chapter = chapter_of(standing.turn.stage) if standing.turn else CHAPTERS
    new = [OwnPart(str(n), pile, name, chapter) for n, (pile, name) in enumerate(names, first)]
    return _with_parts(campaign, [*campaign.opened, *new])


def _find(campaign: Campaign, id_: str) -> OwnPart:
    for part in campaign.opened:
        if part.id == id_:
            return part
    raise Refused("The campaign has no such part of your own.")


def is_used(campaign: Campaign, id_: str) -> bool:
    return any(id_ in mission.part_ids for mission in campaign.missions)


def rename(campaign: Campaign, id_: str, name: str) -> Campaign:
    old = _find(campaign, id_)
    return _with_parts(
        campaign, (replace(p, name=name) if p is old else p for p in campaign.opened)
    )


def remove(campaign: Campaign, id_: str) -> Campaign:
    old = _find(campaign, id_)
    if is_used(campaign, id_):
        raise Refused(f"“{old.name}” has been dealt: it can be renamed, but not removed.")
    return _with_parts(campaign, (part for part in campaign.opened if part is not old))


def exchange(campaign: Campaign, box_ids: Mapping[str, str]) -> Campaign:
    """Puts parts of the box in the place of the player's own, in every mission.

    `box_ids` has the id of the box's part for the id of each own one.
    """

    def new(id_: str) -> str:
        return box_ids.get(id_, id_)

    def exchanged(mission: Mission) -> Mission:
        city = mission.city and new(mission.city)
        return replace(
            mission,
            city=city,
            dealt=tuple(DealtSet(*map(new, one.ids)) for one in mission.dealt),
            allies=tuple(map(new, mission.allies)),
            plays_on=None if mission.plays_on == city else mission.plays_on,
        )

    kept = tuple(part for part in campaign.opened if part.id not in box_ids)
    return replace(campaign, opened=kept, missions=tuple(map(exchanged, campaign.missions)))


def _matched(standing: Standing, own: OwnPart, box_id: str) -> Standing | None:
    """The standing with the box's part in the place of the own one, if all its missions hold."""
    campaign = standing.campaign
    played = {id_ for mission, _ in standing.fought if mission.taken for id_ in mission.taken.ids}
    for ids in (played, *(mission.part_ids for mission in campaign.missions)):
        if own.id in ids and box_id in ids:  # so they are two different parts
            return None
    then = standing.with_campaign(exchange(campaign, {own.id: box_id}))
    return then if set(then.set_aside) <= set(standing.set_aside) else None


def match(standing: Standing, id_: str, box_id: str, opened: int) -> Campaign:
    """Says that a name is really a part of the box, which is then refereed with its rules."""
    own = _find(standing.campaign, id_)
    if all(part.id != box_id for part in unsealed(own.pile, opened)):
        raise Refused(f"“{own.name}” can only be a {own.pile} of an opened chapter.")
    if (then := _matched(standing, own, box_id)) is None:
        box_name = standing.campaign.names[box_id]
        raise Refused(
            f"“{own.name}” cannot be {box_name}: that part is already in use, "
            "or belongs to another chapter."
        )
    return then.campaign


def plain_words(name: str) -> list[str]:
    """The words of a name, without case, accents, punctuation or "the"."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return [word for word in re.findall(r"\w+", plain.lower().replace("'", "")) if word != "the"]


def _could_mean(name: str, part: Part) -> bool:
    """A surname will do, and so will a slip of the finger."""
    typed, real = plain_words(name), plain_words(part.name)
    if typed and set(typed) <= set(real):
        return True
    return SequenceMatcher(None, "".join(typed), "".join(real)).ratio() >= ALIKE


def match_by_name(standing: Standing, opened: int) -> Campaign:
    """Matches each name that can mean only one part of the opened chapters."""
    for own in standing.campaign.opened:
        meant = [part for part in unsealed(own.pile, opened) if _could_mean(own.name, part)]
        if len(meant) == 1:
            standing = _matched(standing, own, meant[0].id) or standing
    return standing.campaign
