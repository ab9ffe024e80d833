"""What recorded moves still owe the table, and the rulings when it is overdue or done wrongly."""

from collections.abc import Iterable, Iterator

from companion.events import Ruling
from companion.referee.patience import LEFT_ALONE, SETTLE, TAKE_BACK
from companion.referee.story import Story
from companion.referee.view import EMPTY, PIECE, ROBOTS, WORKER, View, changed, expected
from companion.rules import Outcome, State
from companion.rules.effects import RoomUsed
from companion.rules.moves import End, Place, Spawn, Use
from companion.rules.places import COLUMNS, Spot

REACH_BACK = 14  # moves; no debt is traced further than about a round


def rule_for(outcome: Outcome, spot: Spot, view: View) -> str:
    """The rule under which this move changes the spot, or else another of its area."""
    causes = outcome.causes
    if spot.sky:
        for descent in outcome.descents:  # a ship that is left where it landed owes its next step
            if descent.end != descent.landing and view.shows.get(descent.landing.spot) == PIECE:
                return causes.get(descent.end.spot, "descend")
    alike = (cause for other, cause in causes.items() if other.area == spot.area)
    return causes.get(spot) or next(alike, "descend" if spot.sky else "adopt-position")


def remedy(state: State, spots: list[Spot]) -> str:
    """What to move where, for spots of one area."""
    kind, wanted = spots[0].area, expected(state)
    if kind == "mothership":
        return f"Move the mothership so that its drop points cover row {state.mothership}."
    if kind == "sky":
        belong = " and ".join(spot.place for spot in spots if spot in wanted)
        astray = " and ".join(spot.place for spot in spots if spot not in wanted)
        if belong and astray:
            return f"Move the ship on {astray} to {belong}."
        return f"Put a ship on {belong}." if belong else f"Take the ship on {astray} off the sky."
    if kind != "base":
        return f"Move the {kind} marker to {getattr(state, kind)}."
    for spot in spots:
        if wanted.get(spot) in ROBOTS:
            return f"The robot on {spot.place} should show {ROBOTS[wanted[spot]]}."
    if state.excavator.spot in spots:
        return f"Move the excavator to {state.excavator}."
    return f"Clear {' and '.join(spot.place for spot in spots)}."


def reason(outcome: Outcome) -> str:
    """The printed values that a ruling on this move relies on."""
    before, move = outcome.before, outcome.move
    if isinstance(move, Place):
        slowed = "aa" in before.board.effects_at(move.space)
        where, rows = f"{'in the AA gun ' * slowed}on {move.space}", move.die.value - slowed
        hit = ", and one hits the city" * any(descent.hits_city for descent in outcome.descents)
        return f"The {move.die.value} {where} moves that column's ships {rows} down{hit}."
    if isinstance(move, Use):
        for room in (used.room for used in outcome.of(RoomUsed)):
            return f"The {room.name} on {move.space} costs {room.cost} and adds {room.modifier:+}."
        return f"Digging to {move.space} costs 1 energy."
    if isinstance(move, End):
        row = before.board.sky[before.mothership]
        action = "no action" if row.action == "none" else f"the action {row.action} {row.amount}"
        return f"The mothership enters row {before.mothership + 1}, which has {action}."
    return f"The record says '{move}'."


