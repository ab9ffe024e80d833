"""A ruling together with the moves that it is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeGuard

from companion.events import Game, Ruling
from companion.library.games import Conflict
from companion.rules import Illegal, Move, Outcome, State
from companion.rules.moves import Roll, Slip
from companion.rules.records.record import play_through
from companion.rules.steps.slips import OUT_OF_PLACE
from companion.verdict import Ruled, rulings_in

# A slip may be logged just before it is ruled on, since the strip must show the next die at once.
LOGGED_BEFORE_RULING = 6  # entries


def is_slip(move: Move) -> TypeGuard[Slip]:
    """Whether it breaks a rule. A `mended` one only puts an earlier slip right."""
    return isinstance(move, Slip) and not move.mended


def is_breach(move: Move) -> bool:
    """Whether it is a slip that only lets the next, illegal move be played."""
    return is_slip(move) and not move.changes


@dataclass(frozen=True)
class Case:
    """The game as it was played on the table. With no ruling, that is simply its log."""

    game: Game
    ruling: Ruling | None
    outcomes: tuple[Outcome, ...]  # the log's, and then those that a fresh slip keeps out of it
    slip: int | None = None  # the index of the ruling's slip, if that is known

    @property
    def state(self) -> State:
        return self.outcomes[-1].after if self.outcomes else self.game.state

    def before(self, index: int) -> State:
        """The position before the move with that index. One past the last gives the latest."""
        return self.outcomes[index].before if index < len(self.outcomes) else self.state

    @property
    def unlogged(self) -> list[Move]:
        return [outcome.move for outcome in self.outcomes[len(self.game.outcomes) :]]

    @property
    def span(self) -> range:
        """The indices of the slip's lines: the slip itself, and any illegal move that it allows."""
        if self.slip is None:
            return range(0)
        first = last = self.slip
        while first and is_breach(self.outcomes[first - 1].move):
            first -= 1
        while last + 1 < len(self.outcomes) and is_breach(self.outcomes[last].move):
            last += 1
        return range(first, last + 1)

    @property
    def blamed(self) -> int | None:
        """The index of the move that was made wrongly. A knocked piece has none."""
        if self.slip is None or self.ruling is None or self.ruling.rule == OUT_OF_PLACE:
            return None
        if is_breach(self.outcomes[self.slip].move):
            return self.span[-1]
        concerned = [
            index
            for index, outcome in enumerate(self.outcomes[: self.slip])
            if any(effect.cause == self.ruling.rule for effect in outcome.effects)
            and not isinstance(outcome.move, Slip | Roll)
        ]
        # Several rooms may have cost energy, and the ruling may say which one it means.
        named = [index for index in concerned if self.outcomes[index].move == self.ruling.blamed]
        return max(named or concerned, default=None)

    @property
    def focus(self) -> int | None:
        """The index of the move that the player most likely has in mind."""
        for index in (self.blamed, self.slip):
            if index is not None:
                return index
        return len(self.outcomes) - 1 if self.outcomes else None


def _logged_slip(game: Game, ruled: Ruled) -> int | None:
    """The index of the ruling's slip among the moves that stand."""
    alike = [
        index
        for index, outcome in enumerate(game.outcomes)
        if is_slip(outcome.move) and outcome.move.rule == ruled.ruling.rule
    ]
    after = [index for index in alike if game.origins[index] > ruled.entry]
    if ruled.ruling.moves:  # the log lacked the slip when it was ruled on
        own = [index for index in after if game.outcomes[index].move in ruled.ruling.moves]
        return next(iter(own or after), None)
    near = [index for index in alike if game.origins[index] >= ruled.entry - LOGGED_BEFORE_RULING]
    return min(near, key=lambda index: abs(game.origins[index] - ruled.entry), default=None)


def _unlogged(game: Game, ruled: Ruled) -> Sequence[Outcome]:
    """The ruling's moves that the log still lacks, if they fit it."""
    logged = zip(game.outcomes, game.origins, strict=True)
    since = [outcome.move for outcome, origin in logged if origin > ruled.entry]
    try:
        return play_through(game.state, [m for m in ruled.ruling.moves if m not in since])
    except Illegal:
        return ()


def case_of(game: Game, ruled: Ruled) -> Case:
    ruling, slip = ruled.ruling, _logged_slip(game, ruled)
    if slip is not None or ruled.fate != "open":
        return Case(game, ruling, game.outcomes, slip)
    outcomes = (*game.outcomes, *_unlogged(game, ruled))
    for index in range(len(game.outcomes), len(outcomes)):
        if is_slip(move := outcomes[index].move) and move.rule == ruling.rule:
            slip = index
    return Case(game, ruling, outcomes, slip)


def _is_mended(case: Case, slip: int, rule: str) -> bool:
    later = (outcome.move for outcome in case.outcomes[slip:])
    return any(isinstance(move, Slip) and move.mended and move.rule == rule for move in later)


def unanswered(game: Game) -> dict[int, Case]:
    """The rulings that stand, and those that play has passed, by their entries.

    One that play has passed drops out when its slip is taken back or put right.
    """
    if not (game.rulings or game.passed):
        return {}
    found = {}
    for ruled in {ruled.ruling: ruled for ruled in rulings_in(game)}.values():
        if ruled.ruling in game.rulings:
            found[ruled.entry] = case_of(game, ruled)
        elif ruled.ruling in game.passed:
            case = case_of(game, ruled)
            if case.slip is not None and not _is_mended(case, case.slip, ruled.ruling.rule):
                found[ruled.entry] = case
    return dict(sorted(found.items()))


def case_for(game: Game, ruling_id: int | None) -> Case:
    if ruling_id is None:
        return Case(game, None, game.outcomes)
    if (case := unanswered(game).get(ruling_id)) is None:
        raise Conflict("That ruling no longer stands.")
    return case
