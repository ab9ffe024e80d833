"""From taps to a draft, and from a move to its taps."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.rules.effects import WorkerPlaced
from companion.rules.engine import invoked, owed, play
from companion.rules.errors import Illegal
from companion.rules.moves import Dismiss, Invoke, Spawn, Use
from companion.rules.outcome import Outcome
from companion.rules.picking.draft import DISMISS, Draft, DraftView, not_now
from companion.rules.picking.narrowing import Dismissing, Invoking, Launching, power_ways, way_of
from companion.rules.picking.placing import Placing, taps_to_place
from companion.rules.picking.resolving import Resolving, taps_to_use
from companion.rules.power import Power
from companion.rules.records.notation import parse_move
from companion.rules.state import State


@dataclass(frozen=True)
class WholeMove(Draft):
    """A move with nothing left to pick, such as ending the round. A further tap starts anew."""

    outcome: Outcome

    @property
    def taps(self) -> tuple[str, ...]:
        return (f"move:{self.outcome.move}",)

    def tap(self, tap: str) -> Draft:
        return untouched(self.state).tap(tap)

    def view(self) -> DraftView:
        return DraftView(self.outcome, chosen=way_of(self.outcome).taps)


def untouched(state: State) -> Draft:
    """The draft of the kind of move that the game waits for."""
    if due := owed(state):
        return Invoking(state, power=due[0])
    drafts: dict[str, type[Draft]] = {"dice": Placing, "rooms": Resolving, "mothership": Launching}
    return drafts.get(state.phase, Draft)(state)


def usable_powers(state: State) -> list[Power]:
    return [power for power in state.board.powers if power.verb and power_ways(state, power)]


def tapped(state: State, taps: Iterable[str]) -> tuple[Draft, Illegal | None]:
    """The draft after those taps, and the reason if the last was refused.

    A tap that is refused changes nothing, so what was picked before it is kept.
    """
    draft, refusal = untouched(state), None
    for tap in taps:
        try:
            draft, refusal = _after(draft, tap), None
        except Illegal as error:
            refusal = error
    return draft, refusal


def taps_for(outcome: Outcome) -> tuple[str, ...]:
    """The taps that pick a move piece by piece. There are none if it is only picked whole."""
    state = outcome.before
    if any(outcome.of(WorkerPlaced)):
        return taps_to_place(outcome)
    match move := outcome.move:
        case Use():
            return taps_to_use(outcome, move)
        case Spawn():
            return way_of(outcome).taps
        case Dismiss():
            return (DISMISS, *way_of(outcome).taps)
        case Invoke():
            taps = way_of(outcome).taps
            return Invoking(state, power=invoked(state, move), picked=taps, line=str(move)).taps
    return ()


def _after(draft: Draft, tap: str) -> Draft:
    state, (kind, _, word) = draft.state, tap.partition(":")
    if kind == "move":
        return _draft_of(play(state, parse_move(word)))
    if kind == "power":
        power = next((power for power in state.board.powers if power.id == word), None)
        if power is None or not power.verb:
            raise not_now()
        if not power_ways(state, power):
            raise power.refusal(state)
        return Invoking(state, power=power)
    if tap == DISMISS and state.robots and state.phase != "over":
        return Dismissing(state)
    return draft.tap(tap)


def _draft_of(outcome: Outcome) -> Draft:
    """If it can be, the move is picked piece by piece, so that a tap can change one piece of it."""
    draft, _ = tapped(outcome.before, taps_for(outcome))
    shown = draft.view().outcome
    if shown and shown.after == outcome.after:
        return draft
    return WholeMove(outcome.before, outcome)
