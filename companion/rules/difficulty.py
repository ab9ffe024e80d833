"""How hard a set-up is, as the rulebook counts it."""

from companion.rules.board import Board

DAMAGED_CITY = -0.5


def difficulty_steps(board: Board) -> float:
    """A waived power counts for nothing."""
    setup = board.setup
    return sum(setup.hard) + DAMAGED_CITY * setup.damaged + sum(p.difficulty for p in board.powers)
