"""Slips in a record: they replay, and one that cannot have happened is refused."""

import pytest

from companion.rules import Illegal, Unreadable, parse_move, parse_record, replay
from companion.rules.steps.adopt import changes_between
from tests.support import ILLEGAL_MOVES, opening, outcomes_of


def after(moves, *lines):
    return replay(parse_record(opening(moves) + "\n".join(lines)))


def test_play_goes_on_from_where_a_miscounted_ship_was_left():
    state = after(2, "slip descend ships=a0,b2,c0,d0,e0", "place g4 a3")
    assert [ship.space for ship in state.ships] == ["a4", "b2", "c0", "d0", "e0"]
    assert not state.validated


def test_an_unpaid_cost_stays_in_the_store_until_it_is_mended():
    paid = after(9).energy
    assert after(9, f"slip pay-energy energy={paid + 2}", "use a3").energy == paid + 1
    mended = after(9, f"slip pay-energy energy={paid + 2}", f"slip pay-energy mended energy={paid}")
    assert (mended.energy, mended.validated) == (paid, False)


@pytest.mark.parametrize(("moves", "rule", "move"), ILLEGAL_MOVES)
def test_a_slip_lets_one_illegal_move_be_played(moves, rule, move):
    with pytest.raises(Illegal) as refusal:
        after(moves, move)
    assert refusal.value.rule == rule
    state = after(moves, f"slip {rule}", move)
    assert (state.breaking, state.validated) == ((), False)


def test_a_powers_rule_can_be_broken_too():
    text = "edition: boxed\ncity: washington\nslip washington-six\nroll g1 g1 g1 w1 w1"
    assert not replay(parse_record(text)).validated


def test_a_later_slip_is_not_refused_for_what_an_earlier_one_left():
    state = after(2, "slip one-worker-per-column", "place g4 b1", "slip out-of-place energy=1")
    assert (len(state.workers), state.energy) == (2, 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("slip", "write it like"),
        ("slip cheating energy=1", "not a rule"),
        ("slip descend", "what the slip left different"),
        ("slip descend mended", "write it like"),
        ("slip descend speed=3", "write it like"),
        ("slip pay-energy energy=1 energy=2", "once"),
    ],
)
def test_a_malformed_slip_is_refused_with_its_line(line, cause):
    with pytest.raises(Unreadable, match=cause) as refusal:
        after(2, line)
    assert refusal.value.line == 5


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["slip pay-energy energy=40"], "energy must be from 0"),
        (["slip pay-energy energy=2"], "nothing different"),
        (["slip descend ships=a0,a0"], "share a space"),
        (["slip descend mended energy=1"], "no slip to mend"),
        (["slip washington-six"], "not in this game"),
        (["slip one-digger", "place g1 c1"], "keeps 'one-digger'"),
        (["slip one-digger", "slip one-digger"], "already"),
        (["slip one-digger", "slip descend energy=1"], "must come next"),
    ],
)
def test_an_impossible_slip_is_refused_with_its_line(lines, cause):
    with pytest.raises(Illegal, match=cause) as refusal:
        after(2, *lines)
    assert (refusal.value.rule, refusal.value.line) == ("slip", 4 + len(lines))


def test_a_slip_reads_back_as_it_is_written():
    for line in ("slip one-digger", "slip descend mended ships=a4,b2 energy=1"):
        assert str(parse_move(line.upper())) == line


def test_the_changes_between_two_positions_lead_from_one_to_the_other():
    outcomes = outcomes_of(opening(12))
    changes = changes_between(outcomes[6].after, outcomes[9].after)
    state = after(7, f"adopt {' '.join(map('='.join, changes))}")
    assert changes_between(state, outcomes[9].after) == ()


def test_the_unplaced_dice_may_be_none():
    assert after(0, "adopt phase=rooms dice=none").phase == "rooms"
