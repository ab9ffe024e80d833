"""The campaign's characters."""

import pytest

from tests.rules.powers.positions import (
    ADVANCED,
    after,
    dice,
    game,
    laid,
    offered,
    refusal,
    rooms,
    sky,
)


def with_(character, city="roswell"):
    return f"city: {city}; characters: {character}"


def test_a_character_works_once_and_only_if_in_the_game():
    state = laid(with_("harper-shot"), "ships=a7,c8")
    assert refusal(state, "harper a7", "harper c8") == "harper-shot"
    assert refusal(laid("", "ships=a7"), "harper a7") == "harper-shot"
    assert refusal(state, "adopt phase=mothership", "harper a7") == "harper-shot"


@pytest.mark.parametrize(("side", "targets"), [("", ["c8"]), ("-upgraded", ["a0", "b1", "c8"])])
def test_harper_shoots_one_ship(side, targets):
    state = laid(with_(f"harper-shot{side}"), "ships=a0,b1 extra-ships=c8")
    assert offered(state, "harper") == [f"harper {target}" for target in targets]
    assert after(state, "harper c8").reserve == 4


def test_legrand_researches_cheap_spaces():
    assert game(with_("legrand-research", "havana"), "legrand").research == 1
    upgraded = game(with_("legrand-research-upgraded", "havana"))
    assert [after(upgraded, m).research for m in offered(upgraded, "legrand")] == [3, 2, 1]
    assert after(upgraded, "legrand 3").research == 3
    assert refusal(game(with_("legrand-research", "rio")), "legrand") == "legrand-research"


def test_moss_raises_workers_placed_or_not():
    moves = "roll g2 g3 g3 w6 w6", "place g2 b2"
    basic, upgraded = (game(with_(f"moss-raise{side}"), *moves) for side in ("", "-upgraded"))
    raised = after(basic, "moss g3+1 b2+1")
    assert (dice(raised), sky(raised)) == ("b2=3", sky(basic))
    assert [die.value for die in after(basic, "moss g3+1 g3+1").unplaced] == [4, 4, 6, 6]
    assert refusal(basic, "moss b2+2") == refusal(basic, "moss w6+1") == "moss-raise"
    assert dice(after(upgraded, "moss b2+3")) == "b2=5"
    assert refusal(upgraded, "moss b2+3 g3+1") == "moss-raise-upgraded"


@pytest.mark.parametrize(
    ("side", "results"),
    [
        ("", {"b2=3x d2=5x", "b2=2x d2=6x", "b2=2r d2=5x", "b2=2x d2=5r"}),
        ("-upgraded", {"b2=4x d2=5x", "b2=3x d2=6x", "b2=3x d2=5x", "b2=2x d2=6x", "b2=2r d2=5r"}),
    ],
)
def test_ortego_raises_or_readies_robots(side, results):
    state = rooms(with_(f"ortego-robots{side}"), "excavator=a4 energy=7 robots=3@b2,6@d2")
    state = after(state, "adopt workers=g1@e2", "use b2", "use d2")
    assert {dice(after(state, move)) for move in offered(state, "ortego")} == results


def test_almasi_transfers_to_a_like_room_or_two_workers_to_any():
    position = "excavator=c3 workers=g4@b2,g2@a2,g1@a4"
    basic = rooms(with_("almasi-transfer", "cairo"), position)
    assert offered(basic, "almasi") == ["almasi b2 d3"]
    upgraded = rooms(with_("almasi-transfer-upgraded", "cairo"), position)
    twice = after(upgraded, "almasi b2 d2", "almasi a2 b2")
    assert (dice(twice), offered(twice, "almasi")) == ("a4=1 b2=2 d2=4", [])
    assert (
        refusal(upgraded, "almasi b2 d2", "skip a4", "almasi a2 b2") == "almasi-transfer-upgraded"
    )


def test_aumann_sets_one_unplaced_die_or_three():
    roll, sets = "roll g1 g2 g3 w4 w5", ["aumann g1 6", "aumann w4 1", "aumann g2 6"]
    assert refusal(game(with_("aumann-set"), roll), *sets[:2]) == "aumann-set"
    assert refusal(game(with_("aumann-set")), "aumann g? 3") == "aumann-set"
    state = game(with_("aumann-set-upgraded"), roll, *sets)
    assert ([die.value for die in state.unplaced], offered(state, "aumann")) == (
        [3, 6, 6, 1, 5],
        [],
    )


def test_aumann_makes_beijings_unrolled_die_an_ordinary_one():
    state = game(with_("aumann-set", "beijing"), "roll g1 g2 w4 w5", "aumann g? 6")
    assert after(state, "place w4 a1", "roll g1 g1 g1 w1").unrolled == ()


