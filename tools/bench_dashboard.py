"""Times the running app, with many games stored: python -m tools.bench_dashboard

Needs the test extra, and Chromium on the path.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import click
from playwright.sync_api import sync_playwright

from companion.library.command_queue import CommandQueue
from companion.library.games import Games, game_of
from companion.rules import Record, Setup, lay_out
from companion.rules.board import BOXED, CARDS, CITIES, shipped_tiles
from companion.simulator.strategy import play_game
from companion.store.database import Store

SETUPS = [Setup(CARDS), *(Setup(BOXED, city) for city in CITIES)]
NOTE_TAP = "addEventListener('click', () => window.tapped = Date.now(), true)"
NOTE_CHANGE = """() => {
  window.changed = null;
  const changes = {childList: true, characterData: true, subtree: true};
  new MutationObserver((_, observer) => {
    observer.disconnect();
    window.changed = Date.now();
  }).observe(document.querySelector(".table"), changes);
}"""


def fill(folder: Path, count: int) -> int:
    """The live game is the longest. Gives its number of moves."""
    records = [
        Record(setup, tuple(outcome.move for outcome in play_game(lay_out(setup), seed)))
        for setup in SETUPS
        for seed in range(5)
    ]
    games = [game_of(record) for record in records]
    with closing(Store(folder)) as store:
        with store.transaction():
            for game in (games[number % len(games)] for number in range(count - 1)):
                store.create(game, shipped_tiles(game.board.setup.edition), time.time())
        longest = max(records, key=lambda record: len(record.moves))
        Games(store, CommandQueue()).start(longest)
    return len(longest.moves)


def answers(url: str, paths: list[str]) -> list[float]:
    found, direct = [], build_opener(ProxyHandler({}))
    for path in paths:
        began = time.monotonic()
        with direct.open(f"{url}api/{path}") as response:
            response.read()
        found.append((time.monotonic() - began) * 1000)
    return found


def taps(url: str, count: int) -> list[float]:
    """From a click on Undo in one page to the change in another."""
    found = []
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        ) as browser,
    ):
        one, other = browser.new_page(), browser.new_page()
        for page in (one, other):
            page.goto(url)
            page.wait_for_selector("[data-ready]")
        one.evaluate(NOTE_TAP)
        for _ in range(count):
            time.sleep(1)
            other.evaluate(NOTE_CHANGE)
            one.get_by_role("button", name="Undo", exact=True).click()
            time.sleep(0.5)
            found.append(other.evaluate("window.changed") - one.evaluate("window.tapped"))
    return found


@click.command()
@click.option("--games", default=2000, show_default=True)
def main(games: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        click.echo(f"{games} games, the longest of {fill(Path(folder), games)} moves")
        command = "-m companion play --camera none --port 0 --no-browser"
        with subprocess.Popen(
            [sys.executable, *command.split()],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"UFS_DATA": folder},
        ) as app:
            try:
                url = next(word for word in app.stdout.readline().split() if "://" in word)
                timings = {
                    "history": answers(url, ["games"] * 20),
                    "search": answers(url, ["games?q=roswell+lost"] * 20),
                    "statistics": answers(url, ["games/statistics"] * 20),
                    "review": answers(url, [f"games/{number}/review" for number in range(1, 21)]),
                    "a tap to another screen": taps(url, 30),
                }
            finally:
                app.terminate()
    for name, found in timings.items():
        click.echo(f"{name}: median {statistics.median(found):.0f} ms, longest {max(found):.0f} ms")


if __name__ == "__main__":
    main()
