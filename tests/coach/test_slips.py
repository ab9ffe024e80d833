"""The coach follows a game in which rules were broken."""

import pytest

from companion.coach.analysis import analyse
from companion.coach.hints import hint
from tests.coach.test_words import check_hint
from tests.support import ILLEGAL_MOVES, opening, outcomes_of


def analysed(moves, *lines):
    return analyse(outcomes_of(opening(moves) + "\n".join(lines)))


def test_a_slip_is_worth_what_it_did_to_the_margin_and_is_neither_luck_nor_choice():
    found = analysed(9, "slip research-room research=6")
    (slip,) = found["slips"]
    assert slip.items() >= {("number", 10), ("rule", "research-room"), ("mattered", True)}
    assert slip["worth"] == pytest.approx(found["margin"][10] - found["margin"][9], abs=0.01)
    assert slip["worth"] == found["slipped"][-1] > 0.5
    assert (found["luck"][10], found["skill"][10]) == (found["luck"][9], found["skill"][9])


def test_a_slip_can_cost_the_player_too():
    (slip,) = analysed(9, "slip city-hit damage=4")["slips"]
    assert slip["worth"] < -0.5


def test_a_slip_that_is_put_right_at_once_was_worth_nothing():
    right = outcomes_of(opening(9))[-1].after.research
    lines = "slip research-room research=6", f"slip research-room mended research={right}"
    (slip,) = analysed(9, *lines)["slips"]
    assert (slip["worth"], slip["mattered"]) == (pytest.approx(0, abs=0.01), False)


@pytest.mark.parametrize(("moves", "rule", "move"), ILLEGAL_MOVES)
def test_an_illegal_move_counts_towards_its_slip_and_hints_go_on_after_it(moves, rule, move):
    *_, announced, broken = outcomes = outcomes_of(f"{opening(moves)}slip {rule}\n{move}")
    found = analyse(outcomes[moves - 1 :])
    (slip,) = found["slips"]
    assert slip["worth"] == pytest.approx(found["margin"][3] - found["margin"][1], abs=0.01)
    assert [choice for choice in found["choices"] if choice["number"] > 1] == []
    assert hint(announced.after).move is None
    check_hint(broken.after)
