"""What changing past moves would do to the later ones."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.events import Corrected, Event, Game, Undone
from companion.rules import Illegal, Move, State, play


@dataclass(frozen=True)
class Refused:
    number: int
    move: Move
    rule: str
    message: str


@dataclass(frozen=True)
class Correction:
    changes: Mapping[int, Move]  # by number, from 1
    refused: tuple[Refused, ...]  # each as if those before it had been left out
    kept: int  # the moves before the first that is refused
    state: State  # after those

    def events(self, game: Game) -> list[Event]:
        """Takes back the first refused move and all after it, and changes those that are left."""
        changes = sorted((n, move) for n, move in self.changes.items() if n <= self.kept)
        dropped = len(game.outcomes) - self.kept
        corrected = (Corrected(n - 1, move, held=n != changes[-1][0]) for n, move in changes)
        return [*([Undone(dropped)] if dropped else []), *corrected]


def foresee(game: Game, changes: Mapping[int, Move]) -> Correction:
    first = min(changes)
    state = sound = game.outcomes[first - 1].before
    refused: list[Refused] = []
    for number, outcome in enumerate(game.outcomes[first - 1 :], first):
        move = changes.get(number, outcome.move)
        try:
            state = play(state, move).after
        except Illegal as error:
            refused.append(Refused(number, move, error.rule, error.message))
        sound = sound if refused else state
    kept = refused[0].number - 1 if refused else len(game.outcomes)
    return Correction(changes, tuple(refused), kept, sound)
