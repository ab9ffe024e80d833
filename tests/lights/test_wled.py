"""WLED over Wi-Fi and over a serial line, against a mock on loopback."""

import json
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import islice

import pytest
from click.testing import CliRunner
from zeroconf import DNSIncoming, ServiceInfo, Zeroconf

from companion.cli import main
from companion.lights import discovery, wifi
from companion.lights.colours import DARK, LANDING
from companion.lights.link import Link, adalight
from companion.lights.links import warnings_of
from companion.lights.strip import Strip
from companion.table.table import Table
from companion.web.app import create_app
from tests.support import begin, eventually, opening
from tools.emulator.wled import Wled, mock_wled


@pytest.fixture
def wled(monkeypatch):
    monkeypatch.setattr(wifi, "CHECK_EVERY", 0.1)
    monkeypatch.setattr(wifi, "TIMEOUT", 60)  # A busy computer must not pass for a silent WLED.
    with mock_wled(40) as mock:
        yield mock


@pytest.fixture
def client(store, wled):
    with Table(store, None, wled.port) as table:
        yield create_app(table).test_client()


def link(client):
    return client.get("/api/table").json["lights"]


def lands_on_row_3(wled):
    frames = wled.lit()
    return eventually(lambda: any(leds[3][2] > 100 for _, leds in islice(frames, 20)))


def test_a_placement_is_lit_at_wleds_length_and_the_strip_is_handed_back(store, wled):
    with Table(store, None, wled.port.upper()) as table:
        begin(client := create_app(table).test_client(), opening(2))
        assert lands_on_row_3(wled) and wled.live
        assert len(next(wled.lit())[1]) == link(client)["count"] == 40
        assert (link(client)["device"], table.problems()) == ("WLED", [])
        client.put("/api/lights/settings", json={"brightness": 1})
    assert not wled.live
    assert store.setting("strip", Strip()).count == 18  # for another strip, another day


@pytest.mark.slow
def test_play_goes_on_while_it_is_off_the_network_and_it_is_lit_when_it_returns(client, wled):
    game = begin(client, opening(1))
    next(wled.lit())
    wled.online = False
    assert "does not answer" in eventually(lambda: link(client)["problem"])
    assert client.post(f"{game}/moves", json={"move": "place g3 b2"}).json["moves"] == 2
    wled.online = True
    assert lands_on_row_3(wled)
    eventually(lambda: link(client)["problem"] is None and link(client)["device"])


def test_frames_that_do_not_arrive_are_noticed(wled):
    wled.hears_udp = False
    result = CliRunner().invoke(main, ["lights", "test", "--port", wled.port, "--seconds", "0"])
    assert (result.exit_code, "do not reach it" in result.stderr) == (1, True)
    assert "realtime" not in result.stderr  # DDP ignores that setting.


@pytest.mark.parametrize(
    ("state", "settings", "count", "warning"),
    [
        ({"bri": 128}, {}, 40, "brightness is 50%"),
        ({"bri": 128}, {"maxbri": True}, 10, "set to 10 LEDs"),
        ({"lor": 1}, {}, 40, "override"),
        ({}, {"dmx": {"addr": 4}}, 40, "shifts"),
        ({}, {"no-gc": False}, 40, "gamma"),
    ],
)
def test_a_setting_that_spoils_our_colours_is_named(wled, state, settings, count, warning):
    wled.state, wled.settings, wled.count = wled.state | state, wled.settings | settings, count
    (given,) = wifi.WifiLink(wled.port).fetch_report().warnings(18)
    assert warning in given


WARM = (255, 160, 0)


@pytest.mark.parametrize("main_only", [True, False])
@pytest.mark.parametrize("lamp", [20, 600], ids=["short", "two packets"])
def test_the_game_keeps_to_the_main_segment_and_a_lamp_stays_lit(wled, main_only, lamp):
    wled.segments = [{"start": 0, "stop": lamp}, {"start": lamp, "stop": lamp + 25}]
    wled.count, wled.state["mainseg"], wled.main_segment_only = lamp + 25, 1, main_only
    with closing(wifi.WifiLink(wled.port)) as line:
        line.show([LANDING] * 18)
        assert next(wled.lit())[1] == [WARM] * lamp + [LANDING] * 18 + [DARK] * 7
        assert (line.length, warnings_of(line, 18)) == (25, [])
        assert "main segment has 25 LEDs" in warnings_of(line, 30)[0]


def test_a_lamp_that_is_off_stays_off_and_a_lost_effect_is_named(wled):
    wled.segments = [{"stop": 20}, {"start": 20, "stop": 30, "on": False}]
    wled.segments.append({"start": 30, "stop": 40, "fx": 9, "bri": 51})
    report = wifi.WifiLink(wled.port).fetch_report()
    assert report.whole_frame([LANDING] * 20)[19:] == [LANDING, *[DARK] * 10, *[(51, 32, 0)] * 10]
    assert "Use main segment only" in report.warnings(18)[0]


