"""The wizard, the phone, the player's own tiles and the lights page, in a real browser."""

import re

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from companion.events import Ruling
from companion.rules import Setup, lay_out, parse_record
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from tests.browser.pages import downloaded, follow, go, inspect, press
from tests.support import adalight_frames, call, eventually, film, opening, outcomes_of

FIRST_MOVES = "edition: boxed\nroll g3 g4 g1 w2 w6\nplace g3 b2"
REFEREED = '.move[data-source="camera"][data-move="place g3 b2"]'

COUNT_TONES = """() => {
    window.tones = 0;
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++;
}"""


def count_taps(page):
    page.add_init_script("window.taps = 0; addEventListener('pointerdown', () => taps++, true)")


def test_from_an_empty_folder_to_a_refereed_move_in_a_few_taps(page, serve, tmp_path):
    film(tmp_path, FIRST_MOVES)
    count_taps(page)
    page.goto(serve("play", "--camera", tmp_path / "video.mp4").url)
    page.get_by_role("button", name="With a camera").click()
    expect(page.get_by_role("button", name="Use this camera")).to_be_visible()
    inspect(page, "wizard-camera")
    press(page, "Use this camera")
    press(page, "Start the game")
    expect(page.locator(".spot")).to_have_count(17 * 5 + 30 + 17 + 8 + 8, timeout=90_000)
    inspect(page, "wizard-grid")
    press(page, "The grid is right")
    expect(page.locator(REFEREED)).to_be_visible(timeout=90_000)
    assert page.evaluate("taps") <= 6

    go(page, "tiles")
    page.wait_for_function("() => document.querySelector('.tile img')?.naturalWidth > 0")
    inspect(page, "tiles")
    follow(page, "Camera")
    exported = downloaded(page, "Export")
    page.get_by_label("Name of profile 1").fill("Kitchen")
    page.keyboard.press("Enter")
    page.get_by_label("Import a profile").set_input_files(exported)
    expect(page.get_by_label("Name of profile 2")).to_have_value("My table")
    expect(page.get_by_label("Name of profile 1")).to_have_value("Kitchen")


def calibrated(serve, tmp_path, name):
    """An app whose saved grid has one corner 5 pixels from where the finder puts it."""
    clicks = film(tmp_path, opening(1)).clicks()
    clicks["sky"]["a1"] = [round(clicks["sky"]["a1"][0]) + 5, round(clicks["sky"]["a1"][1])]
    server = serve("play", "--camera", tmp_path / "video.mp4")
    call(server, "games", {"record": opening(0)})
    eventually(lambda: call(server, "table")["camera"]["picture"])
    call(server, "calibration", {"clicks": clicks, "name": name})
    return server, clicks["sky"]["a1"]


def test_a_saved_grid_is_shown_again_and_makes_no_second_profile(page, serve, tmp_path):
    server, (x, y) = calibrated(serve, tmp_path, "Kitchen")
    ring = page.locator('[data-handle="sky:a1"]')
    page.goto(f"{server.url}#calibrate/grid")
    for _ in range(2):  # any search would be over by the second
        page.wait_for_event("response", lambda response: "?advice" in response.url)
    expect(ring).to_have_attribute("data-at", f"{x},{y}")

    ring.press("ArrowRight")
    press(page, "The grid is right")
    page.wait_for_url("**/#calibrate/dice")
    assert [p["name"] for p in call(server, "profiles")["profiles"]] == ["Kitchen"]
    kitchen = call(server, "profiles/1")
    follow(page, "3 Board")
    expect(ring).to_have_attribute("data-at", f"{x + 1},{y}")
    ring.press("ArrowRight")
    page.get_by_label("Profile name").fill("Attic")
    press(page, "The grid is right")
    page.wait_for_url("**/#calibrate/dice")
    assert call(server, "profiles/1") == kitchen
    follow(page, "3 Board")
    page.get_by_label("Keep it as").select_option(label="a replacement for “Kitchen”")
    press(page, "The grid is right")
    page.wait_for_url("**/#calibrate/dice")
    assert call(server, "profiles/1")["clicks"]["sky"]["a1"] == [x + 2, y]
    assert [p["name"] for p in call(server, "profiles")["profiles"]] == ["Kitchen", "Attic"]


def test_the_set_up_on_the_table_is_offered_wherever_it_differs(page, serve, tmp_path):
    film(tmp_path, "edition: boxed\ncity: new-york\nsky: easy hard easy easy\nroll g3 g4 g1 w2 w6")
    server = serve("play", "--camera", tmp_path / "video.mp4")
    page.goto(f"{server.url}#calibrate/game")
    press(page, "Read it from the table")
    city = page.get_by_role("combobox", name="City")
    expect(city).to_have_value("new-york", timeout=90_000)
    expect(page.get_by_role("combobox", name="Threat level")).to_have_value("1")
    inspect(page, "wizard-set-up-read")

    city.select_option("roswell")
    press(page, "Start the game")
    offer = page.get_by_text("On the table: New York, threat 1")
    expect(offer).to_be_visible(timeout=90_000)
    inspect(page, "wizard-use-that")
    press(page, "Use that")
    expect(offer).to_have_count(0)
    assert [game["title"] for game in call(server, "games")["games"]] == ["New York, threat 1"]


