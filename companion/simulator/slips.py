"""A game in which some mistakes are never noticed, or are put right only later."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from companion.rules import Board, Illegal, Outcome, State, play, start
from companion.rules.engine import attempt
from companion.rules.moves import UNSEEN, Die, Place, Slip
from companion.rules.records.record import play_through
from companion.rules.steps.adopt import changes_between
from companion.simulator.mistakes import Mistake, despite, is_legal, possible_mistakes
from companion.simulator.strategy import choose

# About how many chances a game gives for a mistake, if more than one. Rarer ones take every chance.
CHANCES = {
    "two in a column": 20,
    "value not rolled": 18,
    "distant digger": 15,
    "free reroll": 12,
    "room used too early": 9,
    "ship moved wrongly": 12,
    "second digger": 10,
    "ship not moved": 10,
    "knocked ship": 20,
    "knocked marker": 20,
    "forgotten reroll": 8,
    "missed hit": 1.5,
    "wrong launch": 1.5,
    "skipped mothership action": 2,
}
RARE = 0.5
UNSEEN_IN_A_TRAY = ("white-rerolls", "no-free-reroll", "die-not-rolled")
SLIPS_APART = 8  # moves, at the least
MENDED_SHARE = 0.25


def _as_slip(mistake: Mistake, outcome: Outcome) -> list[Outcome]:
    """The steps that take the place of the outcome, or none if the mistake cannot stand."""
    before = outcome.before
    if mistake.rule == "die-not-rolled" and isinstance(mistake.move, Place):
        # With several dice of that colour, nothing would say which of them was turned.
        alike = [die for die in before.unplaced if die.colour == mistake.move.die.colour]
        if len(alike) > 1:
            return []
    if mistake.move:
        return despite(before, mistake.rule, mistake.move)
    made = [] if mistake.before_move else [outcome]
    right = made[0].after if made else before
    slip = attempt(right, Slip(mistake.rule, changes_between(right, mistake.wrong)))
    return [*made, slip] if slip and slip.after.phase != "over" else []


def without_slip(outcomes: Sequence[Outcome], index: int) -> State | None:
    """The last position if that slip had not been made, unless a later move rests on it."""
    moves = [outcome.move for outcome in outcomes[index + 1 :]]
    try:
        replayed = play_through(outcomes[index].before, moves)
    except Illegal:
        return None
    return replayed[-1].after if replayed else outcomes[index].before


def _mending(outcomes: list[Outcome], index: int) -> list[Outcome]:
    slip, state = outcomes[index].move, outcomes[-1].after
    right = without_slip(outcomes, index)
    if not (isinstance(slip, Slip) and right and state.phase == "dice" and state.workers):
        return []
    return list(
        filter(None, [attempt(state, Slip(slip.rule, changes_between(state, right), True))])
    )


class _Game:
    def __init__(self, board: Board, rng: Random) -> None:
        self.rng, self.state, self.outcomes = rng, start(board), list[Outcome]()
        self._stale: list[Die] = []  # what the dice show, where a forgotten reroll hides it

    def next_outcome(self) -> Outcome:
        state = self.state
        if (
            state.phase == "dice"
            and not state.roll_due
            and self._stale
            and any(die.value == UNSEEN for die in state.unplaced)
        ):
            seen = replace(state, unplaced=tuple(sorted(self._stale)))
            if outcome := attempt(state, choose(seen, self.rng)):
                return outcome
        return play(state, choose(state, self.rng))

    def add(self, outcomes: list[Outcome]) -> None:
        for outcome in outcomes:
            if all(die.value for die in outcome.before.unplaced):
                self._stale = list(outcome.before.unplaced)
            if isinstance(outcome.move, Place) and outcome.move.die in self._stale:
                self._stale.remove(outcome.move.die)
            self.outcomes.append(outcome)
            self.state = outcome.after


def play_with_slips(
    board: Board, seed: int, rounds: int, often: float, unseen: Sequence[str] = ()
) -> list[Outcome]:
    """`often` is about how many slips of each common kind a whole game has.

    No slip is made against the `unseen` rules, which no camera could check.
    """
    game, rng = _Game(board, Random(seed)), Random(f"slips {seed}")
    outcomes, latest, mend_at = game.outcomes, -SLIPS_APART, None
    while game.state.phase != "over" and game.state.round <= rounds:
        if mend_at is not None and len(outcomes) >= mend_at:
            game.add(_mending(outcomes, latest))
            mend_at = None
        outcome = game.next_outcome()
        steps = [outcome]
        if outcomes and len(outcomes) >= latest + SLIPS_APART:
            for mistake in possible_mistakes(outcome, outcomes[-1], rng):
                if (
                    rng.random() * CHANCES.get(mistake.name, RARE) >= often
                    or mistake.rule in unseen
                ):
                    continue
                slipped = _as_slip(mistake, outcome)
                if slipped and not is_legal(mistake, [*outcomes, outcome]):
                    steps = slipped
                    latest = len(outcomes) + [isinstance(s.move, Slip) for s in steps].index(True)
                    if not mistake.move and rng.random() < MENDED_SHARE:
                        mend_at = latest + rng.randint(5, SLIPS_APART - 1)
                    break
        game.add(steps)
    return outcomes
