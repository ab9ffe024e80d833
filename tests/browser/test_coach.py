"""The coach in a real browser."""

from playwright.sync_api import expect

from companion.rules import parse_move, parse_record, play
from companion.rules.wording.captions import captioned
from tests.browser.pages import follow, go, inspect_at_both_widths, press
from tests.browser.touching import NOTATION, spot
from tests.support import RECORDS, call, outcomes_of
from tools.tapping.screen import Screen, taps_on_screen


def test_a_game_is_analysed_and_its_mistakes_become_puzzles(page, site):
    text = (RECORDS / "roswell-lost.ufs").read_text()
    site.games.start(parse_record(text), live=False)
    page.goto(f"{site.url}#review/1")
    expect(page.get_by_role("button", name="Analyse")).to_be_visible()
    expect(page.locator(".grade")).to_have_count(0)
    press(page, "Analyse")
    expect(page.locator(".costly > li")).to_have_count(3, timeout=120_000)
    worst = call(site, "games/1/analysis")["costliest"][0]
    page.get_by_label(f"Show move {worst['number']}", exact=True).click()
    expect(page.locator(".where")).to_contain_text(f"Better: {worst['better']['words']}")
    expect(page.locator(".log [aria-current=true] .grade")).to_be_visible()
    expect(page.locator(".shape.hint").first).to_be_visible()
    assert not NOTATION.search(page.locator("main").inner_text())
    inspect_at_both_widths(page, "analysis")

    page.get_by_role("button", name="Find a better move").first.click()
    for move, reply in ((worst["move"], "Try another"), (worst["better"]["move"], "Solved")):
        expect(page.get_by_role("status")).not_to_contain_text("The coach's move")
        position = outcomes_of(text)[worst["number"] - 1].before
        for tap in taps_on_screen(play(position, parse_move(move))):
            expect(page.locator(".picker")).to_have_attribute("aria-busy", "false")
            Screen(page, by_touch=False).tap(tap)
        press(page, "Make this move")
        expect(page.get_by_role("status")).to_contain_text(reply)
    inspect_at_both_widths(page, "puzzle")
    press(page, "Back to the game")

    page.get_by_label("Show move 1", exact=True).click()
    press(page, "Try a variation")
    die, space = captioned(outcomes_of(text)[1]).taps
    page.locator(f'.trial [data-die="{die}"]').first.click()
    spot(page, space).click()
    press(page, "Hint")
    expect(page.locator(".trial .hint-note")).to_have_count(3)
    inspect_at_both_widths(page, "variation")
    press(page, "Make this move")
    expect(page.locator(".trial .line li")).to_have_count(1)
    press(page, "Back to the game")
    expect(page.locator(".where")).to_contain_text("Move 1 of")
    assert site.games.get(1).moves == list(parse_record(text).moves)

    press(page, "Try again from here")
    expect(page.locator(".about")).to_contain_text("Practice: game 1")
    go(page, "games")
    expect(page.get_by_role("cell", name="0 of 1")).to_be_visible()
    follow(page, "Progress")
    expect(page.get_by_text("Each real choice cost you")).to_be_visible()
    inspect_at_both_widths(page, "progress")
    page.get_by_role("link", name="Solve one").first.click()
    expect(page.get_by_role("heading", name="Find a better move")).to_be_visible()
