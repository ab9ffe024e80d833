"""Putting a slip right. Before play has moved on the slip goes, and after that it is a step."""

from collections.abc import Iterator
from dataclasses import replace

from companion.referee.costs import Cost
from companion.referee.hypothesis import Hypothesis
from companion.referee.layout import area_of, differing_sites
from companion.referee.transitions.clues import Clues
from companion.rules.moves import Slip
from companion.rules.steps.adopt import changes_between

MENDABLE = 40  # steps, within which a slip may still be put right


def propose(clues: Clues) -> Iterator[Hypothesis]:
    hypothesis = clues.hypothesis
    if not (clues.sites and clues.state.lapses):
        return
    areas = {area_of(site) for site in clues.sites}
    for index, slip in _unmended(hypothesis):
        step = hypothesis.steps[index]
        if not any(area_of(site) in areas for site in step.footprint.changed):
            continue
        without = _without(hypothesis, index)
        if without is None or not differing_sites(without.layout, hypothesis.layout) & clues.sites:
            continue
        fresh = step.fault is not None and not step.fault.stood
        if fresh and (undone := hypothesis.revised(index, 1, [])):
            yield undone.paying(Cost.PUT_RIGHT)
        else:
            right = replace(without.state, workers=clues.state.workers)
            mending = Slip(slip.rule, changes_between(clues.state, right), mended=True)
            yield from clues.if_legal(mending, Cost.MENDED)


def _unmended(hypothesis: Hypothesis) -> Iterator[tuple[int, Slip]]:
    """Its recent slips that left a piece astray, the latest first, each with its index."""
    mended: list[str] = []
    count = len(hypothesis.steps)
    for index in reversed(range(max(0, count - MENDABLE), count)):
        move = hypothesis.steps[index].move
        if not (isinstance(move, Slip) and move.changes):
            continue
        if move.mended:
            mended.append(move.rule)
        elif move.rule in mended:
            mended.remove(move.rule)
        else:
            yield index, move


def _without(hypothesis: Hypothesis, index: int) -> Hypothesis | None:
    """How the game would stand had that step not been made, whoever entered the later ones."""
    unfixed = hypothesis.copy()
    unfixed.steps = tuple(step._replace(fixed=False) for step in hypothesis.steps)
    return unfixed.revised(index, 1, [])
