"""A game is an append-only list of entries, and all else about it follows by replay."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.events.vocabulary import (
    Agreed,
    Answered,
    Cleared,
    Corrected,
    Entry,
    Mending,
    Move,
    Played,
    PutBack,
    PuttingBack,
    Question,
    Rejoined,
    Removed,
    Retiled,
    Retracted,
    Reverted,
    Ruling,
    Settled,
    Source,
    Stood,
    Undone,
)
from companion.lines import Edit, Lines, Version, edited, place_of, without, written
from companion.rules import Board, Outcome, State, lay_out, start
from companion.rules.engine import attempt
from companion.rules.moves import Place, Roll
from companion.rules.own_tiles import check_together, read_own_tiles
from companion.rules.records.record import play_through, write_record

CATCHING_UP = 2.0  # seconds after an agreement, in which what the camera logs is part of it


def with_own_tiles(board: Board, own_tiles: str) -> Board:
    """The same board with other values of the player's. Raises Unreadable for impossible ones."""
    text = own_tiles and read_own_tiles(board.setup.edition, own_tiles)
    check_together(setup := replace(board.setup, own_tiles=text))
    return lay_out(setup, board.tiles, board.revision)


class Agreement(NamedTuple):
    """One that is in force, with what is needed to undo it."""

    entry: int
    event: Agreed
    before: "Game"  # without its entries and its own agreements
    origins: tuple[int, ...] = ()  # of the moves, as it left them


