"""What the player should do next, in one sentence."""

from companion.rules.board import COLUMNS
from companion.rules.engine import owed
from companion.rules.state import WORKERS, State
from companion.rules.steps.dice_phase import holds_column
from companion.rules.wording.words import count_dice, joined


def next_step(state: State) -> str:
    if due := owed(state):
        _, debt = due
        return debt.prompt
    match state.phase:
        case "over":
            return "You won: the research is complete." if state.status == "won" else "You lost."
        case "rooms":
            return "Use your rooms, then end the round."
        case "mothership":
            return "Launch the waiting ships."
    for power in reversed(state.board.powers):
        if prompt := power.prompt(state):
            return prompt
    if not state.roll_due:
        taken = {space.column for space, _ in state.workers if holds_column(state, space)}
        free = [column.upper() for column in COLUMNS if column not in taken]
        return f"Place a die in column {joined(free, 'or')}."
    if state.workers:
        return f"Reroll the rest: {count_dice(state)}."
    if len(state.unplaced) < len(WORKERS):
        return f"Roll {count_dice(state)} dice."
    return "Roll all five dice."
