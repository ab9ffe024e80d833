"""Effects on the three tracks, the excavator and tokens."""

from dataclasses import dataclass
from typing import Literal

from companion.rules.effects.effect import Changes, Effect, Shift, swapped
from companion.rules.places import Space, Spot
from companion.rules.state import State, Token

Track = Literal["energy", "research", "damage"]


@dataclass(frozen=True, slots=True)
class TrackMoved(Effect):
    track: Track
    old: int
    new: int

    def changes(self, state: State) -> Changes:
        return {self.track: self.new}

    @property
    def shifts(self) -> tuple[Shift, ...]:
        return (Shift("marker", Spot.on(self.track, self.old), Spot.on(self.track, self.new)),)


@dataclass(frozen=True, slots=True)
class ExcavatorMoved(Effect):
    old: Space
    new: Space

    def changes(self, state: State) -> Changes:
        return {"excavator": self.new}

    @property
    def shifts(self) -> tuple[Shift, ...]:
        return (Shift("excavator", self.old.spot, self.new.spot),)


@dataclass(frozen=True, slots=True)
class TokenMoved(Effect):
    """With no `old` it comes onto the board, and with no `new` it leaves it."""

    old: Token | None
    new: Token | None

    def changes(self, state: State) -> Changes:
        return {"tokens": swapped(state.tokens, self.old, self.new)}

    @property
    def shifts(self) -> tuple[Shift, ...]:
        (origin, showed), (target, shows) = (token or (None, 0) for token in (self.old, self.new))
        return (Shift("token", origin, target, showed, shows),)
