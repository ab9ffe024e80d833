"""The C copy of the game, in which the coach is trained, must agree with the rules engine."""

import shutil
from ctypes import byref, c_int
from pathlib import Path

import pytest

import companion.coach
from companion.coach.choices import awaits_dice, choices
from companion.coach.facts import facts
from companion.coach.network import odds
from companion.rules import Setup, lay_out
from companion.rules.board import BOXED, CARDS, CITIES
from companion.simulator.strategy import play_game
from tools.coach.train import Learner
from tools.coach.twin import TwinState, read_fact, twin_board, twin_state

SETUPS = [
    *(Setup(BOXED, city, hard, (hard,) * 4) for city in CITIES for hard in (False, True)),
    *(Setup(CARDS, hard=(hard,) * 8) for hard in (False, True)),
]


@pytest.fixture(scope="module")
def learner(tmp_path_factory):
    if not shutil.which("gcc"):
        pytest.skip("gcc is not installed")
    made = Learner(tmp_path_factory.mktemp("coach"))
    made.load(Path(companion.coach.__file__).with_name("network.npz"))
    return made


def positions(setup):
    return [o.before for seed in range(3) for o in play_game(lay_out(setup), seed)]


@pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: lay_out(setup).title)
def test_both_reach_the_same_positions(learner, setup):
    board, reached = twin_board(lay_out(setup)), (TwinState * 512)()

    def gist(state):
        return state.phase if state.phase >= 3 else bytes(state)  # a game that is over is over

    for state in (state for state in positions(setup) if not awaits_dice(state)):
        count = learner.library.choices(byref(board), byref(twin_state(state)), reached)
        theirs = set(map(gist, reached[:count]))
        theirs = set(map(gist, reached[:count]))
        ours = {gist(twin_state(after)): after for _, after in choices(state)}
        assert theirs <= ours.keys()
        for after in (ours[missed] for missed in ours.keys() - theirs):
            # The copy leaves out using a room for nothing.
            assert (state.phase, after.phase) == ("rooms", "rooms")
            assert (after.research, after.ships) == (state.research, state.ships)
            assert (after.excavator, after.energy <= state.energy) == (state.excavator, True)


@pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: lay_out(setup).title)
def test_both_see_the_same_facts_and_give_the_same_odds(learner, setup):
    board, found, states = twin_board(lay_out(setup)), (c_int * 80)(), positions(setup)
    for state, ours in zip(states, odds(states), strict=True):
        twin = byref(twin_state(state))
        count = learner.library.facts(byref(board), twin, found)
        assert sorted(map(read_fact, found[:count])) == sorted(facts(state))
        assert learner.library.judge(learner.shipped(setup), twin) == pytest.approx(ours, abs=0.01)
