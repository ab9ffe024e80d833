"""The corrections that the coach makes for the campaign's powers, and how they are learnt."""

import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from companion.coach.hints import hint
from companion.coach.value import campaign
from companion.coach.value.campaign import SHARED, TERMS, name_of
from companion.coach.value.judgement import judge
from companion.coach.value.network import ROUNDS
from companion.rules import Setup, lay_out, parse_record, replay, start
from companion.rules.power import Scenario
from companion.rules.powers import of_kind
from companion.simulator.strategy import play_game
from tools.coach.corrections import Battle, Model, battle_of
from tools.coach.train_campaign import training_battle


def opening(**parts):
    return start(lay_out(Setup(city="london", hard=(True, True, False, False), **parts)))


def test_the_shipped_weights_cover_every_scenario_and_name_only_known_terms():
    stored = json.loads(campaign.WEIGHTS_FILE.read_bytes())
    assert stored.keys() >= {SHARED, *(power.id for power in of_kind(Scenario))}
    # A scenario that no battle was fitted for would have only its first guesses.
    assert all("always" in stored[power.id] for power in of_kind(Scenario))
    assert {name for weights in stored.values() for name in weights} <= set(map(name_of, TERMS))


@pytest.mark.parametrize("scenario", ["reactor-leak", "dangerous-research"])
def test_a_scenario_that_deals_damage_lowers_the_chance_and_makes_damage_dearer(scenario):
    def values(name):
        state = opening(scenario=name)
        return judge([state, replace(state, damage=2)])

    (whole, hit), (mild_whole, mild_hit) = values(scenario), values("battle-for-the-sky")
    assert whole.chance < mild_whole.chance - 0.05
    assert whole.chance - hit.chance > mild_whole.chance - mild_hit.chance


def test_an_unused_character_is_worth_something():
    state = opening(characters=("harper-shot",))
    unused, used = judge([state, replace(state, spent=("harper-shot",))])
    assert unused.margin > used.margin + 0.1


def test_a_command_room_is_not_taken_for_a_tunnel():
    state = replay(parse_record("edition: boxed\ncity: moscow\nroll g6 g2 g2 w1 w1"))
    room = next(
        r for r in state.board.rooms if r.effects == ("command",) and state.excavated(r.spaces[0])
    )
    worked = replay(
        parse_record(
            f"edition: boxed\ncity: moscow\nroll g6 g2 g2 w1 w1\nplace g6 {room.spaces[0]}"
        )
    )
    _, terms = campaign.forecasts_and_terms([state, worked])
    assert list(terms[:, TERMS.index(("special room's pips", "always"))] > 0) == [False, True]
    assert hint(worked, width=1).move


def test_the_fit_finds_a_burden_that_only_one_scenario_has():
    """Every battle scores 1, and those of one scenario 3 less."""
    always, random = TERMS.index(("always", "always")), np.random.default_rng(0)

    def made_up(scenario, rounds):
        terms = np.zeros((5, len(TERMS)))
        terms[:, always] = 1
        score = rounds + random.normal(0, 0.3)
        return Battle(np.zeros((5, 2)), terms, [SHARED, scenario], rounds > 0, score)

    battles = [made_up(*kind) for _ in range(40) for kind in (("storm", 1), ("saboteur", -2))]
    model = Model(battles)
    model.fit(battles)
    learnt = {owner: weights["always"] for owner, weights in json.loads(model.as_json()).items()}
    for scenario, rounds in (("storm", 1), ("saboteur", -2)):
        assert learnt[SHARED][ROUNDS] + learnt[scenario][ROUNDS] == pytest.approx(rounds, abs=0.2)


@pytest.mark.parametrize("scenario", of_kind(Scenario), ids=lambda power: power.id)
def test_a_battle_of_every_scenario_can_be_learnt_from(scenario):
    outcomes = list(play_game(lay_out(training_battle(scenario.id, Random(0))), 0, 2))
    battle = battle_of(outcomes, width=1)
    assert scenario.id in battle.owners
    assert np.isfinite(battle.terms).all()


def test_a_fit_keeps_earlier_weights_that_its_battles_say_nothing_about():
    terms = np.zeros((5, len(TERMS)))
    terms[:, TERMS.index(("always", "always"))] = 1
    battles = [Battle(np.zeros((5, 2)), terms, [SHARED, "storm"], 1, 2.0)]
    earlier = {"storm": {"always": [0, 1.0], "tokens": [0, -0.5]}, "saboteur": {"always": [0, 3.0]}}
    model = Model(battles, earlier)
    model.fit(battles)
    learnt = json.loads(model.as_json())
    assert (learnt["saboteur"], learnt["storm"]["tokens"]) == (earlier["saboteur"], [0, -0.5])
    assert 1.0 < learnt["storm"]["always"][ROUNDS] < 1.2
