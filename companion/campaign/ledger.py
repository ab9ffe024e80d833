"""Migrating a ledger, the campaign of formats 1 and 2 whose parts were names that were typed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.campaign.box import SEALED
from companion.campaign.campaign import Campaign, Result
from companion.campaign.own_parts import exchange, plain_words
from companion.campaign.standing import stand


def migrate(
    campaign: Campaign, matched: Mapping[str, str], game_results: Sequence[Result]
) -> Campaign:
    """The ledger as a boxed campaign that has the same standing.

    A name becomes the box's part that it was `matched` to, or that it spells exactly. Other names
    stay as parts of the player's own. A ledger checked no team, so a mission that breaks a rule is
    marked as unchecked, and goes on counting.
    """
    box_ids = dict(matched)
    by_name = {(part.pile, *plain_words(part.name)): part.id for part in SEALED.values()}
    for own in campaign.opened:
        namesake = by_name.get((own.pile, *plain_words(own.name)))
        if namesake and own.id not in box_ids and namesake not in box_ids.values():
            box_ids[own.id] = namesake
    campaign = exchange(campaign, box_ids)
    trusting = replace(
        campaign, missions=tuple(replace(m, unchecked=True) for m in campaign.missions)
    )
    standing = stand(trusting, game_results)
    missions = [replace(m, unchecked=bool(standing.fault_of(m))) for m in campaign.missions]
    return replace(campaign, missions=tuple(missions))
