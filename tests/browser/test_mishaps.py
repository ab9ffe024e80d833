"""Bouncing fingers, failing requests and too many tabs."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from companion.events import Answer, Question, Ruling
from companion.rules import parse_move
from tests.browser.pages import go
from tests.browser.touching import caught_up, double_tap, named, point_out, sit_down, spot, touch
from tests.support import RECORDS, ROUND, eventually, opening, outcomes_of

# A button that has opened a dialog stays busy until that is answered.
SETTLED = """() => !([...document.querySelectorAll('dialog:modal')].at(-1) ?? document)
    .querySelector('.shield, [aria-busy=true]')"""


def use_every_button(page, site, last_touch):
    """`last_touch(button)` presses each one that changes a game, which must then change once."""
    games = site.games

    def once(button, entries=1, new_games=0):
        def counts():
            return len(games.store.summaries()), len(games.live.entries) if games.live else 0

        known, logged = counts()
        wanted = (known + 1, 0) if new_games else (known, logged + entries)
        last_touch(named(page, button) if isinstance(button, str) else button)
        eventually(lambda: counts() == wanted)
        if games.live:
            caught_up(page, site)
        assert counts() == wanted

    page.goto(site.url)
    once("Teach me the game", new_games=1)
    once("Stop teaching", 0)
    once("Roll for me")
    go(page, "new")
    # The cities come late if their request has failed, and the buttons then move down.
    expect(page.get_by_role("combobox", name="City")).to_be_visible()
    page.get_by_label("Third", exact=True).check()
    once("Start the game", new_games=1)
    for outcome in outcomes_of(ROUND):
        once(point_out(page, outcome))
    assert games.live.moves == [outcome.move for outcome in outcomes_of(ROUND)]
    games.undo(games.live_id, 1)  # Undo itself takes back a move for each tap, however quick
    caught_up(page, site)
    touch(page, "More")
    once("Redo")
    page.keyboard.press("/")
    page.get_by_label("Move", exact=True).fill("roll g1 g2 g3 w4 w5")
    once(page.get_by_role("dialog").get_by_role("button", name="Play"))
    touch(page, "Close")
    once("Hint")
    games.add(games.live_id, [(Ruling(r, f"Mend {r}."), "camera") for r in ("dig", "arrow")])
    once("The camera is wrong")
    expect(page.locator(".alert h1")).to_have_text("Mend arrow.")
    once("The camera is wrong")
    games.add(games.live_id, [(Question("So?", (), (Answer("Yes"), Answer("No"))), "camera")])
    once("Yes")
    touch(page, "More", "One-off change")
    page.get_by_label("Why").fill("A card")
    once("Make the change")
    touch(page, "More")
    once("Resign", 0)
    once(page.get_by_role("dialog", name="Resign?").get_by_role("button", name="Resign"))
    once("Rematch on the damaged side", new_games=1)
    touch(page, "More", "Abandon")
    once(page.get_by_role("dialog", name="Abandon?").get_by_role("button", name="Abandon"), 0)
    expect(page.locator("h1")).to_have_text("How do you want to play?")


def test_a_double_tap_on_any_button_changes_the_game_once(phone, site):
    sent = []
    phone.clock.install()
    phone.on("request", lambda request: request.method != "GET" and sent.append(request.url))

    def last_touch(button):
        sent.clear()
        double_tap(phone, button)
        phone.wait_for_function(SETTLED)
        # A button that only opens a question changes nothing. Any other sends one change.
        asks_first = phone.get_by_role("dialog", name="Resign?").count()
        changes = [url for url in sent if re.search(r"/games(?!.*preview)", url)]
        assert len(changes) == (0 if asks_first else 1), changes

    use_every_button(phone, site, last_touch)


def test_the_game_goes_on_when_each_request_fails_once(phone, site):
    failed = set()

    def fail_the_first(route):
        kind = route.request.method, re.sub(r"\d+", "N", urlsplit(route.request.url).path)
        route.continue_() if kind in failed else route.abort()
        failed.add(kind)

    def last_touch(button):
        """A player who is told of a failure taps again."""
        name = button.inner_text()
        while True:
            phone.evaluate("document.getElementById('notice')?.replaceChildren()")
            if not button.count():  # it confirmed something, which is asked anew
                touch(phone, name)
            button.tap()
            phone.wait_for_function(SETTLED)
            if "cannot be reached" not in "".join(phone.locator("#notice").all_inner_texts()):
                return

    phone.route("**/api/**", fail_the_first)
    use_every_button(phone, site, last_touch)
    paths = {path.rsplit("/", 1)[1] for _, path in failed}
    assert paths > {"games", "board", "preview", "moves", "redo", "hint", "answer", "abandon"}


def test_the_last_positions_moves_are_not_offered_while_the_new_ones_are_lacking(phone, site):
    game_id = sit_down(phone, site, opening(1))
    spot(phone, "base:b2").tap()
    phone.route("**/taps/preview", lambda route: route.abort())
    site.games.play(game_id, parse_move("place g3 b2"))
    expect(phone.locator(".told")).to_contain_text("could not be fetched")
    expect(phone.locator(".spots .open")).to_have_count(0)
    expect(named(phone, "Confirm")).to_be_disabled()
    phone.unroute("**/taps/preview")
    caught_up(phone, site)
    expect(spot(phone, "base:c1")).to_have_class("open")
    expect(spot(phone, "base:b1")).not_to_have_class("open")


def test_a_robot_room_waits_for_the_robots_space(phone, site):
    text = (RECORDS / "new-york-won.ufs").read_text()
    move = next(o.move for o in outcomes_of(text) if getattr(o.move, "robot_space", None))
    sit_down(phone, site, text[: text.index(str(move))])
    spot(phone, move.space.spot).tap()
    expect(phone.locator(".told")).to_contain_text("Tap a marked space for the new robot.")
    expect(named(phone, "Confirm")).to_be_disabled()
    spot(phone, move.robot_space.spot).tap()
    touch(phone, "Confirm")
    eventually(lambda: site.games.live.moves[-1] == move)


def test_twelve_tabs_stay_alive_and_what_is_being_typed_stays_too(page, site):
    game_id = sit_down(page, site, opening(1))
    tabs = [page, *(page.context.new_page() for _ in range(11))]
    for tab in tabs[1:]:
        tab.set_viewport_size({"width": 390, "height": 750})
        tab.emulate_media(reduced_motion="reduce")
        tab.goto(site.url)
    go(page, f"review/{game_id}")
    page.get_by_label("Notes").fill("Half a thou")
    tabs[-1].locator('.open[data-spot="base:b2"]').dblclick()
    for tab in tabs[1:]:
        expect(tab.locator(".next")).to_have_text("Place a die in column A, C, D or E.")
    expect(page.get_by_label("Notes")).to_have_value("Half a thou")
