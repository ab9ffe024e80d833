"""A hypothesis: one account of the game so far, what it still owes the table, and its cost."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from companion.referee.costs import COSTS, Cost
from companion.referee.footprint import WORKERS, Change, Footprint, legal
from companion.referee.layout import Layout, Site, layout_of
from companion.referee.sensing.readings import Reading
from companion.rules import Move, State
from companion.rules.moves import Adopt, Die, End, Place, Use
from vision.observation import SeenDie

LONGEST_OWED = 20  # steps, after which a change that was never seen is forgotten
Charges: TypeAlias = "tuple[Cost, float, Charges] | None"  # each kind paid, how often, and the rest


class PendingChange(NamedTuple):
    """Part of a move that the table has not been seen to follow yet."""

    step: int
    change: Change
    time: float
    overdue: bool = False  # a later move has begun, so the table has no excuse for it
    undoing: bool = False  # the move was taken back, and its pieces are on their way home


class Throw(NamedTuple):
    """What is known of the dice of the latest roll, or of the one that is due."""

    dice: tuple[SeenDie, ...] = ()  # as they were read
    unthrown: frozenset[int] = frozenset()  # those that lay there before, by identity
    entered: bool = False  # the player typed the roll, so the dice that lie there say nothing


@dataclass(eq=False)
class Fault:
    """The evidence for a slip. Hypotheses that rest on the same readings mean the same slip."""

    readings: tuple[Reading, ...]
    blamed: Footprint | None = None  # the move whose effects were made wrongly
    refusal: str = ""  # why the move that follows is illegal
    stood: bool = False  # it has been named, and play has moved on

    @property
    def sites(self) -> set[Site]:
        return {reading.site for reading in self.readings}


class Step(NamedTuple):
    footprint: Footprint
    time: float
    throw: Throw  # as the step leaves it
    pending_before: tuple[PendingChange, ...] = ()
    fault: Fault | None = None
    fixed: bool = False  # it rests on the player's word, and is never revised

    @property
    def move(self) -> Move:
        return self.footprint.move


class Mismatch(NamedTuple):
    """A reading that counts against a hypothesis."""

    reading: Reading
    kind: Cost
    cost: float

    @property
    def is_sure(self) -> bool:
        """Whether the camera could not be surer of it."""
        return self.cost >= COSTS[self.kind]


def _overdue_after(pending: PendingChange, footprint: Footprint, earlier: Footprint) -> bool:
    """Whether the player should have completed the earlier move before beginning this one."""
    if isinstance(footprint.move, Place):
        return True
    if pending.change.part == WORKERS and earlier.before.phase != "dice":
        return False  # used workers may stay until the next round
    if isinstance(footprint.move, Use):
        return earlier.before.phase == "dice"
    return isinstance(footprint.move, End)


@dataclass(eq=False, slots=True)
class Hypothesis:
    state: State
    layout: Layout
    steps: tuple[Step, ...] = ()
    pending: tuple[PendingChange, ...] = ()
    throw: Throw = field(default_factory=Throw)
    packed_up: bool = False
    cost: float = 0.0  # of its steps, and of the evidence of all the stills that have ended
    charges: Charges = None  # kept so that the costs can be fitted
    paid: dict[Reading, float] = field(default_factory=dict)  # of that, for each that still lasts
    # These two are set by `evidence.score.weigh`.
    mismatches: list[Mismatch] = field(default_factory=list)
    score: float = 0.0  # its cost, with that of the table as it lies now
    # The readings, each with its cost, for which its successors have been tried.
    extended_for: Set[tuple[Reading, int]] = frozenset()

    @classmethod
    def at(cls, state: State) -> "Hypothesis":
        return cls(state, layout_of(state))

    @property
    def moves(self) -> list[Move]:
        return [step.footprint.move for step in self.steps]

    def begins_with(self, moves: Sequence[Move]) -> bool:
        """The latest moves are compared first, as that is where hypotheses differ."""
        if len(moves) > len(self.steps):
            return False
        for index in reversed(range(len(moves))):
            own = self.steps[index].footprint.move
            if own is not moves[index] and own != moves[index]:
                return False
        return True

    def last(self, *kinds: type) -> int:
        """The index of the latest move of these kinds, or -1."""
        for index in range(len(self.steps) - 1, -1, -1):
            if isinstance(self.steps[index].footprint.move, kinds):
                return index
        return -1

    def pending_of(self, index: int) -> list[PendingChange]:
        return [owed for owed in self.pending if owed.step == index and not owed.undoing]

    def has_begun(self, index: int) -> bool:
        """Whether the piece that begins that step was seen to move."""
        return not any(owed.change.opening for owed in self.pending_of(index))

    @property
    def has_ended(self) -> bool:
        """Whether the game was seen to end, so that its pieces may be put away."""
        return self.state.phase == "over" and not self.pending_of(len(self.steps) - 1)

    @property
    def stale_faces(self) -> Counter[Die]:
        """What the dice beside the board still show, until the roll that is due is thrown."""
        index = self.last(Place, Adopt)
        if index < 0:
            return Counter()
        footprint = self.steps[index].footprint
        if not self.state.workers:
            return Counter(die for _, die in footprint.after.workers)
        placed = set(footprint.after.workers) - set(footprint.before.workers)
        return Counter(footprint.before.unplaced) - Counter(die for _, die in placed)

    def copy(self) -> "Hypothesis":
        return Hypothesis(
            self.state,
            self.layout,
            self.steps,
            self.pending,
            self.throw,
            self.packed_up,
            self.cost,
            self.charges,
            self.paid,
        )

    def charge(self, kind: Cost, times: float = 1.0) -> None:
        self.cost += times * COSTS[kind]
        self.charges = kind, times, self.charges

    def paying(self, *kinds: Cost) -> "Hypothesis":
        paid = self.copy()
        for kind in kinds:
            paid.charge(kind)
        return paid

    def then(
        self,
        footprint: Footprint,
        time: float,
        throw: Throw | None = None,
        fault: Fault | None = None,
    ) -> "Hypothesis":
        """With one more step, all of whose changes are still owed."""
        longer, index = self.copy(), len(self.steps)
        longer.state, longer.layout = footprint.after, footprint.layout
        longer.throw = throw or self.throw
        step = Step(footprint, time, longer.throw, self.pending, fault)
        longer.steps = (*self.steps, step)
        pending = list(self._still_owed(footprint))
        if fault is None:  # what the camera takes from the table lies there already
            pending += [PendingChange(index, change, time) for change in footprint.changes]
        longer.pending = tuple(pending)
        return longer

    def _still_owed(self, footprint: Footprint) -> Iterable[PendingChange]:
        index = len(self.steps)
        for owed in self.pending:
            if owed.undoing and owed.step == index:
                # A die that is being taken back must have gone before another move is made.
                if owed.change.part != WORKERS:
                    yield owed
            elif owed.step > index - LONGEST_OWED:
                earlier = self.steps[owed.step].footprint
                late = not owed.overdue and _overdue_after(owed, footprint, earlier)
                yield owed._replace(overdue=True) if late else owed

    def until(self, length: int) -> "Hypothesis":
        """Without its steps from that index on. Their costs stay, as they did happen."""
        shorter = self.copy()
        if length < len(self.steps):
            first = self.steps[length]
            shorter.state, shorter.pending = first.footprint.before, first.pending_before
            shorter.layout, shorter.steps = layout_of(shorter.state), self.steps[:length]
            shorter.throw = shorter.steps[-1].throw if length else Throw()
        return shorter

    def revised(
        self, index: int, count: int, moves: Sequence[Move], later: Mapping[int, Move] = {}
    ) -> "Hypothesis | None":
        """With other moves for that many steps, if all the later ones can still be played.

        `later` has other moves for some of those too, by index.
        """
        if any(step.fixed for step in self.steps[index:]):
            return None
        revised, replaced = self.until(index), self.steps[index]
        still_owed = {(owed.step, owed.change.part) for owed in self.pending}
        revised.pending = tuple(
            owed for owed in revised.pending if (owed.step, owed.change.part) in still_owed
        )
        for move in moves:
            if (footprint := legal(revised.state, move)) is None:
                return None
            revised = revised.then(footprint, replaced.time, replaced.throw)
        for old_index, step in enumerate(self.steps[index + count :], index + count):
            if (footprint := legal(revised.state, later.get(old_index, step.move))) is None:
                return None
            revised = revised.then(footprint, step.time, step.throw, step.fault)
            if footprint.changed == step.footprint.changed:
                revised._keep_owing({owed.change.part for owed in self.pending_of(old_index)})
        revised.throw = self.throw
        return revised

    def _keep_owing(self, parts: set[str]) -> None:
        """Of the last step's changes, the others have been seen already."""
        last = len(self.steps) - 1
        self.pending = tuple(
            owed for owed in self.pending if owed.step != last or owed.change.part in parts
        )


def common_length(one: Sequence[Move], other: Sequence[Move]) -> int:
    """How many moves two lines of play begin with alike."""
    for index, (mine, theirs) in enumerate(zip(one, other, strict=False)):
        if mine is not theirs and mine != theirs:
            return index
    return min(len(one), len(other))