class Debts:
    def __init__(self, view: View) -> None:
        self._view = view
        self.paid = 0  # the table has been seen to match the game after this many moves
        self._known: tuple[Outcome, ...] = ()
        self._agreed: dict[Spot, int] = {}  # the same, for single spots since then

    def note(self, story: Story) -> None:
        """Writes off what the table has caught up with."""
        view, wanted = self._view, expected(story.state)
        self._forget_revised(story)
        self.paid = max(self.paid, len(story) - REACH_BACK)
        owing = False
        for index in range(self.paid, len(story)):
            for spot in story.outcomes[index].causes:
                if view.shows.get(spot) == wanted.get(spot, EMPTY):
                    self._agreed[spot] = len(story)
                # Rows under the mothership never come back into sight.
                gone = spot.sky is not None and spot.sky.row < story.state.mothership
                owing |= not (gone or index < self._agreed.get(spot, 0))
            if not owing:
                self.paid = index + 1

    def _forget_revised(self, story: Story) -> None:
        """What was seen to match a move says nothing of the move that replaced it."""
        if story.outcomes[: len(self._known)] != self._known:
            pairs = enumerate(zip(self._known, story.outcomes, strict=False))
            kept = next((i for i, (old, new) in pairs if changed(old.after, new.after)), len(story))
            self.paid = min(self.paid, kept)
            self._agreed = {spot: min(moves, kept) for spot, moves in self._agreed.items()}
        self._known = story.outcomes

    def _debtor(self, story: Story, spot: Spot) -> int | None:
        """The latest move whose change to this spot has not been seen."""
        first = max(self.paid, self._agreed.get(spot, 0))
        for index in reversed(range(first, len(story))):
            outcome = story.outcomes[index]
            if spot in outcome.causes or any(d.landing.spot == spot for d in outcome.descents):
                return index
        return None

    def owed(self, story: Story, spots: Iterable[Spot]) -> frozenset[Spot]:
        return frozenset(spot for spot in spots if self._debtor(story, spot) is not None)

    def write_off(self, story: Story) -> None:
        self.paid = len(story)

    def rulings(self, story: Story) -> Iterator[tuple[Ruling, bool]]:
        """Each ruling that the table calls for, and whether it has lain long enough to be made."""
        view, state = self._view, story.state
        wanted = expected(state)
        faults = sorted(
            spot
            for spot in view.plain_faults(state)
            if WORKER not in (view.shows[spot], wanted.get(spot))
        )
        debtors = {spot: self._debtor(story, spot) for spot in faults}
        latest = max(
            (i for i, o in enumerate(story.outcomes) if not o.beside_the_board),
            default=-1,
        )
        for index in sorted({index for index in debtors.values() if index is not None}):
            outcome = story.outcomes[index]
            spots = [spot for spot in faults if debtors[spot] == index]
            for kind in sorted({spot.area for spot in spots}):
                owed = [spot for spot in spots if spot.area == kind]
                astray = [
                    s
                    for s in faults
                    if debtors[s] is None and self._astray(story, outcome, s, kind)
                ]
                launch = isinstance(outcome.move, End) and isinstance(
                    story.outcomes[latest].move, Spawn
                )
                overdue = index < latest - launch
                if astray or overdue:
                    rule = (
                        "descend" if astray and kind == "sky" else rule_for(outcome, owed[0], view)
                    )
                    message = f"{reason(outcome)} {remedy(state, astray + owed)}"
                    ripe = (
                        self._left_alone(outcome, astray)
                        if astray and kind == "sky"
                        else view.quiet >= LEFT_ALONE
                    )
                    yield Ruling(rule, message, (*astray, *owed)), ripe
        yield from self._extra_ships(story, faults, debtors)

    def _left_alone(self, outcome: Outcome, ships: list[Spot]) -> bool:
        """Not while the hands are busy, nor if the die has gone: it may be being taken back."""
        view, move = self._view, outcome.move
        lifted = isinstance(move, Place) and view.shows.get(move.space.spot) == EMPTY
        patience = TAKE_BACK + 0.5 if lifted else SETTLE
        return min(map(view.age, ships)) >= LEFT_ALONE and view.quiet >= patience

    def _astray(self, story: Story, outcome: Outcome, spot: Spot, area: str) -> bool:
        """Whether this is the owed piece, put somewhere that the move gives it no reason to be."""
        view, state = self._view, story.state
        if spot.area != area or view.shows[spot] != PIECE:
            return False
        if spot.sky:
            column = COLUMNS.index(spot.sky.column)
            near = any(abs(column - COLUMNS.index(d.ship.column)) <= 1 for d in outcome.descents)
            return near and spot.sky.row > state.mothership
        # In the rooms phase a marker may already be on its way to the next room's result.
        return state.phase != "rooms" or spot.area == "damage"

    def _extra_ships(
        self, story: Story, faults: list[Spot], debtors: dict[Spot, int | None]
    ) -> Iterator[tuple[Ruling, bool]]:
        """A ship left in the sky though it went past the bottom row owes no landing to point at."""
        index = story.last(Place)
        if index < 0 or any(s.area == "sky" and debtors[s] is not None for s in faults):
            return
        outcome = story.outcomes[index]
        if index >= len(story) - 2 and any(descent.hits_city for descent in outcome.descents):
            for spot in faults:
                if self._astray(story, outcome, spot, "sky"):
                    message = (
                        f"{reason(outcome)} Return the ship on {spot.place} to the mothership."
                    )
                    yield Ruling("descend", message, (spot,)), self._left_alone(outcome, [spot])
