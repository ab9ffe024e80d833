"""The language of light, and the link to the strip."""

import os
import select
import threading
from contextlib import closing
from itertools import accumulate, islice, pairwise, product

import numpy as np
import pytest

from companion.events import Entry, Game, Ruling
from companion.library import games
from companion.lights import colours, ports
from companion.lights.colours import DARK, LANDING, frame, signals
from companion.lights.link import Link, adalight
from companion.lights.ports import LinkError, open_port
from companion.lights.power import COLOUR_MILLIAMPS, within_budget
from companion.lights.strip import USB_MILLIAMPS, Run, Strip, flaws
from companion.rules import parse_move, parse_record, play
from companion.table.table import Table
from companion.web.app import create_app
from tests.support import RECORDS, adalight_frames, call, eventually, opening

HIT = "edition: boxed\nadopt ships=a3,a14\nroll g6 g1 g1 w1 w1\nplace g6 a2"


def game_of(text):
    return games.game_of(parse_record(text))


def test_a_placement_lights_the_landing_rows_at_the_far_end_of_the_line(serve, pty):
    port, far = pty
    server = serve("play", "--camera", "none", "--lights", port)
    record = "edition: boxed\nadopt ships=b1,b6\nroll g3 g4 g1 w2 w6"
    game_id = call(server, "games", {"record": record})["id"]
    call(server, f"games/{game_id}/moves", {"move": "place g3 b2"})
    leds = next(leds for leds in islice(adalight_frames(far), 400) if leds[4][2] > 100)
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


def rises(levels):
    """How often the light turns from dimming to brightening."""
    steps = np.sign([step for step in np.diff(levels) if step])
    return sum(before < after for before, after in pairwise(steps))


# Along both sides of the sky, and then across the columns.
AROUND = Strip(
    37, places=(*((x, row) for x in (-1, 5) for row in range(1, 17)), *((x, -2) for x in range(5)))
)


def landing_in(column, row):
    """The row and the last column, and the light of each LED as time goes by."""
    game = game_of(
        f"edition: boxed\nadopt ships={column}{row - 2}\nroll g2 g1 g1 w1 w1\nplace g2 {column}2"
    )
    ((_, _, end, _),) = game.outcomes[-1].descents
    film = [frame(game, AROUND, t) for t in np.linspace(0, 0.99 * colours.SHIFT, 8)]
    return end.row, "abcde".index(end.column), np.sum(film, 2)


def test_a_landing_is_steady_in_its_column_or_moves_the_way_its_arrow_points():
    ways = set()
    for (start, column), row in product(enumerate("abcde"), range(3, 13)):
        row, end, film = landing_in(column, row)
        left, right, across = film[:, row - 1], film[:, row + 15], film[:, 32:].argmax(1)
        ways.add(way := np.sign(end - start))
        assert (np.sign(right[-1] - right[0]), np.sign(left[0] - left[-1])) == (way, way)
        assert (across[0], across[-1]) == (start, end)
        assert way or len({*left, *right}) == 1
    assert ways == {-1, 0, 1}


def test_nothing_flashes_more_than_three_times_a_second():
    """One position is tried for each pair of signals that a whole game shows, early and late."""
    whole = game_of((RECORDS / "new-york-won.ufs").read_text())
    ruling = Entry(Ruling("descend", "", ("sky:a8",)), "camera", 0)
    positions = [*accumulate(whole.entries, Game.after, initial=Game(whole.board))]
    positions += [positions[2].after(ruling), game_of(HIT)]
    by_signals = {
        (
            signals(game, 0).means,
            signals(game, colours.LAST_DESCENT).means,
            game.state.roll_due,
        ): game
        for game in positions
    }
    assert len(by_signals) > 10
    for game in by_signals.values():
        film = np.array([frame(game, Strip(), t) for t in np.arange(0, 5, 0.04)]).sum(2)
        assert max(rises(led[at : at + 25]) for led in film.T for at in range(0, 100, 12)) <= 3


def test_a_preview_a_launch_and_the_end_are_shown():
    game = game_of(opening(1))
    preview = signals(game, 0, play(game.state, parse_move("place g4 a2"))).rows
    assert [row for row in sorted(preview) if preview[row] != DARK] == [0, 2, 4]
    launch = signals(game_of(opening(11)), 0).columns
    assert [column for column, colour in launch.items() if colour == colours.LAUNCH] == [3]
    won, lost = (game_of((RECORDS / f"roswell-{end}.ufs").read_text()) for end in ("won", "lost"))
    assert signals(won, 0) != signals(won, 0.3)
    assert signals(lost, 0) == signals(lost, 0.3)


@pytest.mark.parametrize(
    ("count", "run", "lit"),
    [
        (60, Run("sky", 10, 55), [33, 34, 35]),
        (30, Run("sky", 25, 10), [17]),
        (8, Run("sky", 0, 6), [3]),
    ],
    ids=["dense", "reversed", "sparse"],
)
def test_any_strip_shows_the_landing_beside_its_row(count, run, lit):
    leds = frame(game_of(HIT), Strip(count, (run,)), 0)
    assert [led for led, colour in enumerate(leds) if colour == LANDING] == lit


