"""The referee's reasoning, on exact observations and no pixels."""

from dataclasses import replace

import pytest

from companion.events import Cleared, Played, Question, Ruling, Undone, answering
from companion.rules import parse_move
from tests.referee.table import Table, die, placed, rolled
from tests.support import ROUND, outcomes_of


def test_a_roll_stays_provisional_until_a_die_is_placed():
    table = rolled().throw("g2 g2 g2 w5 w5")
    assert table.moves == []
    assert str(table.referee.provisional_roll(table.game)) == "roll g2 g2 g2 w5 w5"
    assert table.put("g2", "a2").wait(0.1).moves == ["roll g2 g2 g2 w5 w5", "place g2 a2"]


def test_ships_that_are_not_yet_moved_are_owed_and_no_error():
    table = rolled().put("g3", "b2").wait(30)
    assert table.said(Ruling) == []
    assert table.put("g1", "c1").wait(3).rules == ["descend"]
    assert table.game.rulings[0].arrows == (("sky:b0", "sky:b3"),)
    assert table.move("sky", "b0>b3").wait().rules == []


def test_shifting_a_die_replaces_the_placement_with_no_ruling():
    table = rolled().put("g3", "b2").wait()
    table.base["c2"] = table.base.pop("b2")
    assert table.wait().moves[1:] == ["place g3 c2"]
    assert (table.said(Undone), table.said(Ruling)) == ([Undone(1)], [])


def test_an_illegal_placement_is_ruled_on_stays_out_and_clears_itself():
    table = rolled().put("g3", "b2").move("sky", "b0>b3").wait().put("g4", "b1").wait(2)
    assert (table.rules, table.moves[-1]) == (["one-worker-per-column"], "place g3 b2")
    assert table.lift("b1").wait().rules == []


@pytest.mark.parametrize(
    ("area", "way", "arrow"),
    [("sky", "b3>b5", ("sky:b5", "sky:b3")), ("energy", "2>4", ("energy:4", "energy:2"))],
)
def test_a_knocked_piece_is_sent_back_within_three_seconds(area, way, arrow):
    table = rolled().put("g3", "b2").move("sky", "b0>b3").wait().put("g1", "c1").wait(3)
    assert table.move(area, way).wait(3).rules == ["out-of-place"], str(table.referee.decoder)
    assert table.game.rulings[0].arrows == (arrow,)
    assert table.move(area, ">".join(way.split(">")[::-1])).wait().rules == []


def test_a_reroll_may_repeat_its_values_but_must_be_thrown():
    def after_white():
        return rolled().put("w2", "b1").move("sky", "b0>b1").wait()

    assert after_white().put("g1", "c1").wait(2).rules == ["white-rerolls"]
    table = after_white().throw("g3 g4 g1 w6").put("g1", "c1").wait(2)
    assert (table.rules, table.moves[-2:]) == ([], ["roll g1 g3 g4 w6", "place g1 c1"])


def test_a_doubtful_reading_gives_way_to_the_roll_and_accuses_nobody():
    table = rolled().put("g4", "a2", shown=die("g5", doubt=4)).wait(2)
    assert (table.moves[-1], table.rules) == ("place g4 a2", [])


def test_a_die_out_of_view_is_written_as_unseen_until_it_is_placed():
    table = Table().throw("g3 g1 w2 w6").put("g1", "c1").wait()
    assert table.moves[0] == "roll g? g1 g3 w2 w6"
    table.base["a2"] = die("g5")
    assert table.wait().moves == ["roll g1 g3 g5 w2 w6", "place g1 c1", "place g5 a2"]


def test_damaged_washington_may_turn_a_die_to_six():
    table = rolled(header="edition: boxed\ncity: washington\ndamaged: yes")
    table.beside[2] = die("g6")
    assert table.wait().put("g3", "b1").wait().moves[1:] == ["six g1", "place g3 b1"]


def test_rooms_netted_into_one_move_of_the_marker_reach_the_right_state():
    table = placed().lift("d2", "e2", "b2", "a3").wait(3)
    assert len(table.moves) == 7  # lifted dice alone prove nothing
    table.move("energy", "2>4").move("research", "0>1").move("base", "e3>a3").wait()
    table.lift("c1").move("mothership", "0>1").move("sky", "c0>c1").wait().move("sky", ">d1").wait()
    assert table.game.state.to_json() == outcomes_of(ROUND)[-1].after.to_json()
    assert table.said(Ruling) == table.said(Question) == table.said(Undone) == []


def test_a_die_lifted_with_no_effect_is_a_skip():
    table = placed().lift("b2").wait(3).move("mothership", "0>1").move("sky", "c0>c1").wait()
    assert table.moves[7:] == ["skip b2", "end"]


