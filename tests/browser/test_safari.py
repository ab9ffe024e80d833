"""Safari and iOS, through fakes that behave as their sources say. Safari itself is not run."""

import re
import select
import socket
import threading
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from companion.events import Ruling
from companion.rules import parse_move, parse_record
from companion.table.camera import Camera
from companion.table.table import Table
from companion.web.app import serving
from companion.web.pages import STATIC
from tests.browser.pages import go, press
from tests.support import opening

# Each came after Safari 16.4, Chrome 111 or Firefox 121.
TOO_NEW = re.compile(
    r"\.groupBy\(|\.withResolvers\(|\.fromAsync\(|\.(union|intersection|difference|isSubsetOf)\("
    r"|AbortSignal\.any|URL\.canParse|checkVisibility|requestIdleCallback|startViewTransition"
    r"|\.(keys|values|entries)\(\)\.(map|filter|find|some|every|toArray)\("
    r"|light-dark\(|@scope|@starting-style|^\s+&",
    re.MULTILINE,
)


@pytest.fixture
def safari(phone):
    phone.add_init_script(path=Path(__file__).with_name("safari_16.js"))
    return phone


@pytest.fixture
def resumed(store):
    """An app with a camera, and a game that was under way before the page was opened."""
    with (
        Table(store, Camera(lambda: (_ for _ in ())), None) as table,
        serving(table, 0) as (port, _),
    ):
        table.games.start(parse_record(opening(1)))
        yield SimpleNamespace(url=f"http://127.0.0.1:{port}/", games=table.games)


@pytest.fixture
def relay(site):
    """Passes connections on to the app. `kill_streams` silences its streams and closes none."""
    streams, dead = set(), set()
    relay = SimpleNamespace(asleep=False, kill_streams=lambda: dead.update(streams))

    class Forward(BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", urlsplit(site.url).port)) as app:
                while True:
                    source = select.select([self.request, app], [], [])[0][0]
                    if not (data := source.recv(65536)):
                        return
                    if data.startswith(b"GET /api/events"):
                        (dead if relay.asleep else streams).add(self)
                    if self not in dead:
                        (self.request if source is app else app).sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Forward) as server:
        server.daemon_threads, server.block_on_close = True, False
        server.handle_error = lambda *_: None  # A browser may reset a connection as it leaves.
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        relay.url = f"http://127.0.0.1:{server.server_address[1]}/"
        yield relay
        server.shutdown()


@pytest.mark.parametrize("shared_worker", [True, False], ids=["iOS", "Android"])
def test_a_stream_that_dies_silently_is_noticed_and_opened_again(phone, site, relay, shared_worker):
    def wait_out_the_silence(condition):
        for _ in range(100):
            if condition():
                return
            phone.clock.fast_forward(10_000)
            phone.wait_for_timeout(300)
        pytest.fail("it never happened")

    if not shared_worker:
        phone.add_init_script("delete globalThis.SharedWorker")
    phone.clock.install()
    game_id = site.games.start(parse_record(opening(1)))
    phone.goto(relay.url)
    expect(phone.locator('[data-die="g3"]')).to_be_visible()

    relay.asleep = True
    relay.kill_streams()
    site.games.play(game_id, parse_move("place g3 b2"))
    wait_out_the_silence(phone.get_by_text("this page may be behind").is_visible)
    expect(phone.locator('[data-die="g3"]')).to_be_visible()

    relay.asleep = False
    wait_out_the_silence(phone.locator('[data-piece="worker base:b2"]').count)
    expect(phone.locator(".unreachable")).to_have_count(0)


def test_one_tap_gives_a_resumed_game_its_sound_speech_and_wake_lock(safari, resumed):
    def rule(rule, words):
        games.add(games.live_id, [(Ruling(rule, words), "camera")])
        safari.wait_for_function("(words) => heard.words.includes(words)", arg=words)

    games, prompt = resumed.games, safari.locator(".tap-prompt")
    safari.add_init_script("localStorage.setItem('speech', 'on')")
    safari.goto(resumed.url)
    expect(prompt).to_have_text("Tap anywhere to hear rulings and keep the screen on.")
    safari.locator(".gauges").tap()
    expect(prompt).to_have_count(0)
    rule("dig", "Dig less far.")
    assert safari.evaluate("[heard.tones, screenLocks.length]") == [[440, 330], 1]

    safari.evaluate("lockTheScreen()")
    expect(prompt).to_have_text("Tap anywhere to hear rulings.")
    safari.locator(".alert h1").tap()
    expect(prompt).to_have_count(0)
    rule("arrow", "Follow the arrow.")
    assert safari.evaluate("heard.tones") == [440, 330] * 2


def test_actions_and_refusals_work_with_no_popovers(safari, site):
    safari.goto(f"{site.url}#new")
    press(safari, "Start the game")
    expect(safari.locator(".board")).to_be_visible()
    expect(safari.locator("#notice")).to_be_hidden()
    go(safari, "calibrate/camera")
    safari.get_by_text("Use a stream's address").click()
    safari.get_by_label("Address").fill("my web cam")
    press(safari, "Connect")
    expect(safari.locator("#notice")).to_contain_text("That is not a stream's address")
    expect(safari.locator("#notice")).to_be_in_viewport()


def test_the_pages_use_nothing_newer_than_the_oldest_browsers_that_the_manual_names():
    files = [*STATIC.glob("*/*.js"), *STATIC.glob("*/*.css")]
    found = {file.name: TOO_NEW.search(file.read_text("utf-8")) for file in files}
    assert len(found) > 50
    assert {name: match[0] for name, match in found.items() if match} == {}
