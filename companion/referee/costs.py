"""What each thing that people do, and each error of the camera, costs a hypothesis.

A cost is minus the logarithm of a likelihood, so 3 more makes a hypothesis 20 times less likely.
The values are in costs.json. `python -m tools.referee.fit_costs` fits those of the steps, which are
the ones before OWED.
"""

import json
from enum import StrEnum, auto
from importlib.resources import files


class Cost(StrEnum):
    # Legal moves. A placement of a die that was seen, a roll that was seen and a launch are free.
    USE = auto()
    USELESS_USE = auto()  # of a room that does nothing but cost
    CHOICE = auto()  # within a room, other than what it does unasked
    FORGONE = auto()  # a room that would have helped is left unused
    DISMISS = auto()
    END = auto()
    POWER = auto()
    ONCE_A_GAME = auto()  # on top of that
    WHICH_WAY = auto()  # times the logarithm of how many ways there are to use the power
    WAIVED = auto()
    UNSEEN_DRAW = auto()
    UNSEEN_PIECE = auto()  # a die is placed, or a robot built, where none has been seen yet

    # Throws.
    PART_UNSEEN = auto()  # for each die that is not seen, of a throw in view
    UNSEEN_ROLL = auto()
    UNSEEN_AGAIN = auto()  # as by a player who rolls in a tray
    UNSEEN_VALUE = auto()  # a die that nobody saw shows just the value that is placed
    SAME_VALUE = auto()  # for each thrown die that lands as it lay
    HURRIED = auto()  # a die is picked up, thrown and placed with hardly the time for it
    THROWN_EARLIER = auto()  # the roll lay there before the camera looked
    RETHROW = auto()
    TURNED_OVER = auto()  # the most, for a die that was read as one face and now shows another

    # Changes of mind.
    TAKE_BACK = auto()  # for each move that was seen to be complete
    REORDERED = auto()  # a placement is undone though its die has never left the base
    TAKE_BACK_ROOM = auto()
    SECOND_THOUGHT = auto()  # a move that was never completed is given up, or was another
    LATE_ROOM = auto()  # a room's effects are made after the mothership has moved

    # Slips.
    ILLEGAL_MOVE = auto()
    ILLEGAL_LAUNCH = auto()
    SECOND_RULE = auto()  # that the same move breaks
    OMISSION = auto()  # a piece that a move should move is left where it was
    WRONG_EFFECT = auto()
    KNOCK = auto()
    FAR = auto()  # for each place beyond the first by which a piece is astray
    PUT_RIGHT = auto()  # before play has moved on
    MENDED = auto()  # after that
    PACKED_UP = auto()
    UNKNOWN = auto()  # nothing explains the table

    # Half a move.
    OWED = auto()  # for each part of the table that has yet to follow
    UNBEGUN = auto()  # the piece that begins the move is still where it was
    UNLIFTED = auto()  # the die of a room that was used is still in it
    OUT_OF_TURN = auto()  # nothing of a room has shown, though the die of a later one has left
    IN_HAND = auto()  # a ship has left its space, and has long been nowhere
    LIFTED = auto()  # a die has left a room that has not been used
    UNUSED = auto()  # the same, or a launch not made, where nothing else could show it

    # The most that one reading can count against a hypothesis.
    STRAY_PIECE = auto()
    MISSING_PIECE = auto()
    WRONG_MARKER = auto()
    WRONG_COLOUR = auto()
    STRAY_DIE = auto()
    MISSING_DIE = auto()
    UNREAD_DIE = auto()  # something stands on the die's space, but shows no pips
    MISREAD_DIE = auto()
    STRAY_BESIDE = auto()
    MISSING_BESIDE = auto()
    MOVED_BESIDE = auto()  # a die has moved while a roll is due, and shows what it did before
    TOSSED = auto()  # a used worker is dropped beside the board, and lands on any face
    UNTHROWN = auto()  # a die of the roll has kept its place and angle


_FITTED = json.loads((files("companion.referee") / "costs.json").read_text("utf-8"))
COSTS: dict[Cost, float] = {cost: _FITTED[cost] for cost in Cost}
