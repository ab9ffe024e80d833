"""A beam search up to the next roll or draw, where the position is judged. It throws no dice."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.coach.choices import Choice, Line, awaits_chance, choices, power_choices
from companion.coach.value.judgement import judge
from companion.coach.value.margin import Value
from companion.rules import State
from companion.rules.moves import Invoke

WIDTH = 6  # positions that are followed further at each step
EXTRA_FOR_POWERS = 2  # further ones, in which different once-a-game powers have been used
HOPELESS = 0.5  # rounds behind the best finished plan, at which another is given up
EFFORT = 500  # positions for each unit of width, after which only one plan is followed to its end
WORTH_A_MOVE = 0.01  # rounds that a free use of a power must gain

Judge = Callable[[Sequence[State]], list[Value]]


class TurnPlan(NamedTuple):
    """Some moves, the position that they lead to, and its value."""

    value: Value
    line: Line
    state: State

    @property
    def margin(self) -> float:
        return self.value.margin

    @property
    def rank(self) -> tuple[bool, float]:
        """Orders plans. No estimate beats a game that is already won."""
        return self.state.status == "won", self.value.margin


def best_first(plans: Sequence[TurnPlan]) -> list[TurnPlan]:
    return sorted(plans, key=lambda plan: plan.rank, reverse=True)


def _ends_the_search(state: State) -> bool:
    return state.phase == "over" or awaits_chance(state)


def _uses_something_up(before: State, after: State) -> bool:
    def stock(state: State) -> tuple[int, int]:
        return len(state.spent), len(state.unplaced) + len(state.unrolled)

    return stock(before) != stock(after)


class BeamSearch:
    """A search that remembers the positions it has met, so that later searches reuse its work."""

    def __init__(self, width: int = WIDTH, judge: Judge = judge) -> None:
        self._width, self._judge = width, judge
        self._choices: dict[tuple[State, bool], list[Choice]] = {}
        self._values: dict[State, Value] = {}

    def _judged(self, reached: dict[State, Line]) -> list[TurnPlan]:
        # Hashing a position is slow, so each is looked up only once.
        known = [self._values.get(state) for state in reached]
        new = [state for state, value in zip(reached, known, strict=True) if value is None]
        new_values = self._judge(new)
        self._values.update(zip(new, new_values, strict=True))
        fresh = iter(new_values)
        return [
            TurnPlan(value or next(fresh), line, state)
            for value, (state, line) in zip(known, reached.items(), strict=True)
        ]

    def _uses_of_powers(self, state: State) -> list[Choice]:
        """A use that costs nothing must look better at once, or it could be repeated for ever."""
        found = power_choices(state)
        free = {after: line for line, after in found if not _uses_something_up(state, after)}
        if not free:
            return found
        now, *plans = self._judged({state: ()} | free)
        better = {plan.state for plan in plans if plan.margin > now.margin + WORTH_A_MOVE}
        return [(line, after) for line, after in found if after in better or after not in free]

    def _choices_in(self, state: State, of_powers: bool) -> list[Choice]:
        found = self._choices.get((state, of_powers))
        if found is None:
            found = self._uses_of_powers(state) if of_powers else choices(state)
            self._choices[state, of_powers] = found
        return found

    def _following(self, state: State, with_powers: bool) -> list[Choice]:
        found = self._choices_in(state, of_powers=False)
        return found + self._choices_in(state, of_powers=True) if with_powers else found

    def steps(self, state: State) -> list[TurnPlan]:
        """Gives each choice in the position, as it looks at a glance."""
        following = self._following(state, with_powers=True)
        # Of choices that end alike, the first is kept.
        return self._judged({after: line for line, after in reversed(following)})

    def _next_beam(self, unfinished: list[TurnPlan], best: TurnPlan | None) -> list[TurnPlan]:
        """What a power gains may show only moves later, so plans that use one get extra places."""
        ranked = best_first(unfinished)
        floor = best.margin - HOPELESS if best else -math.inf
        beam = ranked[:1] + [plan for plan in ranked[1 : self._width] if plan.margin > floor]
        best_by_spent: dict[tuple[str, ...], TurnPlan] = {}
        for plan in ranked:
            best_by_spent.setdefault(plan.state.spent, plan)
        left_out = [p for p in best_by_spent.values() if all(p is not kept for kept in beam)]
        return beam + [p for p in left_out[:EXTRA_FOR_POWERS] if p.margin > floor - HOPELESS]

    def best(self, state: State, line: Line = ()) -> TurnPlan:
        """Gives the best way on from a position. The plan starts with `line`, which led there."""
        beam, best, effort = self._judged({state: line}), None, EFFORT * self._width
        while beam:
            finished = [best] if best else []
            reached: dict[State, Line] = {}
            for plan in beam:
                # Powers offer many moves, so only the leader tries them, and any plan that has
                # just used one: some take several moves in a row.
                tries_powers = plan is beam[0] or isinstance(plan.line[-1], Invoke)
                following = self._following(plan.state, tries_powers and effort > 0)
                if not following:
                    finished.append(plan)
                for more, after in following:
                    reached.setdefault(after, plan.line + more)
                effort -= len(following)
                if effort <= 0:
                    break
            unfinished = []
            for plan in self._judged(reached):
                if _ends_the_search(plan.state):
                    finished.append(plan)
                else:
                    unfinished.append(plan)
            best = max(finished, key=lambda plan: plan.rank, default=None)
            beam = self._next_beam(unfinished, best)
        assert best is not None
        return best