@pytest.mark.parametrize(
    ("strip", "flaw"),
    [
        (Strip(40, (Run("sky", 1, 16), Run("energy", 20, 14))), "overlap at LEDs 14 to 16,"),
        (Strip(10), "beside rows 10 to 16 of"),
        (Strip(18, (Run("sky", 0, 13),)), "beside rows 5 and 12 of"),
        (Strip(18, (Run("energy", 0, 7),)), "No LED lies beside the sky"),
    ],
)
def test_runs_that_overlap_or_leave_a_row_unlit_are_named(strip, flaw):
    (found,) = flaws(strip, 16)
    assert flaw in found
    assert flaws(Strip(), 16) == flaws(Strip(60, (Run("sky", 55, 10),)), 16) == []


def test_the_lights_say_in_words_what_they_mean():
    meanings = [signals(game_of(opening(moves)), 0).means for moves in (1, 2, 11)]
    assert "mothership" in meanings[0] and "lands" in meanings[1] and "launch" in meanings[2]


def test_spare_leds_show_the_tracks():
    leds = frame(game_of("edition: boxed\nadopt energy=5 damage=3"), Strip(78), 0)
    assert [leds.count(colours.GAUGE_COLOURS[track]) for track in ("energy", "damage")] == [5, 3]


def test_a_long_bright_strip_is_dimmed_to_what_usb_can_power():
    drawn = sum(map(sum, within_budget([(255,) * 3] * 150, 1.0))) / 255 * COLOUR_MILLIAMPS + 150
    assert 0.9 * USB_MILLIAMPS < drawn <= USB_MILLIAMPS
    assert adalight([DARK] * 300)[:6] == b"Ada\x01\x2b\x7f"


@pytest.mark.parametrize(
    ("answer", "device"), [(b"WLED 2405180\n", "WLED"), (b"Ada\n", "Adalight")]
)
def test_auto_takes_a_device_that_names_itself(pty, monkeypatch, answer, device):
    port, far = pty
    monkeypatch.setattr(ports, "likely_ports", lambda: {port: ""})
    monkeypatch.setattr("companion.lights.link.GREETING_WAIT", 60)  # The computer may be busy.
    board = threading.Thread(target=lambda: os.read(far, 1) and os.write(far, answer))
    board.start()
    with closing(Link("auto")) as link:
        link.show([LANDING])
        board.join()
        assert link.device == device
        assert os.read(far, 99).lstrip(b"v") == adalight([LANDING])


@pytest.mark.slow
def test_auto_sends_no_frame_to_a_stranger(pty, monkeypatch):
    port, far = pty
    monkeypatch.setattr(ports, "likely_ports", lambda: {port: "a printer"})
    monkeypatch.setattr("companion.lights.link.GREETING_WAIT", 0.5)
    with pytest.raises(LinkError, match="No LED strip answered"):
        Link("auto").show([LANDING])
    assert set(os.read(far, 99)) == set(b"v")


@pytest.mark.slow
def test_the_game_goes_on_while_the_strip_is_unplugged_and_it_is_lit_again_after(
    store, tmp_path, pty
):
    socket, (far, near) = tmp_path / "usb", os.openpty()
    socket.symlink_to(os.ttyname(near))
    with Table(store, None, str(socket)) as table:
        game_id = table.games.start(parse_record(opening(1)))
        next(adalight_frames(far))
        for end in (far, near):
            os.close(end)
        socket.unlink()
        eventually(lambda: table.lighting.problem)
        table.games.play(game_id, parse_move("place g3 b2"))
        socket.symlink_to(pty[0])
        assert any(leds[3][2] > 100 for leds in islice(adalight_frames(pty[1]), 200))
        eventually(lambda: not table.lighting.problem)


def test_an_led_beyond_the_saved_count_can_be_lit_and_marked(store, pty):
    with Table(store, None, pty[0]) as table:
        client, frames = create_app(table).test_client(), adalight_frames(pty[1])
        client.post("/api/lights/pattern", json={"led": 44})
        assert any(leds[44:] not in ([], [DARK]) for leds in islice(frames, 100))
        client.post("/api/lights/pattern", json={"led": 2})
        assert next(leds for leds in frames if leds[2] != DARK)[44] == DARK
        marked = client.put("/api/lights/settings", json={"runs": [{"first": 10, "last": 44}]})
        assert marked.json["count"] == 45


@pytest.mark.slow
def test_a_stalled_port_is_given_up(pty):
    with closing(Link(pty[0])) as link, pytest.raises(LinkError, match="stopped answering"):
        while True:
            link.show([LANDING] * 300)
    assert select.select([pty[1]], [], [], 0)[0]


def test_a_busy_or_missing_port_gets_the_fix(ufs, pty, tmp_path):
    with closing(open_port(pty[0])):
        assert "Close any serial monitor" in ufs("lights", "test", "--port", pty[0]).stderr
    result = ufs("lights", "test", "--port", tmp_path / "nothing")
    assert result.returncode != 0 and "there is no such port" in result.stderr


def test_the_test_pattern_begins_red_green_blue(ufs, pty):
    port, far = pty
    assert ufs("lights", "test", "--port", port, "--count", 12, "--seconds", 0.2).returncode == 0
    leds = next(adalight_frames(far))
    assert len(leds) == 12
    assert [colour.index(max(colour)) for colour in leds[:3]] == [0, 1, 2]
