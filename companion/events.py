"""The log's vocabulary. A game is an append-only list of entries; its state follows by replay."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import AfterValidator, GetPydanticSchema, PlainSerializer

from companion import rules
from companion.lines import Edit, Lines, Version, edited, place_of, without, written
from companion.rules import Board, Outcome, State, parse_move, start
from companion.rules.engine import attempt
from companion.rules.records.record import play_through, write_record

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
    inserted: bool = False  # it goes before that move, which stays


@dataclass(frozen=True)
class Removed:
    index: int
    held: bool = False


@dataclass(frozen=True)
class Reverted:
    """A correction is undone."""

    correction: int  # its last entry


@dataclass(frozen=True)
class Rejoined:
    """The moves that are kept aside come back, as far as they fit."""


@dataclass(frozen=True)
class Ruling:
    rule: str
    message: str
    spots: tuple[str, ...] = ()
    arrows: tuple[tuple[str, str], ...] = ()  # where a piece lies, and where it belongs
    moves: tuple[Move, ...] = ()  # with these added, the game agrees with the table as it lay


@dataclass(frozen=True)
class Cleared:
    """The table is right again or, coming from the player, the ruling is overruled."""

    ruling: Ruling
    withdrawn: bool = False  # the error was the app's, and the log has been put right


@dataclass(frozen=True)
class Stood:
    """The slip was not put right: play moved on, or the player let it stand."""

    ruling: Ruling


@dataclass(frozen=True)
class Confirmed:
    """What the camera saw later has made a doubtful move sure."""

    move: int  # the entry that logged it


@dataclass(frozen=True)
class Answer:
    """Choosing it takes back `undo` moves and then plays `moves`."""

    label: str
    undo: int = 0
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Question:
    """It stands until it is answered or the moves change."""

    text: str
    spots: tuple[str, ...] = ()
    answers: tuple[Answer, ...] = (Answer("Yes"),)
    guess: int = 0  # the likeliest answer


@dataclass(frozen=True)
class Answered:
    label: str


@dataclass(frozen=True)
class Hinted:
    """The player asked the coach, and was told this move."""

    move: Move


@dataclass(frozen=True)
class Settled:
    """A question that play had passed by is answered: in the review, or by what came after it."""

    question: int  # its entry
    label: str


@dataclass(frozen=True)
class Warned:
    """Of a fault in the film, or of what was assumed about it."""

    text: str
    gap: bool = True  # moves may have been missed


Mending = Corrected | Removed | Reverted | Rejoined
MoveChange = Played | Undone | Mending
OnRulings = Ruling | Cleared | Stood
OnDoubts = Question | Answered | Settled | Confirmed
Event = MoveChange | OnRulings | OnDoubts | Hinted | Warned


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
    confirmed: int = 0  # this many moves rest on the player's word, and the camera leaves them be
    rulings: tuple[Ruling, ...] = ()  # those that wait for the table to be put right
    # Those that play has passed and the player has not answered, each with the moves made by then.
    passed: tuple[tuple[Ruling, int], ...] = ()
    question: Question | None = None
    undone: tuple[Move, ...] = ()  # what the player took back and may redo, the next one first
    lines: Lines = ()  # the moves that stand, and after them those that are kept aside
    parted_in: int = 0  # the round in which moves were last put aside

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
        game = replace(self, entries=(*self.entries, entry))
        match event := entry.event:
            case Corrected(held=True) | Removed(held=True):
                return game
            case Played() | Undone() | Corrected() | Removed() | Reverted() | Rejoined():
                return game._moved(event, entry.source)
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
        passed = [(ruling, moves) for ruling, moves in self.passed if ruling != event.ruling]
        if isinstance(event, Stood) and source == "camera":
            ruled = max(n for n, entry in enumerate(self.entries) if entry.event == event.ruling)
            passed.append((event.ruling, sum(origin < ruled for origin in self.origins)))
        return replace(self, rulings=rulings, passed=tuple(passed))

    def _moved(self, event: MoveChange, source: Source) -> "Game":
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
        return replace(game, confirmed=confirmed, undone=undone, question=None)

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
