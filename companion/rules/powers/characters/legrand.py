from collections.abc import Iterable

from companion.rules.effects import Effects
from companion.rules.power import Character, Upgraded, Words
from companion.rules.state import State
from companion.rules.steps.actions import affordable, move_track
from companion.rules.wording.words import counted


class Legrand(Character):
    """Her move goes as far as it can, unless it names a number of spaces."""

    id, name, chapter = "legrand-research", "Samantha Legrand", 1
    wording = "Advance research one space, if that costs 3 or less."
    example, form = "legrand", "( [1-9])?"

    def _reach(self, state: State) -> int:
        return min(affordable(state, 3), 1)

    def choices(self, state: State) -> Iterable[Words]:
        reach = self._reach(state)
        return [(), *((spaces,) for spaces in range(reach - 1, 0, -1))] if reach else []

    def accept(self, state: State, words: tuple[str, ...]) -> Words:
        return super().accept(state, () if words == (str(self._reach(state)),) else words)

    def caption(self, state: State, spaces: int = 0) -> str:
        return f"Advance research {counted(spaces or self._reach(state), 'space')}"

    def act(self, state: State, spaces: int = 0) -> Effects:
        return move_track(state, "research", spaces or self._reach(state), self.id)


class UpgradedLegrand(Upgraded, Legrand):
    id = "legrand-research-upgraded"
    wording = "Advance research over spaces that cost 6 or less in all."

    def _reach(self, state: State) -> int:
        return affordable(state, 6)
