"""A player's mistake, set again as a puzzle."""

from companion.coach.analysis import Json, best_after, cost_of
from companion.coach.search import BeamSearch, TurnPlan
from companion.coach.value.margin import NEARLY_EQUAL, Value
from companion.rules import Outcome, parse_move
from companion.rules.records.record import play_through

WORTH_A_PUZZLE = ("mistake", "blunder")


def puzzles(analysis: Json) -> list[Json]:
    """Gives the choices that were poor enough to be set again."""
    return [choice for choice in analysis["choices"] if choice["grade"] in WORTH_A_PUZZLE]


def mark(puzzle: Json, tried: Outcome) -> Json:
    """Marks an attempt. Any move that is nearly as good as the answer solves the puzzle."""
    answer = puzzle["better"]
    line = tuple(map(parse_move, answer["line"]))
    *_, last = play_through(tried.before, line)
    best = TurnPlan(Value(answer["margin"], answer["win_chance"]), line, last.after)
    cost = round(cost_of(best, tried.move, best_after(BeamSearch(), best, tried)), 3)
    return {"solved": cost < NEARLY_EQUAL, "cost": cost}
