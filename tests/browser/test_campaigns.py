"""Campaigns in a real browser."""

import json
import re
from itertools import groupby, islice
from random import Random
from urllib.parse import urlsplit

from playwright.sync_api import expect

from companion.campaign.box import SEALED
from companion.coach.choices import awaits_chance
from companion.coach.search import Search
from companion.events import Played
from companion.rules import parse_record, play, replay
from companion.rules.chance import by_chance
from companion.rules.effects import Chose
from companion.rules.power import Feature
from companion.rules.powers import of_kind
from tests.browser.pages import follow, go, inspect, press, resign
from tests.browser.touching import caught_up, named, point_out, touch
from tests.support import call, eventually


def lucky_game(state):
    """The coach's moves, with dice that it may roll until it likes them."""
    rng, line = Random(1), []
    while state.phase != "over":
        if awaits_chance(state):
            plans = (
                Search(1).best(play(state, move).after, (move,))
                for move in [by_chance(state, rng.choice) for _ in range(5)]
            )
            line = list(max(plans, key=lambda plan: plan.rank).line)
        line = line or list(Search(1).best(state).line)
        yield (outcome := play(state, line.pop(0)))
        state = outcome.after


def first_of_each_kind(outcomes):
    """The last move, and each one that is the first with its verb and its choices."""
    firsts = {}
    for outcome in outcomes:
        verb = str(outcome.move).split()[0]
        firsts.setdefault((verb, *(chose.name for chose in outcome.of(Chose))), outcome)
    return [*firsts.values(), outcomes[-1]]


def enter_at_once(site, outcomes):
    site.games.add(site.games.live_id, [(Played(outcome.move), "player") for outcome in outcomes])


def win(server):
    path = f"games/{call(server, 'table')['game']['id']}"
    for outcome in lucky_game(replay(parse_record(call(server, f"{path}/review")["record"]))):
        call(server, f"{path}/moves", {"move": str(outcome.move)})
    assert outcome.after.status == "won"


def spoilers(text, opened):
    sealed = [*SEALED.values(), *of_kind(Feature)]
    names = {part.name for part in sealed if part.chapter > opened}
    names |= {f'"{part.id}"' for part in sealed if part.chapter > opened}
    return sorted(name for name in names if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))


def test_a_whole_campaign_is_played_by_touch_and_nothing_sealed_is_sent(phone, site, monkeypatch):
    monkeypatch.setattr("companion.library.campaigns.secrets.randbits", lambda _: 1)
    page, answers, unseen = phone, [], []
    page.on("requestfinished", lambda request: answers.append(request.response()))

    def check_what_was_sent(opened):
        for name in ("rules", "tiles", "new", "games", "campaigns/1"):
            go(page, name)
            expect(page.locator(".loading")).to_have_count(0)
        sent = [
            a.text() for a in answers if re.search("json|javascript", a.headers["content-type"])
        ]
        answers.clear()
        assert len(sent) > 4
        assert (
            spoilers("\n".join([*sent, json.dumps([*unseen, call(site, "table")])]), opened) == []
        )

    def play_by_touch(outcomes):
        for outcome in outcomes:
            caught_up(page, site)
            count = len(site.games.live.outcomes) + 1
            point_out(page, outcome).tap()
            eventually(lambda count=count: len(site.games.live.outcomes) == count)
            assert site.games.live.state.to_json() == outcome.after.to_json()

    def fight(moves):
        """With `moves` the player resigns after that many. Otherwise the game is won."""
        expect(page.locator(".lay-out")).to_be_visible()
        touch(page, "Start the mission")
        expect(page.locator(".about")).to_contain_text("Round 1")
        outcomes = list(islice(lucky_game(site.games.live.state), moves))
        if moves is None:
            by_touch = first_of_each_kind(outcomes)
            for touched, run in groupby(outcomes, key=by_touch.__contains__):
                if touched:
                    play_by_touch(run)
                else:
                    enter_at_once(site, run)
            unseen.append(call(site, f"games/{site.games.live_id}/review"))
        else:
            play_by_touch(outcomes)
            caught_up(page, site)
            resign(page)
        expect(page.locator(".result")).to_contain_text("saved" if moves is None else "fallen")
        follow(page, "Back to the campaign")

    page.goto(f"{site.url}#campaigns")
    touch(page, "Start the campaign")
    expect(named(page, "I have opened chapter 1")).to_be_visible()
    for chapter, battles in enumerate([(None, 6, 0), (6, 0, 6, 0), (6, 0, 6, 0), (None,)], 1):
        check_what_was_sent(chapter - 1)
        touch(page, f"I have opened chapter {chapter}", "Show it")
        expect(page.locator(".lay-out")).to_be_visible()
        if chapter == 3:
            inspect(page, "campaign")
        for moves in battles:
            fight(moves)
        assert len(site.games.live.board.setup.characters) == min(chapter, 3)
    assert site.games.live.board.setup.scenario == "final-battle"
    expect(page.locator("h1")).to_have_text("Boxed campaign: won")
    expect(page.locator("#score")).to_have_text("-10")
    assert spoilers("\n".join(a.text() for a in answers if "/api/" in a.url), 3) != []