@pytest.mark.parametrize(("own_limit", "level"), [(850, 255), (0, 47)])
def test_the_current_is_left_to_wled_only_if_its_own_limiter_is_on(wled, own_limit, level):
    wled.most_milliamps = own_limit
    with closing(wifi.WifiLink(wled.port)) as line:
        line.show([(255, 255, 255)] * 40)
        assert next(wled.lit())[1][0] == (level,) * 3


@pytest.mark.slow
def test_a_warning_comes_and_goes_during_play(client, wled):
    wled.state["bri"] = 20
    eventually(lambda: link(client)["warnings"])
    wled.settings["maxbri"] = True
    eventually(lambda: not link(client)["warnings"])


@pytest.mark.parametrize("address", ["wled://", "wled://[", "wled://a:b", "wled://me:pw@lamp"])
def test_an_unreadable_address_is_refused(client, address):
    refused = client.put("/api/lights/port", json={"port": address})
    assert "wled://HOST" in refused.json["error"]["message"]


def test_no_frame_goes_to_what_is_not_wled(wled):
    wled.answers = lambda: {"info": {"leds": "many"}}
    result = CliRunner().invoke(main, ["lights", "test", "--port", wled.port])
    assert (result.exit_code, "is not WLED" in result.stderr, wled.live) == (1, True, False)


def test_the_port_given_at_the_start_can_be_chosen_again(store, pty, wled):
    client = create_app(Table(store, None, pty[0])).test_client()
    for port in (wled.port, "none", pty[0]):
        assert client.put("/api/lights/port", json={"port": port}).status_code == 200
    assert client.put("/api/lights/port", json={"port": "/dev/null"}).status_code == 409


@pytest.fixture
def search_on_loopback(monkeypatch):
    monkeypatch.setattr(discovery, "INTERFACES", ["127.0.0.1"])
    monkeypatch.setattr(discovery, "SECONDS", 0.5)


@pytest.mark.slow
def test_it_is_discovered_when_the_player_asks(client, search_on_loopback):
    name = f"shelf.{discovery.SERVICE}"
    service = ServiceInfo(discovery.SERVICE, name, 80, parsed_addresses=["127.0.0.1"])

    def ask():
        with Zeroconf(["127.0.0.1"]) as responder:
            responder.register_service(service)
            return eventually(lambda: client.post("/api/lights/discover").json["ports"])

    with ThreadPoolExecutor() as pool:  # zeroconf would take Playwright's loop in this thread
        assert pool.submit(ask).result() == {"wled://127.0.0.1": "shelf"}


@pytest.mark.slow
def test_the_search_asks_for_answers_that_no_other_program_can_take(search_on_loopback):
    group = "224.0.0.251"
    with socket.socket(type=socket.SOCK_DGRAM) as other, ThreadPoolExecutor() as pool:
        other.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        other.bind((group, 5353))
        on_loopback = socket.inet_aton(group) + socket.inet_aton("127.0.0.1")
        other.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, on_loopback)
        other.settimeout(0.1)

        def heard():
            with suppress(TimeoutError):
                while True:
                    message = DNSIncoming(other.recv(9000))
                    if not message.num_authorities:  # those are a responder's own probes
                        yield from message.questions

        def asked():
            pool.submit(discovery.discover).result()
            return [question for question in heard() if question.name == discovery.SERVICE]

        assert not any(question.unicast for question in eventually(asked))


@pytest.mark.slow
def test_over_serial_it_is_told_from_adalight_asked_for_its_settings_and_handed_back(
    pty, monkeypatch
):
    monkeypatch.setattr("companion.lights.link.ASK_EVERY", 0.1)
    monkeypatch.setattr("companion.lights.link.LONGEST_REPORT", 60)
    (port, far), mock, heard = pty, Wled(30, 128), bytearray()
    report = {part: mock.answers()[part] for part in ("state", "info")}

    def board():
        while not heard.endswith(b'{"live":false}'):
            heard.extend(os.read(far, 1))
            if heard.endswith(b'{"v":true}'):
                os.write(far, json.dumps(report).encode() + b"\r\n")
            elif heard.endswith(b"\0v"):
                os.write(far, b"WLED 2405180\r\n")
            elif heard == adalight([(0, 0, 0)] * 60):
                os.write(far, b"Ada\r\n")  # it has just started

    (thread := threading.Thread(target=board, daemon=True)).start()
    line = Link(port)
    eventually(lambda: line.show([(0, 0, 0)] * 60) or line.wait() or line.report)
    length, brightness = warnings_of(line, 60)
    assert "set to 30 LEDs" in length and "50%" in brightness
    line.hang_up()
    eventually(lambda: not thread.is_alive())


def test_every_command_that_takes_a_strip_offers_wled():
    helps = [CliRunner().invoke(main, [name, "--help"]).stdout for name in main.list_commands(None)]
    offers = [line for text in helps for line in text.splitlines() if "--lights" in line]
    assert len(offers) >= 4 and all("wled://HOST" in line for line in offers)
