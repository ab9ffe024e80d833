"""How ships and the mothership come down."""

from companion.rules.effects import (
    CityHit,
    Effects,
    GameOver,
    MothershipMoved,
    ShipDescended,
    ShipMoved,
    ShipRecalled,
)
from companion.rules.places import SkySpace, beside
from companion.rules.power import Feature
from companion.rules.state import Ship, State
from companion.rules.steps.actions import damage, unless_waived

ARROWS = {"<": -1, ">": 1}
BLANK = "."


def symbol_at(state: State, column: str, row: int) -> str:
    """The symbol on that space, which is blank where the mothership or a power covers it."""
    board = state.board
    symbol = board.symbol(column, row) if state.mothership < row <= len(board.sky) else BLANK
    for power in board.powers:
        symbol = power.symbol(state, SkySpace.at(column, row), symbol)
    return symbol


def blast(symbol: str) -> int:
    """An explosion's number, which ends its symbol. 0 for any other symbol."""
    return int(symbol[-1]) if symbol[-1].isdigit() else 0


def explosion_under(state: State, ship: Ship) -> int:
    return blast(symbol_at(state, ship.column, ship.row))


def lower_mothership(state: State, cause: str) -> Effects:
    """Takes in the ships of the new row, and carries along those on the drop points."""
    old, new = state.mothership, state.mothership + 1
    yield from (ShipRecalled(cause, ship) for ship in state.ships if ship.row == new)
    yield MothershipMoved(cause, old, new, tuple(ship for ship in state.ships if ship.row == old))
    if state.board.sky[new - 1].action == "skull":
        yield GameOver("lose", "lost")


def descend(
    state: State, ships: list[Ship], rows: int, cause: str, triggers: bool = True
) -> Effects:
    """Moves ships of one column down together. Then each sets off its space, the highest first."""
    if not rows:
        return
    lowest = state.board.lowest_row
    descents = [
        ShipDescended(cause, ship, ship.row + rows, ship.row + rows > lowest) for ship in ships
    ]
    symbols = [symbol_at(state, d.ship.column, d.row) if triggers else BLANK for d in descents]
    yield from reversed(descents)  # so that none is put on another's space
    for descent, symbol in zip(descents, symbols, strict=True):
        if descent.hits_city:
            yield from unless_waived(state, "city-hit", _hit(state, descent.ship))
        elif symbol != BLANK:
            yield from _land(state, descent.landed, symbol)


def descend_column(
    state: State, column: str, rows: int, cause: str, triggers: bool = True
) -> Effects:
    return descend(state, [s for s in state.ships if s.column == column], rows, cause, triggers)


def _hit(state: State, ship: Ship) -> Effects:
    yield CityHit("city-hit", ship)
    yield from damage(state, "city-hit")


def _land(state: State, ship: Ship, symbol: str) -> Effects:
    if symbol == "M":
        return unless_waived(
            state, "mothership-symbol", lower_mothership(state, "mothership-symbol")
        )
    if symbol in ARROWS:
        return unless_waived(state, "arrow", _follow_arrow(state, ship, ARROWS[symbol]))
    for power in state.board.powers:
        if isinstance(power, Feature) and symbol in dict(power.symbols):
            return power.landing(state, ship)
    return ()


def _follow_arrow(state: State, ship: Ship, way: int) -> Effects:
    if (column := beside(ship.column, way)) and not state.ship_on(column, ship.row):
        yield ShipMoved("arrow", ship, SkySpace.at(column, ship.row))
