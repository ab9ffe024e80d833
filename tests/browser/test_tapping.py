"""The moves that need the most room on the table page, on the narrowest phone and by mouse."""

from collections import Counter
from random import Random

from playwright.sync_api import expect

from companion.rules import parse_move, play
from tests.browser.touching import caught_up, named, sit_down, spot, touch
from tests.support import opening
from tools.tapping.play import play_move
from tools.tapping.screen import Screen

CROWDED = """edition: boxed
characters: moss-raise aumann-set
waive: die-not-rolled white-rerolls no-free-reroll
roll g1 g2 g3 w4 w5
place g1 b2
moss b2+1 g3+1
aumann g2 6
place w1 a2
place g5 c1
"""


def test_confirm_and_a_hint_stay_whole_with_powers_and_waivers_at_360_px(phone, site):
    phone.set_viewport_size({"width": 360, "height": 640})
    screen = Screen(phone, by_touch=True)  # it checks that all fits whenever it reads
    sit_down(phone, site, "\n".join(CROWDED.splitlines()[:5]))
    touch(phone, "Hint")
    expect(phone.locator(".told .preview")).to_be_visible()
    screen.read()
    phone.reload()
    for line in CROWDED.splitlines()[5:]:
        outcome = play(site.games.live.state, parse_move(line))
        play_move(screen, site.games, outcome, Random(1), Counter())
    die = phone.locator('[data-piece="worker base:b2"]').bounding_box()
    cost = phone.locator(".room.research .cost text").first.bounding_box()
    assert die["y"] - die["height"] < cost["y"] < die["y"] + die["height"]  # it is that room's
    assert cost["x"] + cost["width"] <= die["x"]
    expect(named(phone, "Roll again")).to_be_in_viewport(ratio=1)


def test_a_click_previews_and_a_second_places_with_no_refusal(page, site):
    sit_down(page, site, opening(1))
    screen = Screen(page, by_touch=False)
    for number, space in enumerate(["base:b2", "base:a2"], 1):
        screen.pick((space,))
        assert len(site.games.live.outcomes) == number
        spot(page, space).click()
        expect(page.locator(".log .move")).to_have_count(number + 1)
        caught_up(page, site)
        assert screen.read() == ([], "")
