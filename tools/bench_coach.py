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

from companion.coach.analysis import analysis, appraise
from companion.coach.choices import awaits_chance
from companion.coach.hints import hint
from companion.coach.search import BeamSearch
from companion.coach.value.judgement import SHIFT, SLOPE
from companion.coach.value.margin import final
from companion.rules import Outcome, lay_out, start
from companion.rules.board import CARDS
from tools.coach.games import BATTLES, battle, played, standard
from tools.coach.statistics import logistic_fit, resampled, share

ROWS = ("roswell:4", f"{CARDS}:8", "campaign:2", "alone:2")
Result = dict[str, Any]


def play_game(row: str, seed: int) -> tuple[Result, list[Outcome]]:
    place, threat, *width = row.split(":")
    dice = Random(f"{place.replace('alone', 'campaign')} {threat} {seed}")
    if place in ("campaign", "alone"):
        setup = battle(BATTLES[seed % len(BATTLES)], int(threat), dice)
        setup = replace(setup, characters=()) if place == "alone" else setup
    else:
        setup = standard(place, int(threat), dice)
    began = time.process_time()
    moves = list(played(start(lay_out(setup)), dice, partial(BeamSearch, *map(int, width))))
    end = moves[-1][0].after
    return {
        "row": row,
        "seed": seed,
        "header": setup.header(),
        "won": end.status == "won",
        "margin": final(end).margin,
        "spent": end.spent,
        "seconds": time.process_time() - began,
        "stated": [[round(part, 4) for part in plan.value] for _, plan in moves if plan],
    }, [outcome for outcome, _ in moves]


def _honesty(results: list[Result]) -> None:
    chance, won = np.array([(s[1], r["won"]) for r in results for s in r["stated"]]).T
    fifths = np.minimum(chance * 5, 4).astype(int)
    for fifth in np.unique(fifths):
        own = fifths == fifth
        click.echo(
            f"stated {fifth * 20} to {fifth * 20 + 20}%: {own.sum()} positions, "
            f"mean {chance[own].mean():.1%}, won {won[own].mean():.1%}"
        )
    click.echo(f"Brier score {((chance - won) ** 2).mean():.3f}, constant guess {won.var():.3f}")
    unsettled = (chance > 0.001) & (chance < 0.999)
    odds = [(math.log(one / (1 - one)) - SHIFT) / SLOPE for one in chance[unsettled]]
    if 0 < won[unsettled].mean() < 1:
        click.echo(f"best SLOPE and SHIFT: {np.round(logistic_fit(odds, won[unsettled]), 2)}")


def _speed(row: str, games: int) -> None:
    hints, analyses = [], []
    for seed in range(games):
        outcomes = play_game(row, -1 - seed)[1]
        for outcome in (o for o in outcomes if not awaits_chance(o.before)):
            began = time.process_time()
            hint(outcome.before)
            hints.append(time.process_time() - began)
        began = time.process_time()
        analysis(outcomes, list(appraise(outcomes)))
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
def main(file: Path, rows: tuple[str, ...], games: int, first_seed: int, timed: int) -> None:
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
    _honesty([result for results in by_row.values() for result in results])


if __name__ == "__main__":
    main()
