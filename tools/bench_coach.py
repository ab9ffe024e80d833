"""Plays seeded games by the coach's hints: python -m tools.bench_coach RESULTS.jsonl [ROW...]

Each game is added to the file as it ends, so a run that is stopped carries on where it was.
A row is a city or "print-and-play", a threat level, and optionally a search width: roswell:2:16.
The dice come from Python's generator; training uses another, in C.
"""

import json
import math
import statistics
import time
from pathlib import Path
from random import Random
from typing import Any

import click
import numpy as np

from companion.coach.analysis import appraise
from companion.coach.choices import awaits_dice
from companion.coach.hints import hint
from companion.coach.search import WIDTH, best_plan
from companion.rules import Outcome, Setup, lay_out, play, start
from companion.rules.board import BOXED, CARDS, SIDE_COUNT
from companion.rules.dice_phase import thrown
from tools.coach.boards import hard_sides

ROWS = (
    *("roswell:1", "roswell:2", "roswell:4", f"{CARDS}:0", f"{CARDS}:8"),
    *("washington:4", "new-york:4"),
)
Result = dict[str, Any]


def play_game(row: str, seed: int) -> tuple[Result, list[Outcome]]:
    place, threat, *width = row.split(":")
    dice, edition = Random(f"{place} {threat} {seed}"), CARDS if place == CARDS else BOXED
    hard = hard_sides(dice, int(threat), SIDE_COUNT[edition])
    state = start(lay_out(Setup(edition, "roswell" if place == CARDS else place, hard=hard)))
    outcomes, stated, began = [], [], time.process_time()
    while state.phase != "over":
        if awaits_dice(state):
            move = thrown(state, lambda: dice.randint(1, 6))
        else:  # as `hint` chooses, without the alternatives that it adds
            plan = best_plan(state, int(*width or [WIDTH]))
            move = plan.line[0]
            stated.append((round(plan.chance, 4), round(plan.odds, 3)))
        outcomes.append(play(state, move))
        state = outcomes[-1].after
    seconds = (time.process_time() - began) / len(stated)
    won = state.status == "won"
    return {"row": row, "seed": seed, "won": won, "seconds": seconds, "stated": stated}, outcomes


def _wilson(won: int, games: int, z: float = 1.96) -> str:
    middle = (won + z * z / 2) / (games + z * z)
    half = z * math.sqrt(won * (games - won) / games + z * z / 4) / (games + z * z)
    return f"{won / games:.1%} ({middle - half:.1%} to {middle + half:.1%})"


def _honesty(results: list[Result]) -> None:
    chance, odds, won = np.array([(*s, r["won"]) for r in results for s in r["stated"]]).T
    fifths = np.minimum(chance * 5, 4).astype(int)
    for fifth in np.unique(fifths):
        own = fifths == fifth
        click.echo(
            f"stated {fifth * 20} to {fifth * 20 + 20}%: {own.sum()} positions, "
            f"mean {chance[own].mean():.1%}, won {won[own].mean():.1%}"
        )
    click.echo(f"Brier score {((chance - won) ** 2).mean():.3f}, constant guess {won.var():.3f}")
    unsettled = np.abs(odds) < 20
    terms, fit = np.c_[odds, np.ones(len(odds))][unsettled], np.zeros(2)
    for _ in range(20):  # Newton's method
        guess = 1 / (1 + np.exp(-terms @ fit))
        fit += np.linalg.solve(
            terms.T * guess * (1 - guess) @ terms, (won[unsettled] - guess) @ terms
        )
    click.echo(f"best SLOPE and SHIFT on these games: {fit.round(2)}")


def _speed(rows: tuple[str, ...]) -> None:
    hints, analyses = [], []
    for row in rows:
        outcomes = play_game(row, -1)[1]
        for outcome in (o for o in outcomes if not awaits_dice(o.before)):
            began = time.process_time()
            hint(outcome.before)
            hints.append(time.process_time() - began)
        began = time.process_time()
        list(appraise(outcomes))
        analyses.append(time.process_time() - began)
    click.echo(
        f"a hint with alternatives: median {statistics.median(hints):.3f} s, longest "
        f"{max(hints):.2f} s, of {len(hints)}; a game's analysis: longest {max(analyses):.1f} s"
    )


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("rows", nargs=-1)
@click.option("--games", default=200, show_default=True, help="For each row.")
@click.option("--first-seed", default=0, show_default=True)
def main(file: Path, rows: tuple[str, ...], games: int, first_seed: int) -> None:
    file.touch()
    known = {
        (r["row"], r["seed"]): r for r in map(json.loads, file.read_text("utf-8").splitlines())
    }
    seeds, default = range(first_seed, first_seed + games), []
    for row in (rows := rows or ROWS):
        for seed in (seed for seed in seeds if (row, seed) not in known):
            known[row, seed] = play_game(row, seed)[0]
            with file.open("a", encoding="utf-8") as lines:
                lines.write(json.dumps(known[row, seed]) + "\n")
        results = [known[row, seed] for seed in seeds]
        default += results if row.count(":") == 1 else []
        won, pace = sum(r["won"] for r in results), statistics.mean(r["seconds"] for r in results)
        click.echo(f"{row}: won {_wilson(won, games)}, {pace * 1000:.0f} ms a move")
    if default:
        _honesty(default)
        _speed(tuple(row for row in rows if row.count(":") == 1))


if __name__ == "__main__":
    main()
