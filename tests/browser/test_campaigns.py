"""Campaigns in a real browser."""

import json
import re
from collections import Counter
from random import Random
from urllib.parse import urlsplit

from playwright.sync_api import expect

from companion.campaign.box import SEALED
from companion.rules.power import Feature
from companion.rules.powers import of_kind
from companion.web.pages import STATIC
from tests.browser.pages import follow, go, inspect, press, resign
from tests.browser.touching import caught_up, named, touch
from tests.support import call, eventually
from tools.tapping.games import next_outcome
from tools.tapping.play import play_move
from tools.tapping.screen import Screen


def win(server):
    """Puts research at the end of its track. Real wins are played in test_table.py."""
    path = f"games/{call(server, 'table')['game']['id']}"
    track = call(server, f"{path}/board")["research"]
    call(server, f"{path}/moves", {"move": f"change research={len(track)}"})


def spoilers(text, opened):
    sealed = [*SEALED.values(), *of_kind(Feature)]
    names = {part.name for part in sealed if part.chapter > opened}
    names |= {f'"{part.id}"' for part in sealed if part.chapter > opened}
    return sorted(name for name in names if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))


def test_no_script_names_a_sealed_part():
    scripts = "\n".join(script.read_text("utf-8") for script in STATIC.rglob("*.js"))
    assert spoilers(scripts, opened=0) == []


def test_a_whole_campaign_is_played_by_touch_and_nothing_sealed_is_sent(phone, site, monkeypatch):
    monkeypatch.setattr("companion.library.campaigns.secrets.randbits", lambda _: 1)
    page, answers, unseen = phone, [], []
    screen, rng, kinds = Screen(page, by_touch=True), Random(1), Counter()

    def keep_answer(request):
        if "/api/" in request.url:
            answers.append(request.response())

    page.on("requestfinished", keep_answer)

    def check_what_was_sent(opened):
        for name in ("rules", "tiles", "new", "games", "campaigns/1"):
            go(page, name)
            expect(page.locator(".loading")).to_have_count(0)
        sent = [a.text() for a in answers if "json" in a.headers["content-type"]]
        answers.clear()
        assert len(sent) > 4
        assert (
            spoilers("\n".join([*sent, json.dumps([*unseen, call(site, "table")])]), opened) == []
        )

    def play_by_touch(moves):
        for _ in range(moves):
            outcome = next_outcome(site.games.live.state, rng, set(kinds))
            play_move(screen, site.games, outcome, rng, kinds)
        unseen.append(call(site, f"games/{site.games.live_id}/review"))

    def fight(winning, moves):
        expect(page.locator(".lay-out")).to_be_visible()
        touch(page, "Start the mission")
        expect(page.locator(".about")).to_contain_text("Round 1")
        play_by_touch(moves)
        if winning:
            win(site)
        else:
            call(site, f"games/{site.games.live_id}/moves", {"move": "resign"})
        expect(page.locator(".result")).to_contain_text("saved" if winning else "fallen")
        follow(page, "Back to the campaign")

    page.goto(f"{site.url}#campaigns")
    touch(page, "Start the campaign")
    expect(named(page, "I have opened chapter 1")).to_be_visible()
    wins = [(True, False, False), (True, False, True), (True, True), (True,)]
    for chapter, battles in enumerate(wins, 1):
        check_what_was_sent(chapter - 1)
        touch(page, f"I have opened chapter {chapter}", "Show it")
        expect(page.locator(".lay-out")).to_be_visible()
        if chapter == 3:
            inspect(page, "campaign")
        for number, winning in enumerate(battles):
            fight(winning, moves=0 if number else 2)
        assert len(site.games.live.board.setup.characters) == min(chapter, 3)
    assert site.games.live.board.setup.scenario == "final-battle"
    expect(page.locator("h1")).to_have_text("Boxed campaign: won")
    expect(page.locator("#score")).to_have_text("-3")
    assert spoilers("\n".join(a.text() for a in answers), 3) != []


