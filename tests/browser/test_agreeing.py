"""Under a simulated camera the app is made wrong in each way, and a touch or two puts it right."""

import re
from copy import deepcopy

from playwright.sync_api import expect

from companion.events import Answer, Played, Question, Ruling, Stood, with_own_tiles
from companion.library.agreeing.printed_values import values_of
from companion.library.agreeing.ways import own_tiles_with
from companion.library.own_tiles import OwnTiles
from companion.rules import lay_out, parse_move, parse_record
from companion.rules.steps.adopt import changes_between
from companion.verdict import verdict
from tests.browser.pages import go, inspect, resign
from tests.browser.touching import caught_up, named, sit_down, touch
from tests.browser.watched import watched_site
from tests.support import opening

BOARD = lay_out(parse_record(opening(0)).setup)
PHONE, LAPTOP = {"width": 360, "height": 700}, {"width": 1366, "height": 680}
ROLL = "roll g3 g4 g1 w2 w6"
SHORT_DESCENT = "place g3 b2; slip descend ships=a0,b4,c0,d0,e0"


def said(site):
    return [e.event for e in site.games.live.entries if isinstance(e.event, Ruling | Question)]


def alert(page):
    return page.get_by_role("alertdialog")


def agrees(site):
    return changes_between(site.games.live.state, site.real.state) == ()


def plays_on_undisturbed(page, site, until):
    """The alert has gone, and no other comes while the player goes on."""
    expect(alert(page)).to_have_count(0)
    before = said(site)
    site.real.rest()
    site.real.play_until(until)
    site.real.rest()
    assert said(site) == before
    assert agrees(site)
    caught_up(page, site)
    expect(page.locator(".alert, .passed-ruling")).to_have_count(0)


def next_round(state):
    return state.round > 1 and state.workers


def test_a_misread_die_and_a_wrong_tile_take_two_touches_each(phone, store):
    upper = deepcopy(values_of(BOARD)["upper-base"])
    upper["rooms"][6]["modifier"] = 3
    printed = with_own_tiles(BOARD, own_tiles_with(BOARD, "upper-base", upper))
    with watched_site(store, BOARD.setup, printed) as site:
        real = site.real
        phone.goto(site.url)
        expect(named(phone, "Enter my roll")).to_be_visible()
        expect(named(phone, "Roll for me")).to_have_count(0)

        real.play(ROLL)
        real.place_worn_die("place g3 b2", looks_like=4)
        real.rest()
        expect(alert(phone)).to_contain_text("Grey 4")
        inspect(phone, "agree-ruling")
        touch(phone, "You misread that die")
        faces = phone.get_by_role("group", name="The die on the research room in column B")
        expect(faces.get_by_role("button")).to_have_count(6)
        inspect(phone, "agree-die")
        faces.get_by_role("button", name="grey 3").tap()
        expect(phone.locator(".agreement")).to_contain_text("is a grey 3")
        inspect(phone, "agree-after-die")

        real.play("place g4 a1", "place g1 c1", "place w6 d2", "roll w4", "place w4 e2", "use d2")
        assert len(said(site)) == 1
        real.play("use b2")
        real.rest()
        touch(phone, "My tile says otherwise")
        modifiers = phone.get_by_role("group", name="Modifier of the research room in column B")
        expect(modifiers).to_be_in_viewport()
        inspect(phone, "agree-tile")
        modifiers.get_by_role("button", name="+3").tap()
        expect(phone.locator(".agreement")).to_contain_text("judged again")
        (correction,) = OwnTiles(store).all()
        assert (correction.corrects, correction.values) == ("Upper base A", upper)

        touch(phone, "Undo")
        expect(alert(phone)).to_be_visible()
        assert OwnTiles(store).all() == []
        touch(phone, "My tile says otherwise")
        modifiers.get_by_role("button", name="+3").tap()
        expect(phone.locator('[data-spot="base:b2"]')).to_have_attribute(
            "aria-label", re.compile(r"\+3")
        )

        plays_on_undisturbed(phone, site, until=lambda state: state.round > 2 and state.workers)
        resign(phone)
        expect(phone.locator(".result")).to_contain_text("Every move is validated.")
        touch(phone, "More", "Moves so far")
        log = phone.get_by_role("list", name="Log")
        expect(log.get_by_text("The error was the app's.")).to_have_count(3)
        expect(log).not_to_contain_text("AA gun in column A unused")


