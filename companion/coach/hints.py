"""The best move in a position, with its alternatives."""

from dataclasses import dataclass, replace

from companion.coach.choices import Line
from companion.coach.search import WIDTH, BeamSearch, TurnPlan, best_first
from companion.coach.value.margin import NEARLY_EQUAL, Value
from companion.coach.words.contrast import contrast
from companion.coach.words.outlook import Outlook, outlook
from companion.coach.words.reasons import reason
from companion.rules import Move, State
from companion.rules.wording.narration import headline

ALTERNATIVES = 2
SMALLEST_SHOWN = 0.005  # rounds: less would be written as 0.00


@dataclass(frozen=True)
class Hint:
    margin: float
    win_chance: float
    line: Line = ()  # as far as the next roll. Empty when one is due, or the game is over
    words: str | None = None
    reason: str | None = None
    alternatives: tuple["Hint", ...] = ()
    behind: float | None = None  # for an alternative, the rounds of margin that it gives up

    @property
    def move(self) -> Move | None:
        return self.line[0] if self.line else None

    @property
    def standing(self) -> str:
        """Rates the best move by its win chance, and any other by what it costs."""
        if self.behind is None:
            return f"{_percent(self.win_chance)} to win"
        if self.behind < SMALLEST_SHOWN:
            return "as good as the best"
        if self.behind < NEARLY_EQUAL:
            return f"nearly as good, it wastes {self.behind:.2f} of a round"
        return f"worse, it wastes about {self.behind:.1f} rounds"

    def to_json(self, with_alternatives: bool = True) -> dict[str, object]:
        told: dict[str, object] = {
            "move": self.move and str(self.move),
            "margin": round(self.margin, 3),
            "win_chance": round(self.win_chance, 3),
            "words": self.words,
            "standing": self.standing,
            "reason": self.reason,
            "line": [str(move) for move in self.line],
        }
        if with_alternatives:
            told["alternatives"] = [
                other.to_json(with_alternatives=False) for other in self.alternatives
            ]
        return told


def _percent(chance: float) -> str:
    """Only a finished game is given 0% or 100%."""
    if 0.99 < chance < 1:
        return "over 99%"
    return "under 1%" if 0 < chance < 0.01 else f"{chance:.0%}"


def hint_for(value: Value, seen: Outlook, comparison: str = "") -> Hint:
    """Puts a plan into words. `comparison` says how it differs from another."""
    why = f"{reason(seen)}; {comparison}" if comparison else reason(seen)
    return Hint(value.margin, value.chance, seen.line, headline(seen.planned[0]), why)


def _alternatives(search: BeamSearch, state: State, best: TurnPlan) -> list[TurnPlan]:
    """The same plan in another order teaches nothing, so its moves are the last to be offered."""
    steps = sorted(best_first(search.steps(state)), key=lambda step: step.line[0] in best.line)
    by_first_move: dict[Move, TurnPlan] = {}
    for step in steps:
        if len(by_first_move) < ALTERNATIVES and step.line[0] != best.line[0]:
            by_first_move.setdefault(step.line[0], step)
    return [search.best(step.state, step.line) for step in by_first_move.values()]


def hint(state: State, width: int = WIDTH) -> Hint:
    search = BeamSearch(width)
    found = search.best(state)
    if not found.line:
        return Hint(found.value.margin, found.value.chance)
    # Following an alternative to its end may show that it is the best after all.
    best, *others = best_first([found, *_alternatives(search, state, found)])
    ours, theirs = outlook(state, best.line), [outlook(state, plan.line) for plan in others]
    alternatives, ceiling = [], best.value
    for plan, seen in zip(others, theirs, strict=True):
        # The margin and the chance are estimated apart, and must not rank the moves differently.
        ceiling = Value(min(ceiling.margin, plan.margin), min(ceiling.chance, plan.value.chance))
        edge = contrast(ours, seen).words
        given = hint_for(ceiling, seen, edge and f"but the best plan {edge}")
        alternatives.append(replace(given, behind=best.margin - ceiling.margin))
    edge = ""
    # A second plan that makes the same move later shows nothing about that move.
    if theirs and best.line[0] not in theirs[0].line:
        edge = contrast(ours, theirs[0]).words
    given = hint_for(best.value, ours, edge and f"next to the second best, the plan {edge}")
    return replace(given, alternatives=tuple(alternatives))
