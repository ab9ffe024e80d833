"""Making moves by taps, without a browser: every legal move is reached, and refusals are true."""

from random import Random

import pytest

from companion.rules import replay
from companion.rules.legal import legal_outcomes
from companion.rules.moves import End, Skip
from companion.rules.picking.draft import DISMISS
from companion.rules.picking.placing import hand
from companion.rules.picking.tapping import tapped, taps_for, usable_powers
from tests.support import begin, outcomes_of
from tools.tapping.games import next_outcome, opening, setups, wrong_tap

ROUNDS = 1


def offered(draft):
    """Every tap that the page invites."""
    state, view = draft.state, draft.view()
    options = [*view.actions, *(option for menu in view.menus for option in menu.options)]
    return {
        *view.open,
        *view.chosen,
        *(option.tap for option in options),
        *(tap for tap, _ in hand(state)),
        *(f"power:{power.id}" for power in usable_powers(state)),
        DISMISS,
    }


def check_reached(outcome):
    """By taps that are all invited, but for those that only say what is already so."""
    state, move = outcome.before, outcome.move
    taps = taps_for(outcome)
    if isinstance(move, Skip):
        taps = (move.space.spot, f"move:{move}")
    if isinstance(move, End):
        taps = ("move:end",)
    draft, _ = tapped(state, [])
    for at, tap in enumerate(taps):
        implied = tap.startswith(("value:", "way:")) and not draft.view().menus
        assert implied or tap in offered(draft) or (at == 0 and state.phase == "rooms"), move
        draft, refusal = tapped(state, [*draft.taps, tap])
        assert refusal is None, (move, tap)
    assert draft.view().outcome.after == outcome.after, move
    assert tapped(state, draft.taps)[0].view().outcome.after == outcome.after, move


@pytest.mark.slow
def test_legal_moves_are_reached_and_wrong_taps_get_the_engines_reason_in_seeded_games():
    rng, kinds = Random(1), set()
    for setup in setups():
        state = replay(opening(setup, rng))
        while state.phase != "over" and state.round <= ROUNDS:
            outcome = next_outcome(state, rng, kinds)
            if taps_for(outcome) or isinstance(outcome.move, Skip | End):
                check_reached(outcome)
            if wrong := wrong_tap(outcome, rng):
                before = taps_for(outcome)[: wrong.after]
                draft, refusal = tapped(state, [*before, wrong.tap])
                assert (refusal and refusal.message) == wrong.reason, (outcome.move, wrong)
                assert draft == tapped(state, before)[0]
            state = outcome.after


def rooms(city, position):
    record = f"edition: boxed\ncity: {city}\nadopt phase=rooms energy=6 {position}"
    return outcomes_of(record)[-1].after


@pytest.mark.parametrize(
    ("city", "position"),
    [
        ("montreal", "excavator=e6 workers=g3@a2,g4@b3,w2@e4 robots=2@d6"),
        ("cairo", "excavator=e6 workers=g4@a4,g4@b3,w2@c4,w3@d2 robots=2@a3"),
    ],
)
@pytest.mark.slow
def test_the_many_ways_to_use_a_room_are_reached(city, position):
    for outcome in Random(1).sample(list(legal_outcomes(rooms(city, position))), 25):
        check_reached(outcome)


def test_montreals_hundreds_of_ways_come_as_a_few_small_menus(client):
    position = "excavator=e6 workers=g3@a2,g4@b3,w2@e4 robots=2@d6"
    game = begin(client, f"edition: boxed\ncity: montreal\nadopt phase=rooms energy=6 {position}")
    answer = client.post(f"{game}/taps/preview", json={"taps": ["base:b3", "base:a1"]})
    assert answer.json["move"]["move"] == "use b3 a1"
    assert len(answer.data) < 10_000


@pytest.mark.parametrize(
    ("space", "reason"),
    [("e2", "A die lies there"), ("a6", "not excavated")],
)
def test_a_robot_that_is_aimed_badly_keeps_its_room(space, reason):
    state = rooms("washington", "excavator=a4 workers=g3@b3,g4@e2")
    draft, refusal = tapped(state, ["base:b3", f"base:{space}"])
    assert reason in refusal.message
    assert draft.taps == ("base:b3",)


def test_a_third_robot_is_told_the_limit_and_one_of_the_two_can_be_taken_off():
    state = rooms("washington", "excavator=a4 workers=g3@b3 robots=2@a2,2@d2")
    assert "Only two robots" in tapped(state, ["base:b3"])[0].view().note
    assert "Only two robots" in tapped(state, ["base:b3", "base:a1"])[1].message
    (action,) = tapped(state, ["base:b3", "base:a2"])[0].view().actions
    assert action.tap == "move:dismiss a2"


def test_a_die_too_low_for_the_picked_dig_is_held_and_says_how_far_it_reaches():
    (rolled,) = outcomes_of("edition: boxed\nroll g1 g2 g6 w3 w4")
    draft, refusal = tapped(rolled.after, ["die:g6", "base:a3", "die:g2"])
    assert (draft.taps, refusal) == (("die:g2",), None)
    assert "4 steps ahead of the excavator and the die shows 2" in draft.view().note
    assert draft.tap("base:c3").view().note is None


def test_beijings_unrolled_die_says_why_it_must_wait():
    (rolled,) = outcomes_of("edition: boxed\ncity: beijing\nroll g1 g2 w3 w4")
    assert "copies a grey die" in tapped(rolled.after, ["unrolled:g?"])[1].message
