"""What every effect has."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from companion.rules.places import Spot
from companion.rules.state import State

T = TypeVar("T", bound=Any)
Changes = dict[str, object]


class Shift(NamedTuple):
    """A piece that the player must move or turn. Off the board, it has no spot."""

    piece: Literal["ship", "mothership", "worker", "robot", "excavator", "marker", "token"]
    origin: Spot | None
    target: Spot | None
    showed: int = 0  # a die's or token's number, before and after
    shows: int = 0


@dataclass(frozen=True, slots=True)
class Effect:
    cause: str  # the id of a rule or a power

    def changes(self, state: State) -> Changes:
        """The fields of the state that it sets."""
        return {}

    @property
    def shifts(self) -> tuple[Shift, ...]:
        return ()


Effects: TypeAlias = Iterable[Effect]
Giving: TypeAlias = Generator[Effect, None, T]  # effects, and then a result


def swapped(pieces: tuple[T, ...], old: T | None, new: T | None) -> tuple[T, ...]:
    kept = list(pieces)
    if old is not None:
        kept.remove(old)
    if new is not None:
        kept.append(new)
    return tuple(sorted(kept))
