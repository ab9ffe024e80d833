"""The campaign's cities."""

import pytest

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
)


def city(name, damaged=False):
    return f"city: {name}; damaged: {'yes' if damaged else 'no'}"


@pytest.mark.parametrize(("damaged", "robot"), [(False, "b2=4x"), (True, "b2=5x")])
def test_havana_turns_a_worker_into_a_robot_that_works_once(damaged, robot):
    state = after(rooms(city("havana", damaged), "energy=2 workers=g4@b2"), "salvage b2")
    assert dice(state) == robot
    state = after(state, "end", "adopt phase=rooms", "use b2")
    assert (state.energy, state.research, dice(state)) == (0, 1, "")


def test_havana_needs_a_room_and_a_free_robot_die():
    state = rooms(city("havana"), "workers=g4@b1,g3@a3,g2@c2,w2@d2")
    assert offered(state, "salvage") == ["salvage b1", "salvage d2"]
    assert refusal(state, "adopt robots=1@a1,1@e1", "salvage b1") == "havana-salvage"
    assert refusal(state, "adopt phase=dice", "salvage b1") == "havana-salvage"


def test_mexico_city_digs_at_once_and_for_nothing():
    state = laid(city("mexico-city"), "ships=a0 dice=g5,g5,g1,w1,w1")
    state = after(state, "place g5 a3")
    assert (state.excavator, state.energy, sky(state)) == ("a3", 1, "a5")
    assert dice(after(state, "place g1 d3")) == "a3=5 d3=1"
    assert refusal(state, "place g5 b4") == "one-digger"
    assert after(state, "adopt phase=rooms", "use a3").energy == 1


@pytest.mark.parametrize(("damaged", "at_once", "energy"), [(False, "e3", 0), (True, "a4", 1)])
def test_mexico_city_digs_farther_in_the_ordinary_way(damaged, at_once, energy):
    state = game(city("mexico-city", damaged), "roll g5 g1 g1 w1 w1", "place g5 a4")
    dug = after(state, "adopt phase=rooms", "use a4")
    assert (state.excavator, dug.excavator, dug.energy) == (at_once, "a4", energy)


@pytest.mark.parametrize(("damaged", "research"), [(False, 2), (True, 3)])
def test_montreal_adds_effects_of_one_type(damaged, research):
    state = rooms(city("montreal", damaged), "excavator=a4 energy=3 workers=g4@c3,g1@d3")
    merged = after(state, "use c3 with=d3")
    assert (merged.energy, merged.research, dice(merged)) == (0, research, "")
    assert after(state, "use c3", "use d3").research == 1
    assert "use c3 with=d3" in offered(state, "use")
    assert refusal(state, "adopt energy=2", "use c3 with=d3") == "pay-energy"
    assert refusal(state, "use c3 with=a2") == state.board.ability


def test_in_montreal_a_negative_value_counts_as_0_and_a_second_effect_keeps_its_own():
    position = "excavator=e6 energy=0 ships=a7,c3 workers=g{}@a5,g1@b5,g2@c5"
    low, high = (rooms(city("montreal"), position.format(value)) for value in (1, 5))
    assert sky(after(low, "use c5 with=b5")) == sky(after(low, "use c5"))
    merged = after(high, "use c5 with=b5")
    assert (sky(merged), merged.energy) == ("", 2)


@pytest.mark.parametrize(
    ("damaged", "taken", "left"), [(False, "a10", "b9w c2"), (True, "b9", "a10 c2")]
)
def test_rio_recalls_the_lowest_ship(damaged, taken, left):
    state = rooms(city("rio", damaged), "ships=a10,c2 extra-ships=b9 workers=g1@a1")
    assert offered(state, "recall") == [f"recall {taken}"]
    recalled = after(state, f"recall {taken}")
    assert (sky(recalled), recalled.extra_waiting) == (left, damaged)
    assert offered(recalled, "recall") == []
    assert refusal(state, "skip a1", f"recall {taken}") == state.board.ability


def test_cairo_moves_a_gunner_within_its_column():
    state = rooms(city("cairo"), "energy=2 workers=g5@d1,g2@b2 ships=d4")
    assert offered(state, "cairo") == ["cairo d1 d2"]
    used = after(state, "cairo d1 d2", "use d2")
    assert (sky(used), used.energy, used.research) == ("d4", 0, 1)
    assert refusal(state, "use b2", "cairo d1 d2") == "cairo-transfer"


def test_damaged_cairo_moves_any_worker_once_at_any_point():
    state = after(rooms(city("cairo", True), "workers=g5@d1,g2@b2,g1@c2"), "use b2")
    assert offered(state, "cairo") == ["cairo c2 c1", "cairo d1 d2"]
    assert refusal(state, "cairo c2 c1", "cairo d1 d2") == "cairo-transfer-damaged"


@pytest.mark.parametrize(("damaged", "excavator"), [(False, "e3"), (True, "d3")])
def test_in_johannesburg_the_digging_die_shares_a_column(damaged, excavator):
    state = laid(city("johannesburg", damaged), "ships=e0 dice=g2,g2,g2,w1,w1")
    assert sky(after(state, "place g2 e1")) == "e1"
    state = after(state, "place g2 e1", "place g2 e3")
    assert sky(state) == "e3"
    assert refusal(state, "place g2 a1", "place w1 a2") == "one-worker-per-column"
    state = after(state, "adopt phase=rooms", "use e3")
    assert (state.energy, state.excavator) == (2, excavator)


