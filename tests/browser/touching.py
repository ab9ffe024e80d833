"""Playing on the table page with a finger."""

import re

from playwright.sync_api import expect

from companion.library.games import revision
from companion.rules import parse_record
from companion.rules.moves import Place, Roll
from tools.tapping.screen import Screen, taps_on_screen

SCREENS = [(360, 700), (820, 1100), (1366, 680)]
NOTATION = re.compile(r"\b[a-egw]\d+\b")


def sit_down(page, site, record, **label):
    """Starts a game and opens the table page on it."""
    game_id = site.games.start(parse_record(record), **label)
    if page.url != site.url:
        page.goto(site.url)
    caught_up(page, site)
    return game_id


def caught_up(page, site):
    shown = f"{site.games.live_id}.{revision(site.games.live)}"
    expect(page.locator(".table-page")).to_have_attribute("data-ready", shown)


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def touch(page, *names):
    for name in names:
        named(page, name).tap()


def spot(page, name):
    return page.locator(f'button[data-spot="{name}"]')


def double_tap(page, target):
    """The second tap lands on whatever has come under the finger, once the first has worked.

    The page's clock, which must be installed, puts 150 ms between them however busy the machine is.
    """
    target.tap(trial=True)
    box = target.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.touchscreen.tap(*middle)
    page.wait_for_timeout(150)
    page.clock.run_for(150)
    page.touchscreen.tap(*middle)
    page.clock.resume()


def point_out(page, outcome):
    """Taps until only the last touch is lacking, and gives the button for that."""
    screen, move = Screen(page, by_touch=True), outcome.move
    if isinstance(move, Roll):
        screen.enter_roll(move)
        return named(page, "Record the roll")
    screen.pick(taps_on_screen(outcome))
    screen.check_preview(outcome)
    return spot(page, move.space.spot) if isinstance(move, Place) else named(page, "Confirm")
