"""Referees seeded games on untidy simulated tables: python -m tools.bench_rough

A third are of the standard box, a third campaign battles and a third of the print-and-play. Each
player has a random mix of habits, and answers the referee's questions truly.
"""

import statistics
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from random import Random

import click
import cv2

from companion.events import Answered, Entry, Game, Played, Question, Ruling
from companion.library.following import tiles
from companion.lights.colours import DARK, signals
from companion.referee.referee import Referee
from companion.rules import Setup, lay_out, start
from companion.rules.board import BOXED, CARDS, CITIES, shipped_tiles
from companion.rules.chance import draws
from companion.rules.moves import Adopt, Dismiss, Place, Skip
from companion.rules.power import Character, Scenario
from companion.rules.powers import of_kind
from companion.simulator.habits import Habit
from companion.simulator.pieces import SHIPS
from companion.simulator.rough import RoughPlayer
from companion.simulator.scene import Scene
from companion.simulator.strategy import play_game
from tools.referee.no_pixels import SeenScene
from tools.referee.scoring import answer_truly, first_difference, told, was_played
from vision.observation import EXTRA, SHIP, TRACKS, Observation

ROUNDS = 4
SHIPS_AND_MARKERS = frozenset((SHIP, EXTRA, *TRACKS))
ADVANCED = {1: (), 2: (4,), 3: (1, 2), 4: (1, 2, 3)}  # the sky tiles of each chapter


def setup_for(seed: int) -> Setup:
    rng = Random(seed)
    hard = tuple(rng.random() < 0.3 for _ in range(8))
    if seed % 3 == 2:
        return Setup(CARDS, hard=hard)
    damaged = rng.random() < 0.5
    if seed % 3 == 0 or not of_kind(Scenario):
        return Setup(BOXED, rng.choices(CITIES, [1, 1, 2])[0], damaged, hard[:4])
    scenario = rng.choice(of_kind(Scenario))
    cities = shipped_tiles("campaign")["cities"]
    city = rng.choice([c for c in cities if scenario.chapter in (cities[c]["chapter"], 4)])
    met = {c.front: c for c in rng.sample(of_kind(Character), 24) if c.chapter <= scenario.chapter}
    team = tuple(character.id for character in met.values())[: min(scenario.chapter, 3)]
    return Setup(
        BOXED,
        city,
        damaged,
        hard[:4],
        scenario=scenario.id,
        characters=team,
        advanced=ADVANCED[scenario.chapter],
    )


class Run:
    """One seed's table and game. With `unread`, ships and markers cannot be seen."""

    def __init__(
        self, seed: int, rounds: int = ROUNDS, pixels: bool = False, unread: bool = False
    ) -> None:
        rng, self.seed, self._pixels = Random(f"habits {seed}"), seed, pixels
        self.board = board = lay_out(setup_for(seed))
        self.outcomes = play_game(board, seed, rounds)
        self.game, self.referee = Game(board), Referee()
        while unread and not isinstance(self.outcomes[-1].move, Place):
            self.outcomes.pop()  # an unseen end of a round shows only when the next one begins
        if pixels:
            size, steep = (900, 1600) if seed % 2 else (1600, 900), seed % 5 == 2
            self.scene = Scene(board, seed, size, 25 if steep else None)
            for piece in self.scene.pieces:
                piece.clear = 1 if unread and piece.kind in (*SHIPS, *TRACKS) else piece.clear
        else:
            self.scene = SeenScene(board, seed, SHIPS_AND_MARKERS if unread else frozenset())
        habits = [
            habit for habit in Habit if rng.random() < (0.15 if habit is Habit.TRAY else 0.35)
        ]
        rate, hiding = 5 if seed % 5 == 4 else 10, seed % 4 == 3 and not unread
        self.player = RoughPlayer(self.scene, seed, rate, hiding=hiding, habits=habits)
        self.player.erring = not unread
        self.sure: list = []  # the outcomes of moves that were logged at 0.99 or more
        self.thinking = 0.0  # the referee's CPU seconds

    def observations(self) -> Iterator[Observation]:
        film, scene = self.player.play(self.outcomes), self.scene
        if not self._pixels:
            yield from (seen for _, seen in film)
            return
        profile = tiles.calibrate_for(start(self.board), scene.photo(), scene.clicks())
        reader = profile.reader()
        for at, picture in film:
            yield reader.read(profile.view(picture), at)
            tiles.teach(reader, self.game)
            if self.seed % 5 == 3:
                lit = signals(self.game, int(at * 2) / 2).rows
                scene.glow = [lit.get(row, DARK) for row in range(len(self.board.sky) + 2)]

    def see(self, seen: Observation) -> None:
        began = time.process_time()
        events = self.referee.observe(seen, self.game)
        self.thinking += time.process_time() - began
        for event in events:
            self.game = self.game.after(Entry(event, "camera", seen.time))
            if (
                isinstance(event, Played)
                and event.confidence >= 0.99
                and not isinstance(event.move, Skip | Dismiss)
            ):
                self.sure.append(self.game.outcomes[-1])
        if question := self.game.question:
            self.game = answer_truly(
                self.game, question, self.outcomes, self.player.done, seen.time
            )

    def play(self) -> "Run":
        for seen in self.observations():
            self.see(seen)
        return self


