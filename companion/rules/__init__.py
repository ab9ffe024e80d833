"""The rules of the game. Pure: no clock, dice, camera or serial port.

The names below are the public Python surface; docs/python.md describes them.
"""

from companion.rules.board import Board, Setup
from companion.rules.effects import Effect
from companion.rules.engine import play, start
from companion.rules.errors import Illegal, RecordError, Unreadable
from companion.rules.layout import lay_out
from companion.rules.legal import legal_moves
from companion.rules.moves import Move
from companion.rules.outcome import Outcome
from companion.rules.records.notation import parse_move
from companion.rules.records.record import Record, parse_record, replay
from companion.rules.state import State
from companion.rules.wording.narration import describe

__all__ = [
    "Board",
    "Effect",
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
