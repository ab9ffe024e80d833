"""A game on an untidy table: mistakes and disturbances, with a note of each for scoring."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from random import Random

import numpy as np

from companion.rules import Outcome, State
from companion.rules.moves import End, Place, Roll, Skip, Slip, Spawn, Use
from companion.rules.places import Space
from companion.rules.steps.slips import OUT_OF_PLACE
from companion.simulator.chores import Chore, chores_for
from companion.simulator.habits import Habit, HabitualPlayer
from companion.simulator.mistakes import Mistake, is_legal, possible_mistakes
from companion.simulator.pieces import BESIDE, Piece
from companion.simulator.plan import Array, point
from companion.simulator.player import AWAY, Film
from companion.simulator.scene import Hand, Scene
from companion.simulator.slips import CHANCES, RARE, UNSEEN_IN_A_TRAY

HELD = 3.5  # seconds for which a mistake stays


@dataclass
class Truth:
    mistakes: list[tuple[str, str, float, float]] = field(default_factory=list)  # name, rule, times
    begun: list[float] = field(default_factory=list)  # when each move was begun
    disturbances: Counter[str] = field(default_factory=Counter)
    uncovered: list[tuple[float, Place]] = field(default_factory=list)
    unseen_rolls: list[Roll] = field(default_factory=list)  # not wholly in view
    hidden: list[tuple[float, float]] = field(default_factory=list)  # evidence withheld on purpose


def _touches(outcome: Outcome, mistake: Mistake, right: State) -> bool:
    """Whether this later move would have to move a piece that the omission left behind."""
    before, after = outcome.before, outcome.after
    if "ship" in mistake.omitted:
        columns = {ship.column for ship in set(right.ships) ^ set(mistake.wrong.ships)}
        moved = {ship.column for ship in set(before.ships) ^ set(after.ships)}
        return bool(columns & moved) or after.mothership != before.mothership
    if "robot" in mistake.omitted:
        return [r[:2] for r in before.robots] != [r[:2] for r in after.robots]
    if isinstance(outcome.move, Place) and outcome.move.space == mistake.wrong.excavator:
        return True
    return any(getattr(before, kind) != getattr(after, kind) for kind in mistake.omitted)


def _carrying(state: State, mistake: Mistake, right: State) -> State:
    """A later position, with the omission still not made good."""
    wrong, ships = mistake.wrong, set(state.ships)
    ships = ships - (set(right.ships) - set(wrong.ships)) | (set(wrong.ships) - set(right.ships))
    names = ["robots" if kind == "robot" else kind for kind in mistake.omitted if kind != "ship"]
    return replace(state, ships=tuple(ships), **{name: getattr(wrong, name) for name in names})


def _span(mistake: Mistake, rest: Sequence[Outcome]) -> int:
    """How many moves the mistake takes up, or 0 if it cannot be made here."""
    if not mistake.omitted:
        return 1
    first = rest[0]
    last_die = isinstance(first.move, Place) and first.after.phase == "rooms"
    shows_it: type = End if isinstance(first.move, Use) else Use if last_die else Place
    for count, outcome in enumerate(rest[1:], 2):
        if (
            not isinstance(outcome.move, (shows_it, Roll, Use, Skip, Spawn))
            or outcome.after.phase == "over"
            or _touches(outcome, mistake, rest[0].after)
        ):
            return 0
        if isinstance(outcome.move, shows_it):
            return count
    return 0


def _with_its_slip(rest: Sequence[Outcome]) -> int:
    """How many steps are made in one go: a move that is made wrongly is two."""
    first, second = rest[0].move, rest[1].move if len(rest) > 1 else None
    if isinstance(first, Slip):
        return 1 if first.changes else 2
    if isinstance(second, Slip) and second.changes and not second.mended:
        return 1 if second.rule == OUT_OF_PLACE else 2
    return 1


class RoughPlayer(HabitualPlayer):
    """Mistakes and disturbances come in proportion to `often`."""

    def __init__(
        self,
        scene: Scene,
        seed: int,
        rate: float = 10.0,
        often: float = 0.25,
        hiding: bool = False,
        habits: Collection[Habit] = (),
    ) -> None:
        super().__init__(scene, rate, habits, Random(seed))
        self.truth, self._often, self._hiding = Truth(), often, hiding
        self.erring, self.done = True, 0  # the number of moves that have been made
        self.held = HELD
        self._made = Counter[str]()
        self._awaited: list[tuple[Piece, Place]] = []
        self._rest_until = self._dropping_until = 0.0

    def frame(self, held: Piece | None = None) -> Film:
        if self.time > self._rest_until:
            self.resting = None
        for time, picture in super().frame(held):
            if time < self._dropping_until and self.choices.random() < 0.4:
                continue
            for piece, move in list(self._awaited):
                if not self.blocked and not any(
                    self.scene.covers(hand, piece) for hand in self.hands
                ):
                    self._awaited.remove((piece, move))
                    self.truth.uncovered.append((time, move))
            yield time, picture

    def _note(self, name: str) -> None:
        self.truth.disturbances[name] += 1

    def _shift(self, tiles: Sequence[int], by: float) -> None:
        scene, step = self.scene, self.rng.normal(0, 1, 2)
        step *= by / np.linalg.norm(step)
        step[1] *= 1 if len(tiles) > 1 else 0.2  # a single tile is held by its neighbours
        moved = [scene.tiles[index] for index in tiles]
        for piece in scene.pieces:
            if piece.place != BESIDE and (
                len(tiles) > 1 or moved[0].holds(piece.at - moved[0].slip)
            ):
                piece.at = piece.at + step
        if len(tiles) > 1:
            moved.append(scene.mothership)
        for tile in moved:
            tile.slip = tile.slip + step

    def _disturb(self) -> Film:
        """Between two moves."""
        scene, rng = self.scene, self.rng
        name = self.choices.choice(
            [
                "resting hand",
                "light change",
                "camera bump",
                "board bump",
                "tile bump",
                "dropped frames",
                "camera unplugged",
                "hovering hand",
            ]
        )
        self._note(name)
        if name == "resting hand":
            tip = point(rng.uniform(-4, -2.2), rng.uniform(2, 8))
            self.resting, self._rest_until = (
                Hand(tip, point(-30, tip[1] - 4)),
                self.time + rng.uniform(6, 25),
            )
        elif name == "light change":
            scene.light = rng.uniform(0.62, 1.1) * rng.uniform(0.88, 1.12, 3)
            scene.gradient = rng.normal(0, 0.1, 2)
        elif name == "camera bump":
            nudge = np.eye(3)
            nudge[:2, 2] = rng.uniform(-0.008, 0.008, 2) * max(scene.size)
            scene.camera = nudge @ scene.camera
        elif name == "board bump":
            self._shift(range(len(scene.tiles)), rng.uniform(0.2, 0.4))
        elif name == "tile bump":
            self._shift([self.choices.randrange(3, len(scene.tiles))], rng.uniform(0.15, 0.3))
        elif name == "dropped frames":
            self._dropping_until = self.time + 15
        elif name == "camera unplugged":
            self.time += round(rng.uniform(3, 10))
        else:
            yield from self.glide(point(rng.uniform(0, 4), rng.uniform(5, 24)))
            yield from self.wait(rng.uniform(0.5, 3))
            yield from self.withdraw()
        yield from self.wait(0.3)

    def carry(self, chore: Chore) -> Film:
        yield from super().carry(chore)
        if chore.piece and chore.kind in ("g", "w") and chore.place != BESIDE:
            self._awaited.append((chore.piece, Place(chore.piece.face, Space(chore.place))))

    def throw(self, roll: Roll, tray: Array | None = None) -> Film:
        if self.blocked or Habit.TRAY in self.habits:
            self.truth.unseen_rolls.append(roll)
        yield from super().throw(roll, tray)

    def _hold(self, mistake: Mistake, since: float, right: State) -> Film:
        yield from self.wait(self.held)
        if mistake.throw:
            for die, face in zip(self.thrown, right.unplaced, strict=True):
                yield from self.carry(Chore(die, BESIDE, face.value))
            yield from self.withdraw()
        else:
            chores = chores_for(self.scene, right)
            if mistake.rule == "die-not-rolled":  # it is turned back as it is taken back
                lying = Counter(right.unplaced) - Counter(die.face for die in self.unplaced())
                chores = [replace(chores[0], value=face.value) for face in lying][:1] or chores
            yield from self.do(chores, pausing=0)
            yield from self.withdraw()
        self.truth.mistakes.append((mistake.name, mistake.rule, since, self.time))

    def err(self, mistake: Mistake, rest: Sequence[Outcome]) -> Film:
        """`rest` begins with the move at hand, and ends with the one that shows up an omission."""
        since = self.time
        if mistake.throw:
            yield from self.throw(mistake.throw)
            yield from self.withdraw()
        else:
            yield from self.arrange(mistake.wrong, pausing=0)
        for outcome in rest[1:]:
            since = self.time
            if isinstance(outcome.move, Roll):
                yield from self.make(outcome)
            else:
                yield from self.arrange(_carrying(outcome.after, mistake, rest[0].after))
        yield from self._hold(
            mistake, since, rest[0].before if mistake.before_move else rest[-1].after
        )
        if mistake.before_move:
            yield from self.make(rest[0])

    def _one_reach(self, rest: Sequence[Outcome]) -> Film:
        if isinstance(rest[0].move, Use):  # the markers are moved once, for both rooms
            yield from self.arrange(rest[1].after, pausing=0)
            return
        for outcome in rest:
            yield from self.do(chores_for(self.scene, outcome.after), pausing=0)
        yield from self.withdraw()

    def _take_back(self, rest: Sequence[Outcome]) -> Film:
        yield from self.try_another(rest[0], whole=True)
        yield from self.wait(self.choices.choice([0.5, HELD]))
        yield from self.make(rest[0])

    def _netted(self, rest: Sequence[Outcome]) -> Film:
        yield from self.arrange(rest[-1].after)

    def _out_of_view(self, rest: Sequence[Outcome]) -> Film:
        roll, placing = rest
        assert isinstance(roll.move, Roll) and isinstance(placing.move, Place)
        self.truth.unseen_rolls.append(roll.move)
        yield from self.throw(roll.move)
        next(die for die in self.unplaced() if die.face == placing.move.die).at = point(
            AWAY * 2, 14
        )
        yield from self.withdraw()
        yield from self.make(placing)

    def _unseen(self, rest: Sequence[Outcome]) -> Film:
        since, self.blocked = self.time, True
        for outcome in rest:
            yield from self.make(outcome)
        self.blocked, self.done = False, self.done + len(rest)
        yield from self.wait(5)
        self.truth.hidden.append((since, self.time))

    def _variations(
        self, rest: Sequence[Outcome]
    ) -> dict[str, tuple[int, Callable[[Sequence[Outcome]], Film]]]:
        """Other ways to make the next moves, each with how many moves it takes up."""
        first, second = rest[0].move, rest[1].move if len(rest) > 1 else None
        found: dict[str, tuple[int, Callable[[Sequence[Outcome]], Film]]] = {}
        if (
            type(first) is type(second)
            and isinstance(first, Place | Use)
            and not rest[0].before.unrolled
        ):
            found["several moves in one reach"] = 2, self._one_reach
        if isinstance(first, Place):
            found["move taken back"] = 1, self._take_back
        if isinstance(first, Roll) and isinstance(second, Place) and second.die in first.dice[1:]:
            found["die rolled out of view"] = 2, self._out_of_view
        if self._hiding and len(rest) > 12 and not self.truth.hidden:
            found["view blocked"] = self.choices.randint(1, 7), self._unseen
        return found

    def _next_mistake(self, outcomes: Sequence[Outcome]) -> Mistake | None:
        choices, unseen = self.choices, UNSEEN_IN_A_TRAY if Habit.TRAY in self.habits else ()
        if not self.erring:
            return None
        rest, last = outcomes[self.done :], outcomes[self.done - 1] if self.done else None
        mistakes = [
            m
            for m in possible_mistakes(rest[0], last, choices)
            if choices.random() * CHANCES.get(m.name, RARE) < self._often * 2.4
            and self._made[m.name] < (1 if m.name in CHANCES else 2)
            and m.rule not in unseen
            and _span(m, rest)
            and not is_legal(m, outcomes[: self.done + 1])
        ]
        return min(mistakes, key=lambda m: (CHANCES.get(m.name, 0), choices.random()), default=None)

    def play(self, outcomes: Sequence[Outcome]) -> Film:
        choices = self.choices
        yield from self.wait(2)
        while (done := self.done) < len(outcomes):
            rest = outcomes[done:]
            if choices.random() < self._often * 0.6:
                yield from self._disturb()
            self.touching = choices.choice([0, 0, 0.6])
            if self.touching and isinstance(rest[0].move, Roll) and len(rest[0].move.dice) > 2:
                self._note("touching dice")
            began, variations = self.time, self._variations(rest)
            rooms = len(list(takewhile(lambda outcome: isinstance(outcome.move, Use), rest)))
            nearby = outcomes[max(0, done - 2) : done + 8]
            if any(isinstance(outcome.move, Slip) for outcome in nearby):
                count = _with_its_slip(rest)  # nothing else is amiss, so that its ruling is plain
                yield from self.make(rest[count - 1])
            elif mistake := self._next_mistake(outcomes):
                self._made[mistake.name] += 1
                count = _span(mistake, rest)
                yield from self.err(mistake, rest[:count])
            elif rooms > 1 and Habit.NETS in self.habits:
                yield from self._netted(rest[: (count := rooms)])
            elif variations and choices.random() < self._often * 0.6:
                self._note(name := choices.choice(sorted(variations)))
                count, way = variations[name]
                yield from way(rest[:count])
            else:
                count = 1
                yield from self.make(rest[0])
            self.done = done + count
            self.truth.begun += [began] * count
        yield from self.wait(4)
        if Habit.SWEEPS in self.habits:
            yield from self.sweep()
