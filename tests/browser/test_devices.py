"""Strips, a second screen and a phone, in a real browser."""

import re
import time
from collections import deque
from contextlib import ExitStack
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from playwright.sync_api import expect

from companion.events import Ruling
from companion.lights import discovery
from companion.lights.strip import roles
from companion.rules import Setup, lay_out
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from companion.simulator.strip import arrangements, shine
from companion.table.camera import Camera
from companion.table.table import Table
from companion.web.access.addresses import lan_addresses
from companion.web.app import serving
from tests.browser.pages import inspect, press
from tests.browser.touching import caught_up
from tests.support import call, eventually, opening
from tools.emulator.wled import mock_wled
from vision.sources.frames import Frame

LAG = 0.6  # seconds, as a phone's picture may have


@pytest.fixture
def app(store):
    """In this process, which the mock of WLED needs."""
    with ExitStack() as stack:

        def start(camera, lights):
            table = stack.enter_context(Table(store, camera, lights))
            port, _ = stack.enter_context(serving(table, 0))
            return SimpleNamespace(url=f"http://127.0.0.1:{port}/", table=table)

        yield start


@pytest.fixture(scope="module")
def phone_browser(launch):
    fakes = "--use-fake-device-for-media-stream=device-count=2", "--use-fake-ui-for-media-stream"
    with launch("--no-proxy-server", *fakes) as launched:
        yield launched


def test_wled_is_typed_or_found_and_the_first_port_can_be_chosen_again(
    any_page, app, pty, monkeypatch
):
    page, server = any_page, app(None, pty[0])
    with mock_wled(40, brightness=128) as wled:
        monkeypatch.setattr(discovery, "discover", lambda: {wled.port: "shelf"})
        page.goto(f"{server.url}#lights")
        page.get_by_label("WLED on Wi-Fi").check()
        page.get_by_label("WLED's address").fill(f" {wled.port.replace('wled', 'http')}/")
        press(page, "Connect")
        expect(page.get_by_text("Connected to WLED.")).to_be_visible()
        expect(page.locator(".problem")).to_contain_text("brightness is 50%")
        expect(page.get_by_text(re.compile("Flash|Port|limit in mA"))).to_have_count(0)

        page.get_by_label("An Arduino").check()
        page.get_by_role("combobox", name="Port").select_option(pty[0])
        eventually(lambda: not wled.live)
        page.get_by_label("WLED on Wi-Fi").check()
        press(page, "Search the network")
        page.get_by_role("button", name="Use shelf").click()
        expect(page.locator(".lamps b")).to_have_count(40)
        expect(page.get_by_role("slider", name="Brightness")).to_have_value("0.5")
        inspect(page, "lights-wled")


def test_a_run_may_end_beyond_the_saved_count_and_an_overlap_is_named(page, app):
    page.goto(f"{app(None, None).url}#lights")
    page.get_by_label("Last").fill("44")
    press(page, "Save the runs")
    expect(page.get_by_label("LEDs in all")).to_have_value("45")
    press(page, "Add a run")
    press(page, "Save the runs")
    expect(page.locator(".problem")).to_contain_text("Runs 1 and 2 overlap at LEDs 1 to 15")


def lagging_camera(scene, leds, wled):
    """It sees the strip as WLED lit it LAG seconds ago."""
    photo, dark = scene.photo(), ((0, 0, 0),) * len(leds)
    shown, receive = deque([(0.0, dark)]), wled.receive

    def note(packet):
        receive(packet)
        shown.append((time.monotonic(), tuple(next(wled.lit())[1])))

    def colours():
        while len(shown) > 1 and shown[1][0] < time.monotonic() - LAG:
            shown.popleft()
        blinking = not any(red or blue for red, _, blue in shown[0][1])
        return shown[0][1] if blinking else dark  # the game's own lights would only cost time

    def frames():
        draw = cache(lambda lit: shine(scene, photo, leds, np.array(lit)))
        while True:
            time.sleep(0.05)
            picture = draw(lit := colours())
            if lit == colours():  # a slow drawing must not add to the lag
                yield Frame(time.monotonic(), picture.view())

    wled.receive = note
    return Camera(frames)


