"""Which move was made wrongly, and which of its rules was broken, to leave the table so."""

from typing import NamedTuple

from companion.referee.costs import Cost
from companion.referee.footprint import Footprint
from companion.referee.hypothesis import Hypothesis, PendingChange
from companion.referee.layout import Layout, differing_sites, layout_of, site_of
from companion.rules import State
from companion.rules.effects import Shift
from companion.rules.places import Spot
from companion.rules.steps.slips import OUT_OF_PLACE, RULES
from vision.observation import MOTHERSHIP


class Suspicion(NamedTuple):
    """How well one shift of a piece accounts for a slip. The greatest is blamed."""

    left_out: bool  # the table looks just as if that shift had not been made
    of_the_mothership: bool  # which carries ships along, so their shifts follow from its own
    step: int
    order: int


class Blame(NamedTuple):
    move: Footprint | None
    rule: str
    cost: Cost


KNOCKED = Blame(None, OUT_OF_PLACE, Cost.KNOCK)


def blame(hypothesis: Hypothesis, owing: list[PendingChange], lying: State) -> Blame:
    right, wrong = hypothesis.layout, layout_of(lying)
    suspects: list[tuple[Suspicion, Footprint, str]] = []
    for owed in owing:
        footprint = hypothesis.steps[owed.step].footprint
        for order, (shift, cause) in enumerate(footprint.shifts):
            if _concerns(shift, differing_sites(right, wrong)):
                suspicion = _suspicion(shift, owed.step, order, right, wrong)
                suspects.append((suspicion, footprint, cause))
    if not suspects:
        return KNOCKED
    suspicion, footprint, cause = max(suspects, key=lambda suspect: suspect[0])
    known = cause in RULES or any(power.id == cause for power in hypothesis.state.board.powers)
    cost = Cost.OMISSION if suspicion.left_out else Cost.WRONG_EFFECT
    return Blame(footprint, cause if known else OUT_OF_PLACE, cost)


def _concerns(shift: Shift, sites: set[str]) -> bool:
    """Whether it touches one of those sites, or the same column of the sky."""
    if shift.piece == "worker":
        return False
    columns = {space.column for site in sites if (space := Spot(site).sky)}
    for spot in filter(None, (shift.origin, shift.target)):
        if site_of(spot) in sites or (spot.sky and spot.sky.column in columns):
            return True
    return False


def _suspicion(shift: Shift, step: int, order: int, right: Layout, wrong: Layout) -> Suspicion:
    """Of a marker's shifts the last is likeliest to be wrong, and of a ship's the first."""
    origin, target = shift.origin, shift.target
    if origin and target and origin.step is not None and target.step is not None:
        marker = site_of(origin)
        error = int(wrong[marker]) - int(right[marker])
        return Suspicion(error == origin.step - target.step, marker == MOTHERSHIP, step, order)
    stayed = origin is not None and origin in wrong and wrong[origin] != right.get(origin)
    return Suspicion(stayed, False, step, -order)
