"""Reviewing, correcting, importing and exporting, in a real browser at two widths."""

import base64
import csv
import json
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from companion.rules import parse_record
from tests.browser.pages import downloaded, follow, go, inspect, press
from tests.support import RECORDS, ROUND, call, opening

SLY = "=cmd|</script><img src=x onerror=alert(1)>"


def test_a_record_is_imported_corrected_named_and_exported(any_page, serve, tmp_path):
    page, server = any_page, serve("play", "--camera", "none")
    live = call(server, "games", {"record": opening(0)})["id"]
    page.goto(f"{server.url}#games")
    (tmp_path / "old.ufs").write_text("\ufeff" + ROUND.upper(), "utf-8", newline="\r\n")
    page.get_by_label("Choose files").set_input_files(tmp_path / "old.ufs")
    expect(page.locator(".where")).to_contain_text("Move 12 of 12")
    assert call(server, "table")["game"]["id"] == live
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".where")).to_contain_text("Move 11 of 12")

    page.get_by_label("Show move 2", exact=True).click()
    press(page, "Correct")
    page.get_by_role("dialog").locator('button[data-spot="base:c2"]').click()
    expect(page.locator(".foreseen")).to_contain_text("aside")
    inspect(page, "correction")
    press(page, "Correct it")
    expect(page.locator(".log .move")).to_have_count(3)
    expect(page.get_by_role("heading", name="9 moves kept aside")).to_be_visible()
    press(page, "Undo the correction of move 2")
    press(page, "Undo it")
    expect(page.locator(".log .move")).to_have_count(12)

    page.get_by_label("Name").fill(SLY)
    page.get_by_label("Notes").fill("Rainy Sunday")
    press(page, "Save the name and notes")
    expect(page.locator("h1")).to_contain_text(SLY)
    rows = list(csv.DictReader(downloaded(page, "CSV").read_text("utf-8-sig").splitlines()))
    assert (rows[1]["game"], rows[1]["move"]) == (f"'{SLY}", "place g3 b2")
    assert len(json.loads(downloaded(page, "JSON").read_text())["positions"]) == 13
    (tmp_path / "page.html").write_bytes(downloaded(page, "Page").read_bytes())

    press(page, "Delete")
    press(page, "Bring it back")
    expect(page.get_by_role("button", name="Delete")).to_be_visible()
    follow(page, "Review")
    page.get_by_label("Search").fill("rainy")
    expect(page.locator(".games a")).to_have_text([SLY])
    inspect(page, "games")

    server.kill()
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.locator("h1")).to_contain_text(SLY)
    expect(page.locator(".notes")).to_have_text("Rainy Sunday")


def test_the_page_of_ufs_review_steps_through_the_game_by_itself(any_page, ufs, tmp_path):
    assert ufs("review", RECORDS / "roswell-won.ufs", "-o", tmp_path / "r.html").returncode == 0
    page, fetched = any_page, []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto((tmp_path / "r.html").as_uri())
    expect(page.locator("#research")).to_have_text("16")
    inspect(page, "report")
    press(page, "Start")
    expect(page.locator("#research")).to_have_text("0")
    assert len([url for url in fetched if not url.startswith("data:")]) == 1
    assert ufs("review", RECORDS / "illegal-one-digger.ufs", "-o", tmp_path / "no").returncode == 1


def drop(page, path):
    files = page.evaluate_handle(
        """([name, data]) => {
          const files = new DataTransfer();
          files.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
          return files;
        }""",
        [path.name, base64.b64encode(path.read_bytes()).decode()],
    )
    page.dispatch_event("main", "drop", {"dataTransfer": files})


def shows_a_photo(page):
    photo = page.get_by_alt_text("The table at this move")
    expect(photo).to_have_js_property("naturalWidth", 960)


def test_a_dropped_film_keeps_its_photos_in_the_review_an_export_and_a_backup(
    page, serve, short_film, tmp_path
):
    server = serve("play", "--camera", "none")
    call(server, "games", {"record": opening(1)})
    page.goto(server.url)
    expect(page.locator(".table-page")).to_be_visible()
    drop(page, short_film)
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(".where")).to_contain_text("Move 3 of 3", timeout=150_000)
    shows_a_photo(page)
    assert call(server, "table")["game"]["moves"] == 1
    inspect(page, "film")
    press(page, "Play the film from here")
    expect(page.get_by_role("dialog").locator(".film")).to_be_visible()
    press(page, "Close")
    (tmp_path / "page.html").write_bytes(downloaded(page, "Page").read_bytes())

    go(page, "settings")
    backup = downloaded(page, "Back up everything")
    inspect(page, "settings")
    elsewhere = serve("play", "--camera", "none", data="other")
    call(elsewhere, "games", {"record": ROUND})
    page.goto(f"{elsewhere.url}#settings")
    page.get_by_label("Restore a backup").set_input_files(backup)
    press(page, "Restore")
    expect(page.locator("#notice")).to_have_text("Restored.")
    go(page, "review/2")
    shows_a_photo(page)
    go(page, "settings")
    press(page, "Undo the last restore")
    with page.expect_response("**/restore/undo"):
        press(page, "Undo the restore")
    assert call(elsewhere, "table")["game"]["moves"] == 12
    page.goto((tmp_path / "page.html").as_uri())
    shows_a_photo(page)


def test_a_finished_game_offers_a_result_card_and_a_link_that_is_not_followed(page, site):
    site.games.start(parse_record((RECORDS / "roswell-won.ufs").read_text()), live=False)
    hosts = set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    page.goto(f"{site.url}#review/1")
    link = page.get_by_role("link", name="Post to BG Stats").get_attribute("href")
    assert json.loads(parse_qs(urlsplit(link).query)["data"][0])["players"][0]["winner"]
    press(page, "Result card")
    card = page.get_by_role("dialog").get_by_role("img").first
    expect(card).to_be_visible()
    inspect(page, "result-card")
    assert hosts <= {"127.0.0.1", None}
