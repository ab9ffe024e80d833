from collections.abc import Iterable

from companion.rules.effects import DieReleased, Effects, Waived
from companion.rules.errors import Illegal
from companion.rules.moves import GREY, SPACE, UNSEEN, WHITE, Die, Place, parse_die
from companion.rules.places import Space
from companion.rules.power import City, Hand, Words
from companion.rules.state import State
from companion.rules.steps.actions import excused
from companion.rules.steps.dice_phase import place
from companion.rules.wording.words import name_space


class Beijing(City):
    """A plain `place` takes a rolled die if one shows the value. `copy` takes the other."""

    id, name, chapter = "beijing-copy", "Beijing", 3
    wording = (
        "One grey die is not rolled. When placed, it copies a grey die that is already placed."
    )
    readings = (("1e", "Rerolls leave it out, and it waits until there is a die to copy."),)
    example, form, phases = "copy g4 b2", f" g[1-6] {SPACE}", ("dice",)
    colours: tuple[str, ...] = (GREY,)

    def hand(self, state: State, hand: Hand) -> Hand:
        return hand._replace(unrolled=(*hand.unrolled, Die(GREY, UNSEEN)))

    def _copies(self, state: State) -> list[Die]:
        """What the unrolled die may show, while it is yet to be placed."""
        if not state.unrolled:
            return []
        placed = (die for _, die in state.workers if die.colour in self.colours)
        return sorted({Die(GREY, die.value) for die in placed})

    def supply_die(self, state: State, die: Die) -> Effects | None:
        if die in self._copies(state):
            return [DieReleased(self.id, die)]
        only_grey_left = state.unrolled and all(left.colour != GREY for left in state.unplaced)
        if die.colour != GREY or not only_grey_left:
            return None
        if excused(state, "die-not-rolled"):
            return [Waived("die-not-rolled"), DieReleased(self.id, die)]
        raise Illegal(self.id, f"There is no {die.value} to copy. {self.wording}")

    def ready(self, state: State) -> bool:
        return super().ready(state) and not state.roll_due

    def choices(self, state: State) -> Iterable[Words]:
        twins = (die for die in self._copies(state) if die in state.unplaced)
        return ((die, space) for die in twins for space in sorted(state.board.route))

    def accept(self, state: State, words: tuple[str, ...]) -> Words:
        """It accepts `copy` also where a plain `place` would do."""
        die, space = parse_die(words[0]), Space(words[1])
        if not self.ready(state) or die not in self._copies(state):
            raise self.refusal(state)
        return die, space

    def caption(self, state: State, die: Die, space: Space) -> str:
        return f"Place the unrolled die on {name_space(state.board, space)}, as a {die.value}"

    def act(self, state: State, die: Die, space: Space) -> Effects:
        yield DieReleased(self.id, die)
        yield from place(state, Place(die, space))


class DamagedBeijing(Beijing):
    id, colours = "beijing-copy-damaged", (GREY, WHITE)
    wording = Beijing.wording.replace("a grey die that", "any worker that")
