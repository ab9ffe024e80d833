"""Whole untidy games, from noisy observations with the pixels left out."""

import pytest

from companion.events import Question, Ruling
from companion.simulator.habits import Habit
from companion.simulator.rough import RoughPlayer
from tools.bench_rough import Run, judge

MIXED = (Habit.BRISK, Habit.SORTS, Habit.TRIES, Habit.SHIPS_FIRST)


def failures(run):
    return judge(run.play())[2]


@pytest.mark.parametrize("seed", range(12))
def test_every_move_and_every_mistake_is_followed(seed):
    run = Run(seed, rounds=2)
    assert not failures(run), str(run.referee.search)


@pytest.mark.parametrize("habits", [MIXED, (Habit.TRAY,)], ids=["mixed", "tray"])
@pytest.mark.parametrize("seed", [0, 2])
def test_habits_alone_bring_no_ruling_and_no_question(seed, habits):
    run = Run(seed, rounds=2)
    run.player = RoughPlayer(run.scene, seed, 10, habits=habits)
    run.player.erring = False
    assert not failures(run), str(run.referee.search)
    assert not [e for e in run.game.entries if isinstance(e.event, Ruling | Question)]


@pytest.mark.parametrize("seed", [0, 2])
def test_dice_alone_are_enough_and_accuse_nobody(seed):
    run = Run(seed, rounds=2, unread=True)
    tally = judge(run.play())[0]
    assert (tally["games wrong"], tally["false rulings"]) == (0, 0), str(run.referee.search)
