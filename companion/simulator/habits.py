"""Ways of playing that break no rule. A player may have any of them at once."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from enum import StrEnum
from random import Random

from companion.rules import Outcome
from companion.rules.legal import legal_outcomes
from companion.rules.moves import Place, Roll
from companion.rules.places import SkySpace
from companion.simulator.chores import Chore, chores_for
from companion.simulator.pieces import BESIDE
from companion.simulator.plan import Array, point
from companion.simulator.player import OUT_OF_VIEW, Film, Player
from companion.simulator.scene import Scene


class Habit(StrEnum):
    BRISK = "is brisk"
    SORTS = "sorts the dice"
    TRIES = "tries a die and takes it back"
    SHIPS_FIRST = "moves ships before setting the die down"
    TRAY = "rolls in a tray out of view"
    NETS = "nets all rooms into one move of each marker"
    DICE_LAST = "lifts used dice last"
    HAND_STAYS = "keeps the hand in view"
    COUNTS = "counts ships down space by space"
    HANDFULS = "gathers the dice in two handfuls"
    TOSSES = "tosses used dice aside, where they land on any face"
    SWEEPS = "sweeps the board at the end"


def _is_worker(chore: Chore) -> bool:
    return chore.kind in ("g", "w")


class HabitualPlayer(Player):
    def __init__(
        self, scene: Scene, rate: float, habits: Collection[Habit], choices: Random
    ) -> None:
        super().__init__(scene, rate)
        self.habits, self.choices = habits, choices
        self._placing = self._resolving = False  # what the move at hand is
        self.tried: list[Outcome] = []  # placements that were taken back
        if Habit.HAND_STAYS in habits:
            self.home = point(-5.5, 26)
        if Habit.BRISK in habits:
            self.pause = 0.2, 0.4

    def do(self, chores: Iterable[Chore], pausing: float = 0.35) -> Film:
        chores = list(chores)
        placed = [chore for chore in chores if _is_worker(chore) and chore.place != BESIDE]
        if placed and Habit.SHIPS_FIRST in self.habits:
            ships = [c for c in chores if c.kind not in ("g", "w", "robot", "excavator")]
            if ships and (die := placed[0].piece) and die.place == BESIDE:
                yield from self.pick_up(die)
                chores = ships + [chore for chore in chores if chore not in ships]
        elif not placed and Habit.DICE_LAST in self.habits:
            needed = {chore.place for chore in chores}
            chores.sort(
                key=lambda c: _is_worker(c) and bool(c.piece and c.piece.place not in needed)
            )
        if not placed and Habit.TOSSES in self.habits and self._resolving:
            chores = [self._tossed(chore) for chore in chores]
        yield from super().do(chores, 0 if Habit.BRISK in self.habits else pausing)

    def _tossed(self, chore: Chore) -> Chore:
        return replace(chore, value=self.choices.randint(1, 6)) if _is_worker(chore) else chore

    def carry(self, chore: Chore) -> Film:
        origin, target = chore.piece and chore.piece.place, chore.place
        if (
            Habit.COUNTS in self.habits
            and self._placing
            and isinstance(origin, SkySpace)
            and isinstance(target, SkySpace)
        ):
            taken = {piece.place for piece in self.scene.pieces}
            for row in range(origin.row + 1, target.row):
                if (stop := SkySpace.at(origin.column, row)) not in taken:
                    yield from super().carry(Chore(chore.piece, stop))
                    yield from (self.withdraw() if self.choices.random() < 0.15 else self.wait(0.2))
        yield from super().carry(chore)

    def throw(self, roll: Roll, tray: Array | None = None) -> Film:
        if Habit.HANDFULS in self.habits and len(roll.dice) == len(self.unplaced()) > 2:
            for die in self.unplaced()[:2]:
                yield from self.pick_up(die)
            yield from self.withdraw()
        yield from super().throw(roll, OUT_OF_VIEW if Habit.TRAY in self.habits else tray)

    def sweep(self) -> Film:
        """Every piece goes back in the box, a few at a time."""
        pieces = [piece for piece in self.scene.pieces if piece.place != BESIDE]
        self.choices.shuffle(pieces)
        for number, piece in enumerate(pieces, 1):
            yield from self.pick_up(piece)
            piece.place = BESIDE
            if number % 3 == 0:
                yield from self.withdraw()
        yield from self.withdraw()
        yield from self.wait(5)

    def _sort(self) -> Film:
        for die in self.unplaced():
            if self.choices.random() < 0.7:
                yield from self.do([Chore(die, BESIDE)])
        yield from self.withdraw()

    def try_another(self, outcome: Outcome, whole: bool) -> Film:
        """A die is set down and taken back, with its ships if the placement is made `whole`."""
        state = outcome.before
        others = [
            other
            for other in legal_outcomes(state, rolls=False)
            if isinstance(other.move, Place) and other.move.die in state.unplaced
            if other.after.phase == "dice" and other.after.robots == state.robots
            if other.after.excavator == state.excavator and other.move != outcome.move
        ]
        if others:
            self.tried.append(other := self.choices.choice(others))
            yield from self.do(
                c for c in chores_for(self.scene, other.after) if whole or _is_worker(c)
            )
            yield from self.withdraw()
            yield from self.arrange(state, pausing=0)

    def make(self, outcome: Outcome) -> Film:
        habits, placing = self.habits, isinstance(outcome.move, Place)
        self._placing, self._resolving = placing, outcome.before.phase == "rooms"
        tries = placing and Habit.TRIES in habits and not outcome.before.breaking
        if tries and self.choices.random() < 0.25:
            yield from self.try_another(outcome, whole=False)
        yield from super().make(outcome)
        self._placing = self._resolving = False
        sorts = Habit.SORTS in habits and Habit.TRAY not in habits
        if sorts and self.choices.random() < (
            0.8 if isinstance(outcome.move, Roll) else 0.1 * placing
        ):
            yield from self._sort()