def test_rings_can_be_dragged_while_the_next_picture_is_on_its_way(page, serve, tmp_path):
    server, held = calibrated(serve, tmp_path, "")[0], []
    page.route("**/camera.jpg*", lambda route: held.append(route))
    page.goto(f"{server.url}#calibrate/grid", wait_until="commit")
    eventually(lambda: page.wait_for_timeout(50) or held)
    held.pop().continue_()
    eventually(lambda: page.wait_for_timeout(50) or held)
    press(page, "Click it by hand")
    page.locator(".calibrator > svg").click(position={"x": 200, "y": 200})
    ring = page.locator('[data-handle="sky:a1"]')
    before = ring.get_attribute("data-at")
    ring.drag_to(page.locator(".calibrator > svg"))
    assert ring.get_attribute("data-at") != before
    held.pop().abort()


def test_on_a_phone_a_ring_is_enlarged_and_cannot_be_lost(phone, serve, tmp_path):
    server, _ = calibrated(serve, tmp_path, "")
    phone.goto(f"{server.url}#calibrate/grid")
    ring = phone.locator(".handle:not(.minor)").first
    expect(phone.locator(".spot").first).to_be_attached()
    assert ring.bounding_box()["width"] >= 24
    press(phone, "Next ring")
    expect(phone.locator(".zoomed")).to_be_visible()
    assert ring.bounding_box()["width"] >= 44
    expect(ring).to_be_in_viewport(ratio=1)
    inspect(phone, "wizard-zoomed")

    for _ in range(3):
        phone.get_by_role("button", name="Zoom out").click(force=True)
    expect(phone.locator(".zoomed")).to_have_count(0)
    ring.hover()
    phone.mouse.down()
    phone.mouse.move(1, 1)
    phone.mouse.up()
    expect(ring).to_have_attribute("data-at", "0,0")
    expect(ring).to_be_in_viewport()


def test_a_ruling_on_the_first_die_is_not_hidden_behind_the_dice_step(page, site):
    game_id = site.games.start(parse_record(opening(0)))
    page.goto(f"{site.url}#calibrate/dice")
    expect(page.locator("h1")).to_contain_text("Roll the five workers")
    site.games.add(game_id, [(Ruling("rooms-only", "That is a tunnel."), "camera")])
    expect(page.locator(".alert h1")).to_have_text("That is a tunnel.")


def test_new_game_starts_what_it_shows_and_remembers_it(page, site):
    threat = page.get_by_role("combobox", name="Threat level")
    call(site, "chapters", {"opened": 2}, "PUT")
    page.goto(f"{site.url}#new")
    expect(threat).to_have_value("0")
    threat.select_option("2")
    page.get_by_role("combobox", name="City").select_option("havana")
    press(page, "Start the game")
    expect(page.locator(".about")).to_contain_text("Havana, threat 2")
    first = site.games.live.board.setup

    go(page, "new")
    expect(page.get_by_text("This is your last set-up.")).to_be_visible()
    inspect(page, "new-game-remembered")
    press(page, "Start the game")
    eventually(lambda: site.games.live_id == 2)
    assert site.games.live.board.setup == first

    call(site, "chapters", {"opened": 0}, "PUT")
    expect(page.locator(".about")).to_be_visible()
    go(page, "new")
    expect(page.get_by_role("combobox", name="City")).to_have_value("roswell")
    expect(threat).to_have_value("0")


def test_a_warning_is_in_sight_of_its_button(any_page, serve, tmp_path):
    page, path = any_page, str(tmp_path / "bare.mp4")
    writer = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"mp4v"), 10, (720, 1280))
    writer.write(np.full((1280, 720, 3), 20, np.uint8))
    writer.release()
    call(server := serve("play", "--camera", path), "games", {"record": opening(0)})
    page.goto(f"{server.url}#calibrate/grid")
    press(page, "Find it again")
    expect(page.locator(".notes-on-grid .problem").first).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Find it again")).to_be_in_viewport()
    inspect(page, "wizard-warning")


def write_y4m(path, pictures, size):
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{size[0]} H{size[1]} F2:1 Ip A1:1 C420jpeg\n".encode())
        for picture in pictures:
            file.write(b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())


