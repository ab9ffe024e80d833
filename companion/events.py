"""The log's vocabulary. A game is an append-only list of entries; its state follows by replay."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import AfterValidator, GetPydanticSchema, PlainSerializer

from companion import rules
from companion.rules import Board, Outcome, State, parse_move, start
from companion.rules.record import play_through, write_record

Source = Literal["camera", "player"]
# An event's move is stored as its line of a record.
_AS_TEXT = GetPydanticSchema(lambda _, schema_of: schema_of(str))
Move = Annotated[rules.Move, _AS_TEXT, AfterValidator(parse_move), PlainSerializer(str)]


@dataclass(frozen=True)
class Played:
    move: Move
    confidence: float = 1.0
    inferred: bool = False  # it follows from what was seen, but was not seen itself


@dataclass(frozen=True)
class Undone:
    count: int = 1


@dataclass(frozen=True)
class Corrected:
    index: int  # of the move replaced, from 0
    move: Move
    held: bool = False  # it takes effect together with the correction that follows it


@dataclass(frozen=True)
class Ruling:
    rule: str
    message: str
    spots: tuple[str, ...] = ()


@dataclass(frozen=True)
class Cleared:
    """The table is right again or, coming from the player, the ruling is overruled."""

    ruling: Ruling


@dataclass(frozen=True)
class Answer:
    """Choosing it takes back `undo` moves and then plays `moves`."""

    label: str
    undo: int = 0
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Question:
    """It stands until it is answered or the moves change. The first answer is the best guess."""

    text: str
    spots: tuple[str, ...] = ()
    answers: tuple[Answer, ...] = (Answer("Yes"),)


@dataclass(frozen=True)
class Answered:
    label: str


@dataclass(frozen=True)
class Hinted:
    """The player asked the coach, and was told this move."""

    move: Move


Event = Played | Undone | Corrected | Ruling | Cleared | Question | Answered | Hinted


def answering(answer: Answer) -> list[Event]:
    undo = [Undone(answer.undo)] if answer.undo else []
    return [Answered(answer.label), *undo, *map(Played, answer.moves)]


@dataclass(frozen=True)
class Entry:
    event: Event
    source: Source
    time: float


@dataclass(frozen=True)
class Game:
    board: Board
    entries: tuple[Entry, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    origins: tuple[int, ...] = ()  # for each move, the entry that made it
    vouched: int = 0  # this many moves rest on the player's word, and the camera leaves them be
    rulings: tuple[Ruling, ...] = ()  # those that still stand
    question: Question | None = None
    undone: tuple[Move, ...] = ()  # what the player took back and may redo, the next one first

    @property
    def state(self) -> State:
        return self.outcomes[-1].after if self.outcomes else start(self.board)

    @property
    def record(self) -> str:
        return write_record(self.board.setup, self.outcomes)

    def after(self, entry: Entry) -> "Game":
        """The game with one more entry. Raises Illegal if that would leave an illegal move."""
        game = replace(self, entries=(*self.entries, entry))
        match event := entry.event:
            case Played() | Undone() | Corrected(held=False):
                return game._moved(event, entry.source)
            case Ruling():
                return replace(game, rulings=(*self.rulings, event))
            case Cleared():
                return replace(game, rulings=tuple(r for r in self.rulings if r != event.ruling))
            case Question():
                return replace(game, question=event)
            case Answered():
                return replace(game, question=None)
        return game

    def _moved(self, event: Played | Undone | Corrected, source: Source) -> "Game":
        outcomes, origins = self.outcomes, self.origins
        undone: tuple[Move, ...] = ()
        match event:
            case Played(move):
                outcomes += tuple(play_through(self.state, [move], [len(outcomes) + 1]))
                origins += (len(self.entries) - 1,)
                undone = self.undone[1:] if self.undone[:1] == (move,) else ()
            case Undone(count):
                if source == "player":
                    undone = (*(outcome.move for outcome in outcomes[-count:]), *self.undone)
                outcomes, origins = outcomes[:-count], origins[:-count]
            case Corrected():
                outcomes, origins = self._corrected()
        vouched = len(outcomes) if source == "player" else min(self.vouched, len(outcomes))
        return replace(
            self, outcomes=outcomes, origins=origins, vouched=vouched, undone=undone, question=None
        )

    def _corrected(self) -> tuple[tuple[Outcome, ...], tuple[int, ...]]:
        """Applies the last entry's correction, and those that were held for it."""
        moves, origins = [outcome.move for outcome in self.outcomes], list(self.origins)
        first, last = len(moves), len(self.entries) - 1
        for origin in range(last, -1, -1):
            event = self.entries[origin].event
            if not isinstance(event, Corrected) or (origin < last and not event.held):
                break
            moves[event.index], origins[event.index] = event.move, origin
            first = min(first, event.index)
        numbers = range(first + 1, len(moves) + 1)
        replayed = play_through(self.outcomes[first].before, moves[first:], numbers)
        return (*self.outcomes[:first], *replayed), tuple(origins)
