"""Referees seeded games on untidy simulated tables: python -m tools.bench_rough"""

import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from multiprocessing import Pool
from random import Random

import click
import cv2

from companion.events import Game, Played, Question, Ruling
from companion.lights.colours import DARK, signals
from companion.rules import Outcome, Setup, lay_out, start
from companion.rules.board import CARDS, CITIES
from companion.rules.moves import Invoke, Place, Roll, Spawn
from companion.simulator.plan import point
from companion.simulator.rough import RoughPlayer, Truth, rare_mistakes
from companion.simulator.scene import Scene
from companion.simulator.strategy import play_game
from companion.table.tiles import calibrate_for, teach
from companion.table.watch import follow, observe
from tools.clear_sight import ClearScene
from vision.observation import Observation
from vision.sources import Frame

ROUNDS = 6


@dataclass
class Run:
    """One seed's table and game."""

    seed: int
    rounds: int = ROUNDS
    pixels: bool = True
    hiding: bool = field(init=False)

    def __post_init__(self) -> None:
        seed, rng = self.seed, Random(self.seed)
        if seed % 3 == 2:
            setup = Setup(CARDS, hard=tuple(rng.random() < 0.3 for _ in range(8)))
        else:
            hard = tuple(rng.random() < 0.3 for _ in range(4))
            setup = Setup("boxed", rng.choices(CITIES, [1, 1, 2])[0], rng.random() < 0.5, hard)
        self.board, self.hiding = lay_out(setup), seed % 4 == 3
        games = (play_game(self.board, seed + 1000 * n, self.rounds) for n in range(3))
        self.outcomes = max(games, key=lambda game: len(rare_mistakes(game)))
        self.game = Game(self.board)

    def observations(self) -> tuple[Truth, Iterator[Observation]]:
        seed = self.seed
        steep = seed % 5 == 2  # tall pieces then stand partly behind one another
        scene = (Scene if self.pixels else ClearScene)(
            self.board, seed, (900, 1600) if seed % 2 else (1600, 900), 25 if steep else None
        )
        self.player = player = RoughPlayer(
            scene, seed, rate=5 if seed % 5 == 4 else 10, hiding=self.hiding
        )
        if seed % 5 == 1:
            player.home = point(-5.5, 26)
        standing = {
            1: "hand never leaves",
            2: "pieces behind one another",
            3: "strip's glow",
            4: "5 frames a second",
        }
        player.truth.disturbances.update([standing[seed % 5]] if seed % 5 else [])
        photo = scene.photo()
        if not self.pixels:
            film = player.play(self.outcomes)
            return player.truth, (replace(seen, time=time) for time, seen in film)
        profile = calibrate_for(start(self.board), photo, scene.clicks())
        reader = profile.reader()

        def frames() -> Iterator[Frame]:
            for time, picture in player.play(self.outcomes):
                yield Frame(time, picture)
                teach(reader, self.game)
                if seed % 5 == 3:
                    lit = signals(self.game, int(time * 2) / 2).rows
                    scene.glow = [lit.get(row, DARK) for row in range(len(self.board.sky) + 2)]

        seen = observe(frames(), profile, reader)
        return player.truth, (moment for moment in seen if isinstance(moment, Observation))

    def referee(self, seen: Iterator[Observation]) -> None:
        for self.game in follow(seen, Game(self.board)):  # noqa: B020 - the strip's glow reads it
            pass


def _rounds(outcomes: tuple[Outcome, ...] | list[Outcome]) -> list[object]:
    """A game with the order taken out of whatever cannot be seen to have one."""
    told: list[object] = []
    placed: set[Place] = set()
    for before, move, after, _ in outcomes:
        if isinstance(move, Place):
            placed.add(move)
        elif isinstance(move, Roll | Invoke):
            told += [placed, move] if placed else [move]
            placed = set()
        if isinstance(move, Spawn) or after.phase != before.phase:
            told += [placed, after.to_json()]
            placed = set()
    return told


def judge(run: Run, truth: Truth) -> tuple[Counter[str], list[float], list[str]]:
    """The tally, the delays from uncovering a die to recording it, and a line for each failure."""
    game, tally, failures = run.game, Counter[str](), []
    rulings = [(e.time, e.event) for e in game.entries if isinstance(e.event, Ruling)]
    questions = [(e.time, e.event) for e in game.entries if isinstance(e.event, Question)]
    for name, rule, since, until in truth.mistakes:
        caught = any(r.rule == rule and since <= time <= until for time, r in rulings)
        tally.update([f"mistake: {name}", *[f"caught: {name}"] * caught])
        failures += [f"{name} ({rule}) was not caught, {since} to {until} s"] * (not caught)
    for time, ruling in rulings:
        if not any(ruling.rule == rule and a <= time <= b for _, rule, a, b in truth.mistakes):
            tally["false rulings"] += 1
            failures.append(f"false ruling at {time} s: {ruling.rule}: {ruling.message}")
    needless = [(t, q) for t, q in questions if not any(a <= t <= b for a, b in truth.hidden)]
    failures += [f"question at {time} s: {question.text}" for time, question in needless]
    true, told = _rounds(run.outcomes), _rounds(game.outcomes)
    if true == told:
        tally["wholly right"] += 1
    elif len(questions) > len(needless):
        tally["asked or marked a gap, where evidence was hidden"] += 1
    else:
        tally["wrong"] += 1
        first = next(
            (pair for pair in zip(true, told, strict=False) if pair[0] != pair[1]), "its end"
        )
        failures.append(f"the record first differs at {first}")
    tally.update({f"disturbance: {name}": count for name, count in truth.disturbances.items()})
    tally.update(
        {"moves": len(run.outcomes), "questions, other than on hidden evidence": len(needless)}
    )
    played = [(e.time, e.event.move) for e in game.entries if isinstance(e.event, Played)]
    delays = [
        next(
            (
                time - since
                for time, move in played
                if move == place and 0 <= time - since + 0.3 < 8
            ),
            None,
        )
        for since, place in truth.uncovered
    ]
    return tally, [delay for delay in delays if delay is not None], failures


def play(seed: int, pixels: bool) -> tuple[Counter[str], list[float], list[str]]:
    cv2.setNumThreads(1)
    run = Run(seed, pixels=pixels)
    truth, seen = run.observations()
    run.referee(seen)
    return judge(run, truth)


@click.command()
@click.option("--games", default=36)
@click.option("--first-seed", default=300)
@click.option("--jobs", default=2)
@click.option("--pixels/--no-pixels", default=True, help="Without, nothing is ever misread.")
def main(games: int, first_seed: int, jobs: int, pixels: bool) -> None:
    seeds = range(first_seed, first_seed + games)
    total, delays = Counter[str](), list[float]()
    with Pool(jobs) as pool:
        for seed, (tally, more, failures) in enumerate(
            pool.imap(partial(play, pixels=pixels), seeds), first_seed
        ):
            total, delays = total + tally, delays + more
            for failure in failures:
                click.echo(f"seed {seed}: {failure}", err=True)
    for name, count in sorted(total.items()):
        if name.startswith("mistake: "):
            click.echo(f"{name}: {total['caught: ' + name[9:]]} of {count} caught")
        elif not name.startswith("caught: "):
            click.echo(f"{name}: {count}")
    click.echo(f"false rulings: {total['false rulings']}, wrong games: {total['wrong']}")
    click.echo(
        f"median delay from uncovering a die to recording it: {statistics.median(delays):.2f} s"
    )


if __name__ == "__main__":
    main()
