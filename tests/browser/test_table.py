"""The table page in a real browser."""

import re
from collections import Counter
from random import Random
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from companion.events import Answer, Cleared, Question, Ruling
from companion.rules import describe, parse_move, parse_record, replay
from companion.rules.records.record import write_record
from tests.browser.pages import downloaded, follow, go, inspect, press, resign
from tests.browser.touching import (
    NOTATION,
    SCREENS,
    caught_up,
    named,
    point_out,
    sit_down,
    spot,
    touch,
)
from tests.support import RECORDS, ROUND, call, eventually, opening, outcomes_of
from tools.tapping.games import setups
from tools.tapping.play import SCREEN_OF, WRONG_TAPS, play_game
from tools.tapping.screen import Screen

SHORT = Ruling(
    "descend",
    "The ship in column B drops 3: move it down one more row.",
    ("sky:b2", "sky:b3"),
    (("sky:b2", "sky:b3"),),
)


def test_a_games_last_rounds_are_played_by_touch_then_it_is_reviewed_and_exported(phone, site):
    text = (RECORDS / "new-york-won.ufs").read_text()
    outcomes = outcomes_of(text)
    first = len(outcomes) - 25
    sit_down(phone, site, write_record(parse_record(text).setup, outcomes[:first]))
    for number, outcome in enumerate(outcomes[first:], first):
        last_touch = point_out(phone, outcome)
        assert len(site.games.live.outcomes) == number
        assert not NOTATION.search(phone.locator("body").inner_text())
        last_touch.tap()
        eventually(lambda moves=number + 1: len(site.games.live.outcomes) == moves)
        assert site.games.live.state.to_json() == outcome.after.to_json()
        caught_up(phone, site)
    expect(phone.locator(".result")).to_contain_text("research reached the end of its track")
    expect(phone.locator("#research")).to_have_text("17")
    inspect(phone, "won")
    follow(phone, "Review it")
    exported = replay(parse_record(downloaded(phone, "Record").read_text()))
    assert exported.to_json() == outcomes[-1].after.to_json()


def test_the_whole_lesson_is_followed_from_the_screen_alone(phone, site):
    phone.goto(site.url)
    inspect(phone, "welcome")
    touch(phone, "Teach me the game")
    lesson, titles, screen = phone.locator(".lesson"), [], Screen(phone, by_touch=True)
    expect(lesson).to_be_visible()
    expect(phone.locator("[data-way]")).to_have_attribute("data-way", "left")
    while "You know the game" not in titles:
        caught_up(phone, site)
        expect(lesson).to_be_in_viewport(ratio=1)
        box = lesson.bounding_box()
        assert box["y"] + box["height"] <= phone.locator(".board").bounding_box()["y"]
        titles.append(lesson.locator("h2").inner_text())
        text, moves = lesson.locator("p").inner_text(), len(site.games.live.outcomes)
        if len(titles) == 3:
            inspect(phone, "lesson")
        if square := re.search(r"Tap the die in (column \w, row \d)", text):
            phone.get_by_role("button", name=square[1]).tap()
        if die := re.search(r"Tap the ((?:grey|white) \d)", text):
            named(phone, die[1]).first.tap()
        while "marked space" in text and not screen.read()[1]:
            phone.locator(".spots .open").first.tap()
        touch(phone, *re.findall(r"(?:Tap|then) “(.+?)”", text))
        if "Finish" not in text:
            eventually(lambda moves=moves: len(site.games.live.outcomes) > moves)
    expect(lesson).to_have_count(0)
    assert {"Fill the other space", "Digging", "Make energy", "A room half filled"} < set(titles)
    told = " ".join(phrase for o in site.games.live.outcomes for phrase in describe(o))
    assert "is shot down" in told
    assert not re.search("not enough|shoot nothing|too weak", told)
    assert site.games.live.state.research == 4


def test_the_table_fits_each_screen_and_its_buttons_keep_their_places(page, site):
    page.emulate_media(reduced_motion="reduce")
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        places = []
        for moves in (0, 3, 7, 11):
            game_id = sit_down(page, site, opening(moves))
            buttons = page.locator(".main"), named(page, "Undo"), spot(page, "base:a1")
            places.append([side for one in buttons for side in one.bounding_box().values()])
            for part in (*buttons, page.locator(".gauges"), page.locator(".next")):
                expect(part).to_be_in_viewport(ratio=1)
        assert all(place == pytest.approx(places[0], abs=1) for place in places)
        inspect(page, "table")
        assert page.evaluate("document.documentElement.scrollHeight") == height
        site.games.add(game_id, [(SHORT, "camera")])
        expect(named(page, "The camera is wrong")).to_be_in_viewport(ratio=1)
        expect(page.locator('.alert .shape[data-path="sky:b2 sky:b3"] .head')).to_be_visible()
        assert page.evaluate("document.documentElement.scrollHeight") == height


