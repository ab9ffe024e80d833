"""Finds boards with no clicks: python -m tools.bench_calibration [FOLDER...]

Without folders the tables are simulated. A folder holds a `photo.*` or a `video.*`, its
`setup.ufs` and the true `clicks.json`.
"""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
import cv2
import numpy as np

from calibration.clicks import lay_grid, read_clicks
from calibration.finding.finder import find_board
from companion.library.following.tiles import layout_of, printed_on
from companion.rules import Setup, State, lay_out, start
from companion.rules.board import BOXED, CARDS, CITIES, SIDE_COUNT
from companion.rules.layout import all_cities
from companion.rules.power import Scenario
from companion.rules.powers import of_kind
from companion.rules.records.record import read_record
from companion.simulator.art import Look
from companion.simulator.chores import chores_for, put
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from companion.simulator.strategy import play_game
from vision.errors import VisionError
from vision.geometry import CITY_DEPTH, COLUMNS, Floats, Image, project
from vision.lens import Lens

TOLERANCE = 0.25  # spaces
RIGHT, DOUBTED, WRONG = "right", "said that it could not", "wrong, and silent"


class Table(NamedTuple):
    state: State
    photo: Image
    truth: dict[str, Floats]  # the pixels of spots
    whole: bool = True  # whether all of the board is in the picture


def _setup(rng: Random, campaign: bool) -> Setup:
    edition = BOXED if campaign else rng.choice([BOXED, BOXED, CARDS])
    hard = tuple(rng.random() < 0.4 for _ in range(SIDE_COUNT[edition]))
    if edition == CARDS:
        return Setup(CARDS, hard=hard)
    damaged = rng.random() < 0.3
    if not campaign:
        return Setup(BOXED, rng.choice(CITIES), damaged, hard)
    advanced = tuple(place for place in range(1, 5) if rng.random() < 0.5)
    city, scenario = rng.choice(list(all_cities())), rng.choice(of_kind(Scenario)).id
    return Setup(BOXED, city, damaged, hard, scenario=scenario, advanced=advanced)


def _places(scene: Scene, state: State) -> dict[str, Floats]:
    """Where each spot that a piece can still reach lies on the table."""
    plan = scene.plan
    rows = range(state.mothership + 1, plan.rows + 1)
    places = {f"sky:{c}{row}": plan.sky(f"{c}{row}") for c in COLUMNS for row in rows}
    places |= {f"base:{space}": plan.base(space) for space in state.board.route}
    for name, end in plan.track_ends.items():
        places |= {f"{name}:{n}": plan.track(name, n) for n in range(end + 1)}
    return {spot: scene.on_tile(at) for spot, at in places.items()}


