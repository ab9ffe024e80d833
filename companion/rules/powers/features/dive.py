from companion.rules.board import COLUMNS
from companion.rules.effects import Effects
from companion.rules.power import Feature
from companion.rules.state import State
from companion.rules.steps.sky import descend_column


class Dive(Feature):
    id, name, chapter = "dive", "The dive", 3
    wording = (
        "A mothership action: every ship descends that many rows. "
        "No space triggers, but a ship can hit the city."
    )
    readings = (("1e", "Ships on drop points dive too. The columns go in order, from A to E."),)
    row_action = "dive"

    def action(self, state: State, amount: int) -> Effects:
        for column in COLUMNS:
            yield from descend_column(state, column, amount, self.id, triggers=False)
