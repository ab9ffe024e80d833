"""The demo, which plays by itself."""

import pytest
from playwright.sync_api import expect

from companion.rules import Setup, lay_out
from companion.simulator.showing import DemoPlayer
from companion.simulator.strategy import play_game
from tests.browser.pages import inspect
from tools.referee.no_pixels import SeenScene


@pytest.mark.parametrize("seed", range(4))
def test_its_first_mistake_comes_within_a_minute_of_film(seed):
    board = lay_out(Setup())
    player = DemoPlayer(SeenScene(board, seed), seed)
    list(player.play(play_game(board, seed, 1)))
    _, _, _, mended = player.truth.mistakes[0]
    assert mended < 60


def test_it_says_what_it_is_shows_a_ruling_and_takes_no_move(page, serve):
    server = serve("demo", "--speed", "2")
    page.goto(server.url)
    expect(page.locator(".demo-note")).to_contain_text("Demo")
    refused = page.request.post(f"{server.url}api/games/1/moves", data={"move": "resign"})
    assert refused.status == 409
    expect(page.locator(".alert .demo-note")).to_be_visible(timeout=120_000)
    inspect(page, "demo")
    expect(page.locator(".alert")).to_have_count(0, timeout=120_000)
