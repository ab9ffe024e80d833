"""Judging a game again, once a die or a printed value has turned out to be wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import get_args

from companion.library.agreeing.cases import is_breach
from companion.rules import Illegal, Move, Outcome, State, play
from companion.rules.effects import Track
from companion.rules.engine import attempt
from companion.rules.moves import Adopt, End, Place, Slip, Use
from companion.rules.steps.adopt import changes_between

MOST_RULES_BROKEN = 2  # by one move
LATEST_SLIP = 6  # moves after its cause, by which the camera has logged a slip


def same_position(one: State, other: State) -> bool:
    """Whether they differ in nothing but how they came about."""
    return replace(one, lapses=0) == replace(other, lapses=0)


def _even_if_illegal(state: State, move: Move) -> list[Outcome] | None:
    """The move, after a slip for each rule that it breaks."""
    slips: list[Outcome] = []
    for _ in range(MOST_RULES_BROKEN + 1):
        try:
            return [*slips, play(state, move)]
        except Illegal as refusal:
            if (slip := attempt(state, Slip(refusal.rule))) is None:
                return None
            slips.append(slip)
            state = slip.after
    return None


def _replayed(state: State, move: Move) -> list[Outcome] | None:
    """Gives what a line of the log becomes: [] if it is needless now, None if it cannot fit."""
    if is_breach(move):  # the next move brings it back, if that is still illegal
        return []
    if isinstance(move, Slip):  # the rules refuse one that leaves nothing different
        return [outcome] if (outcome := attempt(state, move)) else []
    if isinstance(move, Adopt) and move.note is None:
        outcome = attempt(state, move)
        if outcome and same_position(outcome.after, state):
            return []
    found = _even_if_illegal(state, move)
    if found is None and isinstance(move, Use) and move.choices:
        return _even_if_illegal(state, replace(move, choices=()))
    return found


def _as_it_lay(state: State, following: Sequence[Outcome], markers: bool) -> Outcome | None:
    """Gives the adoption that puts the pieces where the camera saw them before those moves."""
    table = following[0].before
    unseen = {"workers"} if markers else {"workers", *get_args(Track)}
    for outcome in following[:LATEST_SLIP]:
        if isinstance(outcome.move, Slip):  # these pieces may have lain otherwise already
            unseen.update(name for name, _ in outcome.move.changes)
    changes = tuple(change for change in changes_between(state, table) if change[0] not in unseen)
    return attempt(state, Adopt(changes)) if changes else None


def judged_again(
    state: State,
    outcomes: Sequence[Outcome],
    changed: Mapping[int, Move],
    seen: Sequence[bool] = (),
    markers: bool = True,
) -> list[list[Outcome]]:
    """Plays the moves from that position, with those that are `changed` by their index.

    It gives what each move becomes, and stops at the first that cannot be played. Slips come and
    go as the new values demand. Where the camera has `seen` a move begin, the table is known to
    have lain as the old log had it, so any difference is taken from the table.
    """
    found: list[list[Outcome]] = []
    for index, old in enumerate(outcomes):
        made: list[Outcome] = []
        checks_the_table = index < len(seen) and seen[index] and isinstance(old.move, Place | End)
        if checks_the_table and (adopted := _as_it_lay(state, outcomes[index:], markers)):
            made.append(adopted)
            state = adopted.after
        replayed = _replayed(state, changed.get(index, old.move))
        if replayed is None:
            break
        found.append(made + replayed)
        state = replayed[-1].after if replayed else state
    return found


def adoption(before: State, after: State) -> Adopt:
    """The move that turns one position into the other, with its phase and its unplaced dice."""
    changes = list(changes_between(before, after))
    if after.round != before.round:
        changes.append(("round", str(after.round)))
    new_roll = after.roll_due and (not before.roll_due or after.round != before.round)
    if after.phase != "over" and (after.phase != before.phase or new_roll):
        changes.append(("phase", after.phase))
    in_hand = after.phase == "dice" and not after.roll_due
    if in_hand and (before.roll_due or after.unplaced != before.unplaced):
        changes.append(("dice", ",".join(map(str, after.unplaced))))
    return Adopt(tuple(changes))
