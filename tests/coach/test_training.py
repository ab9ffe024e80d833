"""The C copy of the game, in which the coach is trained, must agree with the rules engine."""

import shutil
from ctypes import byref, c_int

import pytest

from companion.coach.choices import awaits_chance, choices, power_choices
from companion.coach.value.facts import facts
from companion.coach.value.margin import DEFEAT, chance_of, final
from companion.coach.value.network import forecasts
from companion.rules import Setup, lay_out, replay
from companion.rules.board import BOXED, CARDS, CITIES
from companion.rules.records.record import read_record
from companion.simulator.strategy import play_game
from tests.support import RECORDS
from tools.coach.learner import Learner
from tools.coach.planners import PLANNERS
from tools.coach.twin import TwinPlayer, TwinState, read_fact, twin_board, twin_state

SETUPS = [
    *(Setup(BOXED, city, hard, (hard,) * 4) for city in CITIES for hard in (False, True)),
    *(Setup(CARDS, hard=(hard,) * 8) for hard in (False, True)),
]


@pytest.fixture(scope="module")
def learner(tmp_path_factory):
    if not shutil.which("gcc"):
        pytest.skip("gcc is not installed")
    made = Learner(tmp_path_factory.mktemp("coach"))
    made.load()
    return made


def positions(setup):
    return [o.before for seed in range(3) for o in play_game(lay_out(setup), seed)]


@pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: lay_out(setup).title)
def test_both_reach_the_same_positions(learner, setup):
    board, reached = twin_board(lay_out(setup)), (TwinState * 512)()

    def gist(state):
        return state.phase if state.phase >= 3 else bytes(state)  # a game that is over is over

    for state in (state for state in positions(setup) if not awaits_chance(state)):
        count = learner.library.choices(byref(board), byref(twin_state(state)), reached)
        theirs = set(map(gist, reached[:count]))
        ours = {
            gist(twin_state(after)): after for _, after in choices(state) + power_choices(state)
        }
        assert theirs <= ours.keys()
        for after in (ours[missed] for missed in ours.keys() - theirs):
            # The copy leaves out using a room for nothing.
            assert (state.phase, after.phase) == ("rooms", "rooms")
            assert (after.research, after.ships) == (state.research, state.ships)
            assert (after.excavator, after.energy <= state.energy) == (state.excavator, True)


@pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: lay_out(setup).title)
def test_both_see_the_same_facts_and_judge_alike(learner, setup):
    board, found, states = twin_board(lay_out(setup)), (c_int * 80)(), positions(setup)

    def judged(state, planner=0):
        player = TwinPlayer(1, planner)
        value = learner.library.judge(
            learner.shipped(setup), *map(byref, (twin_state(state), player))
        )
        return value.chance, value.rounds

    for state, (odds, rounds) in zip(states, forecasts(states).tolist(), strict=True):
        count = learner.library.facts(byref(board), byref(twin_state(state)), found)
        assert sorted(map(read_fact, found[:count])) == sorted(facts(state))
        assert judged(state) == pytest.approx((chance_of(odds), rounds), abs=0.01)
        assert judged(state, 1)[1] == pytest.approx(PLANNERS[0].judge([state])[0].margin, abs=0.01)


@pytest.mark.parametrize("name", ["roswell-won", "roswell-lost"])
def test_both_score_a_finished_game_alike(learner, name):
    end = replay(read_record(RECORDS / f"{name}.ufs"))
    table = learner.shipped(end.board.setup)
    value = learner.library.judge(table, byref(twin_state(end)), byref(TwinPlayer(1)))
    assert (value.rounds - DEFEAT * (1 - value.chance), value.chance) == pytest.approx(final(end))
