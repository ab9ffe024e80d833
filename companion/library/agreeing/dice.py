"""A placed die that was misread: which ones it could be, and the moves that name it."""

from collections import Counter
from dataclasses import replace

from companion.library.agreeing.cases import Case
from companion.rules import Move
from companion.rules.moves import UNSEEN, Adopt, Die, Place, Roll, Slip, Use


def suspect_dice(case: Case) -> dict[int, Place]:
    """The placements of the round in question, by index. The likeliest comes first."""
    if (focus := case.focus) is None:
        return {}
    outcomes = case.outcomes
    placed = {i: o.move for i, o in enumerate(outcomes) if isinstance(o.move, Place)}
    rounds = [outcomes[index].before.round for index in placed if index <= focus]
    blamed, spaces = outcomes[focus].move, set[str]()
    if isinstance(blamed, Use):
        room = case.game.board.room_at.get(blamed.space)
        spaces = {blamed.space, *(room.spaces if room else ())}
    indices = [index for index in reversed(placed) if outcomes[index].before.round in rounds[-1:]]
    # The blamed move's own die, or the dice in its room, go to the front.
    indices.sort(key=lambda index: index != focus and placed[index].space not in spaces)
    return {index: placed[index] for index in indices}


def _corrected_roll(roll: Roll, old: Die, new: Die, placed: list[Die]) -> Roll:
    """The roll that the dice which were `placed` came from.

    The die may have been misread only on the base, or in the roll too. A value on which the
    two accounts differ is left unknown, until its die is placed.
    """
    own = Counter(die for die in roll.dice if die.colour == new.colour)
    needed = Counter(die for die in placed if die.colour == new.colour)
    unknown = Die(new.colour, UNSEEN)
    misread_alike = old in own and old != new  # the roll may have the same wrong value
    misread = [old] if misread_alike else list(own)
    accounts = [own, *(own - Counter([die]) + Counter([new]) for die in misread)]
    possible = [dice for dice in accounts if (needed - dice).total() <= dice[unknown]]
    if own in possible and not misread_alike:
        possible = [own]
    certain = possible[0] if possible else Counter[Die]()
    for dice in possible:
        certain = certain & dice
    known = (certain - Counter({unknown: certain[unknown]})) | needed
    if known.total() > own.total():
        known = needed
    others = [die for die in roll.dice if die.colour != new.colour]
    return Roll((*others, *known.elements(), *[unknown] * (own.total() - known.total())))


def with_die(case: Case, index: int, value: int) -> dict[int, Move]:
    """The moves that change if that placement's die showed this value, by their index."""
    moves = [outcome.move for outcome in case.outcomes]
    placement = moves[index]
    assert isinstance(placement, Place)
    old, new = placement.die, Die(placement.die.colour, value)
    changed: dict[int, Move] = {index: Place(new, placement.space)}

    rolls = {at: move for at, move in enumerate(moves) if isinstance(move, Roll)}
    rolled = max((at for at in rolls if at < index), default=None)
    if rolled is not None:
        until = min((at for at in rolls if at > index), default=len(moves))
        from_it = (changed.get(at, moves[at]) for at in range(rolled, until))
        placed = [move.die for move in from_it if isinstance(move, Place)]
        changed[rolled] = _corrected_roll(rolls[rolled], old, new, placed)

    # A slip or an adoption that moved any worker lists them all.
    was, now = (f"{die}@{placement.space}" for die in (old, new))
    for at in range(index, len(moves)):
        same_round = case.outcomes[at].before.round == case.outcomes[index].before.round
        if same_round and isinstance(move := moves[at], Slip | Adopt):
            changes = tuple((name, words.replace(was, now)) for name, words in move.changes)
            changed[at] = replace(move, changes=changes)
    return changed