def test_a_slip_is_rewound_or_let_stand_and_the_table_is_taken_by_one_key_each(page, store):
    with watched_site(store, BOARD.setup, BOARD) as site:
        real = site.real
        page.set_viewport_size(LAPTOP)
        page.goto(site.url)
        page.locator(".next").click()  # A first touch allows sound.
        real.play(ROLL)
        rolled = real.state
        real.play(SHORT_DESCENT)
        real.rest()
        expect(alert(page)).to_contain_text("The ship drops 3.")
        inspect(page, "agree-ruling")

        real.play("place g4 a1", "place g1 c1")
        expect(page.locator(".passed-ruling")).to_contain_text("2 moves ago: a wrong descent.")
        expect(alert(page)).to_have_count(0)
        expect(page.locator(".gauges")).to_be_in_viewport(ratio=1)
        inspect(page, "agree-passed")
        page.set_viewport_size(PHONE)
        for part in (".gauges", ".passed-ruling", '[data-spot="base:a6"]'):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        inspect(page, "agree-passed")
        page.set_viewport_size(LAPTOP)

        page.keyboard.press("r")
        expect(alert(page)).to_contain_text("Take the grey 3 off the research room")
        expect(alert(page).locator('.evidence .shape[data-path="sky:b4 sky:b0"]')).to_be_visible()
        photo = alert(page).get_by_role("img", name="The table as it was")
        expect(photo).to_have_js_property("complete", True)
        assert photo.evaluate("picture => picture.naturalWidth") > 0
        inspect(page, "agree-rewind")
        page.set_viewport_size(PHONE)
        inspect(page, "agree-rewind")
        page.set_viewport_size(LAPTOP)
        real.rest()
        expect(alert(page)).to_be_visible()
        real.arrange(rolled)
        real.rest()
        expect(alert(page)).to_have_count(0)

        real.play(SHORT_DESCENT)
        real.rest()
        expect(alert(page)).to_contain_text("The ship drops 3.")
        page.keyboard.press("s")
        expect(page.locator(".log")).to_contain_text("a wrong descent. The error was yours.")
        page.keyboard.press("u")
        expect(alert(page)).to_contain_text("The ship drops 3.")
        page.keyboard.press("s")
        expect(page.locator(".agreement")).to_contain_text("You let it stand")

        real.play("place g4 a2; slip descend ships=a5,b4,c0,d0,e0")
        real.rest()
        expect(alert(page)).to_contain_text("Grey 4")
        page.keyboard.press("t")
        expect(page.locator(".agreement")).to_contain_text("took your table as it lies")

        real.play("place g1 c2")
        caught_up(page, site)
        page.keyboard.press("u")  # by mistake, so the app is wrong with no ruling
        expect(page.locator(".log")).to_contain_text("You took back 1 move.")
        real.rest(1.2)
        assert not agrees(site)
        page.keyboard.press("t")
        expect(page.locator(".log .move").first).to_contain_text("Take the table as it lies")

        plays_on_undisturbed(page, site, until=next_round)
        assert len(said(site)) == 3
        inspect(page, "agree-log")


def test_quiet_mode_reports_after_the_game_and_a_pause_sees_nothing(phone, store):
    with watched_site(store, BOARD.setup, BOARD) as site:
        real, lighting = site.real, site.table.lighting
        phone.goto(site.url)
        touch(phone, "More")
        phone.get_by_label("Quiet mode").check()
        inspect(phone, "agree-menu")
        touch(phone, "Pause the camera")
        expect(phone.locator(".told")).to_contain_text("The camera is paused.")
        set_up = real.state
        real.play("adopt energy=6 ships=a3,b3,c3,d3,e3")  # The cat walks over the table.
        real.rest()
        real.arrange(set_up)
        touch(phone, "Resume")
        expect(phone.locator(".told")).to_contain_text("The camera is watching.")
        real.rest()
        assert site.games.live.entries == ()

        real.play(ROLL, SHORT_DESCENT)
        real.rest()
        assert site.games.live.rulings
        assert "ruling" not in lighting.shown(site.games.live)[1]
        caught_up(phone, site)
        expect(alert(phone)).to_have_count(0)
        real.play("place g4 a1", "place g1 c1")
        caught_up(phone, site)
        assert agrees(site)
        expect(phone.locator(".passed-ruling")).to_have_count(0)
        touch(phone, "More")
        expect(phone.get_by_role("dialog")).not_to_contain_text("validated")
        touch(phone, "Moves so far")
        expect(phone.locator(".log li")).to_have_count(4)

        touch(phone, "Close", "More", "Resign")
        phone.get_by_role("dialog", name="Resign?").get_by_role("button", name="Resign").tap()
        expect(phone.locator(".result")).to_contain_text("a rule was broken at move 3")
        expect(phone.locator(".result")).to_contain_text("Round 1: a wrong descent.")
        inspect(phone, "agree-report")


def test_an_earlier_ruling_and_any_value_of_a_tile_are_within_reach(phone, site):
    game_id = sit_down(phone, site, opening(8))
    slip = parse_move("slip energy-room energy=6")
    ruling = Ruling("energy-room", "Move the energy marker to 7.", ("energy:7",), moves=(slip,))
    passing = [ruling, Stood(ruling), Played(slip), Played(parse_move("use b2"))]
    site.games.add(game_id, [(event, "camera") for event in passing])
    expect(phone.locator(".passed-ruling")).to_contain_text("1 move ago")
    touch(phone, "More", "Earlier rulings")
    phone.get_by_role("dialog").get_by_role("button", name="Energy counted wrongly").tap()
    expect(alert(phone)).to_contain_text("The ruling was: Move the energy marker to 7.")
    inspect(phone, "agree-earlier")

    touch(phone, "My tile says otherwise")
    phone.get_by_text("Another value").tap()
    phone.get_by_role("dialog").get_by_role("combobox").select_option(label="Upper base A")
    phone.get_by_label("Room 8 modifier").fill("-6")
    inspect(phone, "agree-whole-tile")
    touch(phone, "Correct this tile")
    expect(phone.locator(".agreement")).to_contain_text("judged again")
    assert verdict(site.games.live).validated

    go(phone, "tiles")
    phone.get_by_role("combobox", name="Tile").select_option(label="Upper base A (corrected)")
    phone.get_by_label("Room 7 cost").fill("1")
    touch(phone, "Save as a correction")
    expect(phone.locator("#notice")).to_contain_text("Saved.")
    touch(phone, "Use it in this game too")
    expect(phone.locator("#notice")).to_contain_text("judged again")
    assert site.games.live.state.energy == 5

    go(phone, "table")
    asked = Question("Is the marker on 4?", ("energy:4",), (Answer("Yes"), Answer("No")))
    site.games.add(game_id, [(asked, "camera")])
    expect(named(phone, "You misread that die")).to_be_in_viewport(ratio=1)
    inspect(phone, "agree-question")
    phone.keyboard.press("2")
    expect(alert(phone)).to_have_count(0)
    assert site.games.live.entries[-1].event.label == "No"
