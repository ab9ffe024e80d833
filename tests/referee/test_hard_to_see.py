"""Play that the camera sees late, in part, or in the wrong order."""

import pytest

from companion.events import Played, Question, Ruling
from companion.rules import parse_move
from tests.referee.table import Table, die, rolled
from vision.observation import EXTRA, MOTHERSHIP, SHIP


def named(table):
    return [ruling.rule for ruling in table.said(Ruling)]


def test_a_die_that_breaks_three_rules_at_once_is_ruled_on():
    table = rolled().put("g4", "a3").move("sky", "a0>a4").wait().put("g1", "a6").wait(2)
    assert named(table)[0] == "one-worker-per-column"


def one_hit_from_defeat():
    table = Table().add([Played(parse_move("adopt damage=6 ships=a0,b0,c0,d0,e16"))], "player")
    return table.move("damage", "0>6").move("sky", "e0>e16").wait(3)


def test_the_die_that_ends_the_game_is_still_read():
    table = one_hit_from_defeat().throw("")
    table.move("sky", "e16>").move("damage", "6>7").wait().base["e2"] = die("g6")
    assert (table.wait(4).moves[-1], table.said(Question)) == ("place g6 e2", [])


def test_a_die_that_is_tried_leaves_only_its_own_value_in_a_roll_out_of_view():
    table = Table().throw("")
    table.base["c2"] = die("g2", doubt=3)
    table.wait().lift("c2").wait(3).base["a1"] = die("w1")
    assert table.wait(3).moves == ["roll g? g? g2 w? w1", "place w1 a1"]


def test_a_reroll_is_forgotten_by_a_player_who_moves_the_ships_first():
    table = rolled().put("w2", "b1").move("sky", "b0>b1").wait()
    in_hand = table.beside.pop(1)
    for way in ("a0>a1", "a1>a2", "a2>a3", "a3>a4"):
        table.move("sky", way).wait(1.5)
    table.base["a3"] = in_hand
    assert named(table.wait(2)) == ["white-rerolls"]


def test_a_room_is_used_too_early_while_its_marker_is_hidden():
    table = rolled().put("g3", "b2").move("sky", "b0>b3").wait()
    table.put("g4", "a3").move("sky", "a0>a4").wait()
    table.hidden = ("energy", "research")
    table.wait().lift("b2").move("energy", "2>0").move("research", "0>1").wait(3)
    assert named(table) == ["place-all-first"]


def test_an_old_ghost_does_not_hide_a_new_knock():
    table = rolled().put("g3", "b2").move("sky", "b0>b3").wait()
    table.faint["sky:e9"] = 0.8
    table.wait(10).move("sky", "b3>c3").wait(4)
    (ruling,) = table.said(Ruling)
    assert ruling.rule == "out-of-place" and "column E" not in ruling.message


def before_a_free_launch(table):
    """Columns B and C have no ship, and one ship waits."""
    table.add([Played(parse_move("adopt ships=a5,d5,e5,e9 phase=mothership"))], "player")
    return table.move("sky", "a0>a5", "b0>", "c0>", "d0>d5", "e0>e5", "e0>e9").wait(3)


def test_a_launch_that_was_not_made_out_is_left_for_the_dice_to_show():
    table = before_a_free_launch(Table())
    table.faint |= {"sky:b0": 0.48, "sky:c0": 0.48}
    table.throw("g3 g4 g1 w2 w6").put("g1", "a1").wait(10)
    table.faint.clear()
    table.put("g3", "c2").move("sky", "c0>c3").wait(3)
    assert (table.moves[1], table.said(Question), named(table)) == ("spawn c", [], [])


def test_without_the_sky_the_next_throw_shows_that_the_round_is_over():
    table = Table().add([Played(parse_move("adopt workers=g1@c1 phase=rooms"))], "player")
    table.unread, table.hidden = frozenset({SHIP, EXTRA, MOTHERSHIP}), ("sky", "mothership")
    table.base["c1"] = die("g1")
    table.wait(3).lift("c1").wait(3)
    assert "end" not in table.moves
    assert table.throw("g5 g5 g2 w1 w3").wait(4).moves[-1] == "end"


def test_a_slip_inside_a_power_is_named_under_that_power_and_the_game_goes_on():
    table = Table("edition: boxed\nsky: easy easy hard easy\nscenario: dangerous-research")
    game = "adopt energy=7 research=0 workers=g6@b2 phase=rooms"
    table.add([Played(parse_move(game))], "player").move("energy", "2>7").base["b2"] = die("g6")
    table.wait(3).lift("b2").move("energy", "7>5").move("research", "0>2").wait(3)
    table.move("mothership", "0>1").move("sky", *(f"{c}0>{c}1" for c in "abcde")).wait(4)
    (question,) = table.said(Question)
    assert "Dangerous Research" in question.text and named(table) == []
    table.throw("g3 g4 g1 w2 w6").put("g1", "c1").wait(4)
    assert "slip dangerous-research damage=0" in table.moves and table.moves[-1] == "place g1 c1"


def test_a_die_that_would_lose_the_game_can_be_tried_and_taken_back():
    table = one_hit_from_defeat().throw("g3 g4 g1 w2 w6").put("g3", "e2").wait(3).lift("e2").wait(3)
    table.put("g1", "e1").wait(3)
    assert (table.moves[-1], table.game.state.status) == ("place g1 e1", "playing")


@pytest.mark.parametrize("seconds", [2, 12])
def test_a_game_is_lost_though_the_player_packs_up_without_moving_the_marker(seconds):
    table = one_hit_from_defeat().throw("g3 g4 g1 w2 w6").put("g3", "e2").wait(seconds)
    for ship in ("a0", "b0", "c0", "d0", "e16"):
        table.move("sky", f"{ship}>").wait()
    table.base.clear()
    assert (table.wait(6).moves[-1], table.game.state.status) == ("place g3 e2", "lost")


def test_a_die_that_is_turned_by_a_power_is_not_taken_to_have_landed_so():
    table = Table("edition: boxed\ncity: washington\ndamaged: yes").throw("g1 g3 g4 w1 w5").wait()
    table.beside[0] = die("g6")
    table.wait().put("g6", "a1").move("sky", "a0>a5").wait(3)
    assert table.moves[:2] == ["roll g1 g3 g4 w1 w5", "six g1"]


def test_a_power_that_turns_two_dice_one_after_the_other_is_one_move():
    table = Table("edition: boxed\ncharacters: moss-raise").throw("g1 g3 g4 w1 w5").wait()
    table.beside[0] = die("g2")
    table.wait(2).beside[4] = die("w6")
    table.wait(2).put("g2", "a1").move("sky", "a0>a1").wait(3)
    assert table.moves[:2] == ["roll g1 g3 g4 w1 w5", "moss g1+1 w5+1"]