def test_an_unpaid_room_is_not_excused_by_an_order_that_was_seen_to_be_otherwise():
    table = placed().lift("d2", "e2").move("energy", "2>7").wait(2)
    table.lift("b2").move("research", "0>1").wait(4)
    table.move("mothership", "0>1").move("sky", "c0>c1").wait(4)
    assert (table.rules, table.game.state.energy) == (["pay-energy"], 5)


def test_a_rooms_effects_may_be_made_late_until_the_next_placement():
    table = placed().lift("b2", "a3", "c1", "d2", "e2").wait(3)
    assert "skip b2" in table.move("mothership", "0>1").move("sky", "c0>c1").wait().moves
    table.move("energy", "2>0").move("research", "0>1").wait(2)
    assert ("use b2" in table.moves, table.moves[-1], table.said(Ruling)) == (True, "end", [])


def test_dice_uncovered_with_a_placed_white_die_may_be_its_reroll():
    table = Table()
    table.base["b1"] = die("w2")
    table.move("sky", "b0>b1").throw("g1 g2 g3 w5").put("g1", "c1").wait(2)
    assert (table.moves[-2:], table.rules) == (["roll g1 g2 g3 w5", "place g1 c1"], [])


def test_a_die_of_doubtful_colour_fills_the_gap_in_the_roll():
    table = Table()
    table.beside = [
        *map(die, ["g1", "g2", "g3", "w4"]),
        replace(die("g5"), colours=(0.2, 0.8, 0, 0)),
    ]
    assert table.wait().put("g1", "c1").wait().moves[0] == "roll g1 g2 g3 w4 w5"


def test_with_the_tracks_left_to_the_app_a_lifted_die_is_used():
    table = placed(markers=False).lift("d2", "e2").wait().lift("b2").wait(5)
    assert (table.game.state.energy, table.game.state.research, table.rules) == (5, 1, [])


def test_a_marker_on_the_wrong_space_is_ruled_on_and_can_be_overruled():
    table = placed().lift("b2").move("energy", "2>0").move("research", "0>3").wait(3)
    assert table.rules == ["research-room"]
    assert "Move the research marker to 1" in table.game.rulings[0].message
    table.add([Cleared(table.game.rulings[0])], "player").wait(9)
    assert len(table.said(Ruling)) == 1


def test_a_move_taken_back_by_hand_is_undone_in_the_open():
    table = rolled().put("g3", "b2").move("sky", "b0>b3").wait()
    table.lift("b2").move("sky", "b3>b0").wait(3)
    assert (table.moves, table.said(Undone)) == ([], [Undone(2)])
    assert str(table.referee.provisional_roll(table.game)) == "roll g1 g3 g4 w2 w6"


def test_the_camera_neither_repeats_nor_revises_what_the_player_tapped():
    table = rolled().add(
        [Played(parse_move(m)) for m in ("roll g3 g4 g1 w2 w6", "place g3 b2")], "player"
    )
    table.wait(5).put("g3", "b2").move("sky", "b0>b3").wait(5)
    assert len(table.game.entries) == 2
    assert table.add([Undone()], "player").wait(5).moves == ["roll g1 g3 g4 w2 w6"]


def blocked(table):
    table.hidden = ("",)
    table.wait(5).hidden = ()
    return table


def test_after_a_gap_the_only_account_that_fits_is_recorded():
    table = blocked(placed()).lift("b2").move("energy", "2>0").move("research", "0>1").wait(2)
    assert (table.moves[-1], table.said(Question)) == ("use b2", [])


def test_after_a_gap_that_no_account_fits_the_table_is_adopted_and_play_goes_on():
    table = blocked(rolled()).move("sky", "a0>a9", "b0>", "c0>c2", "d0>d2", "e0>e6")
    table.move("mothership", "0>2").move("energy", "2>5").wait(5)
    assert (table.moves, table.said(Ruling)) == ([], [])
    answer = next(a for a in table.game.question.answers if "placing" in a.label)
    state = table.add(answering(answer), "player").wait().game.state
    assert (state.validated, state.energy, state.mothership, len(state.ships)) == (False, 5, 2, 4)
    assert table.throw("g1 g2 g2 w5 w5").put("g1", "c1").wait().moves[-1] == "place g1 c1"


@pytest.mark.parametrize("answer", [0, 1])
def test_hidden_effects_bring_one_question_whose_answer_settles_it(answer):
    table = placed()
    table.hidden = ("energy", "research")
    table.lift("b2").wait().move("mothership", "0>1").move("sky", "c0>c1").wait(12)
    (question,) = table.said(Question)
    used, unused, _ = (option.label for option in question.answers)
    assert ("research room" in used, unused) == (True, "No other room")
    assert (
        table.add(answering(question.answers[answer]), "player").game.state.research == 1 - answer
    )
