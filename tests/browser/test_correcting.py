"""Finding, reviewing and correcting a game on the narrowest phone."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from companion.rules import parse_record
from tests.browser.pages import follow, inspect
from tests.browser.touching import named, spot, touch
from tests.support import ROUND, call


@pytest.fixture
def small_phone(phone):
    phone.set_viewport_size({"width": 360, "height": 640})
    return phone


def all_in_view(*parts):
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)


def test_another_die_and_a_misread_one_are_told_apart_on_one_screen(small_phone, site):
    page, game_id = small_phone, site.games.start(parse_record(ROUND), live=False)
    _, jpeg = cv2.imencode(".jpg", np.full((540, 960, 3), 90, np.uint8))
    site.games.store.add_photo(game_id, range(12), jpeg.tobytes())
    page.goto(f"{site.url}#review/{game_id}")
    page.get_by_label("Show move 3", exact=True).tap()  # a grey 4 that digs 4 steps
    all_in_view(page.locator(".board"), page.locator(".where"), named(page, "Correct"))

    touch(page, "Enlarge the photo")
    assert page.locator(".enlarged img").bounding_box()["width"] > 300
    touch(page, "Zoom in")
    expect(named(page, "Zoom out")).to_be_visible()
    assert page.locator(".enlarged img").bounding_box()["width"] > 600
    touch(page, "Close", "Correct")

    dialog = page.get_by_role("dialog")
    misread = dialog.get_by_role("group", name="It was misread")
    changes = dialog.locator(".foreseen ins")
    named(misread, "grey 2").tap()
    expect(dialog).to_contain_text("4 steps ahead of the excavator and the die shows 2")
    expect(named(page, "Correct it")).to_be_disabled()

    dialog.locator('.hand [data-die="g1"]').tap()
    expect(dialog.locator(".told")).to_contain_text("the die shows 1: it can dig as far as")
    spot(dialog, "base:d3").tap()
    expect(changes.first).to_have_text("Grey 1 digs to the research room, column D, row 3")
    expect(dialog.locator(".foreseen")).not_to_contain_text("Rolled")

    named(misread, "grey 5").tap()
    expect(changes).to_contain_text(["Rolled grey 1, 3, 5", "Grey 5 digs to the energy room"])
    expect(dialog.locator(".told")).to_contain_text("The grey 4 really showed 5")
    all_in_view(dialog.locator(".board"), misread, named(page, "Correct it"))
    inspect(page, "corrector")
    touch(page, "Correct it")
    expect(page.locator(".where")).to_contain_text("Grey 5 digs to the energy room")
    moves = [str(move) for move in site.games.get(game_id).moves]
    assert moves[:3] == ["roll g1 g3 g5 w2 w6", "place g3 b2", "place g5 a3"]


def test_a_search_ignores_accents_finds_a_day_and_outlasts_back(small_phone, site):
    page = small_phone
    for name, day in [("Café", "2025-03-01"), ("New Year's Eve", "2025-12-31")]:
        game_id = call(site, "games", {"record": ROUND, "name": name, "live": False})["id"]
        call(site, f"games/{game_id}/day", {"day": day}, "PUT")
    page.goto(f"{site.url}#games")
    for words, found in [("Dec 31", "New Year's Eve"), ("cafe", "Café")]:
        page.get_by_label("Search").fill(words)
        expect(page.locator(".games a")).to_have_text([found])
    follow(page, "Café")
    expect(page.locator(".where")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Search")).to_have_value("cafe")
    expect(page.locator(".games a")).to_have_text(["Café"])


def test_an_imports_progress_is_in_view_above_a_long_history(small_phone, site, tmp_path):
    page = small_phone
    for _ in range(12):
        site.games.start(parse_record("edition: boxed"), live=False)
    page.route("**/api/imports?*", lambda route: None)  # so that the upload stays under way
    page.goto(f"{site.url}#games")
    expect(page.locator(".games a")).to_have_count(12)
    (tmp_path / "game.ufs").write_text(ROUND)
    page.get_by_label("Choose files").set_input_files(tmp_path / "game.ufs")
    all_in_view(page.get_by_role("progressbar"), named(page, "Cancel game.ufs"))
    touch(page, "Cancel game.ufs")
    expect(page.get_by_role("progressbar")).to_have_count(0)
