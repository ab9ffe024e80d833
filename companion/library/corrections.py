"""Correcting past moves: what belongs together, and what a correction would change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import NamedTuple

from companion.events import Corrected, Entry, Event, Game, Rejoined, Removed, Reverted
from companion.library.games import Conflict
from companion.library.linked_moves import later_moves_to_match, roll_to_match
from companion.rules import Illegal, Move, play

Edit = Corrected | Removed


class Refused(NamedTuple):
    number: int
    move: Move
    rule: str
    message: str


class Changed(NamedTuple):
    """A move that is replaced. If it is inserted it has no `old`, and if removed no `new`."""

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
    """The edits as events that take effect together: all but the last are held back."""
    ordered = sorted(edits, key=lambda edit: edit.index)
    return [replace(edit, held=at < len(ordered)) for at, edit in enumerate(ordered, 1)]


def _after(game: Game, events: Sequence[Event]) -> Game:
    for event in events:
        game = game.after(Entry(event, "player", 0.0))
    return game


@dataclass(frozen=True)
class Correction:
    """A correction that is proposed: the game as it is, and as it would be after the events."""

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
        """How many of the game's moves the correction would put aside."""
        return len(set(self.after.aside_origins) & set(self.before.origins))

    @property
    def rejoined(self) -> int:
        """How many of the moves that were kept aside stand again."""
        return len(set(self.before.aside_origins) & set(self.after.origins))

    def refused(self) -> Iterator[Refused]:
        """Gives each move that no longer fits. It is left out when the later ones are tried."""
        state = self.after.state
        for number, move in enumerate(self.after.aside, len(self.after.outcomes) + 1):
            try:
                state = play(state, move).after
            except Illegal as error:
                yield Refused(number, move, error.rule, error.message)

    @property
    def refusal(self) -> Refused | None:
        """Why the game stops, if it stops at one of the moves that the correction brings."""
        aside = self.after.aside_origins
        if aside and aside[0] >= len(self.before.entries):
            return next(self.refused(), None)
        return None

    def check(self, drop: bool) -> None:
        """Raises Illegal for an illegal new move, or if moves would be put aside without `drop`."""
        if refusal := self.refusal:
            raise Illegal(refusal.rule, refusal.message, refusal.number)
        if self.put_aside and not drop:
            number, move, rule, message = next(self.refused())
            raise Illegal(rule, f"Move {number}, '{move}', would be illegal. {message}", number)


def editing(
    game: Game, edits: Sequence[Edit], together: bool = False, misread: bool = False
) -> Correction:
    """The correction that makes the edits. With `together`, a die's other moves change to match.

    A placement can name a new die for two reasons. If the old one was `misread`, its roll is
    changed too. Otherwise another die of the same roll was placed, and the roll stays.
    """
    count = len(game.moves)
    for edit in edits:
        inserted = isinstance(edit, Corrected) and edit.inserted
        if edit.index > (count if inserted else count - 1):
            raise Conflict(f"There is no move {edit.index + 1}.")
    edits = list(edits)
    replacements = [edit for edit in edits if isinstance(edit, Corrected) and not edit.inserted]
    if not together:
        return Correction.of(game, as_one(edits))

    def is_untouched(index: int) -> bool:
        return all(edit.index != index for edit in edits)

    later_changes: list[list[Corrected]] = []
    for edit in replacements:
        roll = roll_to_match(game, edit, misread)
        if roll and is_untouched(roll.index):
            edits.append(roll)
        later_changes += later_moves_to_match(game, edit, roll_is_changed=roll is not None)

    # A later move is changed only if that lets more of the game stand.
    best = Correction.of(game, as_one(edits))
    for options in later_changes:
        if not is_untouched(options[0].index):
            continue
        tried = [(Correction.of(game, as_one([*edits, option])), option) for option in options]
        furthest, option = max(tried, key=lambda one: len(one[0].after.outcomes))
        if len(furthest.after.outcomes) > len(best.after.outcomes):
            best = furthest
            edits.append(option)
    return best


def undoing(game: Game, correction: int) -> Correction:
    """The correction that takes an earlier one back."""
    if correction not in game.corrections:
        raise Conflict("That correction is no longer in force.")
    return Correction.of(game, [Reverted(correction)])


def rejoining(game: Game) -> Correction:
    """The correction that brings back the moves kept aside, as far as they fit."""
    if not game.rejoinable:
        raise Conflict("No move that is kept aside fits the game as it stands.")
    return Correction.of(game, [Rejoined()])
