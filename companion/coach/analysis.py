"""A game's margin move by move, with the dice, the choices and the slips told apart."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from statistics import fmean
from typing import Any, Literal, NamedTuple

from companion.coach.choices import awaits_chance
from companion.coach.hints import hint_for
from companion.coach.search import BeamSearch, TurnPlan
from companion.coach.value.margin import NEARLY_EQUAL
from companion.coach.words.contrast import contrast
from companion.coach.words.outlook import outlook
from companion.rules import Move, Outcome, State
from companion.rules.effects import DiceRolled, DieSeen
from companion.rules.engine import attempt
from companion.rules.moves import Adopt, Dismiss, Resign, Skip, Slip
from companion.rules.wording.narration import headline
from companion.rules.wording.slips import name_slip

Json = dict[str, Any]
Cause = Literal["choice", "luck", "slip", "other"]

METHOD = 2  # raise it when a game would be analysed differently, so that no stored analysis is used
COSTLIEST = 3  # choices that an analysis singles out
GRADES = ((1.0, "blunder"), (0.4, "mistake"), (NEARLY_EQUAL, "inaccuracy"), (0.0, "good"))


class Appraisal(NamedTuple):
    """What the coach makes of one position."""

    best: TurnPlan
    has_real_choice: bool


def grade(cost: float) -> str:
    return next(word for least, word in GRADES if cost >= least)


def cause_of(outcome: Outcome) -> Cause:
    """Says what the move's effect on the margin is put down to."""
    if isinstance(outcome.move, Slip) or outcome.before.breaking:
        return "slip"
    if isinstance(outcome.move, Adopt | Resign):
        return "other"
    # A die that nobody saw rolled shows its luck when it is placed.
    if any(isinstance(effect, DiceRolled | DieSeen) for effect in outcome.effects):
        return "luck"
    if awaits_chance(outcome.before):
        return "other" if awaits_chance(outcome.after) else "luck"
    return "choice"


def _reordered(plan: TurnPlan, outcome: Outcome) -> TurnPlan | None:
    """Gives the rest of the plan, if the move was one of its own, made early."""
    if outcome.move not in plan.line:
        return None
    rest, state = list(plan.line), outcome.after
    rest.remove(outcome.move)
    for move in rest:
        if (played := attempt(state, move)) is None:
            return None
        state = played.after
    return plan._replace(line=tuple(rest)) if state == plan.state else None


def best_after(search: BeamSearch, best: TurnPlan, choice: Outcome) -> TurnPlan:
    """Gives the best way on after a choice, where `best` was the plan before it."""
    found = filter(None, [_reordered(best, choice), search.best(choice.after)])
    return max(found, key=lambda plan: plan.rank)


def _appraisal(search: BeamSearch, state: State, best: TurnPlan) -> Appraisal:
    # The order of moves that would all be made anyway is no real choice.
    return Appraisal(best, any(step.line[0] not in best.line for step in search.steps(state)))


def appraise(outcomes: Sequence[Outcome]) -> Iterator[Appraisal]:
    """Appraises the position before a game's first move, and the one after each move."""
    search, first = BeamSearch(), outcomes[0].before
    best = search.best(first)
    yield _appraisal(search, first, best)
    for outcome in outcomes:
        if cause_of(outcome) == "choice":
            best = best_after(search, best, outcome)
        elif not outcome.after.breaking:  # such a slip changes nothing until its move is made
            search = BeamSearch()
            best = search.best(outcome.after)
        yield _appraisal(search, outcome.after, best)


def _with_hindsight(outcomes: Sequence[Outcome], plans: list[TurnPlan]) -> list[TurnPlan]:
    """Takes the player's line for the best plan wherever it beat the search's.

    Nothing is carried back over a roll, which nobody could have foreseen.
    """
    plans = list(plans)
    for index, outcome in reversed(list(enumerate(outcomes))):
        then = plans[index + 1]
        if cause_of(outcome) == "choice" and outcome.validated and then.rank >= plans[index].rank:
            plans[index] = then._replace(line=(outcome.move, *then.line))
    return plans


def cost_of(best: TurnPlan, move: Move, then: TurnPlan) -> float:
    """Gives the rounds of margin that a move gave up. `then` is the best way on after it."""
    return 0.0 if best.line[:1] == (move,) else max(0.0, best.margin - then.margin)


