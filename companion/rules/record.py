"""The record format: a header, then one move a line. See docs/records.md."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from companion.rules.board import BOXED, CARDS, CITIES, SIDE_COUNT, Board, Setup, lay_out
from companion.rules.engine import Outcome, play
from companion.rules.errors import Illegal, Unreadable, quote
from companion.rules.moves import Move, parse_move
from companion.rules.state import State, start
from companion.rules.variants import HOUSE_RULES, WAIVERS

MAX_BYTES = 1_000_000
MAX_MOVES = 2_000
_SIDES = ("easy", "hard")
# Each header's edition, how many words it takes if that is fixed, and which.
_HEADERS: dict[str, tuple[str | None, int | None, tuple[str, ...]]] = {
    "edition": (None, 1, (BOXED, CARDS)),
    "city": (BOXED, 1, CITIES),
    "damaged": (BOXED, 1, ("no", "yes")),
    "sky": (BOXED, SIDE_COUNT[BOXED], _SIDES),
    "cards": (CARDS, SIDE_COUNT[CARDS], _SIDES),
    "house-rules": (CARDS, None, tuple(HOUSE_RULES)),
    "waive": (None, None, tuple(WAIVERS)),
    "own-tiles": (None, None, ()),
}


@dataclass(frozen=True)
class Record:
    setup: Setup
    moves: tuple[Move, ...] = ()
    lines: tuple[int, ...] = ()  # where each move stood in the text


def _header(
    line: str, found: dict[str, tuple[int, list[str]]], late: bool
) -> tuple[str, list[str]]:
    name, _, value = line.lower().partition(":")
    name, words = name.strip(), value.split()
    if name not in _HEADERS:
        raise Unreadable(f"{quote(name)} is not a header: use {', '.join(_HEADERS)}.")
    if late or name in found:
        raise Unreadable(f"Give '{name}' once, before the first move.")
    if name == "own-tiles":
        return name, [value]
    _, count, allowed = _HEADERS[name]
    if count is None:
        words = value.replace(",", " ").split()
        if unknown := [word for word in words if word not in allowed]:
            raise Unreadable(
                f"'{name}' takes any of {', '.join(allowed)}, not {quote(unknown[0])}."
            )
        return name, [word for word in allowed if word in words]
    if len(words) != count or not set(words) <= set(allowed):
        raise Unreadable(
            f"'{name}' takes {count} of {', '.join(allowed)}, not {quote(value.strip())}."
        )
    return name, words


def _check_edition(found: dict[str, tuple[int, list[str]]]) -> None:
    edition = found["edition"][1][0]
    for name, (number, _) in found.items():
        if _HEADERS[name][0] not in (None, edition):
            raise Unreadable(f"The {edition} edition has no '{name}' header: remove it.", number)


def _with_own_tiles(setup: Setup, number: int, text: str) -> Setup:
    from companion.rules import own_tiles  # pydantic is slow to load, and most records need none

    try:
        setup = replace(setup, own_tiles=own_tiles.read_own_tiles(setup.edition, text))
        own_tiles.check_together(setup)
    except Unreadable as error:
        raise Unreadable(error.message, number) from None
    return setup


def parse_record(text: str) -> Record:
    """Checks the form of the whole text, but plays no move. Raises Unreadable."""
    if len(text) > MAX_BYTES:
        raise Unreadable(f"A record may hold at most {MAX_BYTES:,} characters.")
    found: dict[str, tuple[int, list[str]]] = {}
    moves: dict[int, Move] = {}
    for number, raw in enumerate(io.StringIO(text.removeprefix("\ufeff"), newline=None), 1):
        line = raw.partition("#")[0].strip()
        try:
            if ":" in line.partition('"')[0]:
                name, words = _header(line, found, late=bool(moves))
                found[name] = number, words
                if "edition" in found:
                    _check_edition(found)
            elif line:
                moves[number] = parse_move(line)
            if len(moves) > MAX_MOVES:
                raise Unreadable(f"A record may hold at most {MAX_MOVES:,} moves.")
        except Unreadable as error:
            raise Unreadable(error.message, error.line or number) from None
    if "edition" not in found:
        raise Unreadable(f"The record must begin with 'edition: {BOXED}' or 'edition: {CARDS}'.")
    given = {name: words for name, (_, words) in found.items()}
    setup = Setup(
        given["edition"][0],
        given.get("city", CITIES)[0],
        given.get("damaged") == ["yes"],
        tuple(side == "hard" for side in given.get("sky", given.get("cards", []))),
        tuple(given.get("house-rules", ())),
        tuple(given.get("waive", ())),
    )
    if "own-tiles" in found:
        setup = _with_own_tiles(setup, found["own-tiles"][0], *given["own-tiles"])
    return Record(setup, tuple(moves.values()), tuple(moves))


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
