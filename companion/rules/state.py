"""A position in a game."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.rules.board import COLUMNS, Board, Kind
from companion.rules.moves import GREY, UNSEEN, WHITE, Die
from companion.rules.places import SkySpace, Space, Spot

WORKERS: tuple[Die, ...] = (Die(GREY, UNSEEN),) * 3 + (Die(WHITE, UNSEEN),) * 2

Phase = Literal["dice", "rooms", "mothership", "over"]
# How long a note is kept. One for a "move" outlasts only powers' own moves and `dismiss`.
Span = Literal["move", "round", "game"]


class Ship(NamedTuple):
    column: str
    row: int
    kind: Kind = Kind.REGULAR

    @property
    def space(self) -> SkySpace:
        return SkySpace.at(self.column, self.row)

    @property
    def extra(self) -> bool:
        return self.kind == Kind.EXTRA

    def distance_to(self, other: "Ship") -> tuple[int, int]:
        """In columns, and then in rows, as a ship mostly stays in its column."""
        columns = abs(COLUMNS.index(self.column) - COLUMNS.index(other.column))
        return columns, abs(self.row - other.row)


class Worker(NamedTuple):
    space: Space
    die: Die


class Robot(NamedTuple):
    space: Space
    value: int
    exhausted: bool


class Token(NamedTuple):
    spot: Spot
    number: int = 0  # 0 while it lies face down


class Note(NamedTuple):
    """Something that a power remembers."""

    power: str
    span: Span
    value: Hashable


@dataclass(frozen=True)
class State:
    """Immutable and hashable. Its tuples are sorted, so equal positions compare equal."""

    board: Board
    energy: int
    excavator: Space
    ships: tuple[Ship, ...]
    extra_waiting: int
    status: Literal["playing", "won", "lost"] = "playing"
    phase: Phase = "dice"
    round: int = 1
    damage: int = 0
    research: int = 0
    mothership: int = 0
    unplaced: tuple[Die, ...] = WORKERS
    roll_due: bool = True
    workers: tuple[Worker, ...] = ()
    robots: tuple[Robot, ...] = ()
    lapses: int = 0  # how often a rule was waived or broken, or a position taken on trust
    breaking: tuple[str, ...] = ()  # the rules that the next move breaks, as its slips say
    # Only powers use the rest.
    unrolled: tuple[Die, ...] = ()  # workers that are yet to be placed, but left out of each roll
    built: tuple[int, ...] = ()  # the values of robots that are yet to be placed
    special_waiting: int = 0
    aside: tuple[Kind, ...] = ()  # ships that are out of play
    tokens: tuple[Token, ...] = ()
    spent: tuple[str, ...] = ()  # the powers that work once a game, and have
    notes: tuple[Note, ...] = ()

    @property
    def validated(self) -> bool:
        return not self.lapses

    def _away(self, kind: Kind) -> int:
        """How many ships of that kind are in the sky or out of play."""
        return [ship.kind for ship in self.ships].count(kind) + self.aside.count(kind)

    @property
    def regular_waiting(self) -> int:
        return len(COLUMNS) - self._away(Kind.REGULAR)

    @property
    def waiting(self) -> tuple[int, int, int]:
        """How many ships of each `Kind` wait on the mothership."""
        return self.regular_waiting, self.extra_waiting, self.special_waiting

    @property
    def reserve(self) -> int:
        return self.board.extra_ships - self.extra_waiting - self._away(Kind.EXTRA)

    @property
    def special_reserve(self) -> int:
        return (self.board.special is not None) - self.special_waiting - self._away(Kind.SPECIAL)

    @property
    def digger(self) -> Space | None:
        """The space of the worker that lies ahead of the excavator."""
        return next((w.space for w in self.workers if not self.excavated(w.space)), None)

    @property
    def damage_limit(self) -> int:
        limit = self.board.damage_limit
        for power in self.board.powers:
            limit = power.damage_limit(self, limit)
        return limit

    def excavated(self, space: Space) -> bool:
        steps = self.board.steps
        return space in steps and steps[space] < steps[self.excavator]

    def digs(self, space: Space) -> bool:
        return not self.excavated(space) and self.worker_on(space) is not None

    def worker_on(self, space: Space) -> Worker | None:
        return next((worker for worker in self.workers if worker.space == space), None)

    def robot_on(self, space: Space) -> Robot | None:
        return next((robot for robot in self.robots if robot.space == space), None)

    def ship_on(self, column: str, row: int) -> Ship | None:
        return next((s for s in self.ships if s.column == column and s.row == row), None)

    def token_on(self, spot: Spot) -> Token | None:
        return next((token for token in self.tokens if token.spot == spot), None)

    def to_json(self) -> dict[str, object]:
        colours = self.board.ship_colours
        return {
            "status": self.status,
            "round": self.round,
            "phase": self.phase,
            "energy": self.energy,
            "damage": self.damage,
            "research": self.research,
            "excavator": str(self.excavator),
            "mothership": self.mothership,
            "ships": [
                {"column": ship.column, "row": ship.row, "colour": colours[ship.kind]}
                for ship in self.ships
            ],
            "waiting": dict(zip(colours, self.waiting, strict=False)),
            "robots": [robot._asdict() | {"space": str(robot.space)} for robot in self.robots],
            "validated": self.validated,
        }


class WorkingState(State):
    """A changeable copy of a position, to which the engine applies the effects of one move.

    A rule yields an effect and then reads the result, so the state that it holds must change in
    place. The engine makes a frozen `State` of the copy when the move is over.
    """

    __setattr__ = object.__setattr__
    __hash__ = State.__hash__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and vars(self) == vars(other)
