"""What each thing that people do costs a story, and how long the referee waits before it speaks.

A price is minus the logarithm of a rough likelihood, so 3 more makes a story 20 times less likely.
"""

# Steps. A placement that was seen, a roll that was seen and a launch are free.
USE = 0.2
HOLLOW_USE = 4.0  # of a room that only costs
CHOICE = 3.5  # within a room, other than what it does unasked
FORGONE = 2.5  # a room that would have helped is left unused
DISMISS = 1.5
END = 1.0
POWER = 1.5
ONCE_A_GAME = 2.5  # on top of that
WAIVED = 2.0
DISORDER = 12.0  # two dice are played in the other order than they were seen in
RESHUFFLED = 3.5  # two rooms are used in the other order than their dice were lifted in
TAKE_BACK = 3.0  # for each placement, or once if other moves were not what they seemed

# Rolls.
PART_UNSEEN = 1.5
UNSEEN = 4.0
UNSEEN_AGAIN = 1.0  # as by a player who rolls in a tray
TOUCHED = 7.5  # a die is turned after the throw, and the roll is what it shows then
RETHROWN = 5.0
TAKEN_AWAY = 7.0  # all of a throw left the table well before one of its dice was placed
IGNORED_THROW = 10.0
REPEAT = 3.0  # an unseen reroll gives a value that was lying there before
HURRIED = 6.0  # on top of that, if there was hardly time to roll

# Half a move, for each spot that is not yet as it should be.
OWED = 0.3
UNBEGUN = 3.5  # once, if the piece that begins a move is still where it was
UNUSED = 4.0  # a lifted die is not used, or no ship launched, where nothing could show it

# Slips, and whatever else the camera sees that a story does not explain.
OVERDUE = 6.0  # for each move and area that is left undone when a later move has begun
ILLEGAL = 9.0  # a roll or a placement
UNLAWFUL = 6.0  # the use of a room, or a launch
STRAY, MISSING = 7.0, 3.0  # a knocked piece is one of each
GONE = 8.0  # a robot, or a ship that has long been nowhere in the sky
STRAY_WORKER, MISSING_DIE = 18.0, 6.0  # on the base
STRAY_DIE = 14.0  # beside it
DIE_IN_HAND = 1.2  # for each rolled die that is not beside the board
OLD_DICE_HIDDEN = 5.0  # they may have been rerolled, or may not
ROUND_BEGUN = 6.0  # five dice are thrown before the round has ended
WRONG_COLOUR = 4.0  # of a ship

# The search.
DECISIVE = 3.0  # the lead that a story needs over a rival
WIDTH = 12.0  # a story that falls this far behind is dropped
CERTAIN = 4.6  # the log odds at which a reading counts in full

# Seconds.
GLANCE = 0.25  # of no change, before any move but a placement is logged
PLAIN_SLIP = 0.5  # for something that no legal move could lead to, and for second thoughts
WRONG_DIE = 0.8  # for an illegal placement
LEFT_ALONE = 2.0  # for any other ruling, a take-back or a question
QUICKEST_ROLL = 2.0  # to pick up a die, roll it and place it
BLOCKED = 2.5  # of no view of the board, after which moves may have been missed
HIDDEN = 8.0  # for a sight of the spots that would settle a doubt
