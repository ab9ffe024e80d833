"""How long the table must show something, in seconds, before the referee acts on it."""

SETTLE = 0.25  # a room's effects, or a launch
DOUBTFUL_DIE = 0.6  # a placed die that was not read with confidence
WRONG_DIE = 0.8  # an illegal placement
REVISE = 0.8  # another account of moves already recorded
LEFT_ALONE = 2.0  # any other piece in the wrong place
TAKE_BACK = 2.5  # an earlier position
BLOCKED = 2.5  # no view of the board, after which moves may have been missed
LOST = 12.0  # a table that is far from the game, before the referee offers to adopt it

DECISIVE = 2.0  # not a time: the lead, in log odds, that an account needs over its rivals
