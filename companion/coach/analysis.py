"""A game's win chance move by move, with the dice told apart from the choices."""

from collections.abc import Iterator, Sequence

from companion.coach.hints import Hint, told
from companion.coach.search import best_plan
from companion.rules import Outcome
from companion.rules.moves import Adopt, Resign, Roll

COSTLIEST = 3
NEGLIGIBLE = 0.005


def appraise(outcomes: Sequence[Outcome]) -> Iterator[Hint]:
    """The coach's view before the first move and after each one."""
    for state in [o.before for o in outcomes[:1]] + [o.after for o in outcomes]:
        yield told(state, best_plan(state))


def analysis(outcomes: Sequence[Outcome], views: Sequence[Hint]) -> dict[str, object]:
    """Luck is what the rolls did to the win chance, and skill what the choices gave away."""
    luck, skill, costs = [0.0], [0.0], []
    for number, (outcome, before, after) in enumerate(
        zip(outcomes, views, views[1:], strict=False), 1
    ):
        change = after.win_chance - before.win_chance
        chosen = not isinstance(outcome.move, Roll | Adopt | Resign) and before.move is not None
        cost = max(0.0, -change) if chosen and outcome.move != before.move else 0.0
        luck.append(luck[-1] + change * isinstance(outcome.move, Roll))
        skill.append(skill[-1] - cost)
        if cost >= NEGLIGIBLE:
            costs.append((cost, number))
    return {
        "win_chance": [round(view.win_chance, 3) for view in views],
        "luck": [round(total, 3) for total in luck],
        "skill": [round(total, 3) for total in skill],
        "costliest": [
            {
                "number": number,
                "round": outcomes[number - 1].before.round,
                "move": str(outcomes[number - 1].move),
                "cost": round(cost, 3),
                "better": views[number - 1].to_json(nested=True),
            }
            for cost, number in sorted(costs, reverse=True)[:COSTLIEST]
        ],
    }
