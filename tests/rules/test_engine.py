"""The hard cases of the rules, one position each."""

from dataclasses import replace

import pytest

from companion.rules import Illegal, Setup, describe, lay_out, parse_move, play, start
from companion.rules.moves import Die
from companion.rules.places import Space
from companion.rules.state import Robot, Ship, Worker

CARDS = Setup("print-and-play")
HARD_UPPER = Setup("print-and-play", hard=(False,) * 5 + (True, False, False))
HARD_LOWER = Setup("print-and-play", hard=(False,) * 6 + (True, False))
NEW_YORK, RUINED_NEW_YORK = Setup(city="new-york"), Setup(city="new-york", damaged=True)


def position(setup=None, ships="", workers="", robots="", **fields):
    """Ships as "a4 b2x" (x: an extra ship); workers and robots as "b2=3"."""
    dice = [[word.split("=") for word in sorted(text.split())] for text in (workers, robots)]
    return replace(
        start(lay_out(setup or Setup())),
        ships=tuple(Ship(s[0], int(s[1:].rstrip("x")), "x" in s) for s in ships.split()),
        workers=tuple(Worker(Space(space), Die("g", int(value))) for space, value in dice[0]),
        robots=tuple(Robot(Space(space), int(value), False) for space, value in dice[1]),
        roll_due=False,
        **fields,
    )


def rooms(setup=None, **fields):
    return position(setup, **{"phase": "rooms", "unplaced": (), "energy": 5} | fields)


def after(state, *moves):
    for move in moves:
        state = play(state, parse_move(move)).after
    return state


def sky(state):
    return " ".join(ship.space + "x" * ship.extra for ship in state.ships)


@pytest.mark.parametrize(
    ("ships", "move", "expected", "mothership"),
    [
        ("b0", "place g2 b2", "a2", 0),  # an arrow
        ("a2 b0", "place g2 b2", "a2 b2", 0),  # its target is taken
        ("b2", "place g1 b1", "b2", 0),  # a 1 in an AA gun sets nothing off again
        ("a1 a3", "place g2 a2", "a3 a5", 2),  # two symbols
        ("a0 b0 c1", "place g3 a2", "a3 b1", 1),  # b rides along, c is taken in
    ],
)
def test_descent(ships, move, expected, mothership):
    state = after(position(ships=ships), move)
    assert (sky(state), state.mothership) == (expected, mothership)


def test_a_ship_can_be_swallowed_by_the_symbol_it_set_off():
    state = after(position(ships="a2x", mothership=2), "place g1 a2")
    assert (sky(state), state.mothership, state.extra_waiting) == ("", 3, 1)


def test_no_damage_is_dealt_once_the_game_is_lost():
    state = after(position(ships="a14 a15x", damage=6), "place g6 a2")
    assert (state.status, state.damage, state.extra_waiting) == ("lost", 7, 1)


def test_damaged_roswell_can_win_by_its_first_damage():
    state = position(Setup(damaged=True), ships="a15 a16", research=15)
    state = after(state, "place g6 a2")
    assert (state.status, state.damage) == ("won", 1)


def test_fighters_miss_a_ship_on_a_drop_point():
    state = after(rooms(ships="a4 c3", mothership=3, workers="a2=6"), "use a2")
    assert sky(state) == "c3"


def test_a_room_of_value_zero_costs_and_does_nothing():
    state = after(rooms(NEW_YORK, workers="a2=1"), "use a2")
    assert (state.energy, state.robots) == (4, ())


@pytest.mark.parametrize(
    ("setup", "robots", "move", "expected"),
    [
        (NEW_YORK, "a2=4", "use a2 b2", [("b2", 4)]),  # taken as the new robot; +1 - 1
        (RUINED_NEW_YORK, "a2=4", "use a2 b2", [("a2", 3), ("b2", 4)]),
        (RUINED_NEW_YORK, "a2=4", "use a2 a2", [("a2", 4)]),
        (RUINED_NEW_YORK, "a2=1 c2=5", "use a2 b2", [("b2", 1), ("c2", 5)]),
    ],
)
def test_a_robot_powers_a_robot_room(setup, robots, move, expected):
    state = after(rooms(setup, robots=robots), move)
    assert [robot[:2] for robot in state.robots] == expected


def test_of_two_powering_robots_the_named_one_is_taken():
    state = rooms(HARD_UPPER, robots="d3=6 e3=5", excavator="a3", energy=0)
    assert [r[:2] for r in after(state, "use e3 c2").robots] == [("c2", 5), ("d3", 5)]
    assert after(state, "use e3").energy == 5  # the robot may be declined


def test_research_that_wins_stops_the_second_effect():
    state = rooms(HARD_LOWER, ships="b3", workers="b4=6", robots="c4=6", excavator="e4")
    state = replace(state, board=replace(state.board, research=(3,)))
    assert (after(state, "use b4").status, sky(after(state, "use b4"))) == ("won", "b3")


def test_a_setback_buries_a_robot_and_stops_at_the_start():
    state = after(rooms(mothership=1, excavator="d3", robots="e3=2"), "end")
    assert (state.excavator, state.robots) == ("e3", ())


def test_on_the_cards_the_action_comes_before_the_descent():
    state = after(rooms(CARDS, mothership=9, damage=4), "end")
    assert (state.status, state.mothership) == ("lost", 9)


@pytest.mark.parametrize(
    ("state", "move", "rule"),
    [
        (position(), "roll g1 g1 g1 w1 w1", "no-free-reroll"),
        (start(lay_out(Setup())), "roll g1 g1 w1 w1 w1", "roll-unplaced-dice"),
        (start(lay_out(Setup())), "place g1 a1", "roll-first"),
        (position(), "six g1", "washington-choice"),
        (position(), "place g1 e3", "excavator-space"),
        (position(HARD_LOWER), "place g1 c6", "rooms-only"),
        (position(), "spawn a", "phase-order"),
        (position(), "dismiss a1", "robot-dismiss"),
        (rooms(workers="a1=3"), "use a1", "no-effect"),
        (rooms(workers="b3=3", robots="c3=3", excavator="b3"), "use c3", "fill-every-space"),
        (rooms(workers="d3=3"), "use d3 a1", "robot-install"),
        (rooms(NEW_YORK, workers="a2=3"), "use a2", "robot-install"),
        (rooms(NEW_YORK, workers="a2=3 b2=3"), "use a2 b2", "robot-install"),
        (rooms(NEW_YORK, workers="a2=3", robots="c2=1"), "use a2 b2", "new-york-one-robot"),
        (rooms(CARDS, workers="b2=3", robots="a2=1 c2=1"), "use b2 e2", "robot-limit"),
        (rooms(), "skip a1", "skip-worker"),
        (position(ships="a0 b3 c4 d5", phase="mothership"), "end", "spawn-all"),
        (position(ships="a0 b3 c4 d5", phase="mothership"), "spawn a", "spawn-free-point"),
        (position(ships="a0 b3 c4 d5", phase="mothership"), "spawn d", "spawn-empty-column"),
        (position(phase="over", status="lost"), "dismiss a1", "game-over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_rule(state, move, rule):
    with pytest.raises(Illegal) as refusal:
        after(state, move)
    assert refusal.value.rule == rule


def test_a_move_is_described_before_it_is_made():
    outcome = play(position(ships="b0 b15"), parse_move("place g2 b2"))
    assert describe(outcome) == [
        "the ship in row 15 drops 2 and hits the city",
        "the ship in row 0 drops 2 and shifts to column A",
        "damage rises to 1",
    ]
