"""Referees seeded games on untidy simulated tables: python -m tools.bench_rough

Each player has a random mix of habits, makes mistakes and slips, and answers questions by touch.
With --keep, what the camera saw is saved, and a later run referees that again without pixels.
"""

import statistics
import time
from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import click
import cv2

from tools.referee.refereeing import Refereeing
from tools.referee.rough_games import WHOLE, Recording, RoughGame
from tools.referee.scoring import Judgement, judge


def play(seed: int, rounds: int, pixels: bool, base_only: bool, keep: Path | None) -> Judgement:
    cv2.setNumThreads(1)
    began, file = time.process_time(), keep and keep / f"{seed}.pickle.gz"
    if file and file.exists():
        recording = Recording.load(file)
        run = Refereeing(recording).follow(recording.observations)
    else:
        run = Refereeing.of(RoughGame(seed, rounds, pixels, base_only))
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
            run.recording.save(file)
    found = judge(run.recording, run.game)
    found.tally["processor ms"] = round((time.process_time() - began) * 1000)
    if found.wrong_round is not None:
        cause = run.cause_of_failure(rounds, pixels)
        found.tally[f"wrong games laid to {cause}"] += 1
        found.failures.append(f"the wrong record is laid to {cause}")
    return found


@click.command()
@click.option("--games", default=40)
@click.option("--first-seed", default=0)
@click.option("--step", default=1, help="Between seeds: 3 keeps to one kind of game.")
@click.option("--rounds", default=WHOLE, help="Games are cut off after this many.")
@click.option("--jobs", default=2)
@click.option("--pixels/--no-pixels", default=True, help="Without, observations are made noisy.")
@click.option("--base-only", is_flag=True, help="Only the base and the dice are seen.")
@click.option("--keep", type=click.Path(path_type=Path), help="A folder for the observations.")
def main(games: int, first_seed: int, step: int, jobs: int, **options: object) -> None:
    seeds = range(first_seed, first_seed + games * step, step)
    total, delays = Counter[str](), list[float]()
    with Pool(jobs) as pool:
        for seed, found in zip(seeds, pool.imap(partial(play, **options), seeds), strict=True):
            total.update(found.tally)
            delays += found.delays
            for failure in found.failures:
                click.echo(f"seed {seed}: {failure}", err=True)
    for name, count in sorted(total.items()):
        click.echo(f"{name}: {count}")
    click.echo(
        f"median delay from uncovering a die to recording it: {statistics.median(delays):.2f} s"
    )


if __name__ == "__main__":
    main()
