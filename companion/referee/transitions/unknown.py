"""When no line of play explains the table: it is packed up, or has to be taken as it lies."""

from collections.abc import Iterator

from companion.referee.costs import Cost
from companion.referee.evidence.score import plain_faults
from companion.referee.footprint import Footprint, legal
from companion.referee.hypothesis import Fault, Hypothesis, Throw
from companion.referee.layout import EMPTY, SKY, area_of, differing_sites, layout_of
from companion.referee.sensing.readings import PLAIN, Reading
from companion.referee.sensing.sensor import Sensor
from companion.referee.transitions.clues import Clues
from companion.referee.transitions.table import as_it_lies
from companion.rules import State
from companion.rules.moves import Adopt
from companion.rules.steps.adopt import changes_between

FEWEST_MISSING = 2  # pieces, before the game may be being packed up
FEWEST_FAULTS = 3  # before the table may be one that nothing explains


def propose(clues: Clues) -> Iterator[Hypothesis]:
    hypothesis = clues.hypothesis
    if sum(fault.kind is Cost.MISSING_PIECE for fault in clues.faults) >= FEWEST_MISSING:
        packed = hypothesis.paying(Cost.PACKED_UP)
        packed.packed_up = True
        yield packed
    faults = plain_faults(hypothesis)
    if clues.wide and len(faults) >= FEWEST_FAULTS:
        evidence = Fault(tuple(fault.reading for fault in faults))
        for rank, footprint in enumerate(adoptions(clues.state, clues.sensor)):
            adopted = hypothesis.paying(Cost.UNKNOWN, *[Cost.SECOND_THOUGHT] * rank)
            adopted.pending = ()
            yield adopted.then(footprint, clues.sensor.time, Throw(), evidence)


def unpacked(hypothesis: Hypothesis) -> Hypothesis:
    going_on = hypothesis.paying(Cost.SECOND_THOUGHT)
    going_on.packed_up = False
    return going_on


def _without_ghosts(readings: list[Reading]) -> list[Reading]:
    """A faint ship is taken for real only if another has gone from its space."""
    sky = [reading for reading in readings if area_of(reading.site) == SKY]
    come = sorted((reading for reading in sky if reading.label), key=lambda r: -r.odds)
    ghosts = [reading for reading in come[len(sky) - len(come) :] if reading.odds <= PLAIN]
    return [reading for reading in readings if reading not in ghosts]


def adoptions(state: State, sensor: Sensor) -> list[Footprint]:
    """The table as it lies, in each phase that it could be in. The likeliest comes first."""
    layout = layout_of(state)
    sites = sorted(differing_sites(layout, sensor.labels) & sensor.readings.keys())
    readings = [sensor.readings[site] for site in sites]
    readings = [r for r in readings if not r.shows(layout.get(r.site, EMPTY)) or r.die]
    if (lying := as_it_lies(state, _without_ghosts(readings), [], sensor)) is None:
        return []
    moved_on = lying.mothership > state.mothership or state.phase == "mothership"
    used = not set(state.workers) <= set(lying.workers)  # workers leave only in the rooms phase
    likeliest = "dice"
    if not moved_on and (state.phase == "rooms" or used):
        likeliest = "rooms"
    elif moved_on and not lying.workers and any(lying.waiting):
        likeliest = "mothership"
    found: dict[State, Footprint] = {}
    for phase in dict.fromkeys((likeliest, "dice", "rooms", "mothership")):
        next_round = moved_on and phase != "mothership" and state.phase != "dice"
        course = ("phase", phase), ("round", str(state.round + next_round))
        if footprint := legal(state, Adopt((*changes_between(state, lying), *course))):
            found.setdefault(footprint.after, footprint)
    return list(found.values())


def least_adoption(state: State, sensor: Sensor) -> Adopt | None:
    """What takes the table as it lies and changes nothing else, unless it lies so already."""
    for footprint in adoptions(state, sensor)[:1]:
        lying, move = footprint.after, footprint.move
        assert isinstance(move, Adopt)
        if not (changes := changes_between(state, lying)):
            return None
        if (lying.phase, lying.round, lying.workers) == (state.phase, state.round, state.workers):
            return Adopt(changes)
        if lying.phase == "dice" and lying.workers:  # whether a reroll is due is not known
            unseen = ",".join(f"{die.colour}?" for die in lying.unplaced)
            return Adopt((*move.changes, ("dice", unseen))) if unseen else move
        return move
    return None
