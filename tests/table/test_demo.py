"""The demo, which plays by itself."""

import pytest
from playwright.sync_api import expect

from companion.rules import Setup, lay_out, parse_move
from companion.simulator.showing import DemoPlayer
from companion.simulator.strategy import play_game
from companion.table.demo import demo_table
from companion.web.app import serving
from tests.browser.pages import inspect, press
from tests.support import eventually
from tools.referee.no_pixels import SeenScene


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_its_first_mistake_comes_within_a_minute_of_film(seed):
    board = lay_out(Setup())
    player = DemoPlayer(SeenScene(board, seed), seed)
    list(player.play(play_game(board, seed, 1)))
    _, _, _, mended = player.truth.mistakes[0]
    assert mended < 60


def test_it_shows_a_ruling_and_its_strip_takes_no_move_and_can_be_played_again(page, store):
    with demo_table(store, 1, 4, "none") as table, serving(table, 0, demo=True) as (port, _):
        page.goto(url := f"http://127.0.0.1:{port}/")
        expect(page.locator(".demo-note")).to_contain_text("Demo")
        expect(page.locator(".sky-strip")).to_contain_text("LED strip")
        refused = page.request.post(f"{url}api/games/1/moves", data={"move": "resign"})
        assert refused.status == 409

        table.games.play(1, parse_move("resign"))
        press(page, "Play again")
        assert eventually(lambda: table.games.live_id != 1)
        eventually(lambda: table.games.live.rulings)
        with table.watcher.suspended():  # The ruling then stays, however slow the browser is.
            expect(page.locator(".alert .demo-note")).to_be_visible()
            expect(page.locator(".alert .strip-bar")).to_contain_text("LED strip: a ruling")
            inspect(page, "demo")
        expect(page.locator(".alert")).to_have_count(0, timeout=120_000)
