"""Untidy games with mistakes and slips, from noisy observations with the pixels left out."""

from collections import Counter

import pytest

from companion.events import Question, Ruling
from companion.simulator.habits import Habit
from tools.referee.refereeing import Refereeing
from tools.referee.rough_games import RoughGame
from tools.referee.scoring import judge

pytestmark = pytest.mark.slow

MIXED = [Habit.BRISK, Habit.SORTS, Habit.TRIES, Habit.SHIPS_FIRST]
THOROUGH = [Habit.COUNTS, Habit.HANDFULS, Habit.TOSSES, Habit.SWEEPS]


def judged(game):
    run = Refereeing.of(game)
    return run, judge(run.recording, run.game)


def test_a_share_of_the_benchmark_has_no_wrong_record_and_no_false_ruling():
    total = Counter()
    for seed in range(9):
        _, found = judged(RoughGame(seed, rounds=2))
        assert (found.wrong_round, found.tally["false rulings"]) == (None, 0), found.failures
        total += found.tally
    caught = total["mistakes named"] + total["mistakes asked about"]
    assert caught >= 0.9 * total["mistakes"] > 5  # a hand hides some, and some fit a legal account
    assert total["of those, never played"] <= 0.01 * total["moves logged at 0.99 or more"]


@pytest.mark.parametrize(
    "habits", [MIXED, THOROUGH, [Habit.TRAY]], ids=["mixed", "thorough", "tray"]
)
@pytest.mark.parametrize("seed", [0, 2])
def test_habits_alone_bring_no_ruling_and_no_question(seed, habits):
    run, found = judged(RoughGame(seed, rounds=2, habits=habits, erring=0))
    assert found.failures == []
    assert not [e for e in run.game.entries if isinstance(e.event, Ruling | Question)]


@pytest.mark.parametrize("seed", [0, 2])
def test_the_base_and_the_dice_are_enough_and_accuse_nobody(seed):
    _, found = judged(RoughGame(seed, rounds=2, base_only=True))
    assert found.tally["games wrong in silence"] == found.tally["false rulings"] == 0, (
        found.failures
    )
