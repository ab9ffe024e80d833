"""A beam search up to the next roll or draw, where the network takes over. Nothing is thrown."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.coach.choices import Choice, Line, awaits_chance, choices, power_choices
from companion.coach.value.judgement import judge
from companion.coach.value.margin import Value
from companion.rules import State
from companion.rules.moves import Invoke

WIDTH = 6  # positions followed further at each step
APART = 2  # further ones, that have used a power which the others have kept
HOPELESS = 0.5  # rounds behind the best finished line, at which another is given up
EFFORT = 500  # positions for each unit of width, after which one line is followed to its end
WORTH_A_MOVE = 0.01  # rounds

Judge = Callable[[Sequence[State]], list[Value]]


class TurnPlan(NamedTuple):
    value: Value
    line: Line
    state: State

    @property
    def margin(self) -> float:
        return self.value.margin

    @property
    def rank(self) -> tuple[bool, float]:
        """No estimate beats a win that is there."""
        return self.state.status == "won", self.value.margin


def best_first(plans: Sequence[TurnPlan]) -> list[TurnPlan]:
    return sorted(plans, key=lambda plan: plan.rank, reverse=True)


def is_finished(state: State) -> bool:
    return state.phase == "over" or awaits_chance(state)


def _stock(state: State) -> tuple[int, int]:
    return len(state.spent), len(state.unplaced) + len(state.unrolled)


class BeamSearch:
    """It remembers the positions that it has met, so searches near each other share their work."""

    def __init__(self, width: int = WIDTH, judge: Judge = judge) -> None:
        self._width, self._judge = width, judge
        self._choices: dict[tuple[State, bool], list[Choice]] = {}
        self._values: dict[State, Value] = {}

    def _judged(self, reached: dict[State, Line]) -> list[TurnPlan]:
        known = list(map(self._values.get, reached))
        new = [state for state, value in zip(reached, known, strict=True) if value is None]
        self._values.update(zip(new, values := self._judge(new), strict=True))
        fresh = iter(values)
        return [
            TurnPlan(value or next(fresh), line, state)
            for value, (state, line) in zip(known, reached.items(), strict=True)
        ]

    def _by_power(self, state: State) -> list[Choice]:
        """One that uses nothing up must look better at once, or it could go round in circles."""
        found = power_choices(state)
        free = {after: line for line, after in found if _stock(after) == _stock(state)}
        if not free:
            return found
        now, *plans = self._judged({state: ()} | free)
        better = {plan.state for plan in plans if plan.margin > now.margin + WORTH_A_MOVE}
        return [(line, after) for line, after in found if after in better or after not in free]

    def _following(self, state: State, powers: bool) -> list[Choice]:
        found: list[Choice] = []
        for by_power in (False, True) if powers else (False,):
            if (some := self._choices.get((state, by_power))) is None:
                some = self._by_power(state) if by_power else choices(state)
                self._choices[state, by_power] = some
            found += some
        return found

    def steps(self, state: State) -> list[TurnPlan]:
        """Each choice, as it looks at a glance."""
        return self._judged({after: line for line, after in reversed(self._following(state, True))})

    def _narrowed(self, plans: list[TurnPlan], best: TurnPlan | None) -> list[TurnPlan]:
        """What a power gains may show only moves later, so lines that used one go on apart."""
        ranked, leaders = best_first(plans), dict[tuple[str, ...], TurnPlan]()
        for plan in ranked:
            leaders.setdefault(plan.state.spent, plan)
        floor = best.margin - HOPELESS if best else -math.inf
        beam = ranked[:1] + [plan for plan in ranked[1 : self._width] if plan.margin > floor]
        apart = [plan for plan in leaders.values() if all(plan is not kept for kept in beam)]
        return beam + [plan for plan in apart[:APART] if plan.margin > floor - HOPELESS]

    def best(self, state: State, line: Line = ()) -> TurnPlan:
        """The best way on from a position that `line` led to."""
        beam, best, effort = self._judged({state: line}), None, EFFORT * self._width
        while beam:
            ended, reached = [best] if best else [], dict[State, Line]()
            for plan in beam:
                # Some powers take several moves in a row.
                powers = plan is beam[0] or isinstance(plan.line[-1], Invoke)
                if not (following := self._following(plan.state, powers and effort > 0)):
                    ended.append(plan)
                for more, after in following:
                    reached.setdefault(after, plan.line + more)
                if (effort := effort - len(following)) <= 0:
                    break
            going: list[TurnPlan] = []
            for plan in self._judged(reached):
                (ended if is_finished(plan.state) else going).append(plan)
            best = max(ended, key=lambda plan: plan.rank, default=None)
            beam = self._narrowed(going, best)
        assert best is not None
        return best
