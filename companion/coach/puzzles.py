"""A player's mistake, set again as a puzzle."""

from companion.coach.analysis import Json, cost_of, reply
from companion.coach.search import BeamSearch, TurnPlan
from companion.coach.value.margin import NEARLY_EQUAL, Value
from companion.rules import Outcome, parse_move
from companion.rules.records.record import play_through

WORTH_A_PUZZLE = ("mistake", "blunder")


def puzzles(analysis: Json) -> list[Json]:
    """Of the analysis's choices, those that were poor enough."""
    return [choice for choice in analysis["choices"] if choice["grade"] in WORTH_A_PUZZLE]


def mark(puzzle: Json, tried: Outcome) -> Json:
    """Any move that is nearly as good as the answer solves it. A wrong one gives nothing away."""
    answer = puzzle["better"]
    line = tuple(map(parse_move, answer["line"]))
    *_, last = play_through(tried.before, line)
    best = TurnPlan(Value(answer["margin"], answer["win_chance"]), line, last.after)
    cost = round(cost_of(best, tried.move, reply(BeamSearch(), best, tried)), 3)
    return {"solved": cost < NEARLY_EQUAL, "cost": cost}
