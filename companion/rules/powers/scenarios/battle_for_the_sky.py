from companion.rules.board import Board, Kind
from companion.rules.effects import Effects, RoundEnded, ShipsCalled
from companion.rules.outcome import Outcome
from companion.rules.power import Scenario
from companion.rules.powers.shared import with_special_ship
from companion.rules.state import State


class BattleForTheSky(Scenario):
    id, name, chapter = "battle-for-the-sky", "Battle for the Sky", 1
    setting = "Put the orange ship and one white ship on the mothership, to wait."
    wording = "Two more ships launch after round 1. The orange ship counts as a sixth purple one."

    def lay_out(self, board: Board) -> Board:
        return with_special_ship(board, Kind.REGULAR)

    def set_up(self, state: State) -> Effects:
        return [ShipsCalled(self.id, Kind.SPECIAL), ShipsCalled(self.id, Kind.EXTRA)]

    def would_change(self, outcome: Outcome) -> bool:
        """The first launch would have had two more ships."""
        return outcome.before.round == 1 and any(outcome.of(RoundEnded))
