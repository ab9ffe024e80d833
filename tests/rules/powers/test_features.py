"""The rules that come with the campaign's tiles."""

import pytest

from companion.rules import parse_move, play
from tests.rules.powers.positions import (
    ADVANCED,
    after,
    dice,
    laid,
    offered,
    refusal,
    rooms,
    skies,
    sky,
)


def test_two_effects_come_for_one_payment():
    state = rooms("city: havana", "excavator=a6 energy=1 workers=g5@a5,g3@b5 ships=a7,c8")
    state = after(state, "use a5")
    assert (state.energy, sky(state), dice(state)) == (5, "c8", "")


def test_the_player_picks_which_effect_comes_first():
    state = rooms("city: havana", "excavator=e6 energy=3 research=16 workers=g6@b6,g6@c6")
    assert dice(after(state, "use b6 a2")) == ""  # research wins before the robot is built
    assert dice(after(state, "use b6 a2 first=robot")) == "a2=6x"
    assert refusal(state, "use b6 first=energy") == "two-effects"


def test_a_vertical_room_works_with_a_robot():
    state = laid(
        f"city: singapore; {ADVANCED[3]}", "energy=1 robots=3@a2 ships=a4 dice=g4,g1,g1,w1,w1"
    )
    state = after(state, "place g4 a1")
    assert sky(state) == "a8"
    state = after(state, "adopt phase=rooms", "use a1")
    assert (sky(state), state.energy, dice(state)) == ("", 0, "a2=2x")


@pytest.mark.parametrize(("damaged", "fullest"), [("no", "a2=6 b1=4"), ("yes", "a2=6 b1=5")])
def test_a_command_room_shares_out_its_value_and_more_in_moscow(damaged, fullest):
    state = rooms(f"city: moscow; damaged: {damaged}", "workers=g4@c2,g2@b1,g5@a2 ships=b3")
    shared = after(state, "use c2 raise=b1+2,a2+1")
    assert (dice(shared), sky(shared)) == ("a2=6 b1=4", "b3")
    assert dice(after(state, "use c2")) == fullest
    assert refusal(state, "use c2 raise=a2+2") == "command-room"
    assert refusal(state, "use c2 raise=b1+4,a2+1") == "command-room"


def test_a_command_room_raises_no_digging_die_and_holds_no_robot():
    state = rooms("city: moscow", "workers=g4@c2,g2@e2,g5@a2")
    assert offered(state, "use c2") == ["use c2", "use c2 raise=none"]
    assert refusal(state, "skip c2", "use a2 c2") == "command-room"


@pytest.mark.parametrize(
    ("side", "value", "left", "damage"),
    [("easy", 4, "", 1), ("easy", 3, "d15", 0), ("hard", 3, "", 1)],
)
def test_open_air_counts_as_the_city(side, value, left, damage):
    state = laid(f"city: london; advanced: 4; sky: easy easy easy {side}", "ships=c12")
    state = after(state, "roll g3 g4 g1 w1 w1", f"place g{value} c2")
    assert (sky(state), state.damage, len(state.board.research)) == (left, damage, 17)


@pytest.mark.parametrize(
    ("position", "value", "expected"),
    [
        ("ships=c0", 2, "e4"),
        ("ships=c0,e4", 2, "c2 e4"),
        ("ships=c0", 4, "a3"),
        ("mothership=3 ships=c3", 1, "a3"),  # a drop point
        ("mothership=2 ships=c2,a3", 2, "a3 c4"),
    ],
)
def test_a_teleport_leads_to_its_partner(position, value, expected):
    state = laid(f"city: seoul; {ADVANCED[3]}", position)
    assert sky(after(state, "roll g1 g2 g4 w1 w1", f"place g{value} c2")) == expected


def test_a_teleport_leads_nowhere_above_the_mothership():
    state = laid(f"city: seoul; {ADVANCED[3]}", "mothership=3 ships=e3")
    assert sky(after(state, "roll g1 g2 g4 w1 w1", "place g1 e2")) == "e4"


def test_a_dive_lowers_every_ship_and_triggers_nothing():
    state = after(rooms(f"city: seoul; {ADVANCED[3]}", "ships=d0,e1,a2,c15,b6"), "end")
    assert (sky(state), state.mothership, state.damage) == ("a4 b8 d3", 1, 1)
    assert state.waiting == (2, 0, 0)


def test_a_fighter_hits_red_explosions_or_ordinary_ones():
    state = rooms(f"city: sydney; {ADVANCED[4]}", "energy=4 workers=g4@a2 ships=c11,b13,c5")
    assert skies(state, "use a2") == {"c5", "b13 c11"}
    assert sky(after(state, "use a2")) == "c5"
    doubtful = play(state, parse_move("use a2 shoot=c5,c11"))
    assert (sky(doubtful.after), doubtful.validated) == ("b13", False)
    assert refusal(state, "use a2 shoot=c5,d9") == "fighter-room"


def test_a_waived_power_does_nothing_and_marks_the_moves_that_it_would_have_changed():
    state = laid(f"city: seoul; {ADVANCED[3]}; waive: teleport", "ships=c0,b0 dice=g2,g1,g1,w1,w1")
    stayed, untouched = (play(state, parse_move(m)) for m in ("place g2 c2", "place g1 b2"))
    assert (sky(stayed.after), stayed.validated, untouched.validated) == ("b0 c2", False, True)
