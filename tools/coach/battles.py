"""Plays campaign battles to learn from: python -m tools.coach.battles FOLDER

Each battle is saved as a record in FOLDER as it ends, and a later run carries on after the last.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import click

from companion.coach.search import BeamSearch
from companion.rules import Setup, lay_out, start
from companion.rules.board import CITIES
from companion.rules.layout import options_of
from companion.rules.power import Scenario
from companion.rules.powers import POWERS, of_kind
from companion.rules.records.record import write_record
from tools.coach.games import FINAL, battle, played

# Battles that are nearly always won, or nearly always lost, teach little.
THREATS = (0, 1, 2, 2, 2, 2, 3, 3, 4)
REPLAYED_SHARE = 0.15  # of battles that are fought again, on the city's damaged side
BASE_CITY_SHARE = 0.08  # of battles in one of the standard game's cities


def training_battle(scenario: str, random: Random) -> Setup:
    chapter = POWERS[scenario].chapter
    setup = battle(chapter, random.choice(THREATS), random)
    setup = replace(setup, scenario=scenario, options=())
    # Where the rules are in doubt, players use either reading.
    options = ((option.name, random.choice(list(option.values))) for option in options_of(setup))
    setup = replace(setup, options=tuple(sorted(options)))
    if random.random() < BASE_CITY_SHARE:
        setup = replace(setup, city=random.choice(CITIES))
    if chapter != FINAL and random.random() < REPLAYED_SHARE:
        setup = replace(setup, damaged=True)
    return setup


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--games", default=200, show_default=True)
@click.option("--width", default=2, show_default=True, help="Of the search.")
@click.option("--scenario", "scenarios", multiple=True, help="Play only these, in turn.")
def main(folder: Path, games: int, width: int, scenarios: tuple[str, ...]) -> None:
    scenarios = scenarios or tuple(power.id for power in of_kind(Scenario))
    folder.mkdir(parents=True, exist_ok=True)
    first = len(list(folder.glob("*.ufs")))
    for number in range(first, first + games):
        dice = Random(f"training {number}")
        setup = training_battle(scenarios[number % len(scenarios)], dice)
        moves = played(start(lay_out(setup)), dice, partial(BeamSearch, width))
        record = write_record(setup, [outcome for outcome, _ in moves])
        (folder / f"{number:05}-width-{width}.ufs").write_text(record, "utf-8")


if __name__ == "__main__":
    main()
