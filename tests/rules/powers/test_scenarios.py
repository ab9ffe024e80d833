"""The campaign's scenarios."""

import pytest

from companion.rules import parse_move, play
from companion.rules.chance import chance_due, draws
from companion.rules.effects import RoomUsed
from tests.rules.powers.positions import (
    ADVANCED,
    after,
    dice,
    game,
    laid,
    offered,
    refusal,
    rooms,
    skies,
    sky,
    tokens,
)


def scene(scenario, city="roswell", more=""):
    return f"scenario: {scenario}; city: {city}; {more}"


def test_battle_for_the_sky_launches_two_more_ships():
    state = game(scene("battle-for-the-sky"))
    assert state.to_json()["waiting"] == {"purple": 0, "white": 1, "orange": 1}
    state = after(state, "adopt ships=a9,b8,c7,d5,e5 phase=rooms", "end", "spawn a b c")
    assert (sky(state), state.reserve) == ("a1o a9 b1w b8 c1w c7 d5 e5", 2)


def test_evacuees_leave_by_the_guns_or_add_to_the_damage():
    state = game(
        scene("evacuation"), "evacuees 2", "adopt mothership=1 ships=c14 phase=rooms", "end"
    )
    assert [move.words for move in draws(state)] == [(n,) for n in "13456"]
    assert refusal(state, "spawn a b d e") == "evacuation"
    state = after(state, "evacuees 5", "adopt phase=dice dice=g5,g1,g1,w1,w1")
    assert tokens(state) == "city:=2 city:=5 row:10 row:4 row:6 row:8"
    state = after(state, "place g5 c1")
    assert (state.damage, tokens(state)) == (2, "row:10 row:4 row:6 row:8")


def test_reinforcements_lower_the_column_left_empty():
    state = game(scene("reinforcements"))
    assert refusal(state, "roll g1 g1 w1 w1") == "reinforcements"
    state = after(state, "reinforcements 3", "adopt ships=a0", "roll g1 g1 w1 w1", "place g1 b1")
    state = after(state, "place g1 c1", "place w1 d1", "roll w1", "place w1 e1")
    assert (sky(state), state.mothership, state.phase) == ("a3", 1, "rooms")
    assert (
        refusal(state, "adopt round=2 workers=none phase=dice", "reinforcements 3")
        == "reinforcements"
    )
    seventh = after(state, "adopt round=7 workers=none phase=dice")
    assert (draws(seventh), len(seventh.unplaced)) == ([], 5)


def test_with_two_columns_left_empty_the_player_picks_one():
    state = laid(scene("reinforcements", "johannesburg"), "ships=a0,b0", "reinforcements 1")
    state = after(state, "adopt workers=g1@c1,g1@d1,w1@e1 dice=w2", "place w2 e3")
    assert (chance_due(state), refusal(state, "end")) == (False, "reinforcements")
    assert skies(state, "reinforcements") == {"a1 b0", "a0 b1"}


SATELLITES = [f"satellite {space}" for space in ("a16", "b15", "c14", "d13")]


def test_a_ship_that_reaches_a_satellite_sets_research_back():
    state = laid(scene("satellites", "havana"), "ships=d10,c13 research=2", *SATELLITES)
    assert tokens(state) == "sky:a16=1 sky:b15=2 sky:c14=3 sky:d13=4 sky:e12=5"
    state = after(state, "roll g3 g6 g1 w1 w1", "place g3 d2")
    assert (sky(state), state.research, state.mothership) == ("c13 d13", 1, 0)
    state = after(state, "place g6 c2")
    assert (state.research, tokens(state)) == (0, "sky:a16=1 sky:b15=2 sky:e12=5")


def test_research_skips_the_space_under_the_sixth_satellite():
    state = rooms(
        scene("satellites", "montreal"), "excavator=a4 energy=3 workers=g3@c3", *SATELLITES
    )
    board = state.board
    assert (board.research[:3], len(board.research)) == ((3, 1, 3), 16)
    assert after(state, "use c3").research == 2
    assert board.skipped == 2


def test_the_orange_ship_replaces_a_purple_one_at_random():
    state = game(scene("command-ship"))
    assert (chance_due(state), len(draws(state))) == (True, 5)
    state = after(state, "command-ship b")
    assert (sky(state), state.waiting) == ("a0 b0o c0 d0 e0", (0, 0, 0))
    state = after(state, "adopt ships=b5,c5,d5 special-ship=waiting phase=mothership")
    assert sky(after(state, "spawn e a")) == "a0 b5 c5 d5 e0o"


