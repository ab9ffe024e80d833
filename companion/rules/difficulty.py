"""How hard a set-up is, as the rulebook counts it."""

from companion.rules.board import Board

DAMAGED_CITY = -0.5


def difficulty_steps(board: Board) -> float:
    """The sky's stars, and what the city and the powers add. A waived power adds nothing."""
    setup = board.setup
    stars = sum(setup.hard) + len(setup.advanced)  # an advanced tile has one more on either side
    city = DAMAGED_CITY if setup.damaged else 0
    return stars + city + sum(power.difficulty for power in board.powers)
