"""What each answer to a ruling does to the log. tests/table has them with a referee too."""

from copy import deepcopy

import pytest

from companion.events import Entry, Game, Played, Retracted, Ruling, Stood, Undone
from companion.library.agreeing import ways
from companion.library.agreeing.cases import case_for, unanswered
from companion.library.agreeing.dice import suspect_dice
from companion.library.agreeing.printed_values import suspect_values, values_of
from companion.library.games import Conflict
from companion.rules import Unreadable, lay_out, parse_move, parse_record, replay
from companion.store.codec import decode, encode
from companion.store.statistics.digest import digest
from companion.verdict import verdict
from tests.support import RECORDS, opening

SHORT = "slip descend ships=a0,b1,c0,d0,e0"


def no_camera(game):
    return None


def moves_in(text):
    return tuple(parse_move(line) for line in text.split("; ") if line)


def after(game, events, source="player"):
    for event in events:
        game = game.after(Entry(decode(encode(event)), source, 0.0))
    return game


def seen(text, more=""):
    record = parse_record(text)
    played = map(Played, (*record.moves, *moves_in(more)))
    return after(Game(lay_out(record.setup)), played, "camera")


def ruled(game, unlogged, then=None):
    """With a ruling on those moves. With `then`, play has passed it by with these."""
    moves = moves_in(unlogged)
    rule = next(move.rule for move in moves if hasattr(move, "rule"))
    events = [ruling := Ruling(rule, f"Mend {rule}.", moves=moves)]
    if then is not None:
        events += [Stood(ruling), *map(Played, (*moves, *moves_in(then)))]
    return after(game, events, "camera")


def case(game):
    return case_for(game, max(unanswered(game)))


def lines(game, first=0):
    return "; ".join(str(outcome.move) for outcome in game.outcomes[first:])


def blames_the_player(game):
    return [ruling["players_error"] for ruling in digest(game)["rulings"]]


def tile_with(game, label, choice):
    (printed,) = (value for value in suspect_values(case(game)) if value.label == label)
    (values,) = (one.values for one in printed.choices if one.label == choice)
    return ways.tile_differs(case(game), printed.part, values, markers=True)


FRESH = ruled(seen(opening(2)), SHORT)
PASSED = ruled(seen(opening(2)), SHORT, then="place g4 a3; place g1 c1")
ENERGY = ruled(seen(opening(7), "use d2"), "slip energy-room energy=6")
ANSWERS = {
    "stand": ways.let_stand,
    "table": lambda case: ways.table_is_right(case, no_camera),
    "camera": ways.camera_is_wrong,
    "die": lambda case: ways.misread_die(case, 2, 1, markers=True),
    "rewind": lambda case: ways.rewind(case, no_camera),
}


@pytest.mark.parametrize("game", [FRESH, PASSED], ids=["fresh", "passed"])
@pytest.mark.parametrize(
    ("way", "third", "yours", "missing"),
    [
        ("stand", SHORT, True, ["a rule was broken at move 3"]),
        (
            "table",
            "adopt ships=a0,b1,c0,d0,e0",
            False,
            ["the position was taken on trust at move 3", "1 ruling was overruled"],
        ),
        ("camera", None, False, ["1 ruling was overruled"]),
        ("die", None, False, []),
        ("rewind", None, True, []),
    ],
)
def test_each_answer_closes_the_ruling_says_whose_error_it_was_and_is_undone(
    game, way, third, yours, missing
):
    agreed = after(game, ANSWERS[way](case(game)))
    assert unanswered(agreed) == {}
    assert lines(agreed, 2).split("; ")[0] in ([third] if third else ["", "place g4 a3"])
    assert blames_the_player(agreed) == [yours]
    assert agreed.undoable.event.error == ("player" if yours else "app")
    assert list(verdict(agreed).missing) == missing
    assert replay(parse_record(agreed.record), agreed.board) == agreed.state

    undone = after(agreed, [Retracted()])
    assert (undone.record, undone.rulings, undone.passed) == (
        game.record,
        game.rulings,
        game.passed,
    )
    assert (verdict(undone), undone.undoable) == (verdict(game), None)
    assert unanswered(undone).keys() == unanswered(game).keys()