@pytest.mark.parametrize(("side", "energy", "excavator"), [("", 1, "e3"), ("-upgraded", 2, "c3")])
def test_bernstein_digs_in_the_digging_dies_place(side, energy, excavator):
    state = rooms(with_(f"bernstein-dig{side}", "johannesburg"), "energy=0 workers=g6@e2")
    dug = after(state, "bernstein dig")
    assert (dug.energy, dug.excavator, dice(dug)) == (energy, excavator, "e2=6")
    assert refusal(dug, "use e2") == f"bernstein-dig{side}"
    assert after(state, "bernstein", "use e2").excavator == "e2"


def test_after_a_dig_bernstein_gives_only_energy():
    state = after(rooms(with_("bernstein-dig", "johannesburg"), "workers=g6@e2"), "use e2")
    assert offered(state, "bernstein") == ["bernstein"]


def test_ruzicka_adds_1_for_the_round():
    position = "energy=0 workers=g3@b2,g4@e2"
    state = rooms(with_("ruzicka-bonus", "cairo"), position)
    assert after(state, "ruzicka energy", "use b2").energy == 3
    assert after(state, "ruzicka research", "use b2").energy == 2
    later = after(state, "ruzicka energy", f"adopt round=2 {position}")
    assert after(later, "use b2").energy == 2
    state = rooms(with_("ruzicka-bonus-upgraded", "cairo"), "energy=0 workers=g3@b2,g3@e2")
    state = after(state, "ruzicka", "use b2", "use e2")
    assert (state.energy, state.research) == (3, 1)


@pytest.mark.parametrize(("side", "robot"), [("", "b2=3r"), ("-upgraded", "b2=4r")])
def test_bell_builds_a_ready_robot(side, robot):
    state = game(with_(f"bell-robot{side}"))
    assert dice(after(state, "bell b2")) == robot
    assert refusal(state, "bell a6") == f"bell-robot{side}"
    assert refusal(state, "adopt robots=1@a1,1@b1", "bell b2") == f"bell-robot{side}"


def test_izox_holds_a_ship_back_for_one_launch():
    state = laid(
        with_("izox-delay"), "mothership=1 ships=a5,b5,c5,d5 extra-waiting=1 phase=mothership"
    )
    launched = after(state, "izox purple", "spawn e")
    assert (sky(launched), launched.waiting) == ("a5 b5 c5 d5 e1w", (1, 0, 0))
    alone = after(state, "adopt extra-waiting=0", "izox purple")
    assert (alone.round, alone.phase) == (2, "dice")
    assert refusal(state, "adopt phase=rooms", "izox purple") == "izox-delay"


def test_upgraded_izox_keeps_a_ship_away_for_two_rows():
    state = laid(f"{with_('izox-delay-upgraded')}; {ADVANCED[4]}", "mothership=4 ships=b4")
    state = after(state, "izox b4", "roll g1 g1 g1 w1 w1", "place g1 b2")
    assert (sky(state), state.regular_waiting) == ("", 4)
    state = after(state, "adopt phase=rooms", "end")
    assert (state.mothership, state.regular_waiting) == (5, 4)
    state = after(state, "adopt phase=rooms", "end")
    assert (state.mothership, state.regular_waiting, state.phase) == (6, 5, "mothership")


def test_jang_nudges_a_ship_up_or_down():
    state = laid(with_("jang-nudge"), "ships=a0,a2,a3,c16,b1")
    assert offered(state, "jang up") == ["jang up a2", "jang up b1", "jang up c16"]
    assert offered(state, "jang down") == ["jang down a0", "jang down a3", "jang down b1"]
    assert sky(after(state, "jang down b1")) == "a0 a2 a3 b2 c16"  # an arrow


def test_upgraded_jang_moves_two_ships_the_same_way():
    state = laid(with_("jang-nudge-upgraded"), "ships=a2,b2,e5")
    assert sky(after(state, "jang right b2 a2")) == "b2 c2 e5"
    assert (
        refusal(state, "jang right a2") == refusal(state, "jang right e5") == "jang-nudge-upgraded"
    )


@pytest.mark.parametrize(
    ("side", "use", "left", "shows"),
    [("", "use a2", "b7", 2), ("-upgraded", "use a2 wang=yes", "", 3)],
)
def test_wang_sends_a_pilot_to_research(side, use, left, shows):
    header = f"{with_(f'wang-reuse{side}', 'sydney')}; {ADVANCED[3]}"
    state = rooms(header, "excavator=d3 energy=4 workers=g4@a2 ships=c3,d8,b7")
    assert use in offered(state, "use")
    moved = after(state, use, "wang e3")
    assert (sky(moved), dice(moved)) == (left, f"e3={shows}")
    used = after(moved, "use e3")
    assert (used.energy, used.research, offered(moved, "wang")) == (0, 1, [])
    assert after(state, "use a2").spent == ()


def test_wang_has_no_die_if_no_ship_was_shot_down():
    state = rooms(with_("wang-reuse", "sydney"), "excavator=d3 energy=4 workers=g4@a2")
    assert refusal(state, "use a2", "wang e3") == "wang-reuse"