def test_a_single_game_mixes_opened_parts_draws_its_sky_and_waives_a_power(page, site):
    call(site, "chapters", {"opened": 2}, "PUT")
    page.goto(f"{site.url}#new")
    page.get_by_role("combobox", name="City").select_option("havana")
    page.get_by_role("combobox", name="Threat level").select_option("3")
    page.get_by_text("Parts of the campaign").click()
    page.get_by_label("Scenario").select_option("reactor-leak")
    team = ("harper-shot", "moss-raise", "legrand-research", "ortego-robots-upgraded")
    for number, character in enumerate(team, 1):
        page.get_by_label(f"Character {number}").select_option(character)
    page.get_by_role("group", name="Advanced sky tiles").get_by_label("Bottom").check()
    expect(page.locator(".lay-out-guide")).to_contain_text("Lay the six tokens face down")
    page.get_by_text("Waive rules").click()
    page.get_by_label("Harper: ignore its rule").check()
    inspect(page, "new-game")
    press(page, "Start the game")
    caught_up(page, eventually(lambda: site.games.live and site))
    setup = site.games.live.board.setup
    assert (setup.city, setup.scenario, setup.advanced) == ("havana", "reactor-leak", (4,))
    assert (sum(setup.hard), setup.waived) == (3, ("harper-shot",))
    assert setup.characters == team
    go(page, "rules/reactor-leak")
    expect(page.locator(".rules [aria-current]")).to_contain_text("one source only")
    expect(page.locator('[data-rules="havana-salvage-damaged"]')).to_contain_text("damaged side")
    expect(page.locator("main")).not_to_contain_text("Grade")
    page.set_viewport_size({"width": 360, "height": 750})
    inspect(page, "rules")


def test_a_ladder_is_played_to_its_end_across_a_restart(page, serve):
    server = serve("play", "--camera", "none")

    def fight(name, winning):
        expect(page.get_by_role("heading", name=f"Next: {name}")).to_be_visible()
        expect(page.locator(".lay-out")).to_be_visible()
        press(page, "Start the mission")
        expect(page.locator(".about")).to_contain_text("Round 1")
        if winning:
            win(server)
        else:
            resign(page)
        expect(page.locator(".result")).to_contain_text("saved" if winning else "fallen")
        follow(page, "Back to the campaign")

    page.goto(f"{server.url}#campaigns")
    page.get_by_label("Kind").select_option("ladder boxed")
    inspect(page, "campaigns")
    press(page, "Start the campaign")
    fight("Battle 1 in Roswell", False)
    fight("Battle 1 in Roswell, second chance", True)
    fight("Battle 2 in Washington, DC", False)
    expect(page.locator("#cities")).to_contain_text("Washington, DC (damaged)")
    server.kill()
    server.wait()
    server = serve("play", "--camera", "none", port=urlsplit(server.url).port)
    page.reload()
    fight("Battle 2 in Washington, DC, second chance", False)
    expect(page.locator("#cities")).to_contain_text("Washington, DC (destroyed)")
    expect(page.locator(".lay-out")).to_be_visible()
    inspect(page, "ladder")
    fight("Battle 3 in New York", True)
    cities = page.get_by_role("group", name="City").locator("label")
    expect(cities).to_have_text(["Roswell", "New York"])
    fight("Final battle", True)
    expect(page.locator("h1")).to_have_text("Boxed ladder: won")
    expect(page.locator("#score")).to_have_text(str(-1 + 0 - 1 - 1 + 1 + 2))


def enter_battle(page, result, *, ally=None, **fields):
    for label, value in fields.items():
        page.get_by_role("combobox", name=label.capitalize()).select_option(label=value)
    if ally:
        page.get_by_role("checkbox", name=ally).check()
    page.get_by_role("combobox", name="Result").select_option(result)
    press(page, "Enter the battle")


