"""Correcting past moves: what belongs together, and what a correction would change."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import NamedTuple

from companion.events import Corrected, Entry, Event, Game, Rejoined, Removed, Reverted
from companion.library.games import Conflict
from companion.rules import Illegal, Move, Outcome, parse_move, play
from companion.rules.moves import Die, End, Place, Roll, Skip, Use

Edit = Corrected | Removed


class Refused(NamedTuple):
    number: int
    move: Move
    rule: str
    message: str


class Changed(NamedTuple):
    """A move that is replaced, or else inserted or removed."""

    number: int
    old: Move | None
    new: Move | None


def differences(old: Sequence[Move], new: Sequence[Move]) -> list[Edit]:
    """The edits that turn the one list into the other."""
    edits: list[Edit] = []
    for tag, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if tag != "equal":
            moves = new[first:last]
            edits += (Corrected(i, move) for i, move in zip(range(start, end), moves, strict=False))
            edits += (Removed(index) for index in range(start + len(moves), end))
            edits += (Corrected(end, move, inserted=True) for move in moves[end - start :])
    return edits


def as_one(edits: Sequence[Edit]) -> list[Event]:
    """Events that take effect together."""
    ordered = sorted(edits, key=lambda edit: edit.index)
    return [replace(edit, held=at < len(ordered)) for at, edit in enumerate(ordered, 1)]


def _after(game: Game, events: Sequence[Event]) -> Game:
    for event in events:
        game = game.after(Entry(event, "player", 0.0))
    return game


@dataclass(frozen=True)
class Correction:
    """One that is only proposed."""

    before: Game
    events: tuple[Event, ...]
    after: Game

    @classmethod
    def of(cls, game: Game, events: Sequence[Event]) -> "Correction":
        return cls(game, tuple(events), _after(game, events))

    @property
    def changed(self) -> list[Changed]:
        old = self.before.moves
        edits = [event for event in self.events if isinstance(event, Edit)]
        return [
            Changed(
                edit.index + 1,
                None if isinstance(edit, Corrected) and edit.inserted else old[edit.index],
                edit.move if isinstance(edit, Corrected) else None,
            )
            for edit in edits or differences(old, self.after.moves)
        ]

    @property
    def put_aside(self) -> int:
        """How many of the moves that stood no longer do."""
        return len(set(self.after.aside_origins) & set(self.before.origins))

    @property
    def rejoined(self) -> int:
        return len(set(self.before.aside_origins) & set(self.after.origins))

    def refused(self) -> Iterator[Refused]:
        """The moves that do not fit, each as if those before it had been left out."""
        state = self.after.state
        for number, move in enumerate(self.after.aside, len(self.after.outcomes) + 1):
            try:
                state = play(state, move).after
            except Illegal as error:
                yield Refused(number, move, error.rule, error.message)

    @property
    def refusal(self) -> Refused | None:
        """If the move at which the game stops is one of the new ones."""
        new = any(entry >= len(self.before.entries) for entry in self.after.aside_origins[:1])
        return next(self.refused(), None) if new else None

    def check(self, drop: bool) -> None:
        """Raises Illegal if a new move is, or without `drop` if moves would be put aside."""
        if refusal := self.refusal:
            raise Illegal(refusal.rule, refusal.message, refusal.number)
        if self.put_aside and not drop:
            number, move, rule, message = next(self.refused())
            raise Illegal(rule, f"Move {number}, '{move}', would be illegal. {message}", number)


def editing(game: Game, edits: Sequence[Edit], together: bool = False) -> Correction:
    """With `together`, a die's other moves are changed to match."""
    count = len(game.moves)
    for edit in edits:
        if edit.index >= count + (isinstance(edit, Corrected) and edit.inserted):
            raise Conflict(f"There is no move {edit.index + 1}.")
    edits, best = list(edits), Correction.of(game, as_one(edits))
    for options in [o for edit in edits for o in _companions(game, edit)] if together else ():
        if any(edit.index == options[0].index for edit in edits):
            continue
        tried = [(Correction.of(game, as_one([*edits, option])), option) for option in options]
        further, option = max(tried, key=lambda one: len(one[0].after.outcomes))
        if len(further.after.outcomes) > len(best.after.outcomes):
            best, edits = further, [*edits, option]
    return best


def undoing(game: Game, correction: int) -> Correction:
    if correction not in game.corrections:
        raise Conflict("That correction is no longer in force.")
    return Correction.of(game, [Reverted(correction)])


def rejoining(game: Game) -> Correction:
    if not game.rejoinable:
        raise Conflict("No move that is kept aside fits the game as it stands.")
    return Correction.of(game, [Rejoined()])


def _companions(game: Game, edit: Edit) -> Iterator[list[Corrected]]:
    """For each move that may have to change along with the edit, what it could become."""
    if isinstance(edit, Removed) or edit.inserted:
        return
    moves = game.moves
    match moves[edit.index], edit.move:
        case Roll() as old, Roll() as new:
            lost, gained = (
                Counter(old.dice) - Counter(new.dice),
                Counter(new.dice) - Counter(old.dice),
            )
            for index, move in _until(moves, edit.index, Roll):
                swaps = [(a, b) for a in lost for b in gained if a.colour == b.colour]
                if options := [Corrected(index, m) for m in _with_other_die(move, swaps)]:
                    yield options
        case Place() as old, Place() as new:
            if old.die != new.die:
                yield from _in_its_roll(moves[: edit.index], old.die, new.die)
            for index, move in _until(moves, edit.index, End) if old.space != new.space else ():
                if isinstance(move, Use | Skip) and _lifts(game.outcomes[index:], move, old):
                    ways = [replace(move, space=new.space), Use(new.space), Skip(new.space)]
                    yield [Corrected(index, way) for way in dict.fromkeys(ways)]


def _until(moves: Sequence[Move], index: int, kind: type) -> Iterator[tuple[int, Move]]:
    for later in range(index + 1, len(moves)):
        if isinstance(moves[later], kind):
            return
        yield later, moves[later]


def _with_other_die(move: Move, swaps: Sequence[tuple[Die, Die]]) -> Iterator[Move]:
    """Placements name a die, and so do some moves of the powers."""
    words = str(move).split()
    for old, new in swaps:
        if str(old) in words and new.value:
            yield parse_move(" ".join(str(new) if word == str(old) else word for word in words))


def _in_its_roll(earlier: Sequence[Move], old: Die, new: Die) -> Iterator[list[Corrected]]:
    for index, roll in reversed(list(enumerate(earlier))):
        if isinstance(roll, Roll):
            if old in (dice := list(roll.dice)):
                dice[dice.index(old)] = new
                yield [Corrected(index, Roll(tuple(dice)))]
            return


def _lifts(known: Sequence[Outcome], move: Use | Skip, placed: Place) -> bool:
    """Whether the move takes that worker off. A room may be named by any of its spaces."""
    for outcome in known[:1]:
        return any(
            w.space == placed.space for w in {*outcome.before.workers} - {*outcome.after.workers}
        )
    return move.space == placed.space
