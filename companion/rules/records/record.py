"""The record format: a header, then one move a line. See docs/records.md."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.rules.board import Board, Setup
from companion.rules.engine import play, start
from companion.rules.errors import Illegal, Unreadable
from companion.rules.layout import lay_out
from companion.rules.moves import Move
from companion.rules.outcome import Outcome
from companion.rules.records.header import Header
from companion.rules.records.notation import parse_move
from companion.rules.state import State

MAX_BYTES = 1_000_000
MAX_MOVES = 2_000


@dataclass(frozen=True)
class Record:
    setup: Setup
    moves: tuple[Move, ...] = ()
    lines: tuple[int, ...] = ()  # where each move stood in the text


def parse_record(text: str) -> Record:
    """Checks the form of the whole text, but plays no move. Raises Unreadable."""
    if len(text) > MAX_BYTES:
        raise Unreadable(f"A record may hold at most {MAX_BYTES:,} characters.")
    header = Header()
    moves: dict[int, Move] = {}
    for number, raw in enumerate(io.StringIO(text.removeprefix("\ufeff"), newline=None), 1):
        line = raw.partition("#")[0].strip()
        try:
            if ":" in line.partition('"')[0]:
                header.read(line, number, late=bool(moves))
            elif line:
                moves[number] = parse_move(line)
            if len(moves) > MAX_MOVES:
                raise Unreadable(f"A record may hold at most {MAX_MOVES:,} moves.")
        except Unreadable as error:
            raise Unreadable(error.message, error.line or number) from None
    return Record(header.setup(), tuple(moves.values()), tuple(moves))


def read_record(path: Path) -> Record:
    try:
        with path.open(encoding="utf-8") as file:
            return parse_record(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise Unreadable(f"Cannot open {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Unreadable(f"{path} is not UTF-8 text: save it again as UTF-8.") from None


def play_through(state: State, moves: Sequence[Move], lines: Sequence[int] = ()) -> list[Outcome]:
    """An Illegal carries the move's entry in `lines`, or else its number from 1."""
    outcomes = []
    for line, move in zip(lines or range(1, len(moves) + 1), moves, strict=True):
        try:
            outcomes.append(play(state, move))
        except Illegal as error:
            raise Illegal(error.rule, error.message, line) from None
        state = outcomes[-1].after
    return outcomes


def replay(record: Record, board: Board | None = None) -> State:
    """The state after the record's last move. Raises Illegal at the first illegal line."""
    first = start(board or lay_out(record.setup))
    outcomes = play_through(first, record.moves, record.lines)
    return outcomes[-1].after if outcomes else first


def write_record(setup: Setup, outcomes: Sequence[Outcome]) -> str:
    lines, current = setup.header(), 0
    for outcome in outcomes:
        if outcome.before.round != current:
            current = outcome.before.round
            lines += ["", f"# round {current}"]
        lines.append(str(outcome.move))
    return "\n".join(lines) + "\n"