def test_a_campaign_is_joined_changed_and_deleted(any_page, site):
    page = any_page

    def next_is(name):
        expect(page.get_by_role("heading", name=f"Next: {name}", exact=True)).to_be_visible()

    call(site, "chapters", {"opened": 2}, "PUT")
    page.goto(f"{site.url}#campaigns")
    press(page, "Start the campaign")
    page.get_by_label("I have already played it").check()
    press(page, "Enter the battle")  # with nothing chosen, nothing is entered
    havana = {"city": "Havana", "scenario": "Satellites", "character": "Jackson Moss"}
    enter_battle(page, "won", **havana)  # nor without a threat level
    expect(page.locator("select:invalid")).to_have_accessible_name("Threat level")
    enter_battle(page, "won", threat="2")
    next_is("Battle 2")
    inspect(page, "joining")
    montreal = {"city": "Montreal", "scenario": "Evacuation", "character": "Lucía Ortego"}
    enter_battle(page, "lost", **montreal, threat="2")
    next_is("Battle 2 in Montreal, second chance")
    enter_battle(page, "won")
    next_is("Battle 3")
    paris = {"city": "Paris", "scenario": "Reactor Leak", "character": "Shanti Aumann"}
    enter_battle(page, "won", **paris, threat="2", ally="Jackson Moss")
    expect(page.locator("#score")).to_have_text("5")

    press(page, "Change Battle 1 in Havana")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("combobox", name="Character").select_option(label="Clinton Harper")
    expect(dialog).to_contain_text("“Battle 3 in Paris” would break a rule")
    inspect(page, "changing")
    press(page, "Save the change")
    expect(page.locator("#score")).to_have_text("3")
    inspect(page, "set-aside")
    press(page, "Change Battle 3 in Paris")
    dialog.get_by_role("checkbox", name="Clinton Harper").check()
    expect(dialog).to_contain_text("would count again")
    press(page, "Save the change")
    next_is("Battle 4")

    page.get_by_label("I am about to play it").check()
    for label, part in [("City", "Cairo"), ("Scenario", "Command Ship")]:
        page.get_by_role("combobox", name=label).select_option(label=part)
    page.get_by_role("combobox", name="Character").select_option(label="Pieter Bernstein")
    steps = page.locator(".lay-out-guide ol")
    expect(steps).to_contain_text("Keep 4 white ships")
    expect(steps).to_contain_text("Pieter Bernstein, basic side up")
    expect(steps).to_contain_text("Lucía Ortego, upgraded side up")
    inspect(page, "next-battle")
    press(page, "Start the mission")
    expect(page.locator(".table-page")).to_be_visible()
    call(site, "games/1/moves", {"move": "resign"})
    expect(page.locator(".result")).to_contain_text("fallen")
    press(page, "Undo")
    expect(dialog).to_contain_text("would go from 4 to 5")
    press(page, "Cancel")
    go(page, "review/1")
    expect(page.locator(".mission")).to_contain_text("score 4")
    press(page, "Delete")
    expect(dialog).to_contain_text("would go from 4 to 5")
    dialog.get_by_role("button", name="Delete").click()
    expect(page.locator(".mission")).to_contain_text(re.compile("does not count.*score 5"))

    follow(page, "Back to the campaign")
    press(page, "Delete it")
    press(page, "Delete the campaign")
    expect(page.locator("h1")).to_have_text("Campaigns")
    assert call(site, "campaigns")["campaigns"] == []


def test_a_city_of_the_players_own_is_played_on_other_tiles_with_a_waiver(page, site):
    call(site, "chapters", {"opened": 1}, "PUT")
    call(site, "campaigns", {"kind": "campaign"})
    page.goto(f"{site.url}#campaigns/1")
    page.get_by_text("Parts of your own").click()
    page.get_by_label("Its name").fill("<i>Springfield")
    press(page, "Add the part")
    expect(page.get_by_text("Parts of your own (1)")).to_be_visible()
    page.get_by_label("A set that I dealt myself").check()
    parts = {"City": "<i>Springfield", "Scenario": "Evacuation", "Character": "Jackson Moss"}
    for label, part in parts.items():
        page.get_by_role("combobox", name=label).select_option(label=part)
    expect(page.get_by_text("The app does not know this city")).to_be_visible()
    page.get_by_label("Play on the tiles of").select_option("new-york")
    page.get_by_label("Sky rows with a token").select_option("even")
    expect(page.locator(".lay-out-guide")).to_contain_text("2, 4, 6, 8 and 10")
    inspect(page, "own-parts")
    page.get_by_text("Waive rules").click()
    page.get_by_label("Arrows move no ship.").check()
    press(page, "Start the mission")
    expect(page.locator(".about")).to_contain_text("Battle 1 in <i>Springfield")
    header = site.games.live.board.setup.header()
    assert {"city: new-york", "waive: arrow", "evacuation-rows: even"} <= set(header)
