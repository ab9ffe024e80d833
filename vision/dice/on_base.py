"""Weighing the dice that were found on the base against what else was read on its spaces."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from vision.dice.detection import UNMISTAKABLE
from vision.observation import SeenDie

FAINT = 0.4  # a die less likely than this is not reported
LOOKS_BARE = 0.05  # on a space that is less likely than this to be taken, a die is print
PRINT_WEIGHT = 3.0  # how much oftener print passes for a die on the base than on a table
# The most that a sighting of the excavator is trusted: on a space that has been seen bare, and on
# one that has not, whose print may pass for it.
EXCAVATOR_TRUST, NEVER_BARE_TRUST = 0.97, 0.8


def _weighed(die: SeenDie, taken: float, excavator_elsewhere: float) -> SeenDie | None:
    """What looks like a die is a die, the excavator or print. The last two give None."""
    as_die = die.presence * taken
    as_excavator = (1 - die.presence) * taken * (1 - excavator_elsewhere)
    as_print = (1 - die.presence) * (1 - taken) * PRINT_WEIGHT
    if taken < LOOKS_BARE or as_die <= as_print:
        return None
    presence = as_die / (as_die + as_excavator + as_print)
    return replace(die, presence=presence) if presence >= FAINT else None


def seat_dice(
    pieces: dict[str, float],
    found: Mapping[str, SeenDie],
    leans_over: Callable[[SeenDie, str], bool],
    never_bare: Callable[[str], bool],
) -> dict[str, SeenDie | None]:
    """An observation's `dice`, from those `found` by spot. A die's spot gets 0 in `pieces`.

    `leans_over` says whether a die is near enough to a spot to cover part of it, and `never_bare`
    whether a spot has only been seen with a piece on it, so that its print may pass for one.
    """
    base = [spot for spot in pieces if spot.startswith("base")]
    dice: dict[str, SeenDie | None] = dict.fromkeys(base)
    sightings = [
        min(pieces[spot], NEVER_BARE_TRUST if never_bare(spot) else EXCAVATOR_TRUST)
        for spot in base
        if spot not in found
    ]
    for spot, die in found.items():
        if die.hidden:
            if die.presence >= FAINT and spot in pieces:
                del dice[spot], pieces[spot]
        elif spot not in pieces:  # a neighbour's side can pass for a finger, which has no pips
            if die.confidence > UNMISTAKABLE:
                dice[spot], pieces[spot] = die, 0.0
        elif standing := _weighed(die, pieces[spot], max(sightings, default=0.0)):
            dice[spot], pieces[spot] = standing, 0.0
    # The base has one piece that is no die. A second, next to a die, is that die's side.
    beside_die = {
        spot: any(die and leans_over(die, spot) for die in dice.values())
        for spot in dice
        if pieces[spot] > 0.5
    }
    ranked = sorted(
        beside_die, key=lambda spot: (beside_die[spot], never_bare(spot), -pieces[spot])
    )
    for spot in ranked[1:]:
        if beside_die[spot]:
            del pieces[spot], dice[spot]
        elif never_bare(spot):
            pieces[spot] = min(pieces[spot], 1 - pieces[ranked[0]])
    return {spot.partition(":")[2]: die for spot, die in dice.items()}
