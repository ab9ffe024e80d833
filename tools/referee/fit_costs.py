"""Fits the referee's costs to simulated games: python -m tools.referee.fit_costs FOLDER...

The folders are those that `bench_rough --keep` fills. Each game is refereed again. Between two
moves, and while a mistake lies on the table, the beam is noted with which hypotheses are right.
The costs of the steps are then moved so that those hypotheses get more of the likelihood.

Each cost is held near its shipped value by a penalty. The simulated player is no real one, and
some kinds are too rare to be measured. See docs/decoder.md.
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

from companion.referee.costs import COSTS, Cost
from companion.referee.hypothesis import Hypothesis
from companion.referee.output.rulings import faults_of
from companion.rules import Outcome, State
from companion.rules.moves import Slip
from tools.referee.refereeing import Refereeing
from tools.referee.rough_games import Recording

KINDS = list(Cost)[: list(Cost).index(Cost.OWED)]  # those of the steps
SPREAD = 0.5  # the standard deviation of the prior round each shipped cost
STEPS, STEP_SIZE = 400, 0.01
NEAR_A_SLIP = 3  # moves, within which it may or may not have come to light
LEAST = 0.05  # nothing is free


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
    return [counts[kind] for kind in KINDS]


def _table(state: State) -> object:
    """Used workers are left out, as they may be lifted at any time."""
    workers = state.workers if state.phase == "dice" else ()
    markers = state.energy, state.research, state.damage, state.mothership, state.excavator
    return markers, state.ships, state.robots, state.tokens, workers


def _open_slips(hypothesis: Hypothesis) -> list[str]:
    return [hypothesis.steps[index].move.rule for index, _ in faults_of(hypothesis)]


def _moment(hypotheses: list[Hypothesis], right: list[bool]) -> list[Moment]:
    """None is made if the beam holds nothing to choose between."""
    if all(right) or not any(right):
        return []
    counts = np.array([_counts(hypothesis) for hypothesis in hypotheses])
    scores = np.array([hypothesis.score for hypothesis in hypotheses])
    return [Moment(counts - counts[0], scores - scores[0], np.array(right))]


def _between_moves(hypotheses: list[Hypothesis], played: list[Outcome]) -> list[Moment]:
    if any(isinstance(outcome.move, Slip) for outcome in played[-NEAR_A_SLIP:]):
        return []
    table = _table(played[-1].after)
    return _moment(
        hypotheses, [_table(h.state) == table and not _open_slips(h) for h in hypotheses]
    )


def moments(recording: Recording) -> Iterator[Moment]:
    run, truth = Refereeing(recording), recording.truth
    decoder, begun, mistakes = run.referee.decoder, 1, list(truth.mistakes)
    for seen in recording.observations:
        if begun < len(truth.begun) and seen.time >= truth.begun[begun]:
            yield from _between_moves(decoder.hypotheses, recording.outcomes[:begun])
            begun = bisect_right(truth.begun, seen.time)
        run.take(seen)
        mistakes = [mistake for mistake in mistakes if seen.time <= mistake[-1]]
        if mistakes and decoder.sensor.at_rest and decoder.sensor.changed_at > mistakes[0][2]:
            _, rule, _, _ = mistakes.pop(0)
            yield from _moment(
                decoder.hypotheses, [_open_slips(h) == [rule] for h in decoder.hypotheses]
            )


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
    costs = dict(COSTS)
    for kind, by in zip(KINDS, change, strict=True):
        costs[kind] = round(COSTS[kind] + float(by), 2)
    for kind in KINDS:
        click.echo(f"{kind:16} {COSTS[kind]:6.2f} -> {costs[kind]:6.2f}")
    if write:
        shipped = Path(str(files("companion.referee") / "costs.json"))
        shipped.write_text(json.dumps(costs, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