def simulated(seed: int) -> Table:
    """A table with any turn, tilt and lens, and with tiles out of line.

    Half have busy art. A third are in mid-game, and a third have the campaign's tiles.
    """
    rng = Random(seed)
    busy, midway, campaign = rng.random() < 1 / 2, rng.random() < 1 / 3, rng.random() < 1 / 3
    board = lay_out(_setup(rng, campaign))
    size = rng.choice([(1920, 1080), (1080, 1920), (1600, 1200), (1280, 720)])
    turn = rng.uniform(0, 360) if size == (1600, 1200) else rng.uniform(-15, 15)
    look = replace(Look.of_seed(seed), busy=busy)
    scene = Scene(board, seed, size, tilt=rng.uniform(0, 35), turn=turn, look=look)
    for tile in scene.tiles:
        tile.slip, tile.turn = scene.rng.normal(0, (0.08, 0.03)), scene.rng.normal(0, 0.008)
    state = rng.choice(play_game(board, seed, 6)).before if midway else start(board)
    for chore in chores_for(Player(scene).scene, state):
        put(scene, chore)
    photo, lens = scene.photo(), Lens(size, rng.choice([0, 0, rng.uniform(0.05, 0.25)]))
    if lens.distortion:
        pixels = np.mgrid[: size[0], : size[1]].T.astype(np.float32)
        source = lens.straighten_points(pixels).astype(np.float32, order="C")
        photo = cv2.remap(photo, source, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    truth = {spot: lens.bend_points(scene.pixels(at)) for spot, at in _places(scene, state).items()}
    return Table(state, photo, truth)


def cut_off(table: Table, rows_kept: int) -> Table:
    """The table with only the base, the city and about that many sky rows left in the picture."""
    last_row = len(table.state.board.sky)
    lowest, base = table.truth[f"sky:a{last_row}"], table.truth["base:a1"]
    edge = lowest + (lowest - base) * (rows_kept - 0.5) / CITY_DEPTH
    axis = int(np.abs(lowest - base).argmax())
    length = table.photo.shape[1 - axis]
    at = int(np.clip(edge[axis], 0, length))
    first, last = (at, length) if base[axis] > at else (0, at)
    photo = table.photo.take(range(first, last), 1 - axis)
    truth = {spot: pixel - np.eye(2)[axis] * first for spot, pixel in table.truth.items()}
    return Table(table.state, photo, truth, whole=False)


def from_folder(folder: Path) -> Table:
    file = next(path for path in folder.iterdir() if path.stem in ("photo", "video"))
    photo = cv2.imread(str(file)) if file.stem == "photo" else cv2.VideoCapture(str(file)).read()[1]
    if photo is None:
        raise click.ClickException(f"Cannot read {file}.")
    truth = {
        f"{area}:{place}": np.array(pixel)
        for area, places in read_clicks(folder / "clicks.json").items()
        for place, pixel in places.items()
    }
    return Table(start(lay_out(read_record(folder / "setup.ufs").setup)), photo, truth)


def attempt(table: Table) -> tuple[str, str]:
    """The verdict, and a remark."""
    try:
        found = find_board(table.photo, printed_on(table.state))
        lens = Lens(table.photo.shape[1::-1], found.distortion)
        grid = lay_grid(layout_of(table.state.board), found.clicks, lens)
    except VisionError as error:
        return DOUBTED, str(error)
    spots = [spot for spot in table.truth if table.whole or spot not in grid.out_of_view]
    true = project(grid.to_sky, lens.straighten_points([table.truth[spot] for spot in spots]))
    errors = np.linalg.norm(true - project(grid.to_sky, [grid.spots[s] for s in spots]), axis=1)
    remark = f"{spots[errors.argmax()]} is {errors.max():.2f} spaces off."
    if found.doubts:
        return DOUBTED, " ".join([remark, *found.doubts])
    if unseen := grid.out_of_view.intersection(spots):
        return WRONG, f"{min(unseen)} is taken to be out of view."
    return RIGHT if errors.max() <= TOLERANCE else WRONG, remark


def _tables(folders: tuple[Path, ...], seeds: range) -> Iterator[tuple[str, Table]]:
    if folders:
        return ((folder.name, from_folder(folder)) for folder in folders)
    return ((f"seed {seed}", simulated(seed)) for seed in seeds)


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--tables", default=200, show_default=True)
@click.option("--first-seed", default=0, show_default=True)
@click.option("--sky-rows", type=int, help="Cut the picture off above so many rows of the sky.")
def main(folders: tuple[Path, ...], tables: int, first_seed: int, sky_rows: int | None) -> None:
    cv2.setNumThreads(1)
    verdicts, seconds = Counter[str](), []
    for name, table in _tables(folders, range(first_seed, first_seed + tables)):
        began = time.process_time()
        verdict, remark = attempt(table if sky_rows is None else cut_off(table, sky_rows))
        seconds.append(time.process_time() - began)
        verdicts[verdict] += 1
        if folders or verdict != RIGHT:
            click.echo(f"{name}: {verdict}: {remark}", err=True)
    click.echo(", ".join(f"{verdict}: {count}" for verdict, count in verdicts.most_common()))
    click.echo(f"processor seconds: median {np.median(seconds):.1f}, longest {max(seconds):.1f}")


if __name__ == "__main__":
    main()
