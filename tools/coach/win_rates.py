"""Measures how often the coach wins each set-up: python -m tools.coach.win_rates FOLDER

FOLDER is the one that was trained in. The games are played by the fast copy of the coach.
"""

import json
from ctypes import c_uint64
from itertools import product
from pathlib import Path

import click

from companion.coach.difficulty import name_of
from companion.coach.search import WIDTH
from companion.rules import Setup
from companion.rules.board import BOXED, CARDS, CITIES
from tools.coach.train import Learner

SIDES = (False, True)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--games", default=100, show_default=True, help="For each set-up.")
def main(folder: Path, games: int) -> None:
    """Writes FOLDER/win-rates.json, to be copied to companion/coach/."""
    learner, rates = Learner(folder), {}
    learner.library.seed_dice(c_uint64(1))
    setups = [Setup(BOXED, *rest) for rest in product(CITIES, SIDES, product(SIDES, repeat=4))]
    setups += [Setup(CARDS, hard=hard) for hard in product(SIDES, repeat=8)]
    with click.progressbar(setups) as shown:
        for setup in shown:
            share = learner.library.mean_result(learner.shipped(setup), games, WIDTH)
            rates[name_of(setup)] = [round(share * games), games]
    lines = ",\n".join(f"{json.dumps(name)}: {counts}" for name, counts in rates.items())
    (folder / "win-rates.json").write_text(f"{{\n{lines}\n}}\n", "utf-8")


if __name__ == "__main__":
    main()