def test_a_single_game_mixes_opened_parts_draws_its_sky_and_waives_a_power(page, site):
    call(site, "chapters", {"opened": 2}, "PUT")
    page.goto(f"{site.url}#new")
    page.get_by_role("combobox", name="City").select_option("havana")
    page.get_by_role("combobox", name="Threat level").select_option("3")
    page.get_by_text("Parts of the campaign").click()
    page.get_by_label("Scenario").select_option("reactor-leak")
    page.get_by_label("Character 2").select_option("harper-shot")
    page.get_by_role("group", name="Advanced sky tiles").get_by_label("Bottom").check()
    expect(page.locator(".lay-out-guide")).to_contain_text("Lay the six tokens face down")
    page.get_by_text("Waive rules").click()
    page.get_by_label(re.compile("Harper.* does not apply")).check()
    inspect(page, "new-game")
    press(page, "Start the game")
    caught_up(page, eventually(lambda: site.games.live and site))
    setup = site.games.live.board.setup
    assert (setup.city, setup.scenario, setup.advanced) == ("havana", "reactor-leak", (4,))
    assert (sum(setup.hard), setup.waived) == (3, ("harper-shot",))
    go(page, "rules/reactor-leak")
    expect(page.locator(".rules [aria-current]")).to_contain_text("Grade")


def test_a_ladder_is_played_to_its_end_across_a_restart(page, serve):
    server = serve("play", "--camera", "none")

    def fight(name, winning):
        expect(page.get_by_role("heading", name=f"Next: {name}")).to_be_visible()
        expect(page.locator(".lay-out")).to_be_visible()
        press(page, "Start the mission")
        expect(page.locator(".about")).to_contain_text("Round 1")
        if winning:
            follow(page, "Review")  # or each of a hundred moves would be drawn
            win(server)
            follow(page, "Play")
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


def test_the_ledger_deals_from_the_players_names_and_waives_rules(any_page, serve):
    page, server = any_page, serve("play", "--camera", "none")
    page.goto(f"{server.url}#campaigns")
    page.get_by_label("Kind").select_option("ledger boxed")
    press(page, "Start the campaign")
    for pile in ("cities", "scenarios", "characters"):
        page.get_by_label(f"New {pile}").fill("\n".join(f"<i>{pile} {n}" for n in range(4)))
    press(page, "Add the names")
    expect(page.get_by_role("group", name="Take one set").get_by_role("radio")).to_have_count(2)
    expect(page.get_by_text("The app does not know this city")).to_be_visible()
    inspect(page, "ledger")
    page.get_by_label("Threat level").fill("2")
    press(page, "I won it without the app")
    expect(page.locator("#score")).to_have_text("2")
    page.get_by_label("Play on the tiles of").select_option("new-york")
    page.get_by_text("Waive rules").click()
    page.get_by_label("Arrows move no ship.").check()
    press(page, "Start the mission")
    expect(page.locator(".about")).to_contain_text("Battle 2 in <i>cities")
    game_id = call(server, "table")["game"]["id"]
    assert {"city: new-york", "waive: arrow"} <= set(
        call(server, f"games/{game_id}/board")["header"]
    )
