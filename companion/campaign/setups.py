"""From a mission to the set-up of its game."""

from companion.campaign import box, variants
from companion.campaign.campaign import Campaign, Mission
from companion.campaign.turns import final_stage
from companion.rules import Setup, Unreadable, parse_record
from companion.rules.board import CITIES
from companion.rules.layout import options_of, with_options_named


def with_variants(setup: Setup, lines: str) -> Setup:
    """The set-up with those further lines of a header. Raises Unreadable."""
    # The campaign and the mission may each have a line of waivers, and a header takes only one.
    lines = variants.with_waivers(lines, variants.waived(lines))
    record = parse_record("\n".join([*setup.header(), lines]))
    if record.moves:
        raise Unreadable("'variants' takes header lines, and no moves.")
    return record.setup


def _scenario(campaign: Campaign, mission: Mission) -> str | None:
    if campaign.kind == "campaign" and mission.stage == final_stage(campaign):
        return box.last_scenario().id
    if mission.taken and not campaign.is_own(mission.taken.scenario):
        return mission.taken.scenario
    return None


def _team(campaign: Campaign, mission: Mission) -> tuple[str, ...]:
    """The set's character plays on the basic side, and those who come back on the upgraded one."""
    allies = [box.UPGRADED[ally] for ally in mission.allies if not campaign.is_own(ally)]
    if mission.taken and not campaign.is_own(mission.taken.character):
        return mission.taken.character, *allies
    return tuple(allies)


def setup_of(campaign: Campaign, mission: Mission) -> Setup | None:
    """None if the app does not know the city's tiles. Raises Unreadable.

    A scenario or character of the player's own does not come into the game.
    """
    if campaign.is_own(mission.city) and not mission.plays_on:
        return None
    setup = Setup(
        campaign.edition,
        mission.plays_on or mission.city or CITIES[0],
        mission.damaged,
        mission.hard,
        scenario=_scenario(campaign, mission),
        characters=_team(campaign, mission),
        advanced=mission.advanced,
    )
    in_play = {option.name for option in options_of(setup)}
    options = [f"{name}: {value}" for name, value in mission.options if name in in_play]
    lines = "\n".join([campaign.variants, mission.variants, *options])
    return with_options_named(with_variants(setup, lines))
