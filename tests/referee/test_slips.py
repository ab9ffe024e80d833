"""Rules that are broken and left so: the log follows the table, and each slip is named once."""

from dataclasses import replace

import pytest

from companion.events import Played, Question, Ruling, Stood
from companion.rules import parse_move, parse_record, replay
from companion.verdict import rulings_in, verdict
from tests.referee.table import Table, die, placed, rolled


def named(table):
    return [ruling.rule for ruling in table.said(Ruling)]


def ships(table):
    return " ".join(ship.space for ship in table.game.state.ships)


def one_row_short():
    return rolled().put("g3", "b2").move("sky", "b0>b2").wait(3)


def test_a_miscounted_ship_is_named_once_and_play_goes_on_from_where_it_stands():
    table = one_row_short().put("g4", "a3").move("sky", "a0>a4").wait(3)
    table.put("g1", "c1").wait(10)
    assert (named(table), table.rules, table.said(Question)) == (["descend"], [], [])
    assert table.moves[2].startswith("slip descend ships=")
    assert ships(table) == "a4 b2 c0 d0 e0"
    assert replay(parse_record(table.game.record)).to_json() == table.game.state.to_json()
    assert "a rule was broken at move 3" in verdict(table.game).sentence


def test_a_slip_put_right_before_play_moves_on_leaves_only_its_ruling():
    table = one_row_short().move("sky", "b2>b3").wait().put("g1", "c1").wait(3)
    assert table.moves[1:] == ["place g3 b2", "place g1 c1"]
    assert [ruled.fate for ruled in rulings_in(table.game)] == ["put right"]
    assert verdict(table.game).validated


def test_putting_a_slip_right_later_is_a_step_and_no_new_slip():
    table = one_row_short().put("g1", "c1").wait(3).move("sky", "b2>b3").wait(4)
    assert table.moves[-1].startswith("slip descend mended")
    assert (named(table), ships(table)) == (["descend"], "a0 b3 c0 d0 e0")


def test_an_illegal_placement_that_is_left_joins_the_record_after_its_slip():
    table = rolled().put("g3", "b2").move("sky", "b0>b3").wait()
    table.put("g1", "b1").wait(2).put("g4", "a3").move("sky", "a0>a4").wait(3)
    assert table.moves[2:] == ["slip one-worker-per-column", "place g1 b1", "place g4 a3"]
    assert (named(table), len(table.said(Stood))) == (["one-worker-per-column"], 1)


def test_a_forgotten_reroll_that_is_left_is_named_once_for_all_the_dice():
    table = rolled().put("w2", "b1").move("sky", "b0>b1").wait().put("g1", "c1").wait(2)
    table.put("g4", "a3").move("sky", "a0>a4").wait(2).put("g3", "d2").move("sky", "d0>d3").wait(3)
    assert named(table) == ["white-rerolls"]
    assert table.moves[2:] == ["slip white-rerolls", "place g1 c1", "place g4 a3", "place g3 d2"]


def test_an_unpaid_room_leaves_the_energy_as_the_table_has_it():
    table = placed().lift("b2").move("research", "0>1").wait(3)
    assert named(table) == []  # the cost may still be paid
    table.move("mothership", "0>1").move("sky", "c0>c1").wait(3).move("sky", ">d1").wait(3)
    assert (named(table), table.game.state.energy, table.game.state.round) == (["pay-energy"], 2, 2)


def test_a_slip_is_ruled_on_though_the_next_room_follows_at_once():
    table = placed().lift("b2").move("research", "0>1").wait()
    table.lift("a3").move("base", "e3>a3").move("energy", "2>1").wait(3)
    table.move("mothership", "0>1").move("sky", "c0>c1").wait(3).move("sky", ">d1").wait(3)
    state = table.game.state
    assert (named(table), state.energy, state.research) == (["pay-energy"], 1, 1)


def test_counting_a_ship_down_space_by_space_is_no_slip():
    table = rolled().put("w6", "d2").wait()
    for row in range(6):
        table.move("sky", f"d{row}>d{row + 1}").wait(1.2)
    assert (table.wait(4).said(Ruling | Question), table.moves[1:]) == ([], ["place w6 d2"])


def test_a_hidden_ship_counts_for_nothing():
    table = rolled()
    table.hidden = ("sky:b",)
    table.put("g3", "b2").move("sky", "b0>b3").wait(2).put("g1", "c1").wait(10)
    assert (table.said(Ruling | Question), ships(table)) == ([], "a0 b3 c0 d0 e0")


@pytest.mark.parametrize("where", ["base", "beside"])
def test_a_doubtful_phantom_die_accuses_nobody(where):
    table = rolled().put("g3", "b2").move("sky", "b0>b3").wait()
    phantom = replace(die("w1"), presence=0.8)
    if where == "base":
        table.base["b1"] = phantom
    else:
        table.beside.append(phantom)
    table.wait(10).put("g4", "a3").move("sky", "a0>a4").wait(10)
    assert (table.said(Ruling), table.moves[1:]) == ([], ["place g3 b2", "place g4 a3"])


def test_packing_up_ends_the_following_and_changes_nothing():
    table = placed().wait(2)
    before = table.game.record
    table.lift("b2", "a3").wait().move("sky", "a4>", "b3>").wait().lift("c1", "d2", "e2").wait()
    table.move("sky", "c0>", "d6>", "e4>").move("base", "e3>").move("energy", "2>").wait(15)
    assert (table.game.record, table.said(Ruling | Question)) == (before, [])
    assert table.referee.packed_up


def test_a_move_is_final_only_when_its_rivals_are_gone():
    table = placed()
    table.hidden = ("energy", "research")
    table.lift("b2").wait().move("mothership", "0>1").move("sky", "c0>c1").wait(3)
    assert (table.moves[-1], table.referee.final_position.phase) == ("end", "rooms")
    table.hidden = ()
    assert table.wait(3).referee.final_position == table.game.state


@pytest.mark.parametrize("frame", [0.2, 0.4, 0.7])
def test_a_slow_camera_rules_too(frame):
    table = rolled()
    table.frame = frame
    assert named(table.put("g3", "b2").wait().move("sky", "b0>b2").wait(5)) == ["descend"]


def test_a_lifted_worker_is_not_taken_for_a_die_that_was_rolled_out_of_view():
    table = Table().throw("")
    for face, space in (("g1", "c1"), ("g1", "b1")):
        table.base[space] = die(face)
        table.wait()
    assert table.lift("c1").wait(3).moves[0] == "roll g? g1 g1 w? w?"


def test_putting_the_pieces_away_after_the_end_counts_against_no_move():
    table = Table().add([Played(parse_move("adopt damage=6 ships=a0,b0,c0,d0,e16"))], "player")
    table.move("damage", "0>6").move("sky", "e0>e16").wait().throw("g3 g4 g1 w2 w6")
    table.put("g3", "e2").move("sky", "e16>").move("damage", "6>7").wait(2)
    record, cost = table.game.record, table.referee.cost
    table.move("sky", "a0>", "b0>").wait().lift("e2").move("sky", "c0>", "d0>").wait(9)
    assert (table.game.state.status, table.game.record) == ("lost", record)
    assert (table.referee.cost, table.said(Ruling | Question)) == (cost, [])


def test_without_the_sky_a_wrong_marker_is_asked_about_and_not_ruled_on():
    table = rolled()
    table.unread = frozenset({"ship", "mothership"})
    table.put("g1", "c1").wait().move("damage", "0>1").wait(4)
    assert (named(table), "cannot see the sky" in table.game.question.text) == ([], True)
