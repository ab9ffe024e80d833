"""What the coach says of an ordinary planner's games: python -m tools.bench_margin

That planner neither rates the set-ups nor helps to train the network. Needs gcc.
"""

import tempfile
from ctypes import c_uint64
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from pathlib import Path
from random import Random

import click
import numpy as np

from companion.coach.difficulty import difficulty
from companion.coach.search import BeamSearch
from companion.rules import Setup, State, lay_out, start
from companion.rules.board import CITIES
from tools.coach.games import played, standard
from tools.coach.learner import Learner
from tools.coach.planners import OUTSIDER, PLANNERS
from tools.coach.statistics import auc, rank_correlation, resampled, share
from tools.coach.twin import TwinPlayer

ROUND = 6


def _count_of_tracks(state: State) -> int:
    dug = state.board.steps[state.excavator]
    return state.research + dug + state.energy - state.damage - state.mothership


def _foresight(games: int) -> None:
    """Measures how well the margin in one round foretells the result, at Roswell on threat 1."""
    rows, lowered = [], []
    for seed in range(games):
        dice = Random(f"ordinary {seed}")
        opening = start(lay_out(standard("roswell", 1, dice)))
        moves = list(played(opening, dice, partial(BeamSearch, OUTSIDER.width, OUTSIDER.judge)))
        if state := next((o.before for o, plan in moves if plan and o.before.round == ROUND), None):
            value = BeamSearch().best(state).value
            rows.append((moves[-1][0].after.status == "won", _count_of_tracks(state), *value))
            if state.research >= 2:
                poorer = BeamSearch().best(replace(state, research=state.research - 2))
                lowered.append(round(poorer.margin, 3) < round(value.margin, 3))
    click.echo(f"taking 2 research away lowers the margin in {share(sum(lowered), len(lowered))}")
    click.echo(f"the planner went on to win {share(sum(row[0] for row in rows), len(rows))}")
    for column, name in enumerate(("a count of the tracks", "the margin", "the win chance"), 1):
        click.echo(f"AUC of {name}: {resampled(lambda t, c=column: auc(t[:, c], t[:, 0]), rows)}")
    gain = resampled(lambda t: auc(t[:, 2], t[:, 0]) - auc(t[:, 1], t[:, 0]), rows)
    click.echo(f"the margin's lead over the count: {gain}")


def _difficulty(games: int) -> None:
    """Compares each standard set-up's rating with the planner's wins, in the C copy."""
    with tempfile.TemporaryDirectory() as scratch:
        learner, pairs = Learner(Path(scratch)), []
    learner.library.seed_dice(c_uint64(2))
    player = TwinPlayer(OUTSIDER.width, 1 + PLANNERS.index(OUTSIDER))
    for city, damaged, threat in product(CITIES, (False, True), range(5)):
        skies = [tuple(n in hard for n in range(4)) for hard in combinations(range(4), threat)]
        setups = [Setup(city=city, damaged=damaged, hard=hard) for hard in skies]
        rated = np.mean([difficulty(setup)["win_rate"] for setup in setups])
        won = np.mean([learner.results(s, games // len(setups), player).chance for s in setups])
        side = "damaged" if damaged else "intact"
        click.echo(f"{city}, {side}, threat {threat}: {rated:.0%} rated, {won:.0%} won")
        pairs.append((rated, won))
    click.echo(f"rank correlation: {resampled(rank_correlation, pairs)}")


@click.command()
@click.option("--games", default=240, show_default=True, help="For each measure and set-up.")
def main(games: int) -> None:
    _foresight(games)
    _difficulty(games)


if __name__ == "__main__":
    main()
