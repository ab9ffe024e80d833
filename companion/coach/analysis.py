"""A game's margin move by move, with the dice told apart from the choices."""

from collections.abc import Iterator, Sequence
from typing import Any

from companion.coach.choices import awaits_chance
from companion.coach.hints import hint_for
from companion.coach.search import BeamSearch, TurnPlan
from companion.coach.value.margin import NEARLY_EQUAL
from companion.coach.words.contrast import contrast
from companion.coach.words.outlook import outlook
from companion.rules import Move, Outcome, State
from companion.rules.effects import DiceRolled, DieSeen
from companion.rules.engine import attempt
from companion.rules.moves import Adopt, Dismiss, Resign, Skip
from companion.rules.wording.narration import headline

Json = dict[str, Any]

METHOD = 1  # goes up when the same game would be analysed otherwise, so that none is kept
COSTLIEST = 3
GRADES = ((1.0, "blunder"), (0.4, "mistake"), (NEARLY_EQUAL, "inaccuracy"), (0.0, "good"))


def grade(cost: float) -> str:
    return next(word for least, word in GRADES if cost >= least)


def is_luck(outcome: Outcome) -> bool:
    """A die that nobody saw rolled shows its luck when it is placed."""
    if isinstance(outcome.move, Adopt | Resign):
        return False
    shown = any(isinstance(effect, DiceRolled | DieSeen) for effect in outcome.effects)
    return shown or (awaits_chance(outcome.before) and not awaits_chance(outcome.after))


def is_choice(outcome: Outcome) -> bool:
    by_others = isinstance(outcome.move, Adopt | Resign) or awaits_chance(outcome.before)
    return not (by_others or is_luck(outcome))


def _reordered(plan: TurnPlan, outcome: Outcome) -> TurnPlan | None:
    """The rest of the plan, if the move was one of its own, made early."""
    if outcome.move not in plan.line:
        return None
    rest, state = list(plan.line), outcome.after
    rest.remove(outcome.move)
    for move in rest:
        if (played := attempt(state, move)) is None:
            return None
        state = played.after
    return plan._replace(line=tuple(rest)) if state == plan.state else None


def reply(search: BeamSearch, best: TurnPlan, outcome: Outcome) -> TurnPlan:
    """The best way on after a choice, where `best` was the plan before it."""
    found = filter(None, [_reordered(best, outcome), search.best(outcome.after)])
    return max(found, key=lambda plan: plan.rank)


def _has_rivals(search: BeamSearch, state: State, best: TurnPlan) -> bool:
    """The order of moves that would all be made anyway is no real choice."""
    return any(step.line[0] not in best.line for step in search.steps(state))


def appraise(outcomes: Sequence[Outcome]) -> Iterator[tuple[TurnPlan, bool]]:
    """Before the first move and after each: the best plan, and whether there is a real choice."""
    search = BeamSearch()
    for state in (outcome.before for outcome in outcomes[:1]):
        best = search.best(state)
        yield best, _has_rivals(search, state, best)
    for outcome in outcomes:
        if is_choice(outcome):
            best = reply(search, best, outcome)
        else:
            best = (search := BeamSearch()).best(outcome.after)
        yield best, _has_rivals(search, outcome.after, best)


def _with_hindsight(outcomes: Sequence[Outcome], plans: list[TurnPlan]) -> list[TurnPlan]:
    """The player may have found more than the search did. Nothing is carried back over a roll."""
    for index, outcome in reversed(list(enumerate(outcomes))):
        then = plans[index + 1]
        if is_choice(outcome) and outcome.validated and then.rank >= plans[index].rank:
            plans[index] = then._replace(line=(outcome.move, *then.line))
    return plans


def cost_of(best: TurnPlan, move: Move, then: TurnPlan) -> float:
    """In rounds. `then` is the best way on after the move."""
    return 0.0 if best.line[:1] == (move,) else max(0.0, best.margin - then.margin)


def verdict(outcome: Outcome, best: TurnPlan, then: TurnPlan) -> Json:
    """On a choice. If it was poor: its kind, and the better move with what that gains or avoids."""
    cost = round(cost_of(best, outcome.move, then), 3)
    found: Json = {"move": str(outcome.move), "words": headline(outcome), "cost": cost}
    if cost < NEARLY_EQUAL or not best.line:
        return found | {"grade": "good" if cost else "best", "kind": None, "better": None}
    ours = outlook(outcome.before, best.line)
    kind, edge = contrast(ours, outlook(outcome.before, (outcome.move, *then.line)))
    better = hint_for(best.value, ours, edge and f"next to your move, the plan {edge}")
    return found | {
        "grade": grade(cost),
        "kind": kind,
        "better": better.to_json(with_alternatives=False),
    }


def analysis(outcomes: Sequence[Outcome], views: Sequence[tuple[TurnPlan, bool]]) -> Json:
    """Luck is what the rolls did to the margin, and skill what the choices gave away."""
    plans = _with_hindsight(outcomes, [plan for plan, _ in views])
    luck, skill, choices = [0.0], [0.0], []
    for index, outcome in enumerate(outcomes):
        best, then = plans[index : index + 2]
        luck.append(luck[-1] + (then.margin - best.margin) * is_luck(outcome))
        skill.append(skill[-1])
        if is_choice(outcome):
            judged = verdict(outcome, best, then)
            real = views[index][1] and not isinstance(outcome.move, Skip | Dismiss)
            if real or judged["better"]:
                skill[-1] -= judged["cost"]
                choices.append({"number": index + 1, "round": outcome.before.round} | judged)
    poor = sorted((c for c in choices if c["better"]), key=lambda choice: -choice["cost"])
    return {
        "margin": [round(plan.margin, 3) for plan in plans],
        "win_chance": [round(plan.value.chance, 3) for plan in plans],
        "luck": [round(total, 3) for total in luck],
        "skill": [round(total, 3) for total in skill],
        "choices": choices,
        "error_per_choice": round(-skill[-1] / len(choices), 3) + 0.0 if choices else None,
        "costliest": poor[:COSTLIEST],
    }
