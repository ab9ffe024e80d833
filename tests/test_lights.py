import os
import threading
from itertools import islice

import pytest
import serial

from companion.events import Entry, Game, Played, Ruling
from companion.lights import colours
from companion.lights.colours import DARK, LANDING, Strip, frame
from companion.lights.link import BUDGET_MA, FULL_MA, adalight, greets, within_budget
from tests.support import adalight_frames, call, opening, outcomes_of

HIT = "edition: boxed\nadopt ships=a3,a14\nroll g6 g1 g1 w1 w1\nplace g6 a2"


def game_of(text):
    outcomes = outcomes_of(text)
    game = Game(outcomes[0].before.board)
    for outcome in outcomes:
        game = game.after(Entry(Played(outcome.move), "player", 0))
    return game


def test_a_placement_lights_the_landing_rows_at_the_far_end_of_the_line(serve, pty):
    port, far = pty
    server = serve("play", "--camera", "none", "--lights", port)
    record = "edition: boxed\nadopt ships=b1,b6\nroll g3 g4 g1 w2 w6"
    game_id = call(server, "games", {"record": record})["id"]
    call(server, f"games/{game_id}/moves", {"move": "place g3 b2"})
    leds = next(leds for leds in islice(adalight_frames(far), 200) if leds[4] != DARK)
    assert [led for led, (_, _, blue) in enumerate(leds) if blue > 100] == [4, 9]
    assert [led for led, colour in enumerate(leds) if colour != DARK] == [0, 1, 2, 3, 4, 6, 7, 8, 9]


def test_a_hit_a_landing_and_a_ruling_each_look_different():
    game = game_of(HIT)
    leds = frame(game, Strip(), 0)
    assert (leds[9], leds[17]) == (LANDING, colours.CITY_HIT)
    assert leds[15][0] > 0 == leds[15][2]  # the trail of the hit is red too
    ruled = frame(game.after(Entry(Ruling("descend", "", ("sky:a8",)), "camera", 0)), Strip(), 0)
    assert ruled[8] == colours.RULING
    assert [colour != DARK for colour in ruled[:6]] == [True, False] * 3


def test_the_descent_stays_lit_through_the_reroll():
    assert frame(game_of(opening(6)), Strip(), 0)[6] == LANDING


@pytest.mark.parametrize(
    ("strip", "lit"),
    [(Strip(60, 10, 55), [33, 34, 35]), (Strip(30, 25, 10), [17]), (Strip(8, 0, 6), [3])],
    ids=["dense", "reversed", "sparse"],
)
def test_any_strip_shows_the_landing_beside_its_row(strip, lit):
    assert [
        led for led, colour in enumerate(frame(game_of(HIT), strip, 0)) if colour == LANDING
    ] == lit


def test_a_long_bright_strip_is_dimmed_to_what_usb_can_power():
    leds = within_budget([(255, 255, 255)] * 150, 1.0)
    assert 0.9 * BUDGET_MA < sum(map(sum, leds)) / 255 * FULL_MA + 150 < 1.05 * BUDGET_MA
    assert adalight([DARK] * 300)[:6] == b"Ada\x01\x2b\x7f"


def test_a_device_is_known_by_its_answer(pty):
    port, far = pty

    def answer_as_wled():
        assert os.read(far, 1) == b"v"
        os.write(far, b"WLED 2405180\n")

    with serial.Serial(port, timeout=0.2) as line:
        (device := threading.Thread(target=answer_as_wled)).start()
        assert greets(line)
        device.join()


def test_the_test_pattern_begins_red_green_blue(ufs, pty):
    port, far = pty
    assert ufs("lights", "test", "--port", port, "--count", 12, "--seconds", 0.2).returncode == 0
    leds = next(adalight_frames(far))
    assert len(leds) == 12
    assert [colour.index(max(colour)) for colour in leds[:3]] == [0, 1, 2]


def test_a_missing_port_is_named(ufs, tmp_path):
    result = ufs("lights", "test", "--port", tmp_path / "nothing")
    assert result.returncode != 0
    assert "there is no such port" in result.stderr
