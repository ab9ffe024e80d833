"""Seeded, untidy games, and all that the camera saw of each, to referee again without pixels."""

import gzip
import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random

from companion.events import Game
from companion.library.following import tiles
from companion.library.following.setting_up import calibrate_unaided
from companion.library.following.watch import teach
from companion.lights.colours import DARK, signals
from companion.referee.referee import Referee
from companion.rules import Board, Outcome, Setup, lay_out, parse_record, start
from companion.rules.board import BOXED, CARDS, CITIES, shipped_tiles
from companion.rules.moves import Place
from companion.rules.power import Character, Scenario
from companion.rules.powers import of_kind
from companion.rules.records.record import play_through, write_record
from companion.simulator.habits import Habit
from companion.simulator.rough import RoughPlayer, Truth
from companion.simulator.scene import Scene
from companion.simulator.slips import UNSEEN_IN_A_TRAY, play_with_slips
from tools.referee.no_pixels import SeenScene
from vision.errors import VisionError
from vision.observation import DICE, EXCAVATOR, PARTS, Observation

OUT_OF_VIEW = frozenset(PARTS) - {DICE, EXCAVATOR}  # with only the base in the picture
WHOLE = 99  # rounds
ADVANCED = {1: (), 2: (4,), 3: (1, 2), 4: (1, 2, 3)}  # the sky tiles of each chapter
MISTAKES, SLIPS = 0.15, 0.09  # for about five mistakes and two slips in a whole game


def setup_for(seed: int) -> Setup:
    """A third are of the standard box, a third campaign battles and a third of the cards."""
    rng = Random(seed)
    hard = tuple(rng.random() < 0.3 for _ in range(8))
    if seed % 3 == 2:
        return Setup(CARDS, hard=hard)
    damaged = rng.random() < 0.5
    if seed % 3 == 0:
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


def habits_for(seed: int) -> list[Habit]:
    rng = Random(f"habits {seed}")
    return [habit for habit in Habit if rng.random() < (0.15 if habit is Habit.TRAY else 0.3)]


@dataclass
class Recording:
    seed: int
    record: str  # the game that was played
    truth: Truth
    tried: list[str]  # placements that were taken back
    found_unaided: bool = True
    observations: list[Observation] = field(default_factory=list)

    @cached_property
    def board(self) -> Board:
        return lay_out(parse_record(self.record).setup)

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return play_through(start(self.board), parse_record(self.record).moves)

    def save(self, path: Path) -> None:
        fields = [getattr(self, name) for name in self.__dataclass_fields__]
        path.write_bytes(gzip.compress(pickle.dumps(fields), compresslevel=1))

    @classmethod
    def load(cls, path: Path) -> "Recording":
        """Only for files that you made yourself: a pickle can run any code."""
        return cls(*pickle.loads(gzip.decompress(path.read_bytes())))


Following = Callable[[], tuple[Referee, Game]]


class RoughGame:
    """`erring` is how many times the usual number of mistakes and slips are made.

    With `base_only` the camera sees only the base and the dice, and none is made.
    """

    def __init__(
        self,
        seed: int,
        rounds: int = WHOLE,
        pixels: bool = False,
        base_only: bool = False,
        habits: list[Habit] | None = None,
        erring: float = 1.0,
    ) -> None:
        self._pixels, self._base_only = pixels, base_only
        board, erring = lay_out(setup_for(seed)), 0.0 if base_only else erring
        habits = habits_for(seed) if habits is None else habits
        unseen = UNSEEN_IN_A_TRAY if Habit.TRAY in habits else ()
        self._outcomes = play_with_slips(board, seed, rounds, SLIPS * erring, unseen)
        while base_only and not isinstance(self._outcomes[-1].move, Place):
            self._outcomes.pop()  # an unseen end of a round shows only when the next one begins
        if pixels:
            size, steep = (900, 1600) if seed % 2 else (1600, 900), seed % 5 == 2
            self._scene = Scene(board, seed, size, 25 if steep else None)
            if base_only:
                self._scene.cut_off_the_sky()
        else:
            self._scene = SeenScene(board, seed)
        rate, hiding = 5 if seed % 5 == 4 else 10, seed % 4 == 3 and erring > 0
        often = MISTAKES * max(1.0, erring)
        self._player = RoughPlayer(self._scene, seed, rate, often, hiding, habits)
        self._player.erring = erring > 0
        record = write_record(board.setup, self._outcomes)
        self.recording = Recording(seed, record, self._player.truth, [])

    def observations(self, following: Following) -> Iterator[Observation]:
        """`following` gives the referee and its game so far, from which the reader learns."""
        film = self._player.play(self._outcomes)
        seen = self._read(film, following) if self._pixels else (seen for _, seen in film)
        for observation in seen:
            if self._base_only and not self._pixels:
                observation = only_the_base(observation)
            self.recording.observations.append(observation)
            yield observation
        self.recording.tried = [str(outcome.move) for outcome in self._player.tried]

    def _read(self, film: Iterator, following: Following) -> Iterator[Observation]:
        scene, state = self._scene, self._outcomes[0].before
        try:
            profile = calibrate_unaided(state, scene.photo())
        except VisionError:  # the player would have been asked to click
            clicks = {"base": scene.clicks()["base"]} if self._base_only else scene.clicks()
            profile = tiles.calibrate_for(state, scene.photo(), clicks)
            self.recording.found_unaided = False
        reader = profile.reader()
        for time, picture in film:
            yield reader.read(profile.view(picture), time)
            referee, game = following()
            teach(reader, referee, game)
            if self.recording.seed % 5 == 3:  # these tables have a strip, which casts its light
                lit = signals(game, int(time * 2) / 2).rows
                scene.glow = [lit.get(row, DARK) for row in range(len(state.board.sky) + 2)]


def only_the_base(seen: Observation) -> Observation:
    """As if all but the base, and the dice beside it, lay outside the picture."""
    pieces = {spot: share for spot, share in seen.pieces.items() if spot.startswith("base")}
    return Observation(seen.time, pieces, seen.dice, seen.beside, seen.moving, unread=OUT_OF_VIEW)