def test_what_cannot_be_done_says_why(phone, site):
    sit_down(phone, site, opening(2))
    spot(phone, "base:b1").tap()
    expect(phone.locator(".told")).to_contain_text("Column B already has a die, in row 2")
    spot(phone, "base:a6").tap()
    expect(phone.locator(".told")).to_contain_text("steps ahead of the excavator")
    expect(named(phone, "Confirm")).to_be_disabled()
    sit_down(phone, site, opening(7))
    spot(phone, "base:c1").tap()
    expect(phone.locator(".told")).to_contain_text("An AA gun has nothing to resolve")
    spot(phone, "base:a2").tap()
    expect(phone.locator(".told")).to_contain_text("works only with a die")
    expect(spot(phone, "base:c1")).to_have_attribute("aria-pressed", "true")


def test_every_quick_tap_on_undo_takes_a_move_back(phone, site):
    sit_down(phone, site, opening(5))
    named(phone, "Undo").evaluate("(undo) => { undo.click(); undo.click(); undo.click(); }")
    expect(phone.locator(".next")).to_have_text("Place a die in column A, C, D or E.")
    assert len(site.games.live.outcomes) == 2


def test_an_unused_aa_gun_is_left_out_of_the_log(page, site):
    sit_down(page, site, opening(7) + "skip c1\nskip b2")
    expect(page.locator(".log .move")).to_have_count(8)
    expect(page.locator(".log .move").first).to_have_attribute("data-move", "skip b2")


@pytest.mark.parametrize(("way", "city"), [("touch", "beijing"), ("mouse", "montreal")])
def test_a_seeded_game_is_played_from_the_screen_alone(browser, site, way, city):
    """`python -m tools.tapping.play` plays all of them."""
    setup, counts = next(setup for setup in setups() if setup.city == city), Counter()
    with browser.new_context(**SCREEN_OF[way], reduced_motion="reduce") as context:
        screen = Screen(context.new_page(), by_touch=way == "touch")
        screen.page.goto(site.url)
        play_game(screen, site.games, setup, 1, Random(1), counts)
    assert counts[WRONG_TAPS] > 0
    assert len(counts) > 6


def test_a_round_is_played_by_keyboard_and_notation_is_behind_a_key(page, site):
    sit_down(page, site, opening(1))
    page.get_by_role("button", name="grey 4", exact=True).press("Enter")
    spot(page, "base:a1").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("button", name="Research room in column B, row 2")).to_be_focused()
    expect(page.locator(".told")).to_contain_text("Grey 4 on the research room, column B")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("img", name="Purple ship in column B, row 4")).to_be_attached()
    expect(spot(page, "base:b2")).to_be_focused()
    page.keyboard.press("/")
    page.keyboard.type("<img src=x>\n")
    expect(page.locator("#notice")).to_contain_text("'<img src=x>' is not a move")
    page.get_by_label("Move", exact=True).fill("place g3 a2")
    page.keyboard.press("Enter")
    expect(page.locator(".log .move")).to_have_count(3)
    page.keyboard.press("Escape")
    expect(spot(page, "base:b2")).to_be_focused()


@pytest.mark.parametrize(("wish", "moving"), [("no-preference", True), ("reduce", False)])
def test_ships_move_unless_the_player_wants_no_motion(page, site, wish, moving):
    page.emulate_media(reduced_motion=wish)
    page.add_init_script(
        """window.moved = []; const { animate } = Element.prototype;
        Element.prototype.animate = function (...how) {
          moved.push(this.dataset.piece); return animate.apply(this, how) }"""
    )
    site.games.play(sit_down(page, site, opening(1)), parse_move("place g3 b2"))
    caught_up(page, site)
    assert ("ship sky:b3" in page.evaluate("moved")) == moving


