"""The rules of the game. Pure: no clock, dice, camera or serial port.

The names below are the public Python surface; docs/python.md describes them.
"""

from companion.rules.board import Board, Setup, lay_out
from companion.rules.engine import Outcome, play
from companion.rules.errors import Illegal, RecordError, Unreadable
from companion.rules.legal import legal_moves
from companion.rules.moves import Move, parse_move
from companion.rules.record import Record, parse_record, replay
from companion.rules.state import State, start
from companion.rules.words import describe

__all__ = [
    "Board",
    "Illegal",
    "Move",
    "Outcome",
    "Record",
    "RecordError",
    "Setup",
    "State",
    "Unreadable",
    "describe",
    "lay_out",
    "legal_moves",
    "parse_move",
    "parse_record",
    "play",
    "replay",
    "start",
]
