"""The launches, legal or not, that might explain ships on the drop points."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations

from companion.referee.costs import Cost
from companion.referee.footprint import Footprint, legal
from companion.referee.hypothesis import Hypothesis
from companion.referee.transitions.clues import Clues
from companion.rules import State
from companion.rules.legal import launch
from companion.rules.moves import Spawn
from companion.rules.places import COLUMNS, SkySpace
from companion.rules.steps.mothership_phase import launch_columns, launch_count


@lru_cache(maxsize=16)
def _launches(state: State) -> list[Footprint]:
    """One for each position that a launch can reach."""
    ways: dict[State, tuple[str, ...]] = {state: ()}
    for _ in range(launch_count(state)):
        longer: dict[State, tuple[str, ...]] = {}
        for now, way in ways.items():
            for column in launch_columns(now):
                longer.setdefault(launch(now, column), (*way, column))
        ways = longer
    return [found for way in sorted(ways.values()) if (found := legal(state, Spawn(way)))]


def propose(clues: Clues) -> Iterator[Hypothesis]:
    moved_on = clues.new_workers or Cost.UNUSED in clues.kinds
    for footprint in _launches(clues.state):
        if moved_on or clues.explained_by(footprint):
            yield clues.then(footprint)
    yield from _illegal_launches(clues)


def _illegal_launches(clues: Clues) -> Iterator[Hypothesis]:
    state = clues.state
    points: dict[str, str] = {
        SkySpace.at(column, state.mothership).spot: column for column in COLUMNS
    }
    launched = {points[r.site]: r for r in clues.on_board if r.site in points and r.label}
    sites = {reading.site for reading in launched.values()}
    if not launched or any(sites <= footprint.changed for footprint in _launches(state)):
        return
    free = [column for column in COLUMNS if not state.ship_on(column, state.mothership)]
    found: dict[State, Hypothesis] = {}
    for order in permutations(free, launch_count(state)):
        if launched.keys() <= set(order):
            slipped = clues.despite_the_rules(Spawn(order), tuple(launched.values()))
            if slipped and (slipped.state not in found or slipped.cost < found[slipped.state].cost):
                found[slipped.state] = slipped
    yield from found.values()