def test_a_hint_a_one_off_change_and_resigning_reach_a_second_screen(phone, page, site):
    sit_down(phone, site, opening(2))
    page.goto(site.url)
    touch(phone, "Hint")
    expect(phone.locator('.spots [aria-pressed="true"]')).to_have_count(1)
    expect(phone.locator('.hand [aria-pressed="true"]')).to_have_count(1)
    hinted = site.games.live.entries[-1].event.move
    touch(phone, "Confirm")
    expect(page.locator(".log .move").first).to_have_attribute("data-move", str(hinted))
    touch(phone, "More", "One-off change")
    phone.get_by_label("What").select_option(label="Move or remove a ship")
    phone.get_by_label("To row").fill("9")
    phone.get_by_label("Why").fill('<b>power</b> "#1"')
    inspect(phone, "one-off")
    touch(phone, "Make the change")
    expect(page.get_by_role("img", name=re.compile("ship in column ., row 9"))).to_be_attached()
    expect(page.locator(".log .move").first).to_contain_text('<b>power</b> "#1" · not validated')
    resign(phone)
    expect(page.locator(".result")).to_contain_text("You resigned in round 1")
    touch(phone, "Rematch on the damaged side")
    expect(page.locator(".about")).to_contain_text("Roswell (damaged)")


def test_rulings_and_the_end_of_a_round_are_spoken_once(page, site):
    page.context.add_init_script(
        "window.said = []; speechSynthesis.speak = (words) => said.push(words.text)"
    )
    game_id = sit_down(page, site, opening(10))
    go(page, "settings")
    page.get_by_label("Speak rulings").check()
    follow(page, "Play")
    other = page.context.new_page()
    other.goto(site.url)
    caught_up(other, site)
    page.evaluate("said.length = 0")
    site.games.add(game_id, [(SHORT, "camera")])
    expect(page.get_by_role("alertdialog", name=SHORT.message)).to_be_visible()
    inspect(page, "ruling")
    site.games.add(game_id, [(Cleared(SHORT), "camera")])
    for change in ("end", "spawn d", None, "spawn d"):
        site.games.play(game_id, parse_move(change)) if change else site.games.undo(game_id, 1)
        caught_up(page, site)
    ruling, summary = page.evaluate("said")
    assert (ruling, other.evaluate("said")) == (SHORT.message, [])
    assert summary.startswith("Round 1 is over. Energy 4, research 1, damage 0.")


def test_a_ruling_links_to_its_rule_and_a_question_is_answered(page, site):
    game_id = sit_down(page, site, opening(2))
    site.games.add(game_id, [(SHORT, "camera")])
    follow(page, "Read the rule")
    expect(page.locator(".rules [aria-current]")).to_contain_text("by its value")
    follow(page, "Play")
    press(page, "Not now")
    page.mouse.move(0, 0)
    press(page, "Show")
    press(page, "The camera is wrong")
    asked = Question("Is that a 3?", ("base:b2",), (Answer("Yes"), Answer("No", undo=1)))
    site.games.add(game_id, [(asked, "camera")])
    press(page, "No")
    expect(page.locator(".log .move")).to_have_count(1)
    assert site.games.live.rulings == ()


def test_a_screen_reconnects_by_itself_after_a_restart(page, serve):
    server = serve("play", "--camera", "none")
    game_id = call(server, "games", {"record": opening(1)})["id"]
    page.goto(server.url)
    expect(page.locator(".log .move")).to_have_count(1)
    server.kill()
    server.wait()
    expect(page.locator(".unreachable")).to_be_visible()
    server = serve("play", "--camera", "none", port=urlsplit(server.url).port)
    call(server, f"games/{game_id}/moves", {"move": "place g3 b2"})
    expect(page.locator(".log .move")).to_have_count(2)
    expect(page.locator(".unreachable")).to_have_count(0)


def test_having_no_camera_is_no_error(page, serve):
    server = serve("play")
    page.goto(server.url)
    expect(page.locator("h1")).to_have_text("How do you want to play?")
    call(server, "games", {"record": ROUND})
    expect(named(page, "Roll for me")).to_be_visible()
    expect(page.locator(".problem")).to_have_count(0)


def test_a_missing_camera_and_port_are_named_and_the_game_goes_on(page, serve, tmp_path):
    server = serve("play", "--camera", tmp_path / "gone.mp4", "--lights", tmp_path / "no-port")
    call(server, "games", {"record": opening(1)})
    page.goto(server.url)
    expect(page.locator(".told")).to_contain_text("there is no such file")
    expect(page.locator(".strip-trouble")).to_contain_text("there is no such port")
    page.locator('.open[data-spot="base:b2"]').dblclick()
    expect(page.locator(".log .move")).to_have_count(2)
