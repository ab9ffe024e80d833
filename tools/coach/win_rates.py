"""Rates each standard set-up by model players: python -m tools.coach.win_rates

The panel of planners plays in the fast copy of the rules, so this needs gcc.
"""

import json
import tempfile
from ctypes import c_uint64
from itertools import product
from pathlib import Path

import click

from companion.coach.difficulty import name_of, opening
from companion.rules import Setup
from companion.rules.board import BOXED, CARDS, CITIES
from tools.coach.learner import SHIPPED, Learner
from tools.coach.planners import PANEL
from tools.coach.statistics import logistic_fit
from tools.coach.twin import TwinPlayer

SIDES = (False, True)
GAMES = {BOXED: 100, CARDS: 20}  # for each set-up and planner


@click.command()
def main() -> None:
    """Rewrites companion/coach/win-rates.json."""
    with tempfile.TemporaryDirectory() as scratch:
        learner, won = Learner(Path(scratch)), {}
    learner.library.seed_dice(c_uint64(1))
    players = [TwinPlayer(planner.width, number) for number, planner in enumerate(PANEL, 1)]
    setups = [Setup(BOXED, *rest) for rest in product(CITIES, SIDES, product(SIDES, repeat=4))]
    setups += [Setup(CARDS, hard=hard) for hard in product(SIDES, repeat=8)]
    with click.progressbar(setups) as shown:
        for setup in shown:
            games = GAMES[setup.edition]
            shares = (learner.results(setup, games, player).chance for player in players)
            won[name_of(setup)] = [round(sum(shares) * games), games * len(players)]
    margins = [opening(setup).margin for setup in setups]
    slope, shift = logistic_fit(margins, [count / played for count, played in won.values()])
    table = {"slope": round(slope, 3), "shift": round(shift, 3), **won}
    lines = ",\n".join(f"{json.dumps(name)}: {value}" for name, value in table.items())
    SHIPPED.with_name("win-rates.json").write_text(f"{{\n{lines}\n}}\n", "utf-8")


if __name__ == "__main__":
    main()
