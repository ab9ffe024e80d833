"""A story is one account of the game so far: its moves, what they still owe, and its cost."""

from collections.abc import Collection
from typing import NamedTuple

from companion.referee.acts import Act, Layout, Passing, layout_of, legal
from companion.referee.view import NEVER
from companion.rules import Illegal, Move, State
from companion.rules.moves import Adopt, Die, End, Place, Roll
from companion.rules.places import Spot
from vision.observation import SeenDie


class Sighting(NamedTuple):
    """What was seen of a roll."""

    dice: tuple[SeenDie, ...] = ()
    old: frozenset[int] = frozenset()  # the dice that lay there before, and had to be thrown
    became: tuple[Die, ...] = ()  # what the dice showed later, before one was placed
    whole: bool = False


NO_SIGHTING = Sighting()


class Step(NamedTuple):
    act: Act
    time: float = NEVER  # when it was first seen
    earliest: float = NEVER  # when it was last seen not to have happened
    price: float = 0.0
    inferred: bool = False
    roll: Sighting | None = None  # of a roll that the camera logs


class Unmoved(NamedTuple):
    """The pieces of one area that a step moves, until they are seen to have been moved."""

    step: int
    area: str
    passing: Passing
    paid_by: tuple[tuple[Spot, str], ...] = ()  # the looks that the step leaves


class Refusal(NamedTuple):
    """An illegal move that stands on the table."""

    move: Move
    error: Illegal
    spots: tuple[Spot, ...]
    also: Collection[Spot] = ()  # other spots that it accounts for


class Story(NamedTuple):
    layout: Layout
    steps: tuple[Step, ...] = ()
    unmoved: tuple[Unmoved, ...] = ()
    cost: float = 0.0
    refusal: Refusal | None = None

    @property
    def state(self) -> State:
        return self.layout.state

    @property
    def moves(self) -> list[Move]:
        return [step.act.move for step in self.steps]

    def last(self, *kinds: type) -> int:
        """The index of the latest move of these kinds, or -1."""
        for index in range(len(self.steps) - 1, -1, -1):
            if isinstance(self.steps[index].act.move, kinds):
                return index
        return -1

    @property
    def sighting(self) -> Sighting:
        """Of the latest roll."""
        return (
            self.steps[index].roll if (index := self.last(Roll, Adopt)) >= 0 else None
        ) or NO_SIGHTING

    @property
    def placed(self) -> Step:
        """The latest placement, or else the latest step of any kind."""
        return self.steps[self.last(Place, Adopt)]

    @property
    def begun(self) -> int:
        """The step that began what the player is doing now. All before it should be complete."""
        index = self.last(Place, End, Adopt)
        later = self.steps[index + 1 :]
        in_rooms = (step.act.before.phase == "rooms" and step.act.spots for step in later)
        return next((at for at, begins in enumerate(in_rooms, index + 1) if begins), index)

    def then(self, step: Step) -> "Story":
        count = len(self.steps)
        # A die that was being taken back must have gone before another move begins.
        kept = (old for old in self.unmoved if (old.step, old.area) != (count, "base"))
        owed = (Unmoved(count, *each) for each in step.act.unmoved)
        return Story(step.act.layout, (*self.steps, step), (*kept, *owed), self.cost + step.price)

    def until(self, length: int) -> "Story":
        if length >= len(self.steps):
            return self._replace(refusal=None) if self.refusal else self
        unmoved = tuple(owing for owing in self.unmoved if owing.step < length)
        refund = sum(step.price for step in self.steps[length:])
        return Story(
            layout_of(self.steps[length].act.before),
            self.steps[:length],
            unmoved,
            self.cost - refund,
        )

    def rerolled(self, roll: Roll, price: float) -> "Story | None":
        """With another reading of the last roll, if the moves since then stay legal."""
        first = self.last(Roll)
        steps, state = list(self.steps[:first]), self.steps[first].act.before
        for index, step in enumerate(self.steps[first:], first):
            if (act := legal(state, roll if index == first else step.act.move)) is None:
                return None
            steps.append(step._replace(act=act, price=step.price + price * (index == first)))
            state = act.after
        return Story(steps[-1].act.layout, tuple(steps), self.unmoved, self.cost + price)


def shared(one: list[Move], other: list[Move]) -> int:
    """How many moves two lines of play begin with alike."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a is not b and a != b), min(len(one), len(other)))
