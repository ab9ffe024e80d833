"""Learns the campaign's value by self-play: python -m tools.coach.train_campaign FOLDER

It plays batches of battles in the rules engine, and after each batch it fits the weights again
and rewrites companion/coach/value/campaign.json. Every battle is kept as a record in FOLDER, so a
later run learns from those too. A new folder starts from the shipped weights, and keeps a copy of
them as start.json. Take a power's line out of that copy to learn its weights from nothing.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import click

from companion.coach.search import BeamSearch
from companion.coach.value import campaign
from companion.rules import Illegal, Setup, lay_out, start
from companion.rules.board import CITIES
from companion.rules.layout import options_of
from companion.rules.power import Scenario
from companion.rules.powers import POWERS, of_kind
from companion.rules.records.record import play_through, read_record, write_record
from tools.coach.corrections import Battle, Model, Stored, battle_of
from tools.coach.games import FINAL, battle, played

# Battles that are nearly always won, or nearly always lost, teach little.
THREATS = (0, 1, 2, 2, 2, 2, 3, 3, 4)
QUICK_THREATS = (0, 0, 1, 1, 1, 2, 2, 3)  # for the weaker play of a quick battle
REPLAYED_SHARE = 0.15  # of battles that are fought again, on the city's damaged side
BASE_CITY_SHARE = 0.08  # of battles in one of the standard game's cities


def training_battle(scenario: str, random: Random, threats: Sequence[int] = THREATS) -> Setup:
    chapter = POWERS[scenario].chapter
    setup = battle(chapter, random.choice(threats), random)
    setup = replace(setup, scenario=scenario, options=())
    # Where the rules are in doubt, players use either reading.
    options = ((option.name, random.choice(list(option.values))) for option in options_of(setup))
    setup = replace(setup, options=tuple(sorted(options)))
    if random.random() < BASE_CITY_SHARE:
        setup = replace(setup, city=random.choice(CITIES))
    if chapter != FINAL and random.random() < REPLAYED_SHARE:
        setup = replace(setup, damaged=True)
    return setup


def saved_battles(folder: Path) -> list[Battle]:
    """Leaves out any battle that today's rules refuse."""
    battles = []
    for path in sorted(folder.glob("*.ufs")):
        record, width = read_record(path), int(path.stem.rpartition("-")[2])
        try:
            outcomes = play_through(start(lay_out(record.setup)), record.moves)
            battles.append(battle_of(outcomes, width))
        except Illegal as error:
            click.echo(f"{path.name} is left out. {error}", err=True)
    return battles


def new_battle(folder: Path, scenarios: Sequence[str], width: int) -> Battle:
    number = 1 + max((int(path.name[:5]) for path in folder.glob("*.ufs")), default=-1)
    dice = Random(f"training {number}")
    scenario = scenarios[number % len(scenarios)]
    if width == 1:  # characters are slow to search, and what they are worth is not learnt
        setup = replace(training_battle(scenario, dice, QUICK_THREATS), characters=())
    else:
        setup = training_battle(scenario, dice)
    moves = played(start(lay_out(setup)), dice, partial(BeamSearch, width))
    outcomes = [outcome for outcome, _ in moves]
    (folder / f"{number:05}-width-{width}.ufs").write_text(write_record(setup, outcomes), "utf-8")
    return battle_of(outcomes, width)


def starting_weights(folder: Path) -> Stored:
    copy = folder / "start.json"
    if not copy.exists():
        copy.write_bytes(campaign.WEIGHTS_FILE.read_bytes())
    weights: Stored = json.loads(copy.read_bytes())
    return weights


def learn_from(battles: Sequence[Battle], earlier: Stored) -> None:
    model = Model(battles, earlier)
    model.fit(battles)
    Path(str(campaign.WEIGHTS_FILE)).write_text(model.as_json(), "utf-8")
    campaign.learnt_weights.cache_clear()


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--batches", default=10, show_default=True, help="With 0, it only fits again.")
@click.option("--batch-size", default=100, show_default=True, help="Battles between two fits.")
@click.option("--width", default=1, show_default=True, help="Of the search.")
@click.option("--scenario", "scenarios", multiple=True, help="Play only these, in turn.")
def main(
    folder: Path, batches: int, batch_size: int, width: int, scenarios: tuple[str, ...]
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    scenarios = scenarios or tuple(power.id for power in of_kind(Scenario))
    earlier = starting_weights(folder)
    if battles := saved_battles(folder):
        learn_from(battles, earlier)
    for _ in range(batches):
        batch = [new_battle(folder, scenarios, width) for _ in range(batch_size)]
        battles += batch
        learn_from(battles, earlier)
        won = sum(battle.won for battle in batch)
        click.echo(f"{len(battles)} battles so far. It won {won:.0f} of the last {batch_size}.")


if __name__ == "__main__":
    main()
