"""What a move did."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from companion.rules.effects import DiceRolled, DieTurned, Effect, ShipDescended, ShipMoved
from companion.rules.moves import Adopt, Move
from companion.rules.places import SkySpace, Spot
from companion.rules.state import Ship, State

E = TypeVar("E", bound=Effect)


class Descent(NamedTuple):
    """One ship's way down. `row` lies below the sky if it hits the city."""

    ship: Ship
    row: int
    end: SkySpace  # where it ends up, after any symbol that it lands on
    hits_city: bool

    @property
    def landing(self) -> SkySpace:
        return SkySpace.at(self.ship.column, self.row)


class Outcome(NamedTuple):
    before: State
    move: Move
    after: State
    effects: tuple[Effect, ...] = ()  # in the order in which they happened

    @property
    def validated(self) -> bool:
        """False if the move rests on a waived rule, or on trust."""
        return self.after.lapses == self.before.lapses

    def of(self, kind: type[E]) -> Iterator[E]:
        return (effect for effect in self.effects if isinstance(effect, kind))

    @property
    def beside_the_board(self) -> bool:
        """Whether it only rolls or turns unplaced dice."""
        return any(isinstance(e, DiceRolled | DieTurned) for e in self.effects) and not (
            isinstance(self.move, Adopt) or self.causes
        )

    @property
    def descents(self) -> tuple[Descent, ...]:
        """The ships that came down, by column, and in a column the highest first."""
        onwards = {moved.ship: moved.to for moved in self.of(ShipMoved)}
        return tuple(
            Descent(d.ship, d.row, onwards.get(d.landed, d.landed.space), d.hits_city)
            for d in sorted(self.of(ShipDescended), key=lambda descended: descended.ship)
        )

    @property
    def causes(self) -> dict[Spot, str]:
        """The spots that look different after the move, each with the last cause to touch it."""
        net, causes = Counter[tuple[Spot, str, int]](), {}
        for effect in self.effects:
            for piece, origin, target, showed, shows in effect.shifts:
                for spot, value, change in ((origin, showed, -1), (target, shows, 1)):
                    if spot and (origin, showed) != (target, shows):
                        net[spot, piece, value] += change
                        causes[spot] = effect.cause
        return {spot: causes[spot] for (spot, _, _), change in net.items() if change}
