"""The best move in a position, with its alternatives."""

from dataclasses import dataclass

from companion.coach.choices import awaits_dice
from companion.coach.reasons import reason
from companion.coach.search import WIDTH, Plan, best_plan, first_steps
from companion.rules import Move, State
from companion.rules.record import play_through

ALTERNATIVES = 2


@dataclass(frozen=True)
class Hint:
    move: Move | None  # none when a roll is due or the game is over
    win_chance: float
    reason: str | None = None
    alternatives: tuple["Hint", ...] = ()

    def to_json(self, nested: bool = False) -> dict[str, object]:
        others = [other.to_json(nested=True) for other in self.alternatives]
        told: dict[str, object] = {
            "move": self.move and str(self.move),
            "win_chance": round(self.win_chance, 3),
            "reason": self.reason,
        }
        return told if nested else told | {"alternatives": others}


def told(state: State, plan: Plan, *others: Plan) -> Hint:
    if not plan.line or awaits_dice(state):
        return Hint(None, plan.chance)
    # An alternative is searched apart from the best line, and may not outrank it for that alone.
    ranked = sorted(others, key=lambda other: -other.odds)
    alternatives = tuple(
        told(state, o if o.odds <= plan.odds else o._replace(odds=plan.odds)) for o in ranked
    )
    return Hint(plan.line[0], plan.chance, reason(play_through(state, plan.line)), alternatives)


def hint(state: State, width: int = WIDTH) -> Hint:
    best, others = best_plan(state, width), dict[Move, Plan]()
    for step in first_steps(state) if best.line else ():
        if len(others) < ALTERNATIVES and step.line[0] not in (best.line[0], *others):
            others[step.line[0]] = best_plan(step.state, width, step.line)
    return told(state, best, *others.values())