@pytest.mark.parametrize(
    ("position", "left", "research", "damage"),
    [
        ("special-ship=c7", "c7o", 2, 0),
        ("special-ship=b4", "b6o", 3, 0),
        ("special-ship=b4 ships=b6", "b5o b6", 3, 0),
        ("special-ship=b2", "b3o", 3, 0),
        ("special-ship=b15", "", 3, 1),
    ],
)
def test_the_command_ship_acts_or_descends(position, left, research, damage):
    header = scene("command-ship", "london", ADVANCED[2])
    state = after(rooms(header, f"mothership=2 research=3 {position}", "command-ship a"), "end")
    assert (sky(state), state.research, state.damage) == (left, research, damage)
    assert (state.mothership, state.extra_waiting) == (3, 1)


def test_dangerous_research_hurts_unless_it_stops_at_one_space():
    header = scene("dangerous-research", "london", ADVANCED[2])
    state = rooms(header, "excavator=e6 workers=g5@d6")
    results = [after(state, move) for move in offered(state, "use")]
    assert [(end.research, end.damage) for end in results] == [(2, 1), (1, 0)]


def test_dangerous_research_can_lose_on_the_last_space():
    header = scene("dangerous-research", "london", ADVANCED[2])
    position = "excavator=e6 energy=4 damage=4 research=15 workers=g6@b6,g6@c6"
    state = rooms(f"{header}; characters: ruzicka-bonus", position)
    assert after(state, "adopt damage=3", "ruzicka research", "use b6").status == "won"
    state = after(state, "ruzicka research", "use b6")
    assert (state.research, state.damage, state.status) == (17, 5, "lost")


def test_legrands_research_is_dangerous_too():
    header = scene("dangerous-research", "london", "characters: legrand-research-upgraded")
    assert game(header, "legrand").damage == 1


def leak(state, rises):
    state = after(state, "adopt mothership=0 ships=a9,b9,c9,d9,e9 extra-ships=none extra-waiting=0")
    state = after(state, "adopt energy=0 workers=g3@a2 phase=rooms", *["use a2"] * rises, "end")
    return after(state, "spawn a")


def test_the_reactor_leaks_while_energy_rises():
    state, limits = game(scene("reactor-leak", "paris"), "adopt damage=3"), []
    for _ in range(3):
        state = leak(state, rises=True)
        limits.append(state.damage_limit)
    assert (limits, leak(state, rises=False).damage_limit) == ([6, 5, 4], 5)
    lost = leak(state, rises=True)
    assert (lost.status, lost.round, lost.damage) == ("lost", 4, 3)


def test_a_worker_in_a_tunnel_repairs_the_base():
    state = rooms(scene("repairing-the-base", "london"), "excavator=e3 workers=g4@e2")
    assert state.damage == 4
    repairs = [after(state, move) for move in offered(state, "use")]
    assert [(tokens(s), s.damage, dice(s)) for s in repairs] == [
        ("base:e2=4", 3, ""),
        ("base:e2=3", 3, ""),
    ]
    for unfit in (
        ["adopt workers=g2@e2"],
        ["use e2", "adopt workers=g6@e2"],
        ["adopt workers=none robots=6@e2"],
    ):
        assert refusal(state, *unfit, "use e2") == "repairing-the-base"


def test_contamination_spreads_under_each_rounds_first_worker():
    state, again = (
        game(scene("contamination", "seoul")),
        "adopt ships=none workers=none phase=dice dice=g1,g1,g1,w1,w1",
    )
    for space in ("b2", "a1", "c1", "d1", "e1", "c2"):
        state = after(state, again, f"place g1 {space}")
    assert (state.damage, after(state, "place g1 b2").damage) == (0, 1)
    state = after(state, again, "place g1 d1")
    assert tokens(state) == "base:a1=2 base:c1=3 base:c2=6 base:d1 base:d1=4 base:e1=5"
    assert (state.damage, after(state, "place g1 b2").damage) == (1, 1)


