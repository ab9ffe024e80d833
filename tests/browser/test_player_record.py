"""The player's record in a real browser."""

import cv2
import numpy as np
from playwright.sync_api import expect

from companion.events import Cleared, Played, Ruling, Stood
from companion.rules import parse_move, parse_record
from companion.store.database import Label
from tests.browser.pages import downloaded, follow, go, inspect, press
from tests.record.test_player_record import REROLL, stored
from tests.support import call, opening

RESIGN = Played(parse_move("resign"))
MISCOUNT = Ruling("research-room", "Research goes back to 0.")
PHOTO = cv2.imencode(".jpg", np.full((90, 160, 3), 120, np.uint8))[1].tobytes()


def test_habits_totals_and_a_result_entered_by_hand(phone, site):
    page, store = phone, site.games.store
    for _ in range(2):
        stored(store, REROLL, Cleared(REROLL), RESIGN, photo=PHOTO)
    slip = Played(parse_move("slip research-room research=6"))
    stored(store, MISCOUNT, slip, Stood(MISCOUNT), RESIGN, label=Label("<b>Bold</b>"))
    page.goto(f"{site.url}#new")
    expect(page.get_by_role("note")).to_contain_text("Forgotten reroll: twice in your last 3 games")
    expect(page.get_by_role("note")).to_contain_text("After you place a white die")

    go(page, "games")
    follow(page, "Record")
    expect(page.get_by_role("heading", name="Forgotten reroll: twice in 3 games")).to_be_visible()
    expect(page.locator(".cases img").first).to_have_js_property("naturalWidth", 160)
    expect(page.locator(".costly")).to_contain_text(
        "<b>Bold</b>, round 1: research counted wrongly gave you", timeout=120_000
    )

    press(page, "Enter a result")
    page.get_by_label("Played on").fill("2999-01-01")
    page.get_by_label("City").select_option("new-york")
    page.get_by_label("Minutes").fill("70")
    press(page, "Save the result")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("is in the future")
    inspect(page, "result")
    page.get_by_label("Played on").fill("2024-03-01")
    press(page, "Save the result")
    expect(page.locator(".entered")).to_contain_text("Won: New York, threat 0")
    expect(page.locator(".figures")).to_contain_text("1 won, 3 lost")
    inspect(page, "record")
    assert len(downloaded(page, "Export all games as CSV").read_text("utf-8").splitlines()) == 5

    press(page, "Change")
    page.get_by_label("Lost").check()
    page.get_by_label("Cause").select_option("mothership")
    press(page, "Save the result")
    expect(page.locator(".bars")).to_contain_text("The mothership arrived")
    press(page, "Delete")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator(".figures")).to_contain_text("0 won, 3 lost")


def test_a_search_survives_back_and_a_game_is_dated_posted_and_exported(page, site):
    site.games.start(parse_record(opening(1)), live=False, name="Elsewhere")
    fatal = "edition: boxed\nadopt damage=6 ships=a15\nroll g1 g6 g6 w6 w6\nplace g6 a2"
    site.games.start(parse_record(fatal), live=False, name="Café / #1")
    page.goto(f"{site.url}#games")
    page.get_by_label("Search").fill("cafe / #1")
    expect(page.locator(".games li")).to_have_count(1)
    expect(page.locator(".games li")).to_contain_text("taken on trust at move 1")
    follow(page, "Café / #1")
    page.get_by_label("Played on").fill("2024-12-31")
    press(page, "Save the date")
    expect(page.get_by_text("The date is saved.")).to_be_visible()

    press(page, "QR code for BG Stats")
    code = page.get_by_alt_text("A QR code")
    expect(code).to_have_js_property("complete", True)
    picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    read = cv2.QRCodeDetectorAruco().detectAndDecode(cv2.resize(picture, None, fx=2, fy=2))[0]
    assert read == call(site, "games/2/review")["bg_stats"]
    press(page, "Close")
    exported = downloaded(page, "Page")

    page.go_back()
    expect(page.get_by_label("Search")).to_have_value("cafe / #1")
    expect(page.locator(".games li")).to_contain_text("Dec 31, 2024")

    page.goto(exported.rename(exported.with_suffix(".html")).as_uri())
    expect(page.locator(".costly > li")).to_have_count(1)
    expect(page.locator(".where")).to_contain_text("Blunder")
    inspect(page, "exported")
