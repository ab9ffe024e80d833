from companion.rules.board import COLUMNS, Board
from companion.rules.effects import Effects, ShipMoved
from companion.rules.places import SkySpace
from companion.rules.power import Feature
from companion.rules.state import Ship, State


def _partners(board: Board, space: SkySpace) -> list[SkySpace]:
    """The other spaces on its tile that have its symbol."""
    symbol, tile = board.symbol(space.column, space.row), board.sky_parts[space.row - 1]
    rows = (row for row, part in enumerate(board.sky_parts, 1) if part == tile)
    alike = (SkySpace.at(c, row) for row in rows for c in COLUMNS if board.symbol(c, row) == symbol)
    return [other for other in alike if other != space]


class Teleport(Feature):
    id, name, chapter = "teleport", "Teleports", 3
    wording = (
        "A ship that stops on a teleport jumps to the other one of that colour on the tile, where "
        "it triggers nothing. It stays if a ship is there, or if the mothership has passed it."
    )
    readings = (("1e", "A teleport works both ways, so a ship can go up."),)
    symbols = (("P", "pink teleport"), ("B", "blue teleport"))

    def landing(self, state: State, ship: Ship) -> Effects:
        (other,) = _partners(state.board, ship.space)
        stays = other.row < state.mothership or state.ship_on(other.column, other.row)
        return [] if stays else [ShipMoved(self.id, ship, other)]

    def fault(self, board: Board) -> str | None:
        for number, row in enumerate(board.sky, 1):
            for column, symbol in row.symbols.items():
                space, name = SkySpace.at(column, number), dict(self.symbols).get(symbol)
                if name and len(_partners(board, space)) != 1:
                    return f"the {name} on {space} needs exactly one partner on its tile"
        return None
