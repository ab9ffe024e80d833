"""Weighing the dice that were found on the base against what else was read on its spaces."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from vision.observation import SeenDie

FAINT = 0.4  # a die less likely than this needs other evidence


def _standing(die: SeenDie, taken: float | None, excavator_seen: bool) -> SeenDie | None:
    """The die on a base space, weighed against how likely it is that anything stands there."""
    if taken is None:  # a neighbour that leans over can pass for a finger, which has no pips
        return die if die.confidence > 0.97 else None
    if excavator_seen and taken > 0.95:  # it is the base's one piece that is no die
        return replace(die, presence=max(die.presence, 0.95))
    likely = die.presence * taken > 3 * (1 - die.presence) * (1 - taken)
    return die if likely and taken > 0.05 and die.presence >= FAINT else None


def seat_dice(
    pieces: dict[str, float],
    found: Mapping[str, SeenDie],
    flanks: Callable[[SeenDie, str], bool],
    never_bare: Callable[[str], bool],
) -> dict[str, SeenDie | None]:
    """An observation's `dice`, from those `found` by spot. What is a die leaves `pieces`.

    `flanks` says whether a die is near enough to a spot to lean over it, and `never_bare`
    whether a spot has only been seen with a piece on it, so that its print may pass for one.
    """
    base = [spot for spot in pieces if spot.startswith("base")]
    dice: dict[str, SeenDie | None] = dict.fromkeys(base)
    excavator_seen = any(pieces[spot] > 0.95 for spot in base if spot not in found)
    for spot, die in found.items():
        if die.hidden:
            if die.presence >= FAINT and spot in pieces:
                del dice[spot], pieces[spot]
        elif stands := _standing(die, pieces.get(spot), excavator_seen):
            dice[spot], pieces[spot] = stands, 0.0
    # The base has one piece that is no die. A second, next to a die, is that die's flank.
    taken = {
        spot: any(die and flanks(die, spot) for die in dice.values())
        for spot in dice
        if pieces[spot] > 0.5
    }
    ranked = sorted(taken, key=lambda spot: (taken[spot], never_bare(spot), -pieces[spot]))
    for spot in ranked[1:]:
        if taken[spot]:
            del pieces[spot], dice[spot]
        elif never_bare(spot):
            pieces[spot] = min(pieces[spot], 1 - pieces[ranked[0]])
    return {spot.partition(":")[2]: die for spot, die in dice.items()}
