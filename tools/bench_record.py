"""Times the routes of the player's record with many games: python -m tools.bench_record

The games are copies of the finished test records. Every third has two rulings with a photo.
"""

import statistics
import tempfile
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path

import click

from companion.events import Cleared, Entry, Game, Ruling
from companion.library.games import game_of
from companion.rules.layout import tiles_for
from companion.rules.records.record import read_record
from companion.rules.wording.slips import SLIP_NAMES
from companion.store.database import Store
from companion.table.table import Table
from companion.web.app import create_app

RECORDS = Path(__file__).parents[1] / "tests" / "records"
ROUTES = ("record", "record/reminder", "record/slips", "record/games.csv", "games?q=dec+31+won")
DAY = 24 * 3600


def _with_rulings(game: Game, rules: list[str]) -> Game:
    for ruling in (Ruling(rule, "Put it right.") for rule in rules):
        game = game.after(Entry(ruling, "camera", 0)).after(Entry(Cleared(ruling), "camera", 0))
    return game


def _fill(store: Store, count: int) -> None:
    paths = sorted([*RECORDS.glob("*-won.ufs"), *RECORDS.glob("*-lost.ufs")])
    games, rules = cycle([game_of(read_record(path)) for path in paths]), cycle(SLIP_NAMES)
    with store.transaction():
        for number in range(count):
            game, started = next(games), time.time() - (count - number) * DAY
            game_id = store.create(game, tiles_for(game.board.setup), started)
            if number % 3 == 0:
                ruled = _with_rulings(game, [next(rules), next(rules)])
                store.append(game_id, ruled, len(game.entries), b"a photo")


@click.command()
@click.option("--games", default=2000, show_default=True)
def main(games: int) -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        _fill(store, games)
        client = create_app(Table(store, None, None)).test_client()
        for route in ROUTES:
            seconds = []
            for _ in range(5):
                began = time.process_time()
                assert client.get(f"/api/{route}").status_code == 200
                seconds.append(time.process_time() - began)
            median, most = statistics.median(seconds), max(seconds)
            click.echo(f"{route}: {median:.3f} s of processor time, and {most:.3f} s at most")


if __name__ == "__main__":
    main()
