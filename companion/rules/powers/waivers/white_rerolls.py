from companion.rules.effects import DiceGathered, DiceRolled, DieSeen, Effect, Effects, Waived
from companion.rules.power import Waiver
from companion.rules.state import State


class NoRerolls(Waiver):
    """Once a reroll is left out, each die that is placed rests on it, until the next roll."""

    id, rank = "white-rerolls", 6
    wording = "The dice need not be rolled again after a white die."

    def answer(self, state: State, effect: Effect) -> Effects:
        unrolled = self.recall(state, "round", False)
        match effect:
            case Waived(cause=self.id) if not unrolled and state.board.revision >= 2:
                yield self.note("round")
            case DieSeen() if unrolled:
                yield Waived(self.id)
            case DiceRolled() | DiceGathered() if unrolled:
                yield self.note("round", None)
