"""Reading from a picture which tiles lie on the table."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from calibration import checks
from calibration.finding.board import BoardFit
from calibration.finding.finder import BoardFinder
from calibration.template import BoardTemplate
from companion.library.following.tiles import other_bases, other_edition, printed_on, turned
from companion.rules import Illegal, Setup, State, lay_out, play, start
from companion.rules.layout import parts_of, sky_parts
from companion.rules.moves import GREY, WHITE, Die, Place, Roll
from companion.rules.places import Space
from vision.errors import VisionError
from vision.observation import SeenDie

WORKER_COLOURS = {"dark": GREY, "white": WHITE}


class SeenSetup(NamedTuple):
    setup: Setup
    untold: list[str]  # what the picture leaves open; there `setup` is as it was expected to be


@lru_cache(maxsize=32)
def at_start(setup: Setup) -> BoardTemplate:
    """The same object each time, so that a finder fits it only once."""
    return printed_on(start(lay_out(setup)))


def template_for(state: State) -> BoardTemplate:
    """At a game's start, the one for which reading the set-up has already been fitted."""
    setup = state.board.setup
    return at_start(setup) if state == start(state.board) else printed_on(state)


def _without_stale_values(expected: Setup, seen: Setup) -> Setup:
    """The player's own values hold only for the tiles that are still in play."""
    before, after = (parts_of(replace(own, own_tiles="")) for own in (expected, seen))
    values = json.loads(expected.own_tiles or "{}")
    kept = {part: own for part, own in values.items() if before.get(part) == after.get(part)}
    if kept == values:
        return seen
    return replace(seen, own_tiles=json.dumps(kept, separators=(",", ":")) if kept else "")


def setup_in(fit: BoardFit, expected: Setup) -> Setup:
    """The expected set-up, with whatever tiles plainly lie there instead."""
    seen = other_bases(expected)[base] if (base := checks.wrong_base(fit)) else expected
    if fit.sky:
        for part, place in zip(sky_parts(expected), fit.sky.tiles, strict=True):
            if checks.lead_of_other_side(place) > checks.SIDE_LEAD:
                seen = turned(seen, part)
    return _without_stale_values(expected, seen)


def read_setup(finder: BoardFinder, expected: Setup) -> SeenSetup:
    """Raises VisionError, naming the cause, if the picture shows no board.

    What no picture can tell, such as the city's side, stays as in `expected`.
    """
    if finder.shows_other_edition(at_start(expected)):
        expected = other_edition(expected)
    if (fit := finder.fit(at_start(expected))) is None:
        raise VisionError(finder.why_not_found(at_start(expected)))
    return SeenSetup(setup_in(fit, expected), checks.untold_tiles(fit))


def with_dice_placed(state: State, dice: Mapping[str, SeenDie]) -> State | None:
    """The position once these dice, by space, have been placed, or None if the rules forbid it.

    It serves only to say where the pieces then lie, so the other dice's values are made up.
    """
    if any(die.colour not in WORKER_COLOURS for die in dice.values()):
        return None
    workers = {space: Die(WORKER_COLOURS[die.colour], die.value) for space, die in dice.items()}
    try:
        for space, die in workers.items():
            colours = [other.colour for other in state.unplaced]
            if die.colour not in colours:
                return None
            colours.remove(die.colour)
            roll = Roll((die, *(Die(colour, 1) for colour in colours)))
            rolled = play(replace(state, roll_due=True), roll).after
            state = play(rolled, Place(die, Space(space))).after
    except Illegal:
        return None
    return state
