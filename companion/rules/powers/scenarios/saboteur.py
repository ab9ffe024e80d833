from collections.abc import Iterable

from companion.rules.board import COLUMNS
from companion.rules.effects import Effects, Said
from companion.rules.moves import Use
from companion.rules.outcome import Outcome
from companion.rules.places import Space
from companion.rules.power import Deed, Owed, Scenario, Words
from companion.rules.state import State, Worker
from companion.rules.steps.dice_phase import on_gun
from companion.rules.steps.sky import descend_column


class Saboteur(Scenario):
    """It notes the tokens that are discarded, and for each round the saboteur's column."""

    id, name, chapter = "saboteur", "Saboteur", 3
    setting = "Shuffle tokens 1 to 5, and stack them face down."
    wording = (
        "At the end of the dice phase, reveal the top token. It names a column. If a worker is on "
        "an AA gun there, that column's ships descend 1 and trigger nothing. Workers there count 1 "
        "less, and can be neither raised nor transferred. A digging die there that only just "
        "reaches digs one space short. When one token is left, shuffle all five again."
    )
    readings = (
        ("1e", "Token 1 is column A."),
        ("1e", "A die that was raised earlier stays raised, and robots are not weakened."),
    )
    example, form, phases = "saboteur 3", " [1-5]", ("rooms",)

    def _discarded(self, state: State) -> tuple[int, ...]:
        return self.recall(state, "game", tuple[int, ...]())

    def _column(self, state: State) -> str:
        return self.recall(state, "round", "")

    def owed(self, state: State) -> Owed | None:
        due = state.phase == "rooms" and not self._column(state)
        return Owed("Reveal the saboteur's top token.") if due else None

    def choices(self, state: State) -> Iterable[Words]:
        if not self.owed(state):
            return ()
        numbers = range(1, len(COLUMNS) + 1)
        return ((number,) for number in numbers if number not in self._discarded(state))

    def caption(self, state: State, number: int) -> str:
        return f"It is token {number}"

    def act(self, state: State, number: int) -> Effects:
        column, discarded = COLUMNS[number - 1], tuple(sorted([*self._discarded(state), number]))
        yield self.note("game", discarded if len(COLUMNS) - len(discarded) > 1 else None)
        yield self.note("round", column)
        yield Said(self.id, f"the saboteur is in column {column.upper()}")
        if any(space.column == column and on_gun(state, space) for space, _ in state.workers):
            yield from descend_column(state, column, 1, self.id, triggers=False)

    def status(self, state: State) -> str | None:
        column = self._column(state).upper()
        return f"The saboteur is in column {column}." if column else None

    def forbids(self, state: State, deed: Deed, space: Space) -> str | None:
        if deed == "alter" and space.column == self._column(state):
            return "A worker in the saboteur's column can be neither raised nor transferred."
        return None

    def worker_value(self, state: State, worker: Worker, value: int) -> int:
        return value - 1 if worker.space.column == self._column(state) else value

    def dig_steps(self, state: State, digger: Worker, steps: int) -> int:
        distance = state.board.steps[digger.space] - state.board.steps[state.excavator]
        falls_short = digger.space.column == self._column(state) and digger.die.value == distance
        return steps - 1 if falls_short else steps

    def would_change(self, outcome: Outcome) -> bool:
        """A token would have followed the last worker, and could have weakened any of them."""
        if outcome.before.phase == "dice":
            return outcome.after.phase == "rooms"
        return isinstance(outcome.move, Use) and outcome.after.workers != outcome.before.workers