def _questions(game: Game) -> Iterator[tuple[float, Question]]:
    """But for those on a token or another draw."""
    replayed = Game(game.board)
    for entry in game.entries:
        if isinstance(entry.event, Question) and not draws(replayed.state):
            yield entry.time, entry.event
        replayed = replayed.after(entry)


def judge(run: Run) -> tuple[Counter[str], list[float], list[str]]:
    """The tally, the delays from uncovering a die to recording it, and a line for each failure."""
    game, truth, tally, failures = run.game, run.player.truth, Counter[str](), []
    rulings = [(e.time, e.event) for e in game.entries if isinstance(e.event, Ruling)]
    questions = list(_questions(game))
    for name, rule, since, until in truth.mistakes:
        ruled = [r for at, r in rulings if r.rule == rule and since <= at <= until]
        # Where a rule is in doubt, or a piece was never seen to move, a question is called for.
        asked = [
            (at, q)
            for at, q in questions
            if since <= at <= until and "put it right" in q.answers[0].label
        ]
        questions = [question for question in questions if question not in asked[:1]]
        tally.update(
            [
                "mistakes",
                *["mistakes ruled on"] * bool(ruled),
                *["mistakes asked about"] * bool(asked and not ruled),
            ]
        )
        tally["mistakes ruled on twice"] += len(ruled) > 1
        failures += [f"{name} ({rule}) was not caught, {since} to {until} s"] * (
            not (ruled or asked)
        )
    for at, ruling in rulings:
        if not any(ruling.rule == rule and a <= at <= b for _, rule, a, b in truth.mistakes):
            during = any(a <= at <= b for _, _, a, b in truth.mistakes)
            tally["rulings that named another rule" if during else "false rulings"] += 1
            kind = "misnamed" if during else "false"
            failures.append(f"{kind} ruling at {at} s: {ruling.rule}: {ruling.message}")
    for at, question in questions:
        hidden = any(a <= at <= b for a, b in truth.hidden)
        tally["questions after a blocked view" if hidden else "other questions"] += 1
        failures += [f"question at {at} s: {question.text}"] * (not hidden)
    wrong = first_difference(run.outcomes, game.outcomes)
    # The next round's token may have been asked for already.
    logged = [o for o in game.outcomes if o.before.round <= run.outcomes[-1].before.round]
    if any(isinstance(outcome.move, Adopt) for outcome in logged):
        tally["games with a gap that the player adopted"] += 1
    elif wrong or len(told(run.outcomes)) != len(told(logged)):
        failures.append(f"the record is wrong at {wrong or 'its end'}")
        tally["games wrong after a blocked view" if truth.hidden else "games wrong"] += 1
    made = [*run.outcomes, *run.player.tried]
    unplayed = [o.move for o in run.sure if not was_played(o, made, game)]
    failures += [f"'{move}' was logged as sure" for move in unplayed[:1]]
    tally.update(
        {"games": 1, "moves": len(run.outcomes), "moves logged at 0.99 or more": len(run.sure)}
    )
    tally["of those, never played"] += len(unplayed)
    tally["answers"] += sum(isinstance(entry.event, Answered) for entry in game.entries)
    played = [(e.time, e.event.move) for e in game.entries if isinstance(e.event, Played)]
    delays = [
        [at - since for at, move in played if move == place and 0 <= at - since + 0.3 < 8][:1]
        for since, place in truth.uncovered
    ]
    return tally, [delay for found in delays for delay in found], failures


def play(seed: int, **options: bool) -> tuple[Counter[str], list[float], list[str]]:
    cv2.setNumThreads(1)
    began = time.process_time()
    tally, delays, failures = judge(run := Run(seed, **options).play())
    tally["CPU ms"] = round((time.process_time() - began) * 1000)
    tally["CPU ms in the referee"] = round(run.thinking * 1000)
    return tally, delays, failures


@click.command()
@click.option("--games", default=60)
@click.option("--first-seed", default=0)
@click.option("--step", default=1, help="Between seeds: 3 keeps to one kind of game.")
@click.option("--rounds", default=ROUNDS)
@click.option("--jobs", default=2)
@click.option("--pixels/--no-pixels", default=True, help="Without, observations are made noisy.")
@click.option("--unread", is_flag=True, help="Ships and markers cannot be seen.")
def main(games: int, first_seed: int, step: int, jobs: int, **options: bool) -> None:
    seeds = range(first_seed, first_seed + games * step, step)
    total, delays = Counter[str](), list[float]()
    with Pool(jobs) as pool:
        for seed, (tally, more, failures) in zip(
            seeds, pool.imap(partial(play, **options), seeds), strict=True
        ):
            total.update(tally)
            delays += more
            for failure in failures:
                click.echo(f"seed {seed}: {failure}", err=True)
    for name, count in sorted(total.items()):
        click.echo(f"{name}: {count}")
    click.echo(
        f"median delay from uncovering a die to recording it: {statistics.median(delays):.2f} s"
    )


if __name__ == "__main__":
    main()
