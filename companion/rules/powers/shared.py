"""What several powers have in common. None of these is a power by itself."""

from collections.abc import Iterable
from dataclasses import replace

from companion.rules.board import Board, Kind, shipped_tiles
from companion.rules.effects import (
    Effect,
    Effects,
    RoomUsed,
    ShipLaunched,
    ShipsCalled,
    ShipSetAside,
    WorkerChanged,
)
from companion.rules.moves import SPACE
from companion.rules.places import SkySpace, Space
from companion.rules.power import Owed, Power, Scenario, Words
from companion.rules.state import Ship, State
from companion.rules.steps.workers import transfer
from companion.rules.wording.words import name_space, name_square

TOKENS = range(1, 7)  # the numbers on those that the scenarios share


class Transfers(Power):
    """Its move names the space that a die leaves, and the one that it goes to."""

    form = f" {SPACE} {SPACE}"

    def caption(self, state: State, origin: Space, target: Space) -> str:
        piece = "worker" if state.worker_on(origin) else "robot"
        return f"Move the {piece} in {name_square(origin)} to {name_space(state.board, target)}"

    def act(self, state: State, origin: Space, target: Space) -> Effects:
        return transfer(state, origin, target, self.id)


class OnceInRooms(Power):
    """Its move may be made once in each rooms phase."""

    phases = ("rooms",)
    first_thing = False  # whether it must come before any room is used

    def ready(self, state: State) -> bool:
        return super().ready(state) and not self.recall(state, "round", False)

    def invoke(self, state: State, words: Words) -> Effects:
        yield self.note("round")
        yield from self.act(state, *words)

    def answer(self, state: State, effect: Effect) -> Effects:
        match effect:
            case RoomUsed() | WorkerChanged(new=None) if self.first_thing and self.ready(state):
                yield self.note("round")


def before_play(state: State) -> bool:
    """Whether the table may still be being laid."""
    return state.round == 1 and state.phase == "dice" and not state.workers


def with_special_ship(board: Board, counts_as: Kind) -> Board:
    colour = shipped_tiles("campaign")["ships"]["special"]["colour"]
    return replace(board, special=counts_as, ship_colours=(*board.ship_colours, colour))


def special_ship(state: State) -> Ship | None:
    return next((ship for ship in state.ships if ship.kind == Kind.SPECIAL), None)


class Flagship(Scenario):
    """The orange ship takes a purple one's place for good, and launches first."""

    setting = "Swap the purple ship on a random drop point for the orange one."
    form = " [a-e]"

    def lay_out(self, board: Board) -> Board:
        return with_special_ship(board, Kind.REGULAR)

    def set_up(self, state: State) -> Effects:
        yield ShipsCalled(self.id, Kind.SPECIAL)

    def _replaceable(self, state: State) -> dict[str, Ship]:
        """The purple ships that the orange one may replace, by column, while it has yet to."""
        if not (before_play(state) and state.special_waiting) or Kind.REGULAR in state.aside:
            return {}
        ships = (ship for ship in state.ships if ship.row == state.mothership)
        return {ship.column: ship for ship in ships if ship.kind == Kind.REGULAR}

    def owed(self, state: State) -> Owed | None:
        return Owed("Draw the orange ship's drop point.") if self._replaceable(state) else None

    def choices(self, state: State) -> Iterable[Words]:
        return [(column,) for column in self._replaceable(state)]

    def taps(self, words: Words) -> Iterable[SkySpace]:
        return [SkySpace.at(words[0], 0)]

    def caption(self, state: State, column: str) -> str:
        return f"The orange ship starts in column {column.upper()}"

    def act(self, state: State, column: str) -> Effects:
        purple = self._replaceable(state)[column]
        yield ShipSetAside(self.id, purple.kind, purple)
        yield ShipLaunched(self.id, purple._replace(kind=Kind.SPECIAL))

    def launch_queue(self, state: State, queue: list[Kind]) -> list[Kind]:
        return sorted(queue, key=lambda kind: kind != Kind.SPECIAL)
