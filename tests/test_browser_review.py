"""Reviewing, correcting, importing and exporting, in a real browser at two widths."""

import csv
import json

from playwright.sync_api import expect

from tests.pages import downloaded, follow, inspect, press
from tests.support import RECORDS, ROUND, call, opening

SLY = "=cmd|</script><img src=x onerror=alert(1)>"


def test_a_record_is_imported_corrected_named_and_exported(any_page, serve, tmp_path):
    page, server = any_page, serve("play", "--camera", "none")
    live = call(server, "games", {"record": opening(0)})["id"]
    page.goto(f"{server.url}#games")
    (tmp_path / "old.ufs").write_text("\ufeff" + ROUND.upper(), "utf-8", newline="\r\n")
    page.get_by_label("Record to import").set_input_files(tmp_path / "old.ufs")
    expect(page.locator(".where")).to_contain_text("Move 12 of 12")
    assert call(server, "table")["game"]["id"] == live
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".where")).to_contain_text("Move 11 of 12")

    page.get_by_label("Show move 2", exact=True).click()
    page.get_by_label("Move 2", exact=True).fill("place g3 c2")
    press(page, "Correct")
    expect(page.get_by_role("dialog")).to_contain_text("It stops at move 3")
    inspect(page, "correction")
    press(page, "Correct it")
    expect(page.locator(".where")).to_contain_text("Move 3 of 3")
    expect(page.locator(".log .move")).to_have_count(3)

    page.get_by_label("Name").fill(SLY)
    page.get_by_label("Notes").fill("Rainy Sunday")
    press(page, "Save the name and notes")
    expect(page.locator("h1")).to_contain_text(SLY)
    rows = list(csv.DictReader(downloaded(page, "CSV").read_text("utf-8-sig").splitlines()))
    assert (rows[1]["game"], rows[1]["move"]) == (f"'{SLY}", "place g3 c2")
    assert len(json.loads(downloaded(page, "JSON").read_text())["positions"]) == 4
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


def test_the_coach_analyses_a_game_and_offers_another_try(any_page, serve):
    page, server = any_page, serve("play", "--camera", "none")
    record = (RECORDS / "roswell-lost.ufs").read_text()
    game_id = call(server, "games", {"record": record, "live": False})["id"]
    page.goto(f"{server.url}#review/{game_id}")
    press(page, "Analyse")
    expect(page.locator(".costly li")).to_have_count(3, timeout=120_000)
    page.get_by_role("button", name="Show the position").first.click()
    inspect(page, "review")
    page.locator(".costly").get_by_role("button", name="Try again from here").first.click()
    expect(page.locator(".about")).to_contain_text(f"Practice: game {game_id}")
    follow(page, "Review")
    expect(page.get_by_role("cell", name="0 of 1")).to_be_visible()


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


def test_a_backup_is_restored_and_the_restore_undone(any_page, serve):
    page, server = any_page, serve("play", "--camera", "none")
    call(server, "games", {"record": ROUND})
    page.goto(f"{server.url}#settings")
    backup = downloaded(page, "Back up everything")
    inspect(page, "settings")
    call(server, "games", {"record": opening(1)})
    page.get_by_label("Restore a backup").set_input_files(backup)
    press(page, "Restore")
    expect(page.locator("#notice")).to_have_text("Restored.")
    assert call(server, "games")["total"] == 1
    press(page, "Undo the last restore")
    with page.expect_response("**/restore/undo"):
        press(page, "Undo the restore")
    assert call(server, "table")["game"]["moves"] == 1
