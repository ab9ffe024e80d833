"""House rules, waivers, one-off changes and a player's own tiles."""

import json
from dataclasses import replace
from random import Random

import pytest

from companion.rules import (
    Illegal,
    Setup,
    Unreadable,
    lay_out,
    legal_moves,
    parse_move,
    parse_record,
    play,
    replay,
    start,
)
from companion.rules.board import BOXED, CARDS, CITIES
from companion.rules.chance import by_chance, chance_due
from companion.rules.engine import attempt
from companion.rules.layout import parts_of
from companion.rules.moves import Invoke, Use
from companion.rules.own_tiles import own_tiles
from companion.rules.power import HouseRule
from companion.rules.powers import WAIVERS, of_kind
from companion.rules.records.record import write_record
from tests.rules.sweeps import SCALE
from tests.rules.test_random_games import SPACES, check, every_move
from tests.support import outcomes_of

HOUSE_RULES = [rule.id for rule in of_kind(HouseRule)]


def after(header, *moves):
    return replay(parse_record("\n".join([header, *moves])))


def cards(*house):
    return f"edition: print-and-play\nhouse-rules: {' '.join(house)}"


def test_a_red_ship_shot_down_is_gone_only_under_the_house_rule():
    moves = "adopt extra-ships=b3 workers=g4@c2 phase=rooms", "use c2"
    assert after(cards(), *moves).reserve == 2
    assert after(cards("red-ships-gone"), *moves).reserve == 1


def test_under_the_house_rule_a_robot_loses_1_a_round_used_or_not():
    moves = "adopt robots=4@a2,1@c2 phase=rooms", "use a2", "end"
    assert [robot.value for robot in after(cards(), *moves).robots] == [3, 1]
    assert after(cards("robots-wear-every-round"), *moves).robots == (("a2", 3, False),)


def test_under_the_house_rule_a_robot_is_placed_in_the_next_round():
    header, built = cards("robots-next-round"), ("adopt workers=g5@b2 phase=rooms", "use b2")
    assert after(header, *built).robots == ()
    assert after(header, *built, "end", "install a2").robots == (("a2", 4, False),)
    for moves in [(built[0], "use b2 a2"), (*built, "install a2"), ("install a2",)]:
        with pytest.raises(Illegal):
            after(header, *moves)


def test_under_the_house_rule_a_ship_may_pass_over_an_empty_column():
    moves = "adopt ships=a5,b5,c5,d5 phase=mothership", "spawn a"
    assert after(cards("launch-anywhere"), *moves).round == 2
    with pytest.raises(Illegal, match="spawn-empty-column"):
        after(cards(), *moves)


def wander(setup, rng):
    state, outcomes = start(lay_out(setup)), []
    while state.phase != "over" and len(outcomes) < 150:
        moves = legal_moves(state, rolls=False)
        if chance_due(state):  # drawn, not listed: listing every roll is most of the work
            moves = [by_chance(state, rng.choice), *rng.sample(moves, min(len(moves), 1))]
        eager = [move for move in moves if isinstance(move, Use | Invoke)]
        outcomes.append(play(state, rng.choice(eager if eager and rng.random() < 0.9 else moves)))
        state = outcomes[-1].after
    assert replay(parse_record(write_record(setup, outcomes)), state.board) == state
    assert parse_record(write_record(setup, [])).setup == setup
    return outcomes


@pytest.mark.parametrize("rules", [*zip(HOUSE_RULES), tuple(HOUSE_RULES)], ids="+".join)
@pytest.mark.slow
def test_random_games_under_house_rules_keep_the_invariants(rules):
    rng = Random(1)
    for _ in range(4 * SCALE):
        hard = tuple(rng.random() < 0.3 for _ in range(8))
        for outcome in wander(Setup(CARDS, hard=hard, house_rules=rules), rng):
            check(outcome.after)
            assert outcome.after.validated