def test_an_answer_can_be_undone_only_while_the_moves_are_as_it_left_them():
    agreed = after(FRESH, ways.let_stand(case(FRESH)))
    later = after(agreed, [Played(parse_move("place g4 a3"))], "camera")
    assert later.undoable is None
    assert after(later, [Undone()]).undoable == agreed.undoable


def test_what_the_camera_catches_up_on_at_once_is_undone_with_the_answer():
    agreed, room = after(ENERGY, ways.let_stand(case(ENERGY))), Played(parse_move("use b2"))
    assert agreed.after(Entry(room, "camera", 0.1)).undoable
    assert not agreed.after(Entry(room, "camera", 5.0)).undoable


@pytest.mark.parametrize(
    ("logged", "unlogged", "value", "wanted"),
    [
        # The die may have been misread in the roll too, so the die that is left is not known.
        ("place g4 b2", "slip descend ships=a0,b3,c0,d0,e0", 3, "roll g? g1 g3 w2 w6; place g3 b2"),
        ("place g3 b2", SHORT, 1, "roll g? g1 g4 w2 w6; place g1 b2"),
        ("", "slip die-not-rolled; place g5 b2", 3, "roll g1 g3 g4 w2 w6; place g3 b2"),
        ("", "slip die-not-rolled; place w5 b2", 5, "roll g1 g3 g4 w? w5; place w5 b2"),
    ],
)
def test_a_misread_die_is_corrected_in_its_roll_without_inventing_a_value(
    logged, unlogged, value, wanted
):
    game = ruled(seen(opening(1), logged), unlogged)
    number = next(iter(suspect_dice(case(game)))) + 1
    agreed = after(game, ways.misread_die(case(game), number, value, markers=True))
    assert lines(agreed) == wanted
    assert verdict(agreed).validated


def test_the_die_in_the_room_that_was_ruled_on_is_offered_first():
    assert [str(move) for move in suspect_dice(case(ENERGY)).values()][:2] == [
        "place w4 e2",
        "place w6 d2",
    ]


@pytest.mark.parametrize(
    ("unlogged", "wanted"),
    [
        ("slip die-not-rolled; place g5 a3", "adopt"),
        ("slip no-free-reroll; roll g2 g2 w1 w1", "adopt dice=g2,g2,w1,w1"),
        # No adoption has two dice in a column, so the slip stays. It is not laid to the player.
        ("slip one-worker-per-column; place g4 b1", "slip one-worker-per-column"),
    ],
)
def test_the_table_is_taken_as_it_lies_after_an_illegal_move(unlogged, wanted):
    game = ruled(seen(opening(2)), unlogged)
    agreed = after(game, ways.table_is_right(case(game), no_camera))
    assert set(wanted.split()) <= set(lines(agreed, 2).replace(";", "").split())
    assert agreed.state.unplaced == case(game).state.unplaced
    assert agreed.state.ships == case(game).state.ships
    assert agreed.state.workers == case(game).state.workers
    assert blames_the_player(agreed) == [False]


def test_a_corrected_tile_withdraws_every_ruling_that_rested_on_it():
    round_two = "end; spawn d; roll g1 g1 g1 w3 w3; place g1 a1; place g1 b1; place g1 c1; "
    round_two += "place w3 d2; roll w2; place w2 e2; use d2"
    game = ruled(
        seen(opening(7), "use d2"), "slip energy-room energy=6", then="use b2; " + round_two
    )
    game = ruled(game, "slip energy-room energy=4")
    assert (len(game.passed), len(game.rulings), game.state.energy) == (1, 1, 6)
    agreed = after(
        game, tile_with(game, "Modifier of the energy room in column D", "\N{MINUS SIGN}6")
    )
    assert "slip" not in agreed.record
    assert (agreed.state.energy, unanswered(agreed), verdict(agreed).validated) == (4, {}, True)
    assert blames_the_player(agreed) == [False, False]
    assert replay(parse_record(agreed.record)).to_json() == agreed.state.to_json()
    assert agreed.first_board is game.board is after(agreed, [Retracted()]).board


