"""Effects that move no piece: the course of the game, and what is remembered of it."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

from companion.rules.board import Room
from companion.rules.effects.effect import Changes, Effect, swapped
from companion.rules.places import Spot
from companion.rules.state import Note, Phase, Span, State


@dataclass(frozen=True, slots=True)
class PhaseBegan(Effect):
    phase: Phase

    def changes(self, state: State) -> Changes:
        return {"phase": self.phase}


@dataclass(frozen=True, slots=True)
class RoomUsed(Effect):
    room: Room
    value: int


@dataclass(frozen=True, slots=True)
class RoomsClosed(Effect):
    """The rooms phase is over. The exhausted robots have yet to recover."""


@dataclass(frozen=True, slots=True)
class MothershipActed(Effect):
    """The mothership has descended and carried out its action, and the launch is next."""


@dataclass(frozen=True, slots=True)
class RoundEnded(Effect):
    """The round is over, and its ships have been launched."""


@dataclass(frozen=True, slots=True)
class RoundBegan(Effect):
    number: int

    def changes(self, state: State) -> Changes:
        notes = tuple(note for note in state.notes if note.span == "game")
        return {"round": self.number, "phase": "dice", "notes": notes}


@dataclass(frozen=True, slots=True)
class GameOver(Effect):
    status: Literal["won", "lost"]

    def changes(self, state: State) -> Changes:
        return {"status": self.status, "phase": "over"}


@dataclass(frozen=True, slots=True)
class Chose(Effect):
    """A choice within the move. Unless the move names one of the options, it takes the first."""

    name: str
    pick: str
    options: tuple[str, ...]
    caption: str  # the pick, in a player's words
    spots: tuple[Spot, ...]  # that the pick names


@dataclass(frozen=True, slots=True)
class Said(Effect):
    """A phrase for the log, where a power does something that no piece shows."""

    phrase: str


@dataclass(frozen=True, slots=True)
class Noted(Effect):
    """A power remembers a value, in place of its last one for that span. None forgets it."""

    span: Span
    value: Hashable

    def changes(self, state: State) -> Changes:
        kept = tuple(n for n in state.notes if (n.power, n.span) != (self.cause, self.span))
        new = None if self.value is None else Note(self.cause, self.span, self.value)
        return {"notes": swapped(kept, None, new)}


@dataclass(frozen=True, slots=True)
class NotesDropped(Effect):
    span: Span

    def changes(self, state: State) -> Changes:
        return {"notes": tuple(note for note in state.notes if note.span != self.span)}


@dataclass(frozen=True, slots=True)
class Spent(Effect):
    """The power has had its one use."""

    def changes(self, state: State) -> Changes:
        return {"spent": swapped(state.spent, None, self.cause)}


@dataclass(frozen=True, slots=True)
class Waived(Effect):
    """The move rests on that rule or power not holding."""

    def changes(self, state: State) -> Changes:
        return {"lapses": state.lapses + 1}


@dataclass(frozen=True, slots=True)
class BreachAnnounced(Effect):
    """The next move breaks that rule, and is played all the same."""

    def changes(self, state: State) -> Changes:
        return {"breaking": swapped(state.breaking, None, self.cause), "lapses": state.lapses + 1}


@dataclass(frozen=True, slots=True)
class PositionTaken(Effect):
    """The whole position is replaced by one that is taken on trust."""

    position: State

    def changes(self, state: State) -> Changes:
        return vars(self.position) | {"lapses": state.lapses + 1}
