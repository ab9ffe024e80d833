"""A beam search up to the next roll, where the network takes over. No die is ever thrown."""

import math
from dataclasses import replace
from heapq import nlargest
from typing import NamedTuple

from companion.coach.choices import Line, awaits_dice, choices
from companion.coach.network import odds
from companion.rules import State

WIDTH = 4  # positions followed further at each step
CERTAIN = 30.0
HOPELESS = 0.6  # log odds behind the best finished line, at which another is given up
# Self-play's odds are a little off for the search's own play; tools/bench_coach.py fits these.
SLOPE, SHIFT = 1.5, -0.1


class Plan(NamedTuple):
    odds: float
    line: Line
    state: State

    @property
    def chance(self) -> float:
        if self.state.phase == "over":
            return float(self.state.status == "won")
        return min(max(1 / (1 + math.exp(-SLOPE * self.odds - SHIFT)), 0.001), 0.999)


def _judged(reached: dict[State, Line]) -> list[Plan]:
    going = [state for state in reached if state.phase != "over"]
    # Dice that nobody saw are as good as not yet rolled.
    scores = odds([replace(s, roll_due=True) if awaits_dice(s) else s for s in going])
    plans = [Plan(score, reached[state], state) for score, state in zip(scores, going, strict=True)]
    return plans + [
        Plan(CERTAIN if state.status == "won" else -CERTAIN, line, state)
        for state, line in reached.items()
        if state.phase == "over"
    ]


def _finished(plan: Plan) -> bool:
    return plan.state.phase == "over" or (awaits_dice(plan.state) and not plan.state.built)


def first_steps(state: State) -> list[Plan]:
    """Each choice as the network sees it at a glance, the best first."""
    reached = {after: line for line, after in reversed(choices(state))}
    return sorted(_judged(reached), key=lambda plan: -plan.odds)


def best_plan(state: State, width: int = WIDTH, line: Line = ()) -> Plan:
    """The best way on from a position that `line` led to."""
    beam, best = _judged({state: line}), None
    while beam:
        reached: dict[State, Line] = {}
        for plan in beam:
            for more, after in (following := choices(plan.state)):
                reached.setdefault(after, plan.line + more)
            if not following and (best is None or plan.odds > best.odds):
                best = plan
        plans = _judged(reached)
        finished = [*filter(None, [best]), *filter(_finished, plans)]
        best = max(finished, key=lambda plan: plan.odds, default=None)
        beam = nlargest(width, (p for p in plans if not _finished(p)), key=lambda p: p.odds)
        beam[1:] = [plan for plan in beam[1:] if best is None or plan.odds > best.odds - HOPELESS]
    assert best is not None
    return best
