"""Measures how often the coach wins each set-up: python -m tools.coach.win_rates

The games are played with the shipped network, by the fast copy of the coach. Needs gcc.
"""

import json
import tempfile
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
COACH = Path(__file__).parents[2] / "companion" / "coach"


@click.command()
@click.option("--games", default=100, show_default=True, help="For each set-up.")
def main(games: int) -> None:
    """Rewrites companion/coach/win-rates.json."""
    with tempfile.TemporaryDirectory() as scratch:
        learner, rates = Learner(Path(scratch)), {}
    learner.load(COACH / "network.npz")
    learner.library.seed_dice(c_uint64(1))
    setups = [Setup(BOXED, *rest) for rest in product(CITIES, SIDES, product(SIDES, repeat=4))]
    setups += [Setup(CARDS, hard=hard) for hard in product(SIDES, repeat=8)]
    with click.progressbar(setups) as shown:
        for setup in shown:
            share = learner.library.mean_result(learner.shipped(setup), games, WIDTH)
            rates[name_of(setup)] = [round(share * games), games]
    lines = ",\n".join(f"{json.dumps(name)}: {counts}" for name, counts in rates.items())
    (COACH / "win-rates.json").write_text(f"{{\n{lines}\n}}\n", "utf-8")


if __name__ == "__main__":
    main()
