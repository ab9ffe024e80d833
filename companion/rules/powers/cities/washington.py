from collections.abc import Iterable

from companion.rules.effects import DiceGathered, DiceRolled, DieTurned, Effect, Effects
from companion.rules.errors import Illegal
from companion.rules.moves import DIE, WHITE, Die, parse_die
from companion.rules.power import City, Hand, Waiver, Words
from companion.rules.state import State
from companion.rules.steps.actions import breach
from companion.rules.steps.dice_phase import faces, find
from companion.rules.wording.words import name_die

SIX = Die(WHITE, 6)


class Washington(City):
    id, name, grade, rank = "washington-six", "Washington, DC", "2", 2
    wording = "In each round's first roll, one white die is set to 6 and not rolled."

    def hand(self, state: State, hand: Hand) -> Hand:
        return hand if state.workers else hand._replace(fixed=(*hand.fixed, SIX))

    def prompt(self, state: State) -> str | None:
        others = "four" if len(state.unplaced) == 5 else "three"
        first = state.roll_due and not state.workers
        return f"Set a white die to 6 and roll the other {others}." if first else None

    def answer(self, state: State, effect: Effect) -> Effects:
        if isinstance(effect, DiceRolled) and not state.workers and SIX not in effect.dice:
            return [breach(state, self.id, "In Washington's first roll, set one white die to 6.")]
        return ()


class NoSix(Waiver):
    id, rank, wording = Washington.id, 8, "Washington's first roll needs no white 6."


class DamagedWashington(City):
    id, name, grade, rank = "washington-choice", Washington.name, "2", 3
    wording = "Right after each round's first roll, any one worker may be turned to 6."
    example, form, keeps_phase_order = "six g1", f" {DIE}", True

    def ready(self, state: State) -> bool:
        just_rolled = state.phase == "dice" and not (state.roll_due or state.workers)
        return just_rolled and not self.recall(state, "round", False)

    def choices(self, state: State) -> Iterable[Words]:
        return [(die,) for die in faces(state)]

    def accept(self, state: State, words: tuple[str, ...]) -> Words:
        """It accepts any die, so that `act` can refuse one that was not rolled under that rule."""
        if not self.ready(state):
            raise self.refusal(state)
        return tuple(map(parse_die, words))

    def refusal(self, state: State) -> Illegal:
        return Illegal(
            self.id,
            "Leave the die as it is: only damaged Washington may turn one to 6, "
            "once a round, right after the first roll.",
        )

    def caption(self, state: State, die: Die) -> str:
        return f"Turn the {name_die(state, die)} to 6"

    def act(self, state: State, die: Die) -> Effects:
        yield from find(state, die)
        yield DieTurned(self.id, die, Die(die.colour, 6))
        yield self.note("round")

    def answer(self, state: State, effect: Effect) -> Effects:
        again = isinstance(effect, DiceGathered) and self.recall(state, "round", False)
        return [self.note("round", None)] if again else ()
