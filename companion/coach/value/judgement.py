"""The value of a position at a glance, with no search."""

from collections.abc import Sequence

from companion.coach.value import campaign, network
from companion.coach.value.margin import DEFEAT, Value, chance_of, final
from companion.rules import State

LEAST_CHANCE = 0.001  # only a finished game is certain
# The campaign's weights are learnt mostly from weaker play, so their log odds are too extreme and
# too low. tools/bench_coach.py fits this slope and shift. They change no margin, and so no move.
CAMPAIGN_SLOPE, CAMPAIGN_SHIFT = 0.77, 0.61


def fingerprint() -> tuple[int, int]:
    """Gives numbers that change whenever positions would be judged differently."""
    return network.fingerprint(), campaign.fingerprint()


def _value(state: State, odds: float, rounds: float) -> Value:
    margin = rounds - DEFEAT * (1 - chance_of(odds))
    chance = chance_of(CAMPAIGN_SLOPE * odds + CAMPAIGN_SHIFT if state.board.chapter else odds)
    return Value(margin, min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE))


def judge(states: Sequence[State]) -> list[Value]:
    """Gives the value of each of several positions on one board."""
    playing = [state for state in states if state.phase != "over"]
    if not playing:
        return [final(state) for state in states]
    model = campaign if playing[0].board.chapter else network
    forecasts = iter(model.forecasts(playing).tolist())
    return [
        final(state) if state.phase == "over" else _value(state, *next(forecasts))
        for state in states
    ]
