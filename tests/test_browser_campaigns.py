"""Campaigns in a real browser."""

from random import Random
from urllib.parse import urlsplit

from playwright.sync_api import expect

from companion.coach.choices import awaits_dice
from companion.coach.search import best_plan
from companion.rules import parse_record, play, replay
from companion.rules.dice_phase import thrown
from tests.pages import follow, inspect, press, resign
from tests.support import call


def win(server):
    """The coach plays the live game, with dice that it may roll until it likes them."""
    path = f"games/{call(server, 'table')['game']['id']}"
    state, rng = replay(parse_record(call(server, f"{path}/review")["record"])), Random(1)
    while state.phase != "over":
        if awaits_dice(state):
            rolls = (thrown(state, lambda: rng.randint(1, 6)) for _ in range(4))
            move = max(rolls, key=lambda roll, at=state: best_plan(play(at, roll).after, 1).odds)
        else:
            move = best_plan(state, 1).line[0]
        state = play(state, move).after
        call(server, f"{path}/moves", {"move": str(move)})
    assert state.status == "won"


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
        expect(page.locator("h1")).to_contain_text("You won" if winning else "You lost")
        follow(page, "Back to the campaign")

    page.goto(f"{server.url}#campaigns")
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
    expect(page.get_by_role("combobox", name="City").locator("option")).to_have_text(
        ["Roswell", "New York"]
    )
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
    expect(page.get_by_label("Take the set").locator("option")).to_have_count(2)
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
