"""Trains the coach's network by self-play: python -m tools.coach.train FOLDER

Needs gcc and one core. It keeps a checkpoint in FOLDER, and carries on from it when run again.
"""

import time
from ctypes import c_float, c_uint64
from pathlib import Path
from random import Random

import click

from companion.rules import Setup
from companion.rules.board import CARDS
from tools.coach.boards import campaign_tiles, gentle_board, made_up_board, random_setup
from tools.coach.learner import Learner
from tools.coach.planners import PANEL
from tools.coach.twin import TwinPlayer

# Each new board costs a tenth of a second, to name its features, so a run keeps to a sample.
SETUPS, MADE_UP_BOARDS, GENTLE_BOARDS = 400, 50, 40
MADE_UP_SHARE, CAMPAIGN_SHARE = 0.04, 0.58
WATCHED = (
    Setup(hard=(True,) * 4),
    Setup(CARDS, hard=(True,) * 8),
    *(campaign_tiles(Random(seed)) for seed in range(8)),
)


def _report(learner: Learner, error: float) -> None:
    results = (learner.results(setup, 50, TwinPlayer(width=2)) for setup in WATCHED)
    scores = ", ".join(f"{result.chance:.0%} {result.rounds:+.1f}" for result in results)
    click.echo(f"{learner.seconds:.0f} s, error {error:.3f}, won {scores}", err=True)
    learner.save()
    learner.export(learner.checkpoint.with_name("network.npz"))


def train(learner: Learner, seconds: float, beginner: bool, report_every: float) -> None:
    random, library = Random(0), learner.library
    made_up = [learner.table(made_up_board(random), False) for _ in range(MADE_UP_BOARDS)]
    gentle = [learner.table(gentle_board(random), False) for _ in range(GENTLE_BOARDS)]
    standard = [learner.shipped(random_setup(random)) for _ in range(SETUPS)]
    campaign = [learner.shipped(campaign_tiles(random)) for _ in range(SETUPS)]
    random.seed(learner.seconds)
    library.seed_dice(c_uint64(random.getrandbits(64)))
    began, reported = time.process_time() - learner.seconds, learner.seconds
    batches, error = 0, 0.0
    while (done := learner.seconds / seconds) < 1:
        width = 1 if done < 0.35 else 2 if done < 0.85 else 3
        trace, midway, astray = max(0.65, 0.82 - done), max(0.05, 0.35 - done), 0.08
        rate = 5e-4 * min(1, 0.02 + 1.2 * (1 - done) ** 1.5, batches / 400)
        if beginner and random.random() < 0.9 - 6 * done:
            table = random.choice(gentle)
        elif (draw := random.random()) < MADE_UP_SHARE:
            table = random.choice(made_up)
        elif draw < MADE_UP_SHARE + CAMPAIGN_SHARE:
            table = random.choice(campaign)
        else:
            table, midway, astray = random.choice(standard), midway if beginner else 0.05, 0.2
        planner = random.randint(1, len(PANEL))
        library.play_batch(table, width, planner, *map(c_float, (trace, midway, astray)))
        batches += 1
        # After a restart, the first batches alone would be learnt by heart.
        for _ in range(4 if batches > 50 else 0):
            error += 0.001 * (library.learn(6, 192, c_float(rate)) - error)
        learner.seconds = time.process_time() - began
        if learner.seconds > min(reported + report_every, seconds):
            reported = learner.seconds
            _report(learner, error)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--minutes", default=20.0, show_default=True, help="Processor time, in all runs.")
@click.option("--report", default=120.0, show_default=True, help="Seconds between checkpoints.")
@click.option("--beginner", is_flag=True, help="Start from nothing, not the shipped network.")
def main(folder: Path, minutes: float, report: float, beginner: bool) -> None:
    """Writes FOLDER/network.npz, to be copied to companion/coach/value/."""
    folder.mkdir(parents=True, exist_ok=True)
    learner = Learner(folder)
    if learner.untrained and not beginner:
        learner.load()
    train(learner, minutes * 60, beginner, report)


if __name__ == "__main__":
    main()
