"""Plays seeded games in Chromium, by touch at 360 px and by mouse, and checks every tap.

    python -m tools.tapping.play [--rounds 2] [--seed 1] [--by touch|mouse] [--games 0,5]

No legal tap may be refused, the preview must name the move, every button must be in view and no
words cut off. A wrong tap must get the engine's sentence for the move that was meant.
"""

import os
import shutil
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

import click
from playwright.sync_api import sync_playwright

from companion.library.games import Games, revision
from companion.rules import Outcome, Setup
from companion.rules.moves import Roll
from companion.store.database import Store
from companion.table.table import Table
from companion.web.app import serving
from tools.tapping.games import kind_of, next_outcome, opening, setups, wrong_tap
from tools.tapping.screen import Screen, taps_on_screen

SCREEN_OF: dict[str, dict[str, Any]] = {
    "touch": {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True},
    "mouse": {"viewport": {"width": 1280, "height": 720}},
}
WRONG_TAPS = "wrong taps"
WRONG_SHARE = 0.3  # of the moves, on the way to which a wrong tap is tried


def make_move(screen: Screen, outcome: Outcome, rng: Random, counts: Counter[str]) -> None:
    if isinstance(outcome.move, Roll):
        screen.enter_roll(outcome.move)
        screen.press("Record the roll")
        return
    taps = taps_on_screen(outcome)
    if rng.random() < WRONG_SHARE and (wrong := wrong_tap(outcome, rng)):
        screen.pick(taps[: wrong.after])
        screen.tap(wrong.tap)
        refusals, _ = screen.read()
        assert refusals == [wrong.reason], (str(outcome.move), wrong, refusals)
        counts[WRONG_TAPS] += 1
        taps = taps[wrong.after :]  # what was picked is kept, so the move goes on from there
    screen.pick(taps)
    screen.check_preview(outcome)
    screen.press("Confirm")


def play_game(
    screen: Screen, games: Games, setup: Setup, rounds: int, rng: Random, counts: Counter[str]
) -> None:
    """The table page must be open. `counts` gains each kind of move, and the wrong taps."""
    game_id = games.start(opening(setup, rng))
    game = games.get(game_id)
    state, moves_made = game.state, revision(game)
    screen.wait_for(game_id, moves_made)
    while state.phase != "over" and state.round <= rounds:
        outcome = next_outcome(state, rng, set(counts))
        make_move(screen, outcome, rng, counts)
        counts[kind_of(outcome)] += 1
        moves_made += 1
        screen.wait_for(game_id, moves_made)
        state = games.get(game_id).state
        assert state == outcome.after, str(outcome.move)
        refusals, _ = screen.read()
        assert not refusals, refusals


@click.command(help=__doc__)
@click.option("--rounds", default=2, help="Of each game.")
@click.option("--seed", default=1)
@click.option("--by", "ways", type=click.Choice(list(SCREEN_OF)), multiple=True, default=SCREEN_OF)
@click.option("--games", "numbers", default="", help="Only these, counted from 0.")
def main(rounds: int, seed: int, ways: list[str], numbers: str) -> None:
    chromium = os.environ.get("UFS_CHROMIUM") or shutil.which("chromium")
    wanted = [int(number) for number in numbers.split(",") if number]
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store(Path(folder))) as store,
        Table(store, None, None) as table,
        serving(table, 0) as (port, _),
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"]) as browser,
    ):
        for way in ways:
            counts: Counter[str] = Counter()
            with browser.new_context(**SCREEN_OF[way], reduced_motion="reduce") as context:
                screen = Screen(context.new_page(), by_touch=way == "touch")
                screen.page.goto(f"http://127.0.0.1:{port}/")
                for number, setup in enumerate(setups()):
                    if number in wanted or not wanted:
                        click.echo(f"By {way}, game {number}: {setup.header()}", err=True)
                        rng = Random(f"{seed} {way} {number}")
                        play_game(screen, table.games, setup, rounds, rng, counts)
            wrong = counts.pop(WRONG_TAPS, 0)
            click.echo(f"By {way}: {counts.total()} moves, {len(counts)} kinds, {wrong} wrong taps")
            click.echo(", ".join(f"{kind} {count}" for kind, count in sorted(counts.items())))


if __name__ == "__main__":
    main()