def test_a_value_that_does_not_explain_the_table_leaves_the_slip_to_be_ruled_on_again():
    agreed = after(
        ENERGY, tile_with(ENERGY, "Energy cost of the research room in column B, row 2", "1")
    )
    assert (lines(agreed), agreed.rulings) == (lines(ENERGY), ())


def test_pieces_that_were_seen_to_follow_the_wrong_value_stay_where_they_lie():
    game = seen(opening(12))
    upper = deepcopy(values_of(game.board)["upper-base"])
    upper["rooms"][6]["cost"] = 1
    upper["rooms"][8]["modifier"] = -9
    for markers, energy in ((True, game.state.energy), (False, 5)):
        agreed = after(game, ways.tile_differs(case_for(game, None), "upper-base", upper, markers))
        assert (agreed.state.energy, "adopt" in agreed.record) == (energy, markers)
        assert agreed.aside == []


def test_a_wrong_symbol_in_the_sky_is_offered_for_a_descent():
    game = ruled(seen(opening(2)), "slip descend ships=a0,c0,d0,e0,e3")
    agreed = after(game, tile_with(game, "Symbol in row 3 of column B", "4"))
    assert agreed.board.symbol("b", 3) == "4"


@pytest.mark.parametrize("name", ["new-york-won", "print-and-play-won"])
def test_every_value_on_offer_is_the_one_that_the_game_has(name):
    whole = seen((RECORDS / f"{name}.ufs").read_text())
    labels = set()
    for length in range(1, len(whole.outcomes), 7):
        game = Game(whole.board, outcomes=whole.outcomes[:length])
        for value in suspect_values(case_for(game, None)):
            (current,) = (choice for choice in value.choices if choice.current)
            assert current.values == values_of(game.board)[value.part]
            if value.label.startswith("Cost of research space"):
                assert int(current.label) == game.board.research[int(value.label.split()[-1]) - 1]
            labels.add(value.label.split()[0])
    assert labels >= {"Modifier", "Energy", "Cost", "Symbol"}


def test_a_rewind_names_every_piece_to_put_back():
    agreed = after(PASSED, ways.rewind(case(PASSED), no_camera))
    assert lines(agreed) == "roll g1 g3 g4 w2 w6"
    assert agreed.putting_back.arrows == (("sky:b1", "sky:b0"), ("sky:a4", "sky:a0"))
    assert agreed.putting_back.steps[0] == "Take the grey 4 off the energy room in column A."
    assert agreed.putting_back.steps[3].startswith("Your unplaced dice show grey 1, grey 3")


def test_a_rewind_goes_to_the_room_that_the_ruling_blames():
    game, unpaid = seen(opening(10)), parse_move("slip pay-energy energy=6")
    ruling = Ruling("pay-energy", "Pay.", moves=(unpaid,), blamed=parse_move("use b2"))
    game = after(game, [ruling], "camera")
    assert lines(after(game, ways.rewind(case(game), no_camera)), 7) == "use d2"


def test_what_changes_nothing_or_cannot_be_is_refused():
    tiles = values_of(FRESH.board)
    with pytest.raises(Conflict, match="what the app read"):
        ways.misread_die(case(FRESH), 2, 3, markers=True)
    with pytest.raises(Conflict, match="places no die"):
        ways.misread_die(case(FRESH), 1, 3, markers=True)
    with pytest.raises(Conflict, match="what the app has"):
        ways.tile_differs(case(FRESH), "sky-1", tiles["sky-1"], markers=True)
    with pytest.raises(Unreadable, match="impossible"):
        ways.tile_differs(case(FRESH), "sky-1", [], markers=True)
    with pytest.raises(Conflict, match="already agrees"):
        ways.table_is_right(case_for(seen(opening(2)), None), no_camera)
    with pytest.raises(Conflict, match="no longer stands"):
        case_for(FRESH, 0)
