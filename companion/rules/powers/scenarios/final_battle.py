from collections.abc import Iterable

from companion.rules.board import COLUMNS, Board, Kind
from companion.rules.effects import Effects, ShipDescended, ShipLaunched, ShipMoved, ShipsCalled
from companion.rules.moves import SKY
from companion.rules.outcome import Outcome
from companion.rules.places import SkySpace
from companion.rules.power import Scenario, Words
from companion.rules.powers.shared import before_play, special_ship, with_special_ship
from companion.rules.state import Ship, State


class FinalBattle(Scenario):
    """The orange ship starts in the middle, unless its move swaps it with a white one."""

    id, name, chapter, top_tile = "final-battle", "The Final Battle", 4, "satellite"
    setting = (
        "Lay the satellite tile between the mothership and the sky, with the four white ships and "
        "the orange one on its top row."
    )
    wording = (
        "The satellite adds two rows to the sky, and two spaces to the research track. The reserve "
        "starts empty. The orange ship counts as white."
    )
    example, form = "orange a1", f" {SKY}"

    def lay_out(self, board: Board) -> Board:
        return with_special_ship(board, Kind.EXTRA)

    def set_up(self, state: State) -> Effects:
        for column in COLUMNS:
            kind = Kind.SPECIAL if column == "c" else Kind.EXTRA
            yield ShipsCalled(self.id, kind)
            yield ShipLaunched(self.id, Ship(column, 1, kind))

    def choices(self, state: State) -> Iterable[Words]:
        if not before_play(state) or state.spent or not special_ship(state):
            return ()
        return ((ship.space,) for ship in state.ships if ship.extra)

    def caption(self, state: State, space: SkySpace) -> str:
        return f"The orange ship starts in column {space.column.upper()}"

    def act(self, state: State, space: SkySpace) -> Effects:
        orange, white = special_ship(state), state.ship_on(space.column, space.row)
        if orange and white:
            yield from (ShipMoved(self.id, orange, space), ShipMoved(self.id, white, orange.space))

    def would_change(self, outcome: Outcome) -> bool:
        """Five more ships would have descended in round 1, and none would be in the reserve."""
        first_descent = outcome.before.round == 1 and any(outcome.of(ShipDescended))
        return first_descent or any(outcome.of(ShipsCalled))
