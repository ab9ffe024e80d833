"""The simulated player's hands. Every method that takes time yields the frames it lasts."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from companion.rules import Outcome, State, start
from companion.rules.effects import DieReleased, DieTurned
from companion.rules.moves import Roll
from companion.simulator.chores import Chore, chores_for, destination, free_place, put
from companion.simulator.pieces import BESIDE, Piece
from companion.simulator.plan import DICE_AREA, Array, point, rotation
from companion.simulator.scene import Hand, Scene

Film = Iterator[tuple[float, Array]]  # seconds, and the picture
SPEED = 24.0  # spaces a second
AWAY = -17.0  # the x of a hand that is out of view
OUT_OF_VIEW = point(AWAY * 4, 0)


class Player:
    def __init__(self, scene: Scene, rate: float = 10.0) -> None:
        self.scene, self.rng, self.rate = scene, scene.rng, rate
        self.time = 0.0
        self.home = point(AWAY, 14)  # where the playing hand waits between reaches
        self.resting: Hand | None = None  # the other hand
        self.blocked = False  # something is in front of the lens
        self.touching = 0.0  # the chance that a thrown die lands against another
        self.thrown: list[Piece] = []  # the dice of the last roll
        self.pause = 0.5, 1.1  # the least and most seconds between two reaches
        self._tip = self.home
        for piece in scene.pieces:
            put(scene, Chore(piece, BESIDE))
        for chore in chores_for(scene, start(scene.plan.board)):
            put(scene, chore)

    @property
    def hands(self) -> tuple[Hand, ...]:
        playing = Hand(self._tip, point(-30, 14 + (self._tip[1] - 14) * 0.6))
        hands = [playing] if self._tip[0] > AWAY else []
        return (*hands, self.resting) if self.resting else tuple(hands)

    def frame(self, held: Piece | None = None) -> Film:
        self.scene.time = self.time
        yield self.time, self.scene.photo(self.hands, held, self.blocked)
        self.time = round(self.time + 1 / self.rate, 3)

    def wait(self, seconds: float) -> Film:
        for _ in range(max(1, round(seconds * self.rate))):
            yield from self.frame()

    def glide(self, to: Array, held: Piece | None = None) -> Film:
        seconds = max(0.2, math.dist(to, self._tip) / SPEED)
        frames = max(1, round(seconds * self.rate))
        step = (to - self._tip) / frames
        for left in reversed(range(frames)):
            self._tip = tip = to - step * left
            if held:
                held.at = tip
            yield from self.frame(held)

    def withdraw(self) -> Film:
        yield from self.glide(self.home)
        yield from self.wait(self.rng.uniform(*self.pause))

    def carry(self, chore: Chore) -> Film:
        if (piece := chore.piece) is None:
            yield from self.glide(self.scene.mothership.slip + point(0.5, -1.5))
            put(self.scene, chore)
            yield from self.glide(self.scene.mothership.slip + point(0.5, -1.5))
            return
        yield from self.glide(piece.at if piece.at[0] > AWAY else self.home)
        to = destination(self.scene, piece, chore.place)
        yield from self.glide(to, piece)
        put(self.scene, chore, to)
        yield from self.frame()

    def do(self, chores: Iterable[Chore], pausing: float = 0.35) -> Film:
        """`pausing` is the chance that the hand leaves between two chores."""
        for index, chore in enumerate(chores):
            if index and self.rng.random() < pausing:
                yield from self.withdraw()
            yield from self.carry(chore)

    def arrange(self, state: State, pausing: float = 0.35) -> Film:
        if chores := chores_for(self.scene, state):
            yield from self.do(chores, pausing)
            yield from self.withdraw()

    def unplaced(self) -> list[Piece]:
        return [p for p in self.scene.pieces if p.kind in ("g", "w") and p.place == BESIDE]

    def _landing(self, die: Piece, landed: Sequence[Piece]) -> tuple[Array, float]:
        if landed and self.rng.random() < self.touching:
            other = landed[-1]
            at = other.at + rotation(other.angle) @ point(
                other.height * 1.03, self.rng.uniform(-0.3, 0.3)
            )
            clear = all(np.linalg.norm(at - piece.at) > 1 for piece in landed[:-1])
            if clear and DICE_AREA[0] < at[0] < DICE_AREA[1] + 0.5 and self.scene.in_view(at):
                return at, other.angle
        low, high = point(DICE_AREA[0], 12), point(DICE_AREA[1], 22)
        return free_place(self.scene, die, low, high, 1.15), self.rng.uniform(0, 2 * np.pi)

    def pick_up(self, die: Piece) -> Film:
        yield from self.glide(die.at if die.at[0] > AWAY else self.home)
        die.at = OUT_OF_VIEW

    def throw(self, roll: Roll, tray: Array | None = None) -> Film:
        lying = self.unplaced()  # a power may leave one of them out
        dice = self.thrown = [
            lying.pop([d.kind for d in lying].index(face.colour)) for face in roll.dice
        ]
        for die in dice:
            yield from self.pick_up(die)
        if tray is not None:
            for die, face in zip(dice, roll.dice, strict=True):
                die.at, die.value = tray, face.value
            yield from self.glide(self.home)
            yield from self.wait(1)
            return
        yield from self.glide(point(DICE_AREA[0] - 3, 17))
        for index, (die, face) in enumerate(zip(dice, roll.dice, strict=True)):
            die.at, die.angle = self._landing(die, dice[:index])
            die.value = face.value
        yield from self._tumble(dice)
        yield from self.frame()

    def _tumble(self, dice: list[Piece]) -> Film:
        """The two frames before they come to rest as they now lie."""
        for left in (2, 1):
            poses = [(die.at, die.angle, die.value) for die in dice]
            for die in dice:
                die.at, die.angle = die.at - point(left * 0.8, 0), die.angle + left
                die.value = int(self.rng.integers(1, 7))
            yield from self.frame()
            for die, pose in zip(dice, poses, strict=True):
                die.at, die.angle, die.value = pose

    def make(self, outcome: Outcome) -> Film:
        """Makes one move, as the rulebook has it."""
        move = outcome.move
        if isinstance(move, Roll):
            yield from self.throw(move)
            yield from self.withdraw()
        for turned in outcome.of(DieTurned):
            die = next(p for p in self.unplaced() if p.face == turned.old)
            yield from self.carry(Chore(die, BESIDE, turned.new.value))
            yield from self.withdraw()
        for released in outcome.of(DieReleased):
            (spare,) = Counter(p.face for p in self.unplaced()) - Counter(outcome.before.unplaced)
            die = next(p for p in self.unplaced() if p.face == spare)
            yield from self.carry(Chore(die, BESIDE, released.die.value))
        if not outcome.beside_the_board:
            yield from self.arrange(outcome.after)

    def play(self, outcomes: Sequence[Outcome]) -> Film:
        yield from self.wait(2)
        for outcome in outcomes:
            yield from self.make(outcome)
        yield from self.wait(2)
