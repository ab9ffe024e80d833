"""Plays seeded games by the coach's plans: python -m tools.bench_coach RESULTS.jsonl [ROW...]

Each game is added to the file as it ends, so a run that is stopped carries on where it was.
A row is a place, a threat level, and optionally a search width: roswell:2:16. The place is a city,
"print-and-play", "campaign" for battles as dealt, or "alone" for those with no character used.
"""

import json
import math
import statistics
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import click
import numpy as np

from companion.coach.analysis import analyse
from companion.coach.choices import awaits_chance
from companion.coach.hints import hint
from companion.coach.search import BeamSearch
from companion.coach.value.judgement import LEAST_CHANCE
from companion.coach.value.margin import chance_of, final
from companion.rules import Outcome, lay_out, start
from companion.rules.board import CARDS
from companion.rules.records.record import write_record
from tools.coach.games import BATTLES, battle, played, standard
from tools.coach.statistics import logistic_fit, resampled, share

ROWS = ("roswell:4", f"{CARDS}:8", "campaign:2")
CAMPAIGN = ("campaign", "alone")
BANDS = 5
FOLDS = 10
Result = dict[str, Any]


def play_game(row: str, seed: int) -> tuple[Result, list[Outcome]]:
    place, threat, *width = row.split(":")
    dice = Random(f"{place.replace('alone', 'campaign')} {threat} {seed}")
    if place in CAMPAIGN:
        setup = battle(BATTLES[seed % len(BATTLES)], int(threat), dice)
        setup = replace(setup, characters=()) if place == "alone" else setup
    else:
        setup = standard(place, int(threat), dice)
    began = time.process_time()
    moves = list(played(start(lay_out(setup)), dice, partial(BeamSearch, *map(int, width))))
    outcomes = [outcome for outcome, _ in moves]
    end = outcomes[-1].after
    return {
        "row": row,
        "seed": seed,
        "record": write_record(setup, outcomes),
        "won": end.status == "won",
        "margin": final(end).margin,
        "spent": end.spent,
        "seconds": time.process_time() - began,
        "stated": [[round(part, 4) for part in plan.value] for _, plan in moves if plan],
    }, outcomes


def _band_sums(result: Result) -> np.ndarray:
    """Gives a game's positions in each band of stated chance, the chances' sum and the wins."""
    sums = np.zeros((BANDS, 3))
    for _, chance in result["stated"]:
        sums[min(int(chance * BANDS), BANDS - 1)] += 1, chance, result["won"]
    return sums


def _points_too_low(games: np.ndarray) -> float:
    positions, stated, won = games.sum(axis=0)
    return float(100 * (won - stated) / positions)


def _calibration(title: str, results: list[Result]) -> None:
    """The positions of one game share its result, so the intervals resample whole games."""
    click.echo(f"{title}, {len(results)} games:")
    by_band = np.array([_band_sums(result) for result in results]).swapaxes(0, 1)
    for band, games in enumerate(by_band):
        games = games[games[:, 0] > 0]
        if len(games):
            positions, stated, won = games.sum(axis=0)
            click.echo(
                f"  {band / BANDS:.0%} to {(band + 1) / BANDS:.0%}: {positions:.0f} positions of "
                f"{len(games)} games, stated {stated / positions:.1%}, won {won / positions:.1%}, "
                f"difference in points {resampled(_points_too_low, games)}"
            )
    chance, won = np.array([(s[1], r["won"]) for r in results for s in r["stated"]]).T
    click.echo(f"  Brier score {((chance - won) ** 2).mean():.3f}, constant guess {won.var():.3f}")


def _slope_and_shift(results: list[Result]) -> tuple[float, float]:
    """Fits the change to the stated log odds that would suit these games best."""
    pairs = [
        (math.log(chance / (1 - chance)), float(result["won"]))
        for result in results
        for _, chance in result["stated"]
        if LEAST_CHANCE < chance < 1 - LEAST_CHANCE
    ]
    return logistic_fit(*np.array(pairs).T)


def _restated(result: Result, slope: float, shift: float) -> Result:
    stated = []
    for margin, chance in result["stated"]:
        if 0 < chance < 1:
            odds = slope * math.log(chance / (1 - chance)) + shift
            chance = min(chance_of(odds), 1 - LEAST_CHANCE)
        stated.append((margin, chance))
    return result | {"stated": stated}


def _refit(results: list[Result]) -> None:
    """Judges each tenth of the games by a slope and a shift that were fitted to the others."""
    restated = []
    for fold in range(FOLDS):
        fit = _slope_and_shift([r for n, r in enumerate(results) if n % FOLDS != fold])
        restated += [_restated(result, *fit) for result in results[fold::FOLDS]]
    slope, shift = _slope_and_shift(results)
    _calibration(f"With a further slope of {slope:.2f} and shift of {shift:.2f}", restated)


def _speed(row: str, games: int) -> None:
    hints, analyses = [], []
    for seed in range(games):
        outcomes = play_game(row, -1 - seed)[1]
        for outcome in (o for o in outcomes if not awaits_chance(o.before)):
            began = time.process_time()
            hint(outcome.before)
            hints.append(time.process_time() - began)
        began = time.process_time()
        analyse(outcomes)
        analyses.append(time.process_time() - began)
    click.echo(
        f"{row}: of {len(hints)} hints the median took {statistics.median(hints):.3f} s and the "
        f"longest {max(hints):.2f} s; the longest analysis took {max(analyses):.1f} s"
    )


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("rows", nargs=-1)
@click.option("--games", default=200, show_default=True, help="For each row.")
@click.option("--first-seed", default=0, show_default=True)
@click.option("--timed", default=0, help="Further games a row, to time hints and analysis in.")
@click.option("--refit", is_flag=True, help="Also fit a slope and a shift to the stated chances.")
def main(
    file: Path, rows: tuple[str, ...], games: int, first_seed: int, timed: int, refit: bool
) -> None:
    file.touch()
    known = {
        (r["row"], r["seed"]): r for r in map(json.loads, file.read_text("utf-8").splitlines())
    }
    seeds, by_row = range(first_seed, first_seed + games), {}
    for row in rows or ROWS:
        for seed in (seed for seed in seeds if (row, seed) not in known):
            known[row, seed] = play_game(row, seed)[0]
            with file.open("a", encoding="utf-8") as lines:
                lines.write(json.dumps(known[row, seed]) + "\n")
        results = by_row[row] = [known[row, seed] for seed in seeds]
        click.echo(
            f"{row}: won {share(sum(r['won'] for r in results), games)}, "
            f"margin {resampled(np.mean, [r['margin'] for r in results])}, "
            f"first stated as {statistics.mean(r['stated'][0][0] for r in results):.2f}, "
            f"{statistics.mean(r['seconds'] for r in results):.1f} s a game"
        )
        if (twin := row.replace("alone", "campaign")) != row and twin in by_row:
            for key in ("won", "margin"):
                gains = [a[key] - b[key] for a, b in zip(by_row[twin], results, strict=True)]
                click.echo(f"  the characters add to '{key}' {resampled(np.mean, gains)}")
        if timed:
            _speed(row, timed)
    by_game: dict[str, list[Result]] = {}
    for row, results in by_row.items():
        title = "The campaign" if row.partition(":")[0] in CAMPAIGN else "The standard game"
        by_game.setdefault(title, []).extend(results)
    for title, results in by_game.items():
        _calibration(title, results)
        if refit:
            _refit(results)


if __name__ == "__main__":
    main()