def _graded(choice: Outcome, best: TurnPlan, then: TurnPlan) -> Json:
    """Grades a choice. A poor one also gets its kind, and the better move with the reason."""
    cost = round(cost_of(best, choice.move, then), 3)
    found: Json = {"move": str(choice.move), "words": headline(choice), "cost": cost}
    if cost < NEARLY_EQUAL or not best.line:
        return found | {"grade": "good" if cost else "best", "kind": None, "better": None}
    ours = outlook(choice.before, best.line)
    kind, edge = contrast(ours, outlook(choice.before, (choice.move, *then.line)))
    better = hint_for(best.value, ours, edge and f"next to your move, the plan {edge}")
    return found | {
        "grade": grade(cost),
        "kind": kind,
        "better": better.to_json(with_alternatives=False),
    }


def _choices(
    outcomes: Sequence[Outcome], appraisals: Sequence[Appraisal], plans: list[TurnPlan]
) -> Iterator[Json]:
    """Gives the real choices, and any other that was poor."""
    for index, outcome in enumerate(outcomes):
        if cause_of(outcome) != "choice":
            continue
        graded = _graded(outcome, plans[index], plans[index + 1])
        is_tidying = isinstance(outcome.move, Skip | Dismiss)
        if graded["better"] or (appraisals[index].has_real_choice and not is_tidying):
            yield {"number": index + 1, "round": outcome.before.round} | graded


def _slips(outcomes: Sequence[Outcome], changes: list[float]) -> list[Json]:
    """Gives each slip with its worth: the rounds of margin that it gave the player, or took.

    An illegal move is measured against the best legal one. Putting a slip right later counts
    towards that slip.
    """
    slips: list[Json] = []
    for index, (outcome, change) in enumerate(zip(outcomes, changes, strict=True)):
        move, before = outcome.move, outcome.before
        if isinstance(move, Slip) and not move.mended:
            name = name_slip(before.board, move.rule)
            place = {"number": index + 1, "round": before.round}
            slips.append(place | {"rule": move.rule, "name": name, "worth": 0.0})
        rules = [move.rule] if isinstance(move, Slip) else before.breaking
        for rule in rules:
            if slip := next((slip for slip in reversed(slips) if slip["rule"] == rule), None):
                slip["worth"] = round(slip["worth"] + change / len(rules), 3)
    return [slip | {"mattered": abs(slip["worth"]) >= NEARLY_EQUAL} for slip in slips]


def _running_total(amounts: dict[int, float], moves: int) -> list[float]:
    """Gives the sum before the first move and after each. `amounts` is by the move's number."""
    totals = accumulate(amounts.get(number, 0.0) for number in range(moves + 1))
    return [round(total, 3) for total in totals]


def analysis(outcomes: Sequence[Outcome], appraisals: Sequence[Appraisal]) -> Json:
    """`luck` sums what the rolls did to the margin, `skill` the choices and `slipped` the slips."""
    plans = _with_hindsight(outcomes, [appraisal.best for appraisal in appraisals])
    changes = [after.margin - before.margin for before, after in pairwise(plans)]
    by_cause: dict[Cause, dict[int, float]] = defaultdict(dict)
    for number, (outcome, change) in enumerate(zip(outcomes, changes, strict=True), 1):
        by_cause[cause_of(outcome)][number] = change
    choices = list(_choices(outcomes, appraisals, plans))
    costs = [choice["cost"] for choice in choices]
    poor = [choice for choice in choices if choice["better"]]
    return {
        "margin": [round(plan.margin, 3) for plan in plans],
        "win_chance": [round(plan.value.chance, 3) for plan in plans],
        "luck": _running_total(by_cause["luck"], len(outcomes)),
        "skill": _running_total({c["number"]: -c["cost"] for c in choices}, len(outcomes)),
        "slipped": _running_total(by_cause["slip"], len(outcomes)),
        "slips": _slips(outcomes, changes),
        "choices": choices,
        "error_per_choice": round(fmean(costs), 3) if costs else None,
        "costliest": sorted(poor, key=lambda choice: -choice["cost"])[:COSTLIEST],
    }


def analyse(outcomes: Sequence[Outcome]) -> Json:
    """Analyses a game of at least one move, which takes a few seconds."""
    return analysis(outcomes, list(appraise(outcomes)))
