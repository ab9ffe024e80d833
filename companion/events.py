"""The log's vocabulary. A game is an append-only list of entries; its state follows by replay."""

from dataclasses import dataclass, replace
from typing import Literal

from companion.rules import Board, Move, Outcome, State, start
from companion.rules.record import play_through, write_record

Source = Literal["camera", "player"]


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

    @property
    def state(self) -> State:
        return self.outcomes[-1].after if self.outcomes else start(self.board)

    @property
    def record(self) -> str:
        return write_record(self.board.setup, self.outcomes)

    def after(self, entry: Entry) -> "Game":
        """The game with one more entry. Raises Illegal if that would leave an illegal move."""
        outcomes, origins, rulings = self.outcomes, self.origins, self.rulings
        here, vouched, question = len(self.entries), self.vouched, self.question
        match event := entry.event:
            case Played():
                outcomes += tuple(play_through(self.state, [event.move], [len(outcomes) + 1]))
                origins += (here,)
            case Undone():
                outcomes, origins = outcomes[: -event.count], origins[: -event.count]
            case Corrected(index=index):
                moves = [event.move, *(outcome.move for outcome in outcomes[index + 1 :])]
                numbers = range(index + 1, len(outcomes) + 1)
                outcomes = (
                    *outcomes[:index],
                    *play_through(outcomes[index].before, moves, numbers),
                )
                origins = (*origins[:index], here, *origins[index + 1 :])
            case Ruling():
                rulings += (event,)
            case Cleared():
                rulings = tuple(ruling for ruling in rulings if ruling != event.ruling)
            case Question():
                question = event
        if isinstance(event, Played | Undone | Corrected | Answered):
            question = None
        if isinstance(event, Played | Undone | Corrected):
            vouched = len(outcomes) if entry.source == "player" else min(vouched, len(outcomes))
        return replace(
            self,
            entries=(*self.entries, entry),
            outcomes=outcomes,
            origins=origins,
            vouched=vouched,
            rulings=rulings,
            question=question,
        )