def test_the_kamikaze_takes_the_lowest_purple_ships_space_and_hits_hard():
    state = laid(
        scene("kamikaze-ships", "seoul"), "ships=b10,c4,d4,e4 phase=mothership", "kamikaze a"
    )
    assert refusal(state, "spawn a b") == "kamikaze-ships"
    state = after(state, "spawn b a")
    assert sky(state) == "a0 b10o c4 d4 e4"
    assert after(state, "adopt special-ship=b16", "roll g1 g1 g1 w1 w1", "place g1 b2").damage == 2


def sabotaged(position, more=""):
    return after(
        rooms(scene("saboteur", "sydney", f"{ADVANCED[3]}; {more}"), position), "saboteur 3"
    )


def test_the_saboteur_turns_a_gun_round():
    state = sabotaged("workers=g1@c1 ships=c6")
    assert (sky(state), state.mothership) == ("c7", 0)
    assert sky(sabotaged("workers=g1@c2 ships=c6")) == "c6"


def test_the_saboteur_weakens_and_pins_workers():
    def value(state):
        return next(play(state, parse_move("use c2")).of(RoomUsed)).value

    state = sabotaged("workers=g5@c2", "characters: moss-raise almasi-transfer-upgraded")
    assert (value(state), value(sabotaged("robots=5@c2"))) == (2, 3)
    assert offered(state, "moss") == offered(state, "almasi") == []


@pytest.mark.parametrize(("value", "excavator"), [(3, "d3"), (4, "c3")])
def test_the_saboteur_shortens_a_dig_that_only_just_reaches(value, excavator):
    assert after(sabotaged(f"excavator=e2 workers=g{value}@c3"), "use c3").excavator == excavator


def test_the_saboteurs_tokens_are_shuffled_when_one_is_left():
    state, left = game(scene("saboteur")), []
    for number in range(1, 6):
        state = after(state, f"adopt round={number} phase=rooms")
        left.append(len(draws(state)))
        state = play(state, draws(state)[0]).after
    assert left == [5, 4, 3, 2, 5]


STORM = scene("storm", "sydney", ADVANCED[3])


def test_the_storm_covers_each_columns_weakest_explosion():
    state = game(STORM)
    assert tokens(state) == "sky:a1 sky:b12 sky:c15 sky:d16 sky:e2"
    assert offered(state, "storm") == ["storm d8", "storm d12"]
    assert "sky:d8" in tokens(after(state, "storm d8"))


def test_the_storm_follows_the_ships_that_are_shot_down():
    state = after(rooms(STORM, "energy=4 workers=g4@a2 ships=e2,c9"), "use a2")
    assert (sky(state), tokens(state)) == ("e2", "sky:a1 sky:b12 sky:c9 sky:d16 sky:e2")
    state = after(state, "adopt phase=dice dice=g3,g1,g1,w1,w1", "place g3 e1")
    assert tokens(state) == "mothership: sky:a1 sky:b12 sky:c9 sky:d16"


def test_of_two_ships_shot_down_the_player_picks_the_storms_space():
    state = after(rooms(STORM, "energy=4 workers=g4@a2 ships=c3,c9"), "use a2")
    assert offered(state, "storm") == ["storm c3"]
    assert tokens(after(state, "storm c3")) == "sky:a1 sky:b12 sky:c3 sky:d16 sky:e2"


def test_characters_in_the_storm():
    basic, upgraded = (
        laid(f"{STORM}; characters: harper-shot{side} jang-nudge", "ships=e2")
        for side in ("", "-upgraded")
    )
    assert refusal(basic, "harper e2") == "harper-shot"
    assert tokens(after(upgraded, "harper e2")) == tokens(upgraded)
    assert "sky:e2" not in tokens(after(basic, "jang down e2"))


def test_the_final_battle_starts_with_ten_ships_in_a_taller_sky():
    state = game(f"city: havana; {ADVANCED[4]}")
    assert (len(state.board.sky), len(state.board.research), state.reserve) == (18, 19, 0)
    assert sky(after(state, "orange e1")).endswith("c1w d0 d1w e0 e1o")
    assert sky(after(state, "roll g1 g1 g1 w1 w1", "place g1 a2")).startswith("a1 b0 b1w b2w")


def test_in_the_final_battle_the_orange_ship_goes_to_the_reserve():
    state = game(f"city: havana; characters: harper-shot-upgraded; {ADVANCED[4]}", "harper c1")
    assert (state.waiting, state.special_reserve) == ((0, 0, 0), 1)