def test_a_lagging_camera_finds_the_leds(page, app):
    scene = Player(Scene(lay_out(Setup()), 1)).scene
    leds = arrangements(scene.plan, 0.7)["edge"]
    with mock_wled(len(leds)) as wled:
        server = app(lagging_camera(scene, leds, wled), wled.port)
        call(server, "games", {"record": opening(0)})
        eventually(lambda: server.table.watcher.camera.latest and server.table.lighting.length)
        call(server, "calibration", {"clicks": scene.clicks()})
        page.goto(f"{server.url}#lights")
        press(page, "Let the camera find the LEDs")
        expect(page.get_by_text("The strip is blinking")).to_be_visible()
        expect(page.get_by_text("It has placed")).to_be_visible(timeout=90_000)
    rows = roles(server.table.lighting.saved, 16).rows
    true = leds[:, 1] / scene.plan.sizes.row
    beside = [led for led, at in enumerate(leds) if scene.in_view(at) and 0 <= true[led] <= 17]
    assert len(beside) > 20
    assert [rows.get(led) for led in beside] == pytest.approx(list(true[beside]), abs=0.25)


@pytest.mark.skipif(lan_addresses() == ["127.0.0.1"], reason="this computer is on no network")
def test_another_screen_joins_from_the_page_stays_in_step_and_is_removed(
    page, phone_browser, app, monkeypatch
):
    """It comes by this computer's own network address, so the page is no secure context."""
    monkeypatch.setattr("companion.web.access.screens.USUAL_PORT", 0)
    server = app(None, None)
    call(server, "games", {"record": opening(1)})
    page.goto(f"{server.url}#screens")
    press(page, "Show the code")
    link = page.locator(".address").first.inner_text()
    with phone_browser.new_context(viewport={"width": 390, "height": 750}) as context:
        phone = context.new_page()
        assert phone.goto(link[:-1]).status == 403
        expect(phone.locator("h1")).to_contain_text("scan the code")
        phone.goto(link)
        assert "secret" not in phone.url and not phone.evaluate("isSecureContext")
        assert context.cookies()[0]["expires"] > time.time() + 365 * 24 * 3600
        caught_up(phone, server.table)
        phone.locator('[data-die="g4"]').click()
        phone.locator('.open[data-spot="base:a2"]').dblclick()
        eventually(lambda: call(server, "games/1")["moves"] == 2)
        expect(phone.locator('[data-die="g4"]')).to_have_count(0)
        call(server, "games/1/undo", {})
        expect(phone.locator('[data-die="g4"]')).to_be_visible()

        expect(page.get_by_role("cell", name="Linux computer")).to_be_visible()
        inspect(page, "screens")
        press(page, "Remove")
        page.get_by_role("dialog").get_by_role("button", name="Remove").click()
        expect(page.get_by_text("None has joined.")).to_be_visible()
        expect(phone.locator(".unreachable")).to_be_visible()


def test_a_phone_that_is_never_idle_sends_pictures_through_the_chosen_lens(phone_browser, app):
    server = app(None, None)
    server.table.choose_camera("phone")
    link = re.sub("//[^:]+", "//127.0.0.1", call(server, "phone")["links"][0])
    with phone_browser.new_context(ignore_https_errors=True) as context:
        context.add_init_script("HTMLCanvasElement.prototype.toBlob = () => {}")
        (phone := context.new_page()).goto(link)
        assert eventually(lambda: server.table.watcher.camera.latest).picture.any()
        phone.get_by_label("Lens").select_option(label="fake_device_1")
        phone.wait_for_function(
            "() => document.querySelector('video').srcObject.getTracks()[0].label.endsWith('_1')"
        )


def test_an_unplugged_strip_leaves_the_account_of_a_move_and_can_be_dismissed(phone, app, tmp_path):
    server = app(None, str(tmp_path / "unplugged"))
    call(server, "games", {"record": opening(2)})
    phone.clock.install()
    phone.goto(server.url)
    expect(phone.locator(".strip-trouble")).to_contain_text("there is no such port")
    expect(phone.locator(".dock")).to_contain_text("Grey 3 on")
    inspect(phone, "strip-unplugged")
    press(phone, "Dismiss")
    expect(phone.locator(".strip-trouble")).to_have_count(0)
    press(phone, "LED strip: not connected")
    press(phone, "Play without the strip")
    expect(phone.locator(".sky-strip")).to_contain_text("a ship lands")
    assert phone.locator(".sky-strip .lamp").first.bounding_box()["width"] >= 9

    server.table.games.add(1, [(Ruling("descend", "Move it.", ("sky:b3",)), "camera")])
    expect(phone.locator(".alert .strip-bar")).to_contain_text("a ruling")
    expect(phone.locator(".alert .strip-bar")).to_be_in_viewport(ratio=1)