@pytest.mark.slow
def test_under_waivers_exactly_the_moves_that_need_one_are_not_validated():
    rng, lapses, tried = Random(2), 0, set()
    for number in range(8 * SCALE):
        waived = tuple(rule for rule in WAIVERS if rng.random() < 0.4)
        tried.update(waived)
        setup = Setup(BOXED, CITIES[number % 3]) if number % 4 else Setup(CARDS)
        strict, outcomes = lay_out(setup), wander(replace(setup, waived=waived), rng)
        for outcome in outcomes:
            by_the_book = attempt(replace(outcome.before, board=strict), outcome.move)
            if outcome.validated:
                notes = by_the_book.after.notes  # a waiver keeps its own
                assert by_the_book.after == replace(outcome.after, board=strict, notes=notes)
            lapses += not outcome.validated
            assert by_the_book or not outcome.validated
        state = rng.choice(outcomes).before
        moves = [*every_move(state), *(Invoke("install", (space,)) for space in SPACES)]
        listed = set(legal_moves(state, False))
        assert {move for move in (*moves, *listed) if attempt(state, move)} == listed
    assert lapses > 30
    assert tried == set(WAIVERS)


def test_a_one_off_change_keeps_its_note_and_the_rest_of_the_position():
    line = r'CHANGE dice=g6,g1,w2,w6  energy=5 "Scenario \u00233: the \"Major\" helps" # comment'
    *_, change = outcomes_of(f"edition: boxed\nroll g3 g4 g1 w2 w6\nplace g3 b2\n{line}")
    assert change.move.note == 'Scenario #3: the "Major" helps'
    assert parse_move(str(change.move)) == change.move
    assert (change.validated, change.after.energy) == (False, 5)
    assert change.after.ships == change.before.ships
    assert play(change.after, parse_move("place g6 a1")).validated
    turned = play(change.before, parse_move("change workers=g4@b2")).after
    assert turned.unplaced == change.before.unplaced
    assert play(turned, parse_move("change research=16")).after.status == "won"


@pytest.mark.parametrize(
    "line",
    [
        'change energy=1 "open',
        'end "note"',
        'change "only"',
        f'change round=2 "{"x" * 201}"',
        r'change round=2 "\ud800"',
        "waive: gravity",
        "house-rules: launch-anywhere",
    ],
    ids=len,
)
def test_a_malformed_variant_is_unreadable(line):
    with pytest.raises(Unreadable):
        parse_record(f"edition: boxed\n{line}")


@pytest.mark.parametrize(
    "setup",
    [
        Setup(CARDS),
        Setup(CARDS, hard=(True,) * 8),
        *(Setup(BOXED, c, True, (True,) * 4) for c in CITIES),
        Setup(),
    ],
)
def test_the_shipped_tiles_pass_as_a_players_own(setup):
    own = replace(setup, own_tiles=own_tiles(setup.edition, parts_of(setup)))
    read = parse_record("\r\n".join(own.header()).upper()).setup
    assert vars(lay_out(read)) | {"setup": setup} == vars(lay_out(setup))


@pytest.mark.parametrize(
    ("part", "spoil", "cause"),
    [
        (
            "sky-1",
            lambda rows: rows[1].update(spaces="< . . . ."),
            "row 2 spaces.*column a must point",
        ),
        ("sky-1", lambda rows: rows[0].update(spaces=". . ."), "five spaces"),
        ("sky-3", lambda rows: rows[3].update(action="none"), "no row of the sky has the skull"),
        ("upper-base", lambda base: base.update(excavator="a6"), "is not on the route"),
        ("upper-base", lambda base: base.update(excavator="c1"), "column a has no excavated"),
        ("upper-base", lambda base: base.update(energy_start=12), "above its maximum"),
        (
            "lower-base",
            lambda base: base["rooms"][0]["spaces"].append("c4"),
            "c4 is in the rooms twice",
        ),
        ("city", lambda city: city.update(ability="laser"), "the ability is none, or one of"),
    ],
)
def test_an_impossible_tile_gets_a_message_that_names_the_cause(part, spoil, cause):
    spoil(values := json.loads(json.dumps(parts_of(Setup())[part])))
    with pytest.raises(Unreadable, match=f"Line 2: .*{cause}"):
        parse_record(f"edition: boxed\nown-tiles: {json.dumps({part: values})}")


@pytest.mark.parametrize(
    ("rule", "moves", "validated"),
    [
        ("die-not-rolled", "place g6 a1; place g6 b1; place g5 c1", [False] * 3),
        ("white-rerolls", "place w4 a1; place g1 b1; place g2 c1", [True, False, False]),
    ],
)
def test_every_move_that_rests_on_a_waiver_is_marked(rule, moves, validated):
    record = f"edition: boxed\nwaive: {rule}\nroll g1 g2 g3 w4 w5\n" + moves.replace("; ", "\n")
    assert [outcome.validated for outcome in outcomes_of(record)[1:]] == validated
