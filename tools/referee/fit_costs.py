"""Fits the referee's costs to simulated games: python -m tools.referee.fit_costs FOLDER...

The folders are those that `bench_rough --keep` fills. Each game is refereed again. Whenever the
table has settled, the hypotheses in the beam are noted, with those that agree with the true game.
The costs are then moved so that those hypotheses have as much of the likelihood as they can.

Each cost is held near its shipped value by a penalty. The simulated player is no real one, and
some kinds are too rare to be measured.
"""

import json
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from companion.referee import timing
from companion.referee.costs import COSTS, Cost
from companion.referee.evidence import present_charges
from companion.referee.hypothesis import Hypothesis
from companion.referee.output.rulings import faults_of
from companion.rules import State
from companion.rules.moves import Slip
from tools.referee.refereeing import Refereeing
from tools.referee.rough_games import Recording

KINDS = list(Cost)
SPREAD = 0.5  # the standard deviation of the prior round each shipped cost
STEPS, STEP_SIZE = 400, 0.01
LEAST = 0.05  # nothing is free
NEAR_A_SLIP = 3  # moves, within which it may or may not have come to light


class Moment(NamedTuple):
    """A row for each hypothesis."""

    counts: np.ndarray  # how often it has paid each cost
    scores: np.ndarray
    right: np.ndarray


def _counts(hypothesis: Hypothesis) -> list[float]:
    counts, charges = Counter[Cost](), hypothesis.charges
    while charges:
        kind, times, charges = charges
        counts[kind] += times
    for kind, times, cost in present_charges(hypothesis):
        if cost >= COSTS[kind]:
            counts[kind] += times
    return [counts[kind] for kind in KINDS]


def _table(state: State) -> object:
    """Used workers are left out, as they may be lifted at any time."""
    workers = state.workers if state.phase == "dice" else ()
    markers = state.energy, state.research, state.damage, state.mothership, state.excavator
    return markers, state.ships, state.robots, state.tokens, workers


def _labels(hypotheses: list[Hypothesis], recording: Recording, time: float) -> list[bool] | None:
    """Which of them are right, or None if that cannot be said."""
    truth, outcomes = recording.truth, recording.outcomes
    faults = [[h.steps[index].move.rule for index, _ in faults_of(h)] for h in hypotheses]
    for _, rule, since, until in truth.mistakes:
        if since <= time <= until:
            return [rules == [rule] for rules in faults] if [rule] in faults else None
    if any(str(move) in recording.tried for h in hypotheses for move in h.moves[-1:]):
        return None
    last = bisect_right(truth.begun, time)
    first = truth.begun.index(truth.begun[last - 1]) if last else 0
    tables = [_table(outcomes[first].before), *(_table(o.after) for o in outcomes[first:last])]
    lately = outcomes[max(0, first - NEAR_A_SLIP) : last]
    if any(isinstance(outcome.move, Slip) for outcome in lately):
        return None
    return [
        _table(hypothesis.state) in tables and not rules
        for hypothesis, rules in zip(hypotheses, faults, strict=True)
    ]


def moments(recording: Recording) -> Iterator[Moment]:
    run, noted = Refereeing(recording), None
    sensor = run.referee.decoder.sensor
    for seen in recording.observations:
        run.take(seen)
        mistaken = any(since <= seen.time <= until for *_, since, until in recording.truth.mistakes)
        settled = sensor.at_rest if mistaken else sensor.steady >= timing.SETTLED
        if not settled or noted == sensor.changed_at:
            continue
        noted, hypotheses = sensor.changed_at, run.referee.decoder.hypotheses
        right = _labels(hypotheses, recording, seen.time)
        if right and any(right) and not all(right):
            counts = np.array([_counts(hypothesis) for hypothesis in hypotheses])
            scores = np.array([hypothesis.score for hypothesis in hypotheses])
            yield Moment(counts - counts[0], scores - scores[0], np.array(right))


def loss_and_gradient(found: list[Moment], change: np.ndarray) -> tuple[float, np.ndarray]:
    """Minus the log-likelihood of the right hypotheses, if the costs are changed by that much."""
    loss, gradient = 0.0, np.zeros(len(KINDS))
    for counts, scores, right in found:
        weights = np.exp(-(scores + counts @ change))
        of_right, of_all = weights * right, weights
        loss -= np.log(of_right.sum() / of_all.sum())
        gradient += (of_right / of_right.sum() - of_all / of_all.sum()) @ counts
    return loss, gradient


def fitted(found: list[Moment]) -> np.ndarray:
    """The change to each cost, by gradient descent."""
    change, shipped = np.zeros(len(KINDS)), np.array([COSTS[kind] for kind in KINDS])
    for _ in range(STEPS):
        gradient = loss_and_gradient(found, change)[1] + change / SPREAD**2
        change -= STEP_SIZE * np.clip(gradient, -10, 10)
        change = np.maximum(change, LEAST - shipped)
    return change


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--write/--no-write", default=True, help="Whether to replace the shipped costs.")
def main(folders: tuple[Path, ...], write: bool) -> None:
    games = [game for folder in folders for game in sorted(folder.glob("*.pickle.gz"))]
    found = [moment for game in games for moment in moments(Recording.load(game))]
    change = fitted(found)
    before, after = (loss_and_gradient(found, by)[0] / len(found) for by in (0 * change, change))
    click.echo(f"{len(found)} moments of {len(games)} games: loss {before:.4f} -> {after:.4f}")
    costs = {kind: round(COSTS[kind] + by, 2) for kind, by in zip(KINDS, change, strict=True)}
    for kind in KINDS:
        click.echo(f"{kind:16} {COSTS[kind]:6.2f} -> {costs[kind]:6.2f}")
    if write:
        shipped = Path(str(files("companion.referee") / "costs.json"))
        shipped.write_text(json.dumps(costs, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
