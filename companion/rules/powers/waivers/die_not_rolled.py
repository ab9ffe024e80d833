from companion.rules.effects import (
    DiceGathered,
    DiceHidden,
    DiceRolled,
    DieSeen,
    Effect,
    Effects,
    Waived,
)
from companion.rules.moves import Die
from companion.rules.power import Waiver
from companion.rules.state import State


class AnyValue(Waiver):
    """It notes what was rolled.

    Once a die is placed with another value, nobody can tell which die of that colour was turned,
    so the others count as unseen. The note shows whether they keep their rolled values.
    """

    id, rank, wording = "die-not-rolled", 1, "A die may be placed with any value."

    def answer(self, state: State, effect: Effect) -> Effects:
        rolled = self.recall(state, "round", tuple[Die, ...]())
        match effect:
            case DiceHidden(dice=dice) if state.board.revision >= 2:
                yield self.note("round", rolled + dice)
            case DieSeen(die=die) if die in rolled:
                at = rolled.index(die)
                yield self.note("round", rolled[:at] + rolled[at + 1 :])
            case DieSeen(die=die) if any(other.colour == die.colour for other in rolled):
                yield Waived(self.id)
            case DiceRolled() | DiceGathered() if rolled:
                yield self.note("round", None)
