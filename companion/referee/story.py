"""A telling of the game so far, which the referee extends and revises before it commits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.events import Corrected, Event, Game, Played, Question, Undone
from companion.rules import Illegal, Move, Outcome, State, play
from companion.rules.moves import Adopt, Roll
from companion.rules.record import play_through


def _played(event: Event) -> Played:
    assert isinstance(event, Played | Corrected)
    return event if isinstance(event, Played) else Played(event.move)


@dataclass(frozen=True)
class Story:
    outcomes: tuple[Outcome, ...]
    told: tuple[Played, ...]  # one for each outcome
    state: State
    vouched: int  # moves that may not be revised
    cost: float = 0.0  # how unlikely it is, as a negative log
    questions: tuple[Question, ...] = ()

    @classmethod
    def of(cls, game: Game) -> "Story":
        told = tuple(_played(game.entries[origin].event) for origin in game.origins)
        adopted = max((i + 1 for i, p in enumerate(told) if isinstance(p.move, Adopt)), default=0)
        return cls(game.outcomes, told, game.state, max(game.vouched, adopted))

    def __bool__(self) -> bool:
        return True  # also before the first move

    def __len__(self) -> int:
        return len(self.outcomes)

    @property
    def revisable(self) -> Move | None:
        """The last move, if it rests on the camera alone."""
        return self.outcomes[-1].move if len(self) > self.vouched else None

    def then(
        self, move: Move, cost: float = 0.0, confidence: float = 1.0, inferred: bool = False
    ) -> "Story":
        """Raises Illegal."""
        outcome = play(self.state, move)
        return Story(
            (*self.outcomes, outcome),
            (*self.told, Played(move, round(confidence, 3), inferred)),
            outcome.after,
            self.vouched,
            self.cost + cost,
            self.questions,
        )

    def until(self, length: int) -> "Story":
        if length >= len(self):
            return self
        state = self.outcomes[length].before
        return replace(self, outcomes=self.outcomes[:length], told=self.told[:length], state=state)

    def amended(self, index: int, moves: Sequence[Move], cost: float) -> "Story | None":
        """With `moves` in place of move `index`, if the later moves stay legal."""
        told = (*(Played(move, inferred=True) for move in moves), *self.told[index + 1 :])
        try:
            outcomes = play_through(self.outcomes[index].before, [played.move for played in told])
        except Illegal:
            return None
        return replace(
            self,
            outcomes=(*self.outcomes[:index], *outcomes),
            told=(*self.told[:index], *told),
            state=outcomes[-1].after,
            cost=self.cost + cost,
        )

    def asking(self, question: Question) -> "Story":
        return replace(self, questions=(*self.questions, question))

    def last(self, *kinds: type) -> int:
        """The index of the latest move of these kinds, or -1."""
        backwards = range(len(self) - 1, -1, -1)
        return next((i for i in backwards if isinstance(self.outcomes[i].move, kinds)), -1)

    def events_since(self, game: Game) -> list[Event]:
        """What the log needs in order to tell this story."""
        events: list[Event] = []
        logged = [outcome.move for outcome in game.outcomes]
        differing = [
            i for i, move in enumerate(logged) if i >= len(self) or self.told[i].move != move
        ]
        kept = differing[0] if differing else len(logged)
        if len(differing) == 1 and kept < len(self):
            old, new = logged[kept], self.told[kept].move
            if isinstance(old, Roll) and isinstance(new, Roll):
                events, kept = [Corrected(kept, new)], len(logged)
        if kept < len(logged):
            events.append(Undone(len(logged) - kept))
        return [*events, *self.told[kept:], *self.questions]
