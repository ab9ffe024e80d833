from collections.abc import Iterable

from companion.rules.effects import Effects, Said
from companion.rules.power import Character, Upgraded, Words
from companion.rules.state import State

ALL = "all"


class Ruzicka(Character):
    id, name, chapter = "ruzicka-bonus", "Jaroslav Růžička", 2
    wording = "Name a type of effect. Those effects have +1 in this round's rooms phase."
    readings = (("1e", "Effects that are already resolved gain nothing."),)
    example, form = "ruzicka research", "( [a-z]{1,12})?"

    def choices(self, state: State) -> Iterable[Words]:
        kinds = {kind for room in state.board.rooms for kind in room.effects}
        return [(kind,) for kind in sorted(kinds - {"aa"})]

    def caption(self, state: State, kind: str = ALL) -> str:
        return f"Give {kind} effects +1 this round"

    def act(self, state: State, kind: str = ALL) -> Effects:
        yield self.note("round", kind)
        yield Said(self.id, f"{kind} effects have +1 this round")

    def status(self, state: State) -> str | None:
        kind = self.recall(state, "round", "")
        return f"{kind.capitalize()} effects have +1 this round." if kind else None

    def work_value(self, state: State, kind: str, value: int) -> int:
        return value + 1 if self.recall(state, "round", "") in (kind, ALL) else value


class UpgradedRuzicka(Upgraded, Ruzicka):
    id, wording = "ruzicka-bonus-upgraded", "All effects have +1 in this round's rooms phase."

    def choices(self, state: State) -> Iterable[Words]:
        return [()]
