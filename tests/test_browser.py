"""The dashboard in a real browser, against the real command."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from companion.events import Ruling
from companion.rules import parse_record, replay
from companion.rules.moves import Dismiss, End, Invoke, Place, Roll, Skip, Spawn, Use
from companion.table.table import Table
from companion.web.app import serving
from tests.pages import downloaded, inspect, press
from tests.support import RECORDS, call, opening, outcomes_of


def tap(page, outcome):
    match move := outcome.move:
        case Roll(dice):
            for row, die in enumerate(dice):
                page.locator(".pick").nth(row).locator("button").nth(die.value - 1).click()
            page.get_by_role("button", name="Record roll").click()
        case Invoke("six", (die,)):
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
    page.get_by_role("combobox", name="City", exact=True).select_option(setup.city)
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
    exported = downloaded(page, "Record").read_text()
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
    press(page, "Save")
    expect(page.get_by_label("purple ship on e4")).to_be_visible()
    expect(page.locator(".withdrawn")).to_contain_text("place g3 b2")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_label("purple ship on e0")).to_be_visible()

    page.get_by_label("Type a move").fill("<img src=x>")
    press(page, "Play")
    expect(page.locator("#notice")).to_contain_text("'<img src=x>' is not a move")
    inspect(page, "refusal")


def test_a_newcomer_is_taught_and_plays_by_keyboard(any_page, serve):
    page = any_page
    page.goto(serve("play", "--camera", "none").url)
    expect(page.locator(".difficulty")).to_contain_text("The coach won")
    inspect(page, "new-game")
    press(page, "Teach me the game")
    expect(page.locator(".lesson")).to_contain_text("Put the excavator on e3")
    inspect(page, "lesson")
    page.get_by_role("button", name="Roll for me").press("Enter")
    expect(page.locator(".lesson")).to_contain_text("Every die has two effects")
    page.locator('[data-space="e3"]').focus()
    expect(page.locator(".preview")).to_contain_text("The excavator stands on e3")
    page.locator('[data-space="a2"]').focus()
    expect(page.locator(".preview")).to_contain_text("The ship on a0 descends")
    expect(page.locator(".landing")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator(".lesson")).to_contain_text("One die in each column")
    expect(page.locator('[data-space="a2"]')).to_be_focused()
    press(page, "Undo")
    expect(page.locator(".withdrawn")).to_have_count(1)
    press(page, "Redo")
    expect(page.locator('.log [data-number="2"]')).to_contain_text("a2")
    press(page, "Stop teaching")
    expect(page.locator(".lesson")).to_have_count(0)


def test_a_hint_a_one_off_change_and_resigning_reach_a_second_screen(any_page, serve):
    page, server = any_page, serve("play", "--camera", "none")
    call(server, "games", {"record": opening(2)})
    other = page.context.new_page()
    for screen in (other, page):
        screen.goto(server.url)
    press(page, "Hint")
    expect(page.locator(".hints button")).to_have_count(3)
    page.get_by_text("One-off change").click()
    inspect(page, "table")
    page.locator(".hints .best").click()
    expect(other.locator(".log")).to_contain_text("Hint: place")
    expect(page.locator(".game")).to_have_attribute("data-revision", "3")
    page.get_by_text("One-off change").click()
    page.get_by_label("What").select_option(label="Move or remove a ship")
    page.get_by_label("To", exact=True).fill("c9")
    page.get_by_label("Why").fill('<b>power</b> "#1"')
    press(page, "Make the change")
    expect(other.get_by_label("purple ship on c9")).to_be_visible()
    expect(other.locator(".move").first).to_contain_text("not validated")
    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(other.locator("h1")).to_have_text("You lost.")
    press(page, "Rematch on the damaged side")
    expect(other.locator("#about-part")).to_contain_text("Roswell (damaged)")


def test_a_ruling_is_spoken_and_links_to_its_rule(page, store):
    page.add_init_script(
        "window.said = []; speechSynthesis.speak = (words) => said.push(words.text)"
    )
    with Table(store, None, None) as table, serving(table, 0) as (port, _):
        game_id = table.games.start(parse_record(opening(2)))
        page.goto(f"http://127.0.0.1:{port}/#settings")
        page.get_by_label("Speech").check()
        page.get_by_role("link", name="Table").click()
        expect(page.locator(".move")).to_have_count(2)
        ruling = Ruling("descend", "Move the ship on b2 to b3.", ("sky:b2", "sky:b3"))
        table.games.add(game_id, [(ruling, "camera")])
        expect(page.locator(".alert")).to_contain_text(ruling.message)
        assert page.evaluate("said")[-1] == ruling.message
        inspect(page, "ruling")
        page.get_by_role("link", name="Read the rule").click()
        expect(page.locator(".rules [aria-current]")).to_contain_text("come down by its value")
        inspect(page, "rules")
        explained = " ".join(
            page.locator(".rules li").evaluate_all("all => all.map(li => li.dataset.rules)")
        )
        manual = (
            (RECORDS.parents[1] / "docs/records.md")
            .read_text()
            .split("## Rule ids")[1]
            .split("##")[0]
        )
        assert set(re.findall(r"`([a-z]+-[a-z-]+)`", manual)) <= set(explained.split())


def test_a_screen_reconnects_by_itself_after_a_restart(page, serve):
    server = serve("play", "--camera", "none")
    game_id = call(server, "games", {"record": opening(1)})["id"]
    page.goto(server.url)
    expect(page.locator(".move")).to_have_count(1)
    server.kill()
    server.wait()
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    server = serve("play", "--camera", "none", port=urlsplit(server.url).port)
    call(server, f"games/{game_id}/moves", {"move": "place g3 b2"})
    expect(page.locator(".move")).to_have_count(2)


def test_the_demos_moves_arrive_from_the_camera(page, serve):
    page.goto(serve("demo", "--speed", "4").url)
    seen = page.locator('.move[data-source="camera"]')
    expect(seen.filter(has_text="place")).not_to_have_count(0)
    page.wait_for_function("() => document.querySelector('#picture-part img')?.naturalWidth > 0")
    expect(page.locator('.led i[style*="rgb(0, 226, 255)"]')).not_to_have_count(0)  # a landing
    expect(seen.locator("code", has_text="end")).not_to_have_count(0, timeout=120_000)
    inspect(page, "demo")


def test_a_missing_camera_and_port_are_named_and_the_game_goes_on(page, serve, tmp_path):
    server = serve("play", "--camera", tmp_path / "gone.mp4", "--lights", tmp_path / "no-port")
    call(server, "games", {"record": opening(1)})
    page.goto(server.url)
    expect(page.locator("#camera-part")).to_contain_text("there is no such file")
    expect(page.locator("#strip-part")).to_contain_text("there is no such port")
    page.locator('[data-space="b2"]').click()
    expect(page.locator(".move")).to_have_count(2)