def test_a_phone_is_the_camera(page, launch, serve, tmp_path):
    player, feed = Player(scene := Scene(lay_out(Setup()), 0)), tmp_path / "table.y4m"
    write_y4m(feed, [scene.photo()], scene.size)
    count_taps(page)
    page.goto(f"{serve('play', '--camera', 'none').url}#calibrate")
    press(page, "Use a phone")
    link = page.locator(".address").first.inner_text()
    link = re.sub("//[^:]+", "//127.0.0.1", link)  # the same server, without leaving this machine
    inspect(page, "wizard-phone")
    fakes = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    with launch(*fakes, f"--use-file-for-fake-video-capture={feed}") as phone_browser:
        phone = phone_browser.new_page(
            ignore_https_errors=True, viewport={"width": 390, "height": 750}
        )
        assert phone.goto(link.split("?")[0]).status == 403
        phone.goto(link)
        expect(phone.locator("h1")).to_have_text("This phone is the camera.")
        phone.evaluate(COUNT_TONES)
        phone.locator("h1").click()
        expect(phone.locator("#advice")).to_have_text("The whole board is in view.", timeout=90_000)
        assert len(phone.locator(".outline").get_attribute("points").split()) == 4
        phone.wait_for_function("() => tones > 0")
        inspect(phone, "phone-aiming")
        press(page, "Use this camera")
        press(page, "Start the game")
        page.get_by_role("button", name="The grid is right").click(timeout=90_000)
        expect(page.locator(".seen-dice .die")).to_have_count(7, timeout=90_000)
        inspect(page, "wizard-dice")
        follow(page, "Yes, play")
        for outcome in outcomes_of(FIRST_MOVES):
            list(player.make(outcome))
            # The phone's camera stops, and the page opens it again on the new picture.
            write_y4m(tmp_path / "next.y4m", [scene.photo()], scene.size)
            (tmp_path / "next.y4m").replace(feed)
            phone.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")
            expect(page.locator("h1")).to_contain_text("Place a die", timeout=90_000)
        expect(page.locator(REFEREED)).to_be_visible(timeout=90_000)
    assert page.evaluate("taps") <= 6


def test_a_player_clicks_the_grid_by_hand_and_the_camera_then_referees(page, serve, tmp_path):
    scene = film(tmp_path, opening(2))
    server = serve("play", "--camera", tmp_path / "video.mp4")
    call(server, "games", {"record": opening(0)})
    page.goto(server.url)
    follow(page, "Calibrate")
    page.wait_for_function("() => document.querySelector('.calibrator img')?.naturalWidth > 0")
    press(page, "Click it by hand")
    expect(page.locator("h1")).to_contain_text("top left space of the sky")

    def on_screen(x, y):
        box = page.locator(".calibrator > svg").bounding_box()
        scale = box["width"] / scene.size[0]
        return box["x"] + x * scale, box["y"] + y * scale

    points = [scene.clicks()[area][place] for area, place in call(server, "calibration")["wanted"]]
    careless = (points[0][0] + 12, points[0][1] + 12)
    for point in [careless, *points[1:]]:
        page.mouse.click(*on_screen(*point))
    expect(page.locator(".spot")).to_have_count(17 * 5 + 30 + 17 + 8 + 8)
    page.mouse.move(*on_screen(*careless))
    page.mouse.down()
    page.mouse.move(*on_screen(*points[0]), steps=4)
    page.mouse.up()
    press(page, "The grid is right")
    expect(page.locator(REFEREED)).to_be_visible(timeout=90_000)
    assert call(server, "calibration")["clicks"]["sky"]["a1"] == pytest.approx(points[0], abs=1.5)


def test_a_tile_is_corrected_and_a_new_city_is_played(any_page, serve):
    page, server = any_page, serve("play", "--camera", "none")
    page.goto(f"{server.url}#tiles")
    page.get_by_label("Row 1 spaces").fill("< . . . .")
    press(page, "Save as a correction")
    expect(page.locator("#notice")).to_contain_text("the arrow in column a must point at a blank")
    page.get_by_label("Row 1 spaces").fill("9....")
    press(page, "Save as a correction")
    expect(page.locator("#notice")).to_contain_text("Saved")
    page.get_by_role("combobox", name="Tile").select_option("Upper base A")
    inspect(page, "tiles-base")
    page.get_by_role("combobox", name="Tile").select_option("Roswell, intact side")
    page.get_by_label("City's name").fill("Oslo")
    page.get_by_label("Or name it").fill("Oslo, intact")
    press(page, "Save as a new tile")
    expect(page.locator("h2")).to_have_text("Oslo, intact")
    go(page, "new")
    page.get_by_text("My tiles", exact=True).click()
    page.locator("details select").select_option(label="Oslo, intact")
    press(page, "Start the game")
    expect(page.locator(".about")).to_contain_text("Oslo")
    expect(page.locator('[data-sky="a1"]')).to_have_text("9")


def test_runs_are_marked_and_pointing_previews_on_the_strip(any_page, serve, pty):
    page, server = any_page, serve("play", "--camera", "none", "--lights", pty[0])
    call(server, "games", {"record": opening(1)})
    page.goto(f"{server.url}#lights")
    page.get_by_label("LEDs in all").fill("24")
    press(page, "Save the runs")
    expect(page.locator(".lamps b")).to_have_count(24)
    expect(page.locator(".legend li").first).to_be_visible()
    inspect(page, "lights")
    follow(page, "Play")
    page.locator('[data-die="g4"]').click()
    page.locator('[data-spot="base:a2"]').hover()
    assert len(next(leds for leds in adalight_frames(pty[1]) if leds[4][2] > 100)) == 24
