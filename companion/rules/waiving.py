"""Marking the moves that went otherwise because a power is waived.

Each move is made a second time, with the power in play, and the effects are compared. A waived
scenario's tokens are not on the table, so the state remembers where they would lie. Where that
cannot be known, as after a draw that was never made, the power's `would_change` decides.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from companion.rules.board import Board
from companion.rules.effects import Chose, Effect, Noted, NotesDropped, Waived
from companion.rules.moves import Move
from companion.rules.outcome import Outcome
from companion.rules.power import Power, Scenario
from companion.rules.state import Note, State, Token

Attempt = Callable[[State, Move], Outcome | None]


class LeftOut(NamedTuple):
    """What a waived scenario would have put on the table and would remember."""

    tokens: tuple[Token, ...] = ()
    notes: tuple[Note, ...] = ()


def remember(power: Power, unwaived: State) -> Noted:
    """Keeps the scenario's share of a position in which it is not waived."""
    notes = tuple(note for note in unwaived.notes if note.power == power.id)
    return power.note("game", LeftOut(unwaived.tokens, notes))


def _unwaived(state: State, power: Power, board: Board) -> State:
    """The position as it would be with the power in play."""
    if not isinstance(power, Scenario):
        return replace(state, board=board)
    left_out = power.recall(state, "game", LeftOut())
    notes = [note for note in state.notes if note.power != power.id] + list(left_out.notes)
    return replace(state, board=board, tokens=left_out.tokens, notes=tuple(sorted(notes)))


def _on_the_table(outcome: Outcome) -> list[Effect]:
    return [e for e in outcome.effects if not isinstance(e, Noted | NotesDropped | Chose)]


def _with(outcome: Outcome, effect: Effect) -> Outcome:
    after = replace(outcome.after, **effect.changes(outcome.after))  # type: ignore[arg-type]
    return outcome._replace(after=after, effects=(*outcome.effects, effect))


def marked(plain: Outcome, attempt: Attempt) -> Outcome:
    """The outcome, with a `Waived` effect for each waived power that would have changed it."""
    outcome = plain
    for power, board in plain.before.board.unwaived:
        changed = power.would_change(plain)
        if changed is None:
            strict = attempt(_unwaived(plain.before, power, board), plain.move)
            changed = strict is None or _on_the_table(strict) != _on_the_table(plain)
            if strict and isinstance(power, Scenario):
                outcome = _with(outcome, remember(power, strict.after))
        if changed:
            outcome = _with(outcome, Waived(power.id))
    return outcome