@dataclass(frozen=True)
class Game:
    board: Board
    entries: tuple[Entry, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    origins: tuple[int, ...] = ()  # for each move, the entry that made it
    confirmed: int = 0  # this many moves rest on the player's word, and the camera leaves them be
    rulings: tuple[Ruling, ...] = ()  # those that wait for the table to be put right
    passed: tuple[Ruling, ...] = ()  # those that play has passed, and the player has not answered
    question: Question | None = None
    undone: tuple[Move, ...] = ()  # what the player took back and may redo, the next one first
    lines: Lines = ()  # the moves that stand, and after them those that are kept aside
    parted_in: int = 0  # the round in which moves were last put aside
    putting_back: PuttingBack | None = None
    agreements: tuple[Agreement, ...] = ()
    retracted: frozenset[int] = frozenset()  # the entries that undone agreements have made void
    board_before_retiling: Board | None = None

    @property
    def first_board(self) -> Board:
        """The board that the game began on, from which its entries are replayed."""
        return self.board_before_retiling or self.board

    @property
    def hushed(self) -> "Game":
        """The game as quiet mode shows it, with nothing to put right or to answer."""
        return replace(self, rulings=(), passed=(), question=None)

    @property
    def undoable(self) -> Agreement | None:
        """The latest agreement, for as long as the moves are as it left them."""
        if self.agreements and self.agreements[-1].origins == self.origins:
            return self.agreements[-1]
        return None

    @property
    def state(self) -> State:
        return self.outcomes[-1].after if self.outcomes else start(self.board)

    @property
    def record(self) -> str:
        return write_record(self.board.setup, self.outcomes)

    @property
    def moves(self) -> list[Move]:
        """With those that are kept aside."""
        return [move for move, _ in written(self.lines)]

    @property
    def aside(self) -> list[Move]:
        """After a correction: the first move that no longer fitted, and all that followed it."""
        return self.moves[len(self.outcomes) :]

    @property
    def aside_origins(self) -> list[int]:
        return [entry for _, entry in written(self.lines)[len(self.outcomes) :]]

    @property
    def question_id(self) -> int | None:
        """The entry that asked the question that stands."""
        asked = (n for n, entry in enumerate(self.entries) if entry.event is self.question)
        return max(asked) if self.question else None

    @property
    def rejoinable(self) -> bool:
        return any(attempt(self.state, move) for move in self.aside[:1])

    @property
    def corrections(self) -> list[int]:
        """The player's that are in force, each by its last entry."""
        made = {version.correction for line in self.lines for version in line}
        return sorted(n for n in made if n is not None and self.entries[n].source == "player")

    def after(self, entry: Entry) -> "Game":
        """The game with one more entry.

        Raises Illegal for an illegal move, and for a correction of the camera's that leaves one.
        """
        game = self._applied(entry)
        if game.agreements:
            *earlier, latest = game.agreements
            if latest.entry + latest.event.length == len(self.entries) or self._catches_up(entry):
                latest = latest._replace(origins=game.origins)
                return replace(game, agreements=(*earlier, latest))
        return game

    def _catches_up(self, entry: Entry) -> bool:
        """Whether it is a move that the camera had held back until the latest agreement."""
        if entry.source != "camera" or not isinstance(entry.event, Played) or not self.undoable:
            return False
        at_once = entry.time - self.entries[self.undoable.entry].time < CATCHING_UP
        return at_once and not isinstance(entry.event.move, Roll | Place)

    def _applied(self, entry: Entry) -> "Game":
        game = replace(self, entries=(*self.entries, entry))
        match event := entry.event:
            case Corrected(held=True) | Removed(held=True):
                return game
            case Played() | Undone() | Corrected() | Removed() | Reverted() | Rejoined():
                return game._moved(event, entry.source)
            case Retiled():
                return game._retiled(event)._moved(Rejoined(), "player")
            case Agreed():
                return game._agreed(event)
            case Retracted():
                return game._retracted()
            case PuttingBack():
                return replace(game, putting_back=event)
            case PutBack():
                return replace(game, putting_back=None)
            case Ruling():
                return replace(game, rulings=(*self.rulings, event))
            case Cleared() | Stood():
                return game._closed(event, entry.source)
            case Question():
                return replace(game, question=event)
            case Answered():
                return replace(game, question=None)
            case Settled() if self.entries[event.question].event is self.question:
                return replace(game, question=None)
        return game

    def _closed(self, event: Cleared | Stood, source: Source) -> "Game":
        rulings = tuple(ruling for ruling in self.rulings if ruling != event.ruling)
        passed = tuple(ruling for ruling in self.passed if ruling != event.ruling)
        if isinstance(event, Stood) and source == "camera":
            passed += (event.ruling,)
        return replace(self, rulings=rulings, passed=passed)

    def _agreed(self, event: Agreed) -> "Game":
        before = replace(self, entries=(), agreements=())
        return replace(
            self,
            rulings=tuple(ruling for ruling in self.rulings if ruling not in event.rulings),
            passed=tuple(ruling for ruling in self.passed if ruling not in event.rulings),
            agreements=(*self.agreements, Agreement(len(self.entries) - 1, event, before)),
        )

    def _retracted(self) -> "Game":
        *earlier, latest = self.agreements
        return replace(
            latest.before,
            entries=self.entries,
            agreements=tuple(earlier),
            retracted=self.retracted.union(range(latest.entry, len(self.entries) - 1)),
        )

    def _retiled(self, event: Retiled) -> "Game":
        board = with_own_tiles(self.board, event.own_tiles)
        return replace(self, board=board, board_before_retiling=self.first_board)

    def _moved(self, event: Played | Undone | Mending, source: Source) -> "Game":
        undone: tuple[Move, ...] = ()
        match event:
            case Played(move):
                game = self._played(move)
                undone = self.undone[1:] if self.undone[:1] == (move,) else ()
            case Undone(count):
                game = self._taken_back(count)
                if source == "player":
                    undone = (*(outcome.move for outcome in self.outcomes[-count:]), *self.undone)
            case Corrected() | Removed():
                game = self._replayed(edited(self.lines, self._edits()), source)
            case Reverted(correction):
                game = self._replayed(without(self.lines, correction), source)
            case Rejoined():
                game = self._replayed(self.lines, source)
        standing = len(game.outcomes)
        confirmed = standing if source == "player" else min(self.confirmed, standing)
        return replace(game, confirmed=confirmed, undone=undone, question=None, putting_back=None)

    def _played(self, move: Move) -> "Game":
        count, entry, lines = len(self.outcomes), len(self.entries) - 1, self.lines
        cut = rest = len(lines) if len(lines) == count else place_of(lines, count)
        if cut < len(lines) and lines[cut][-1].move == move:  # it was the first of those aside
            rest += 1
        return replace(
            self,
            outcomes=(*self.outcomes, *play_through(self.state, [move], [count + 1])),
            origins=(*self.origins, entry),
            lines=(*lines[:cut], (Version(move, entry),), *lines[rest:]),
        )

    def _taken_back(self, count: int) -> "Game":
        outcomes, lines = self.outcomes[:-count], self.lines
        first, cut = place_of(lines, len(outcomes)), place_of(lines, len(self.outcomes))
        lines = lines[:first] + lines[cut:]
        return replace(self, outcomes=outcomes, origins=self.origins[:-count], lines=lines)

    def _edits(self) -> list[Edit]:
        """Those of the last entry, and of the entries that were held for it."""
        edits, last = list[Edit](), len(self.entries) - 1
        for entry in range(last, -1, -1):
            event = self.entries[entry].event
            if not isinstance(event, Corrected | Removed) or (entry < last and not event.held):
                break
            if isinstance(event, Removed):
                edits.append(Edit(event.index, Version(None, entry, last)))
            else:
                edits.append(Edit(event.index, Version(event.move, entry, last), event.inserted))
        return edits[::-1]

    def _replayed(self, lines: Lines, source: Source) -> "Game":
        """The player's edits put aside what no longer fits. The camera's leave that as it is."""
        moves, outcomes, state = written(lines), list[Outcome](), start(self.board)
        if source == "camera":
            moves = moves[: len(moves) - len(written(self.lines)) + len(self.outcomes)]
        for index, (move, _) in enumerate(moves):
            known = self.outcomes[index : index + 1]
            if known and known[0].move == move and known[0].before == state:
                outcomes += known
            elif source == "camera":
                outcomes += play_through(state, [move], [index + 1])
            elif outcome := attempt(state, move):
                outcomes.append(outcome)
            else:
                break
            state = outcomes[-1].after
        origins = tuple(entry for _, entry in moves[: len(outcomes)])
        return replace(
            self, outcomes=tuple(outcomes), origins=origins, lines=lines, parted_in=state.round
        )
