"""The best move in a position, with its alternatives."""

from dataclasses import dataclass

from companion.coach.choices import Line
from companion.coach.search import WIDTH, Plan, Search, best_first
from companion.coach.value.margin import Value
from companion.coach.words.contrast import contrast
from companion.coach.words.outlook import Outlook, outlook
from companion.coach.words.reasons import reason
from companion.rules import Move, State
from companion.rules.wording.narration import headline

ALTERNATIVES = 2


@dataclass(frozen=True)
class Hint:
    margin: float
    win_chance: float
    line: Line = ()  # as far as the next roll. Empty when one is due, or the game is over
    words: str | None = None
    reason: str | None = None
    alternatives: tuple["Hint", ...] = ()

    @property
    def move(self) -> Move | None:
        return self.line[0] if self.line else None

    def to_json(self, nested: bool = False) -> dict[str, object]:
        others = [other.to_json(nested=True) for other in self.alternatives]
        told: dict[str, object] = {
            "move": self.move and str(self.move),
            "margin": round(self.margin, 3),
            "win_chance": round(self.win_chance, 3),
            "words": self.words,
            "reason": self.reason,
            "line": [str(move) for move in self.line],
        }
        return told if nested else told | {"alternatives": others}


def told(value: Value, seen: Outlook, compared: str = "", others: tuple[Hint, ...] = ()) -> Hint:
    why = "; ".join(filter(None, [reason(seen), compared]))
    return Hint(*value, seen.line, headline(seen.outcomes[0]), why, others)


def _rivals(search: Search, state: State, best: Plan) -> list[Plan]:
    """The same plan in another order teaches nothing, so its moves are the last to be offered."""
    steps = sorted(best_first(search.steps(state)), key=lambda step: step.line[0] in best.line)
    firsts: dict[Move, Plan] = {}
    for step in steps:
        if len(firsts) < ALTERNATIVES and step.line[0] != best.line[0]:
            firsts.setdefault(step.line[0], step)
    return [search.best(step.state, step.line) for step in firsts.values()]


def hint(state: State, width: int = WIDTH) -> Hint:
    search = Search(width)
    if not (found := search.best(state)).line:
        return Hint(*found.value)
    best, *rivals = best_first([found, *_rivals(search, state, found)])
    ours, theirs = outlook(state, best.line), [outlook(state, plan.line) for plan in rivals]
    others, most = [], best.value
    for plan, seen in zip(rivals, theirs, strict=True):
        # The two numbers are estimated apart, and neither may rank the moves differently.
        most = Value(*map(min, most, plan.value))
        edge = contrast(ours, seen).words
        others.append(told(most, seen, edge and f"but the best plan {edge}"))
    # A rival that makes the same move later shows nothing about that move.
    apart = theirs and best.line[0] not in theirs[0].line
    edge = contrast(ours, theirs[0]).words if apart else ""
    return told(best.value, ours, edge and f"next to the second best, it {edge}", tuple(others))
