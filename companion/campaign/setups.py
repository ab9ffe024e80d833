"""From a mission to the set-up of its game."""

from dataclasses import replace

from companion.campaign import box, variants
from companion.campaign.story import Mission, Story
from companion.campaign.turns import chapter_of, final_stage
from companion.rules import Setup, Unreadable, parse_record
from companion.rules.board import CITIES
from companion.rules.layout import with_options_named


def varied(setup: Setup, lines: str) -> Setup:
    """Raises Unreadable."""
    lines = variants.waiving(lines, variants.waived(lines))  # the campaign's and the mission's
    record = parse_record("\n".join([*setup.header(), lines]))
    if record.moves:
        raise Unreadable("'variants' takes header lines, and no moves.")
    return record.setup


def _with_parts(setup: Setup, story: Story, mission: Mission, opened: int) -> Setup:
    """Of a ledger's names, only those that are matched to real parts come into the game."""
    real, taken = story.real, mission.taken
    scenario = real.get(taken.scenario) if taken else None
    if mission.stage == final_stage(story) and mission.city in real and opened == box.CHAPTERS:
        scenario = box.last_scenario().id
    team = [real[taken.character]] if taken and taken.character in real else []
    team += [box.UPGRADED[real[ally]] for ally in mission.allies if ally in real]
    return replace(setup, scenario=scenario, characters=tuple(team), advanced=mission.advanced)


def default_sky(story: Story, mission: Mission, opened: int) -> tuple[int, ...]:
    """The positions of its advanced tiles, unless the player lays others."""
    chapter = chapter_of(mission.stage)
    return box.advanced_sky(chapter) if mission.city in story.real and chapter <= opened else ()


def setup_of(story: Story, mission: Mission, opened: int) -> Setup | None:
    """None for a ledger's city whose tiles the app does not know."""
    city = mission.plays_on if story.kind == "ledger" else mission.city or CITIES[0]
    if city is None:
        return None
    setup = _with_parts(
        Setup(story.edition, city, mission.damaged, mission.hard), story, mission, opened
    )
    return with_options_named(varied(setup, f"{story.variants}\n{mission.variants}"))
