"""The dashboard in a real browser, against the real command."""

import pytest
from playwright.sync_api import expect

from companion.rules import parse_record, replay
from companion.rules.moves import Dismiss, End, Place, Roll, Six, Skip, Spawn, Use
from tests.support import RECORDS, ROUND, call, opening, outcomes_of


def tap(page, outcome):
    match move := outcome.move:
        case Roll(dice):
            for row, die in enumerate(dice):
                page.locator(".pick").nth(row).locator("button").nth(die.value - 1).click()
            page.get_by_role("button", name="Record roll").click()
        case Six(die):
            page.locator(f'[data-die="{die}"]').first.click()
            page.get_by_role("button", name="to 6").click()
        case Place(die, space):
            page.locator(f'[data-die="{die}"]').first.click()
            page.locator(f'[data-space="{space}"]').click()
        case Use(space, robot_space):
            room = outcome.before.board.room_at.get(space)
            spaces = [space] if space == outcome.before.digger else room.spaces
            page.locator(", ".join(f'[data-move="use {s}"]' for s in spaces)).click()
            if robot_space:
                page.locator(f'[data-space="{robot_space}"]').click()
        case Skip(space):
            page.get_by_role("button", name=f"Skip {space}").click()
        case Dismiss(space):
            page.get_by_role("button", name=f"Dismiss robot {space}").click()
        case End():
            page.get_by_role("button", name="End the round").click()
        case Spawn(columns):
            regular = outcome.before.regular_waiting
            alike = sorted(columns[:regular]) + sorted(columns[regular:])
            offered = page.locator("[data-move]").evaluate_all(
                "all => all.map(b => b.dataset.move)"
            )
            same = next(
                line
                for line in offered
                if sorted(line.split()[1 : regular + 1]) + sorted(line.split()[regular + 1 :])
                == alike
            )
            page.locator(f'[data-move="{same}"]').click()
        case _:
            pytest.fail(f"no way to tap {move}")


def test_a_whole_game_is_played_by_taps_then_reviewed_and_exported(page, serve):
    text = (RECORDS / "new-york-won.ufs").read_text()
    setup, outcomes = parse_record(text).setup, outcomes_of(text)
    page.goto(serve("play", "--camera", "none").url)
    page.get_by_label("City").select_option(setup.city)
    for tile, hard in zip(("Top", "Second", "Third", "Bottom"), setup.hard, strict=True):
        page.get_by_label(tile, exact=True).set_checked(hard)
    page.get_by_role("button", name="Start the game").click()
    for number, outcome in enumerate(outcomes):
        expect(page.locator(".game")).to_have_attribute("data-revision", str(number))
        tap(page, outcome)
    expect(page.locator("h1")).to_contain_text("You won")
    expect(page.locator("#research")).to_have_text("17")

    page.get_by_role("link", name="Review the game").click()
    expect(page.get_by_text("Every move is validated.")).to_be_visible()
    expect(page.locator(".log .move")).to_have_count(len(outcomes))
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("#research")).to_have_text("0")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the record").click()
    exported = download.value.path().read_text()
    assert replay(parse_record(exported)).to_json() == outcomes[-1].after.to_json()


def test_moves_are_refused_corrected_and_undone_on_a_phone(page, serve):
    server = serve("play", "--camera", "none")
    call(server, "games", {"record": opening(2)})
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(server.url)
    page.locator('[data-space="b1"]').click()
    expect(page.locator("#notice")).to_contain_text("Column b already has a worker, on b2")

    page.get_by_label("Correct move 2").click()
    page.get_by_label("Move 2", exact=True).fill("place g4 e2")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("purple ship on e4")).to_be_visible()
    expect(page.locator(".withdrawn")).to_contain_text("place g3 b2")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_label("purple ship on e0")).to_be_visible()

    page.get_by_label("Type a move").fill("<img src=x>")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#notice")).to_contain_text("'<img src=x>' is not a move")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_demos_moves_arrive_from_the_camera(page, serve):
    page.goto(serve("demo", "--speed", "4").url)
    seen = page.locator('.move[data-source="camera"]')
    expect(seen.filter(has_text="place")).not_to_have_count(0)
    page.wait_for_function("() => document.querySelector('#picture-part img')?.naturalWidth > 0")
    expect(page.locator('.led i[style*="rgb(0, 226, 255)"]')).not_to_have_count(0)  # a landing
    expect(seen.locator("code", has_text="end")).not_to_have_count(0, timeout=120_000)


def test_a_record_is_imported_without_displacing_the_live_game(page, serve, tmp_path):
    server = serve("play", "--camera", tmp_path / "gone.mp4", "--lights", tmp_path / "no-port")
    live = call(server, "games", {"record": opening(0)})["id"]
    page.goto(server.url)
    expect(page.locator("#camera-part")).to_contain_text("there is no such file")
    expect(page.locator("#strip-part")).to_contain_text("there is no such port")
    page.get_by_role("link", name="Games").click()
    (tmp_path / "old.ufs").write_text("\ufeff" + ROUND.upper(), "utf-8", newline="\r\n")
    page.get_by_label("Record to import").set_input_files(tmp_path / "old.ufs")
    expect(page.locator(".log .move")).to_have_count(12)
    assert call(server, "table")["game"]["id"] == live
