"""Effects in the sky."""

from dataclasses import dataclass

from companion.rules.board import Kind
from companion.rules.effects.effect import Changes, Effect, Shift, swapped
from companion.rules.places import SkySpace, Spot
from companion.rules.state import Ship, State


def _waiting(state: State, kind: Kind, more: int) -> Changes:
    """A regular ship waits whenever it is nowhere else."""
    if kind == Kind.EXTRA:
        return {"extra_waiting": state.extra_waiting + more}
    return {"special_waiting": state.special_waiting + more} if kind == Kind.SPECIAL else {}


def _leaving(state: State, ship: Ship, waits: bool) -> Changes:
    return {"ships": swapped(state.ships, ship, None)} | _waiting(state, ship.kind, waits)


@dataclass(frozen=True, slots=True)
class _ShipEffect(Effect):
    ship: Ship  # as it stood

    @property
    def shifts(self) -> tuple[Shift, ...]:
        return (Shift("ship", self.ship.space.spot, None),)


@dataclass(frozen=True, slots=True)
class ShipDescended(_ShipEffect):
    """One that hits the city has a `row` below the sky, and goes to wait."""

    row: int
    hits_city: bool

    @property
    def landed(self) -> Ship:
        return Ship(self.ship.column, self.row, self.ship.kind)

    @property
    def path(self) -> list[SkySpace]:
        """From the space that it leaves to the one that it stops on."""
        return [SkySpace.at(self.ship.column, row) for row in range(self.ship.row, self.row + 1)]

    def changes(self, state: State) -> Changes:
        if self.hits_city:
            return _leaving(state, self.ship, waits=True)
        return {"ships": swapped(state.ships, self.ship, self.landed)}

    @property
    def shifts(self) -> tuple[Shift, ...]:
        target = None if self.hits_city else self.landed.space.spot
        return (Shift("ship", self.ship.space.spot, target),)


@dataclass(frozen=True, slots=True)
class ShipMoved(_ShipEffect):
    """Straight to another space, where it triggers nothing."""

    to: SkySpace

    def changes(self, state: State) -> Changes:
        moved = Ship(self.to.column, self.to.row, self.ship.kind)
        return {"ships": swapped(state.ships, self.ship, moved)}

    @property
    def shifts(self) -> tuple[Shift, ...]:
        return (Shift("ship", self.ship.space.spot, self.to.spot),)


@dataclass(frozen=True, slots=True)
class CityHit(Effect):
    """A ship hits the city. The damage is an effect of its own."""

    ship: Ship


@dataclass(frozen=True, slots=True)
class ShipRecalled(_ShipEffect):
    """A ship leaves the sky, to wait on the mothership."""

    def changes(self, state: State) -> Changes:
        return _leaving(state, self.ship, waits=True)


@dataclass(frozen=True, slots=True)
class ShipShot(_ShipEffect):
    def changes(self, state: State) -> Changes:
        kind = state.board.special if self.ship.kind == Kind.SPECIAL else self.ship.kind
        return _leaving(state, self.ship, waits=kind == Kind.REGULAR)


@dataclass(frozen=True, slots=True)
class ShipSetAside(Effect):
    """A ship goes out of play: the `ship` from the sky, or else one from the reserve."""

    kind: Kind
    ship: Ship | None = None

    def changes(self, state: State) -> Changes:
        return {
            "ships": swapped(state.ships, self.ship, None),
            "aside": swapped(state.aside, None, self.kind),
        }

    @property
    def shifts(self) -> tuple[Shift, ...]:
        return (Shift("ship", self.ship.space.spot, None),) if self.ship else ()


@dataclass(frozen=True, slots=True)
class ShipsCalled(Effect):
    """Ships come to wait on the mothership, from the reserve or from out of play."""

    kind: Kind
    count: int = 1
    from_aside: bool = False

    def changes(self, state: State) -> Changes:
        aside = swapped(state.aside, self.kind if self.from_aside else None, None)
        return {"aside": aside} | _waiting(state, self.kind, self.count)


@dataclass(frozen=True, slots=True)
class ShipLaunched(Effect):
    """A waiting ship enters the sky."""

    ship: Ship

    def changes(self, state: State) -> Changes:
        ships = swapped(state.ships, None, self.ship)
        return {"ships": ships} | _waiting(state, self.ship.kind, -1)

    @property
    def shifts(self) -> tuple[Shift, ...]:
        return (Shift("ship", None, self.ship.space.spot),)


@dataclass(frozen=True, slots=True)
class MothershipMoved(Effect):
    old: int
    new: int
    riders: tuple[Ship, ...] = ()  # on its drop points

    def changes(self, state: State) -> Changes:
        ships = (Ship(s.column, self.new, s.kind) if s in self.riders else s for s in state.ships)
        return {"mothership": self.new, "ships": tuple(ships)}

    @property
    def shifts(self) -> tuple[Shift, ...]:
        return (
            Shift("mothership", Spot.on("mothership", self.old), Spot.on("mothership", self.new)),
            *(
                Shift("ship", s.space.spot, s._replace(row=self.new).space.spot)
                for s in self.riders
            ),
        )
