"""Playing on the table page with a finger."""

import re

from playwright.sync_api import expect

from companion.library.games import revision
from companion.rules import parse_record
from companion.rules.chance import draws
from companion.rules.engine import owed
from companion.rules.moves import Dismiss, End, Invoke, Place, Roll, Skip, Spawn
from companion.rules.wording.captions import captioned
from companion.rules.wording.narration import headline

SCREENS = [(390, 750), (820, 1100), (1366, 680)]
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
    move, taps = outcome.move, [str(tap) for tap in captioned(outcome).taps]
    match move:
        case _ if draws(outcome.before):
            touch(page, "Enter my draw")
            return named(page, captioned(outcome).text)
        case Roll(dice):
            touch(page, "Enter my roll")
            for row, die in enumerate(dice):
                page.locator(".pick").nth(row).locator("button").nth(die.value - 1).tap()
            return named(page, "Record the roll")
        case Invoke() if not owed(outcome.before):
            touch(page, "Powers", f"Use {captioned(outcome).power.name}")
        case Dismiss():
            touch(page, "More", "Take a robot off")
        case End():
            touch(page, "End the round")
    shown = page.locator(".told .preview")
    for tap in taps:
        if isinstance(move, Spawn | Invoke | Dismiss) and page.locator(".told .preview b").count():
            break  # there is only one way left
        (spot(page, tap) if ":" in tap else page.locator(f'[data-die="{tap}"]').first).tap()
    if isinstance(move, Skip):
        touch(page, "Leave it unused")
    if not isinstance(move, Place) and headline(outcome) not in shown.inner_text():
        page.get_by_role("button", name=re.compile("Other ways|List the ways")).tap()
        page.get_by_role("dialog").get_by_role("button", name=headline(outcome)).first.tap()
    if isinstance(move, Place):
        expect(shown).to_contain_text(headline(outcome))
        return spot(page, move.space.spot)
    return named(page, "Confirm")
