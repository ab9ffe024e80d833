"""What may have happened next. Every move comes from the rules, and no power is known by name."""

from collections.abc import Iterator

from companion.referee.hypothesis import Hypothesis, Mismatch
from companion.referee.sensing.sensor import Sensor
from companion.referee.transitions import (
    launches,
    mending,
    placements,
    powers,
    revisions,
    rolls,
    rooms,
    slips,
    unknown,
)
from companion.referee.transitions.clues import Clues
from companion.rules.engine import owed


def successors(
    hypothesis: Hypothesis, odd: list[Mismatch], sensor: Sensor, wide: bool
) -> Iterator[Hypothesis]:
    """The hypotheses one step on that might explain the odd readings. `wide` tries rare steps."""
    clues, state = Clues(hypothesis, odd, sensor, wide), hypothesis.state
    if hypothesis.packed_up:
        yield unknown.unpacked(hypothesis)
        return
    if state.phase == "over":
        if not hypothesis.has_ended:  # the last move may be taken back, or never be completed
            yield from revisions.propose(clues)
            yield from unknown.propose(clues)
        return
    yield from powers.propose(clues)
    if owed(state):
        return
    if state.phase == "dice":
        yield from rolls.propose(clues)
        yield from placements.propose(clues)
    elif state.phase == "mothership":
        yield from launches.propose(clues)
    yield from rooms.propose(clues)
    yield from revisions.propose(clues)
    yield from slips.propose(clues)
    yield from mending.propose(clues)
    yield from unknown.propose(clues)