def test_damaged_johannesburg_stops_at_the_routes_end():
    state = rooms(city("johannesburg", True), "excavator=d6 workers=g1@e6")
    assert after(state, "use e6").excavator == "e6"


@pytest.mark.parametrize(("damaged", "more"), [(False, set()), (True, {"a7 d5"})])
def test_london_shoots_one_more_ship(damaged, more):
    state = rooms(city("london", damaged), "energy=2 workers=g3@a2 ships=b7,a7,d5,c8")
    assert skies(state, "use a2") == {"a7 c8 d5", "c8 d5", "a7 c8"} | more
    assert len(after(state, "use a2").ships) == 2


def test_londons_extra_ship_is_of_the_kind_picked():
    state = rooms(f"city: london; {ADVANCED[4]}", "energy=2 workers=g3@a2 ships=c11,e12,c5,e4")
    assert skies(state, "use a2") == {"c5 e4", "c5 e4 e12", "c11 e12", "c5 c11 e12"}


def test_paris_raises_a_worker_for_each_robot():
    state = after(rooms(city("paris"), "workers=g5@c2,g3@b2 robots=2@a1"), "use c2 a2")
    assert offered(state, "paris") == ["paris b2"]
    assert dice(after(state, "paris b2")) == "a1=2r a2=3x b2=4"
    assert refusal(state, "paris b2", "paris b2") == "paris-raise"
    assert dice(after(state, "dismiss a1", "paris b2")) == "a2=3x b2=4"
    assert refusal(state, "adopt workers=g3@b2,g1@e1", "skip e1", "paris b2") == "paris-raise"


def test_damaged_paris_may_raise_the_other_robot():
    state = after(rooms(city("paris", True), "workers=g5@c2,g6@b2 robots=2@a1"), "use c2 a2")
    assert offered(state, "paris") == ["paris a1"]


def placeable(state):
    return sorted({move.split()[1] for move in offered(state, "place")})


@pytest.mark.parametrize(("damaged", "copied"), [(False, []), (True, ["g6"])])
def test_beijings_unrolled_die_copies_a_placed_one(damaged, copied):
    state = game(city("beijing", damaged), "roll g2 g5 w3 w6")
    assert placeable(state) == ["g2", "g5", "w3", "w6"]
    state = after(state, "place w6 a1", "roll g1 g4 w2")
    assert placeable(state) == ["g1", "g4", *copied, "w2"]
    state = after(state, "place g4 b1")
    assert placeable(state) == ["g1", "g4", *copied, "w2"]
    assert after(state, "place g4 d1", "place g1 c2", "place w2 e1").phase == "rooms"
    assert refusal(state, "place g1 c2", "place g3 d1") == state.board.ability


def test_in_beijing_the_player_says_when_the_copy_goes_before_its_twin():
    state = game(city("beijing"), "roll g4 g4 w3 w6", "place g4 a1")
    assert after(state, "place g4 b1").unrolled
    assert not after(state, "copy g4 b1").unrolled
    assert refusal(game(city("beijing")), "roll g1 g2 g3 w4 w5") == "roll-unplaced-dice"


@pytest.mark.parametrize(("damaged", "left"), [(False, "c2=2x e1=2x"), (True, "c2=2x e1=3x")])
def test_seouls_weak_robots_do_not_wear(damaged, left):
    state = rooms(city("seoul", damaged), "robots=2@c2,3@e1")
    assert dice(after(state, "use c2", "use e1")) == left


def test_singapore_moves_each_robot_once_before_the_first_worker():
    state = game(city("singapore"), "adopt robots=2@c2,3@e1", "singapore c2 a2")
    assert refusal(state, "singapore a2 b2") == "singapore-transfer"
    state = after(state, "roll g1 g1 g1 w1 w1")
    assert dice(after(state, "singapore e1 c2")) == "a2=2r c2=3r"
    assert refusal(state, "place g1 b1", "singapore e1 c2") == "singapore-transfer"


def test_damaged_singapore_moves_a_ready_robot_at_any_time():
    state = after(
        rooms(city("singapore", True), "robots=3@e1"), "singapore e1 a2", "singapore a2 c2"
    )
    assert refusal(state, "use c2", "singapore c2 e1") == "singapore-transfer-damaged"


@pytest.mark.parametrize(("damaged", "movers"), [(False, ["b1"]), (True, ["b1", "c1"])])
def test_sydney_sends_a_worker_to_research(damaged, movers):
    state = rooms(city("sydney", damaged), "excavator=d3 workers=g3@b1,g4@c1,g1@a3")
    moves = [move.split() for move in offered(state, "sydney")]
    assert sorted({origin for _, origin, _ in moves}) == movers
    assert all("research" in state.board.effects_at(target) for *_, target in moves)
    assert offered(after(state, "sydney b1 e3"), "sydney") == []


def test_tokyos_new_robot_works_at_once():
    state = after(rooms(city("tokyo"), "energy=5 workers=g5@a2"), "use a2 b1", "use b1")
    assert (state.energy, state.research, dice(state)) == (0, 1, "b1=4x")


def test_tokyo_has_a_second_robot_only_when_damaged():
    position = "energy=5 workers=g5@a2 robots=1@b2"
    assert refusal(rooms(city("tokyo"), position), "use a2 b1") == "tokyo-ready"
    assert dice(after(rooms(city("tokyo", True), position), "use a2 b1")) == "b1=5r b2=1r"
