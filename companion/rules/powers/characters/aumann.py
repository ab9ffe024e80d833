from collections.abc import Iterable

from companion.rules.effects import DieReleased, DieTurned, Effects
from companion.rules.moves import VALUES, Die
from companion.rules.power import Character, Upgraded, Words
from companion.rules.state import State
from companion.rules.wording.words import name_die


class Aumann(Character):
    id, name, chapter = "aumann-set", "Shanti Aumann", 2
    wording = "Set one unplaced worker to any value."
    readings = (("1e", "A later reroll includes it, even if it was left out of the first roll."),)
    example, form, phases = "aumann g2 6", " [gw][1-6?] [1-6]", ("dice",)

    def choices(self, state: State) -> Iterable[Words]:
        if state.roll_due:
            return ()
        dice = state.unplaced + state.unrolled
        return ((die, value) for die in dice for value in VALUES if value != die.value)

    def caption(self, state: State, die: Die, value: int) -> str:
        which = name_die(state, die) if die in state.unplaced else "unrolled die"
        return f"Set the {which} to {value}"

    def act(self, state: State, die: Die, value: int) -> Effects:
        new = Die(die.colour, value)
        yield DieTurned(self.id, die, new) if die in state.unplaced else DieReleased(self.id, new)


class UpgradedAumann(Upgraded, Aumann):
    id, steps = "aumann-set-upgraded", 3
    wording = "Set up to three unplaced workers to any values."
