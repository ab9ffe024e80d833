"""Going on with a game in which a rule was broken."""

from companion.rules.effects import BreachAnnounced, Effects, Waived
from companion.rules.errors import Illegal
from companion.rules.moves import Slip
from companion.rules.outcome import Outcome
from companion.rules.state import State
from companion.rules.steps.adopt import changes_between, take_position

OUT_OF_PLACE = "out-of-place"
# The rules that a move can break by being made at all.
OF_MOVES = frozenset(
    {
        "die-not-rolled",
        "dig-distance",
        "fill-every-space",
        "no-free-reroll",
        "one-digger",
        "one-worker-per-column",
        "pay-energy",
        "place-all-first",
        "robot-exhausted",
        "rooms-only",
        "spawn-empty-column",
        "spawn-farthest",
        "white-rerolls",
    }
)
# The rules that are broken only by leaving a piece in the wrong place.
OF_EFFECTS = frozenset(
    {
        OUT_OF_PLACE,
        "add-ships",
        "arrow",
        "city-hit",
        "descend",
        "dig",
        "energy-room",
        "fighter-room",
        "mothership-damage",
        "mothership-descends",
        "mothership-symbol",
        "research-room",
        "robot-buried",
        "robot-displaced",
        "robot-install",
        "robot-wear",
        "setback",
        "spawn-all",
    }
)
RULES = OF_MOVES | OF_EFFECTS


def slip(state: State, before: State, move: Slip) -> Effects:
    if move.rule not in RULES and all(power.id != move.rule for power in state.board.powers):
        raise Illegal("slip", "That rule is not in this game, so no slip can break it.")
    if not move.changes:
        if move.rule in state.breaking:
            raise Illegal("slip", "That slip is in the record already.")
        yield BreachAnnounced(move.rule)
        return
    if state.breaking:
        raise Illegal("slip", f"The move that breaks '{state.breaking[0]}' must come next.")
    if move.mended and before.validated:
        raise Illegal("slip", "There has been no slip to mend.")
    try:
        yield from take_position(state, before, dict(move.changes), may_end=True)
    except Illegal as error:
        raise Illegal("slip", error.message) from None
    moved_on = (state.phase, state.round) != (before.phase, before.round)
    if not (changes_between(before, state) or moved_on or state.unplaced != before.unplaced):
        raise Illegal("slip", "That slip leaves nothing different: take its line out.")


def check_breaches(outcome: Outcome) -> None:
    """Refuses a move that keeps a rule which the slip before it says is broken."""
    broken = {waived.cause for waived in outcome.of(Waived)}
    for rule in outcome.before.breaking:
        if rule not in broken:
            raise Illegal("slip", f"This move keeps '{rule}': take out the slip before it.")
