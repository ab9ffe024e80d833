from companion.rules.effects import Effect, Effects, MothershipActed
from companion.rules.outcome import Outcome
from companion.rules.powers.shared import Flagship, special_ship
from companion.rules.state import State
from companion.rules.steps.mothership_phase import NO_ACTION, act
from companion.rules.steps.sky import descend


class CommandShip(Flagship):
    id, name, chapter = "command-ship", "Command Ship", 2
    wording = (
        "After the mothership's action, carry out the action of the orange ship's row too. If that "
        "row has none, or the skull, the orange ship descends 2 and triggers nothing. It does "
        "nothing while it waits or is on a drop point. It launches first, and counts as purple."
    )
    readings = (("1e", "It stops above a ship in its way, and it can hit the city."),)
    example = "command-ship c"

    def answer(self, state: State, effect: Effect) -> Effects:
        ship = special_ship(state) if isinstance(effect, MothershipActed) else None
        if ship is None or ship.row == state.mothership:
            return ()
        if (row := state.board.sky[ship.row - 1]).action not in NO_ACTION:
            return act(state, row, self.id)
        rows = 0
        while rows < 2 and not state.ship_on(ship.column, ship.row + rows + 1):
            rows += 1
        return descend(state, [ship], rows, self.id, triggers=False)

    def would_change(self, outcome: Outcome) -> bool:
        return any(outcome.of(MothershipActed))
