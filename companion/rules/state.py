"""A position in a game."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from companion.rules.board import COLUMNS, Board
from companion.rules.errors import Illegal
from companion.rules.moves import GREY, UNSEEN, WHITE, Die

WORKERS = (Die(GREY, UNSEEN),) * 3 + (Die(WHITE, UNSEEN),) * 2


class Ship(NamedTuple):
    column: str
    row: int
    extra: bool = False  # white or red, rather than purple or green

    @property
    def space(self) -> str:
        return f"{self.column}{self.row}"


class Worker(NamedTuple):
    space: str
    die: Die


class Robot(NamedTuple):
    space: str
    value: int
    exhausted: bool


@dataclass(frozen=True, slots=True)
class State:
    """Immutable and hashable. Its tuples are sorted, so equal positions compare equal."""

    board: Board
    energy: int
    excavator: str
    ships: tuple[Ship, ...]
    extra_waiting: int
    status: Literal["playing", "won", "lost"] = "playing"
    phase: Literal["dice", "rooms", "mothership", "over"] = "dice"
    round: int = 1
    damage: int = 0
    research: int = 0
    mothership: int = 0
    unplaced: tuple[Die, ...] = WORKERS
    roll_due: bool = True
    six_used: bool = False
    workers: tuple[Worker, ...] = ()
    robots: tuple[Robot, ...] = ()
    built: tuple[int, ...] = ()  # under a house rule, the values of robots yet to be placed
    extra_gone: int = 0  # under a house rule, red ships that are out of the game
    lapses: int = 0  # how often a rule was waived, or a position taken on trust

    @property
    def validated(self) -> bool:
        return not self.lapses

    @property
    def regular_waiting(self) -> int:
        return len(COLUMNS) - sum(not ship.extra for ship in self.ships)

    @property
    def reserve(self) -> int:
        in_play = self.extra_waiting + sum(ship.extra for ship in self.ships)
        return self.board.extra_ships - self.extra_gone - in_play

    @property
    def digger(self) -> str | None:
        """The space of the worker that lies ahead of the excavator."""
        return next((w.space for w in self.workers if not self.excavated(w.space)), None)

    def excavated(self, space: str) -> bool:
        steps = self.board.steps
        return space in steps and steps[space] < steps[self.excavator]

    def digs(self, space: str) -> bool:
        return not self.excavated(space) and any(w.space == space for w in self.workers)

    def lapsed(self) -> "State":
        return replace(self, lapses=self.lapses + 1)

    def breaking(self, rule: str, message: str) -> "State":
        """Raises Illegal, unless this game waives the rule."""
        if not self.board.waives(rule):
            raise Illegal(rule, message)
        return self.lapsed()

    def to_json(self) -> dict[str, object]:
        regular, extra = colours = self.board.ship_colours
        return {
            "status": self.status,
            "round": self.round,
            "phase": self.phase,
            "energy": self.energy,
            "damage": self.damage,
            "research": self.research,
            "excavator": self.excavator,
            "mothership": self.mothership,
            "ships": [
                {"column": ship.column, "row": ship.row, "colour": colours[ship.extra]}
                for ship in self.ships
            ],
            "waiting": {regular: self.regular_waiting, extra: self.extra_waiting},
            "robots": [robot._asdict() for robot in self.robots],
            "validated": self.validated,
        }


def start(board: Board) -> State:
    """The set-up position."""
    ships = tuple(Ship(column, 0) for column in COLUMNS)
    return State(board, board.energy_start, board.excavator_start, ships, board.extra_waiting)
