"""How long the referee waits, in seconds, and how sure it must be before it speaks."""

NEVER = float("-inf")

IN_SIGHT = 0.6  # after which a reading counts in full
STILL = 1.0  # of no motion, after which no piece is in the hand
SECOND_LOOK = 0.15  # of no change, before a plain knock is ruled on
GLANCE = 0.25  # of no change, before any move but a placement is logged
SETTLED = 0.4  # of no change, before the search widens or the log is revised
WRONG_DIE = 0.8  # before an illegal placement is ruled on
HANDS_OFF = 1.3  # of no motion, before a piece on its way is taken to have been left there
LEFT_ALONE = 2.0  # before any other ruling, a take-back or a question
ONE_THROW = 0.5  # within which the dice of a throw come to rest
QUICKEST_ROLL = 2.0  # to pick up a die, roll it and place it
BLOCKED = 2.5  # with no view of the board, after which moves may have been missed
PATIENCE = 8.0  # for a sight of the spaces that would settle a doubt
LONGEST_FRAME = 0.5  # a frame stands for no more than this, however late the next one comes

LIKELY = 0.9  # the share of the likelihood that a move needs to be logged, or a slip to be named
CLOSE = 3.0  # a rival that trails by a lower cost than this leaves the leader in doubt
