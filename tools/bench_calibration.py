"""Calibrates seeded, randomised tables with no clicks: python -m tools.bench_calibration"""

import time
from collections import Counter
from random import Random

import click
import cv2
import numpy as np

from calibration.clicks import lay_grid
from calibration.finding.finder import find_board
from companion.library.following.tiles import layout_of, printed_on
from companion.rules import Setup, State, lay_out, start
from companion.rules.board import BOXED, CARDS, CITIES, SIDE_COUNT
from companion.rules.layout import all_cities
from companion.rules.power import Scenario
from companion.rules.powers import of_kind
from companion.simulator.chores import chores_for, put
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from companion.simulator.strategy import play_game
from vision.errors import VisionError
from vision.geometry import Floats, Image, project
from vision.lens import Lens


def battle(rng: Random, hard: tuple[bool, ...]) -> Setup:
    """Any of the campaign's tiles."""
    advanced = tuple(place for place in range(1, 5) if rng.random() < 0.5)
    city, scenario = rng.choice(list(all_cities())), rng.choice(of_kind(Scenario)).id
    return Setup(BOXED, city, rng.random() < 0.3, hard, scenario=scenario, advanced=advanced)


def table(
    seed: int, midway: bool = False, campaign: bool = False
) -> tuple[State, Image, dict[str, Floats]]:
    """Any game, art, turn, tilt and lens, with tiles out of line; and each space's true pixel."""
    rng = Random(seed)
    edition = rng.choice([BOXED, BOXED, BOXED if campaign else CARDS])
    hard = tuple(rng.random() < 0.4 for _ in range(SIDE_COUNT[edition]))
    city = rng.choice(CITIES) if edition == BOXED else CITIES[0]
    setup = Setup(edition, city, edition == BOXED and rng.random() < 0.3, hard)
    board = lay_out(battle(rng, hard) if campaign else setup)
    size = rng.choice([(1920, 1080), (1080, 1920), (1600, 1200), (1280, 720)])
    turn = rng.uniform(0, 360) if size == (1600, 1200) else rng.uniform(-15, 15)
    scene = Scene(board, seed, size, tilt=rng.uniform(0, 35), turn=turn)
    for tile in scene.tiles:
        tile.slip, tile.turn = scene.rng.normal(0, (0.08, 0.03)), scene.rng.normal(0, 0.008)
    state = rng.choice(play_game(board, seed, 6)).before if midway else start(board)
    for chore in chores_for(Player(scene).scene, state):
        put(scene, chore)
    photo, plan = scene.photo(), scene.plan
    places = {
        f"sky:{c}{row + 1}": plan.sky(f"{c}{row + 1}")
        for c in "abcde"
        for row in range(state.mothership, plan.rows)
    }
    places |= {f"base:{space}": plan.base(space) for space in board.route}
    for name, end in plan.track_ends.items():
        places |= {f"{name}:{n}": plan.track(name, n) for n in range(end + 1)}
    lens = Lens(size, rng.choice([0, 0, rng.uniform(0.05, 0.25)]))
    source = lens.straighten_points(np.mgrid[: size[0], : size[1]].T).astype(np.float32, order="C")
    photo = cv2.remap(photo, source, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    truth = {s: lens.bend_points(scene.pixels(scene.on_tile(at))) for s, at in places.items()}
    return state, photo, truth


def attempt(state: State, photo: Image, truth: dict[str, Floats]) -> tuple[str, str]:
    """The verdict, and a remark."""
    try:
        found = find_board(photo, printed_on(state))
        lens = Lens(photo.shape[1::-1], found.bulge)
        grid = lay_grid(layout_of(state.board), found.clicks, lens)
    except VisionError as error:
        return "said that it could not", str(error)
    true = project(grid.to_sky, lens.straighten_points(list(truth.values())))
    errors = np.linalg.norm(true - project(grid.to_sky, [grid.spots[s] for s in truth]), axis=1)
    remark = f"{list(truth)[errors.argmax()]} is {errors.max():.2f} spaces off."
    if found.doubts:
        return "said that it could not", " ".join([remark, *found.doubts])
    return "right" if errors.max() <= 0.25 else "wrong, and silent", remark


@click.command()
@click.option("--tables", default=100, show_default=True)
@click.option("--first-seed", default=0, show_default=True)
@click.option("--midway", is_flag=True, help="From a position in the first six rounds.")
@click.option("--campaign", is_flag=True, help="With the campaign's tiles.")
def main(tables: int, first_seed: int, midway: bool, campaign: bool) -> None:
    cv2.setNumThreads(1)
    verdicts, seconds = Counter[str](), []
    for seed in range(first_seed, first_seed + tables):
        laid, began = table(seed, midway, campaign), time.process_time()
        verdict, remark = attempt(*laid)
        seconds.append(time.process_time() - began)
        verdicts[verdict] += 1
        if verdict != "right":
            click.echo(f"seed {seed}: {verdict}: {remark}", err=True)
    click.echo(", ".join(f"{verdict}: {count}" for verdict, count in verdicts.most_common()))
    click.echo(f"processor seconds: median {np.median(seconds):.1f}, longest {max(seconds):.1f}")


if __name__ == "__main__":
    main()
