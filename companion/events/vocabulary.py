"""The events that a log can hold. Their fields are stored, so they may only be added to."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, GetPydanticSchema, PlainSerializer

from companion import rules
from companion.rules import parse_move

Source = Literal["camera", "player"]
# The ways in which a player makes the app agree with the table. docs/rulings.md describes them.
Way = Literal["stand", "table", "camera", "die", "tile", "rewind"]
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
    blamed: Move | None = None  # the legal move whose effects were made wrongly


@dataclass(frozen=True)
class Cleared:
    """The table is right again. Older logs also have it from the player, to overrule a ruling."""

    ruling: Ruling
    withdrawn: bool = False  # the error was the app's, and the log has been put right


@dataclass(frozen=True)
class Stood:
    """The slip was not put right, and play moved on."""

    ruling: Ruling


@dataclass(frozen=True)
class Agreed:
    """The player has made the app agree with the table, and so has answered these rulings."""

    way: Way
    words: str  # what that changed, as a sentence
    rulings: tuple[Ruling, ...] = ()
    length: int = 0  # this many of the next entries make the change

    @property
    def error(self) -> Literal["player", "app"]:
        return "player" if self.way in ("stand", "rewind") else "app"


@dataclass(frozen=True)
class Retracted:
    """The latest agreement is undone, and the game is again as it was before it."""


@dataclass(frozen=True)
class Retiled:
    """The player has corrected a printed value, and every move is played again with it."""

    own_tiles: str  # as in a record's header


@dataclass(frozen=True)
class PuttingBack:
    """After a rewind, the camera records nothing until these pieces are back."""

    steps: tuple[str, ...]  # a sentence for each
    spots: tuple[str, ...] = ()
    arrows: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class PutBack:
    """The table shows the position that the game was rewound to."""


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
MoveChange = Played | Undone | Mending | Retiled | Retracted
OnRulings = Ruling | Cleared | Stood | Agreed | PuttingBack | PutBack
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
