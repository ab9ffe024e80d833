"""The coach's hints and analyses, with what a page needs in order to draw their moves."""

from companion.coach.analysis import Json
from companion.coach.hints import hint
from companion.events import Game
from companion.rules import State, parse_move, play
from companion.web.play.views import outcome_json


def with_outcome(state: State, advice: Json) -> Json:
    """Adds the way that each piece goes to one of the coach's moves."""
    if not advice["move"]:
        return advice
    return advice | {"outcome": outcome_json(play(state, parse_move(str(advice["move"]))))}


def hint_json(state: State) -> Json:
    given = hint(state)
    alternatives = [
        with_outcome(state, other.to_json(with_alternatives=False)) for other in given.alternatives
    ]
    return with_outcome(state, given.to_json()) | {"alternatives": alternatives}


def analysis_json(game: Game, analysis: Json) -> Json:
    choices = []
    for choice in analysis["choices"]:
        before = game.outcomes[choice["number"] - 1].before
        better = choice["better"] and with_outcome(before, choice["better"])
        choices.append(choice | {"better": better})
    return analysis | {"choices": choices}
