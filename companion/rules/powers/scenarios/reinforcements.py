from collections.abc import Iterable

from companion.rules.board import COLUMNS
from companion.rules.effects import DiceRolled, Effect, Effects, PhaseBegan, Said
from companion.rules.outcome import Outcome
from companion.rules.power import Hand, Owed, Scenario, Words
from companion.rules.powers.shared import TOKENS
from companion.rules.state import State
from companion.rules.steps.sky import descend_column


class Reinforcements(Scenario):
    """It notes the tokens that have been seen, and for each round the number on its token."""

    id, name, chapter = "reinforcements", "Reinforcements", 1
    setting = "Shuffle the six tokens, and stack them face down on one grey die."
    wording = (
        "In rounds 1 to 6 that die does not play, and each round starts by revealing the top "
        "token. After the fourth worker, the ships of the column with no worker descend by that "
        "number, and trigger as usual."
    )
    readings = (("G", "If two columns have no worker, you pick one."),)
    example, form = "reinforcements 3", " [1-6a-e]"

    def _lacks_a_die(self, state: State) -> bool:
        return state.round <= len(TOKENS)

    def _seen(self, state: State) -> tuple[int, ...]:
        return self.recall(state, "game", tuple[int, ...]())

    def _rows(self, state: State) -> int:
        return self.recall(state, "round", 0)

    def _unmanned(self, state: State) -> list[str]:
        return [c for c in COLUMNS if all(space.column != c for space, _ in state.workers)]

    def hand(self, state: State, hand: Hand) -> Hand:
        return hand._replace(dice=hand.dice[1:]) if self._lacks_a_die(state) else hand

    def owed(self, state: State) -> Owed | None:
        if state.phase == "dice" and self._lacks_a_die(state) and not self._rows(state):
            return Owed("Reveal the top token of the stack.")
        if self.recall(state, "move", False):
            return Owed("Pick the column with no worker whose ships descend.", chance=False)
        return None

    def choices(self, state: State) -> Iterable[Words]:
        if not (due := self.owed(state)):
            return ()
        stack = [number for number in TOKENS if number not in self._seen(state)] or TOKENS
        words = stack if due.chance else self._unmanned(state)
        return [(word,) for word in words]

    def caption(self, state: State, word: int | str) -> str:
        return f"It is token {word}" if isinstance(word, int) else f"Lower column {word.upper()}"

    def act(self, state: State, word: int | str) -> Effects:
        if isinstance(word, int):
            yield self.note("game", tuple(sorted([*self._seen(state), word])))
            yield self.note("round", word)
            yield Said(self.id, f"the column left empty will descend {word}")
        else:
            yield self.note("move", None)
            yield from descend_column(state, word, self._rows(state), self.id)

    def status(self, state: State) -> str | None:
        due = state.phase == "dice" and self._rows(state)
        return f"The column left empty will descend {due}." if due else None

    def answer(self, state: State, effect: Effect) -> Effects:
        if isinstance(effect, PhaseBegan) and effect.phase == "rooms" and self._rows(state):
            column, *others = self._unmanned(state)
            if others:
                yield self.note("move")
            else:
                yield from descend_column(state, column, self._rows(state), self.id)

    def would_change(self, outcome: Outcome) -> bool:
        """The round's first roll would have lacked a die, and its fifth worker is one too many."""
        before = outcome.before
        first_roll = any(outcome.of(DiceRolled)) and not before.workers
        last_worker = before.phase == "dice" and outcome.after.phase == "rooms"
        return self._lacks_a_die(before) and (first_roll or last_worker)
