"""Whole untidy games, from noisy observations with the pixels left out."""

from collections import Counter

import pytest

from companion.events import Question, Ruling
from companion.simulator.habits import Habit
from companion.simulator.rough import RoughPlayer
from tools.bench_rough import Run, judge

MIXED = (Habit.BRISK, Habit.SORTS, Habit.TRIES, Habit.SHIPS_FIRST)


def test_a_share_of_the_benchmark_has_no_wrong_record_and_no_false_ruling():
    total = Counter()
    for seed in range(18):
        tally, _, faults = judge(run := Run(seed, rounds=2).play())
        assert tally["games wrong"] == tally["false rulings"] == 0, (
            f"{faults}\n{run.referee.search}"
        )
        total += tally
    caught = total["mistakes ruled on"] + total["mistakes asked about"]
    assert caught >= 0.9 * total["mistakes"] > 40  # a hand hides some, and some fit a legal story
    assert total["of those, never played"] <= 0.01 * total["moves logged at 0.99 or more"]


@pytest.mark.parametrize("habits", [MIXED, (Habit.TRAY,)], ids=["mixed", "tray"])
@pytest.mark.parametrize("seed", [0, 2])
def test_habits_alone_bring_no_ruling_and_no_question(seed, habits):
    run = Run(seed, rounds=2)
    run.player = RoughPlayer(run.scene, seed, 10, habits=habits)
    run.player.erring = False
    assert not judge(run.play())[2], str(run.referee.search)
    assert not [e for e in run.game.entries if isinstance(e.event, Ruling | Question)]


@pytest.mark.parametrize("seed", [0, 2])
def test_dice_alone_are_enough_and_accuse_nobody(seed):
    run = Run(seed, rounds=2, unread=True)
    tally = judge(run.play())[0]
    assert (tally["games wrong"], tally["false rulings"]) == (0, 0), str(run.referee.search)
