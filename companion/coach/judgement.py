"""A position at a glance: the network's forecast, and an allowance for what it has never seen."""

from collections.abc import Sequence

from companion.coach.facts import is_known
from companion.coach.margin import DEFEAT, Value, chance_of, final, rounds_left
from companion.coach.network import forecasts
from companion.rules import State
from companion.rules.power import Character, Scenario

# Self-play's odds are a little off for the search's own play; tools/bench_coach.py fits these.
SLOPE, SHIFT = 0.94, -0.21
# A power says how much it changes the difficulty. These turn a step of that into rounds.
IN_HAND = 0.55  # for a character who is still to be used, and must gain more than that to be
BURDEN = 0.6  # for a scenario, over a whole game
LAST_ROUNDS = 5  # in which a power that is kept back loses its worth
ODDS_A_ROUND = 1.5
PROMISE = 0.03  # rounds, for a pip in a room that only a power explains


def _allowance(state: State) -> float:
    board, left, rounds = state.board, rounds_left(state), 0.0
    for power in board.powers:
        if isinstance(power, Character) and power.id not in state.spent:
            rounds -= power.difficulty * IN_HAND * min(1, (left - 1) / LAST_ROUNDS)
        elif isinstance(power, Scenario):
            rounds -= power.difficulty * BURDEN * left / (left + state.mothership)
    for space, die in state.workers if board.chapter and state.phase == "dice" else ():
        if (room := board.room_at.get(space)) and not is_known(room) and state.excavated(space):
            rounds += PROMISE * max(0, die.value + room.modifier - room.cost)
    return rounds


def _value(state: State, odds: float, rounds: float) -> Value:
    more = _allowance(state) if state.board.powers else 0
    chance = chance_of(SLOPE * (odds + ODDS_A_ROUND * more) + SHIFT)
    return Value(rounds + more - DEFEAT * (1 - chance_of(odds)), min(max(chance, 0.001), 0.999))


def judge(states: Sequence[State]) -> list[Value]:
    """For positions on one board."""
    guesses = iter(forecasts([state for state in states if state.phase != "over"]))
    return [final(s) if s.phase == "over" else _value(s, *next(guesses)) for s in states]
