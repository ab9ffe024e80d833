"""Plays seeded games in Chromium, by touch at 360 px and by mouse, and checks every tap.

    python -m tools.tapping.play [--rounds 1] [--seed 1] [--by touch|mouse] [--first 0]

No legal tap may be refused, the preview must name the move, every button must be in view and no
words cut off. A wrong tap must get the engine's sentence for the move that was meant.
A kind of move that the games miss is searched for, and then made in the browser too.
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
from companion.rules import Outcome, Setup, play
from companion.rules.moves import Roll
from companion.store.database import Store
from companion.table.table import Table
from companion.web.app import serving
from tools.tapping.games import (
    every_kind,
    kind_of,
    next_outcome,
    opening,
    rare_moves,
    setups,
    wrong_tap,
)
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
    errs = rng.random() < WRONG_SHARE or not counts[WRONG_TAPS]  # so a short game has one too
    if errs and (wrong := wrong_tap(outcome, rng)):
        screen.pick(taps[: wrong.after])
        screen.tap(wrong.tap)
        refusals, _ = screen.read()
        assert refusals == [wrong.reason], (str(outcome.move), wrong, refusals)
        counts[WRONG_TAPS] += 1
        taps = taps[wrong.after :]  # what was picked is kept, so the move goes on from there
    screen.pick(taps)
    screen.check_preview(outcome)
    screen.press("Confirm")


def play_move(
    screen: Screen, games: Games, outcome: Outcome, rng: Random, counts: Counter[str]
) -> None:
    """Makes the move in the live game. `counts` gains its kind, and any wrong tap."""
    game_id, before = games.live_id or 0, revision(games.on_table())
    screen.wait_for(game_id, before)
    make_move(screen, outcome, rng, counts)
    screen.wait_for(game_id, before + 1)
    assert games.on_table().state == outcome.after, str(outcome.move)
    refusals, _ = screen.read()
    assert not refusals, refusals
    counts[kind_of(outcome)] += 1


def play_game(
    screen: Screen, games: Games, setup: Setup, rounds: int, rng: Random, counts: Counter[str]
) -> None:
    """The table page must be open."""
    games.start(opening(setup, rng))
    while (state := games.on_table().state).phase != "over" and state.round <= rounds:
        play_move(screen, games, next_outcome(state, rng, set(counts)), rng, counts)


def play_all(screen: Screen, games: Games, rounds: int, seed: str, first: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    for number, setup in list(enumerate(setups()))[first:]:
        click.echo(f"Game {number}: {'; '.join(setup.header())}", err=True)
        play_game(screen, games, setup, rounds, Random(f"{seed} {number}"), counts)
    rng = Random(seed)
    for record, move in rare_moves(rng, set(counts)):
        click.echo(f"A rare move: {move}", err=True)
        games.start(record)
        play_move(screen, games, play(games.on_table().state, move), rng, counts)
    return counts


@click.command(help=__doc__)
@click.option("--rounds", default=1, help="Of each game.")
@click.option("--seed", default=1)
@click.option("--by", "ways", type=click.Choice(list(SCREEN_OF)), multiple=True, default=SCREEN_OF)
@click.option("--first", default=0, help="The game to start with, counted from 0.")
def main(rounds: int, seed: int, ways: list[str], first: int) -> None:
    chromium = os.environ.get("UFS_CHROMIUM") or shutil.which("chromium")
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store(Path(folder))) as store,
        Table(store, None, None) as table,
        serving(table, 0) as (port, _),
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"]) as browser,
    ):
        for way in ways:
            with browser.new_context(**SCREEN_OF[way], reduced_motion="reduce") as context:
                screen = Screen(context.new_page(), by_touch=way == "touch")
                screen.page.goto(f"http://127.0.0.1:{port}/")
                counts = play_all(screen, table.games, rounds, f"{seed} {way}", first)
            wrong = counts.pop(WRONG_TAPS, 0)
            click.echo(f"By {way}: {counts.total()} moves, {len(counts)} kinds, {wrong} wrong taps")
            click.echo(", ".join(f"{kind} {count}" for kind, count in sorted(counts.items())))
            if missing := sorted(every_kind() - set(counts)):
                raise click.ClickException(f"No game reached: {', '.join(missing)}.")


if __name__ == "__main__":
    main()
