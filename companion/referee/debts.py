"""What recorded moves still owe the table, and the rulings when it is overdue or done wrongly."""

from collections.abc import Iterable, Iterator

from companion.events import Ruling
from companion.referee.patience import LEFT_ALONE, SETTLE, TAKE_BACK
from companion.referee.story import Story
from companion.referee.view import EMPTY, PIECE, WORKER, View, area, changed, expected, place
from companion.rules import Outcome, State
from companion.rules.moves import End, Install, Place, Roll, Six, Spawn, Use

REACH_BACK = 14  # moves; no debt is traced further than about a round


def rule_for(outcome: Outcome, spot: str, view: View) -> str:
    """The rule under which this move changes the spot."""
    before, move, after, descents = outcome
    kind = area(spot)
    if isinstance(move, Place):
        if kind == "sky":
            shifted = [d for d in descents if d.column != d.ship.column]
            if any(view.shows.get(f"sky:{d.ship.column}{d.row}") == PIECE for d in shifted):
                return "arrow"
            moved = {f"{d.column}{d.row}" for d in descents} | {d.ship.space for d in descents}
            return "descend" if place(spot) in moved else "mothership-symbol"
        rules = {"mothership": "mothership-symbol", "damage": "city-hit"}
        return rules.get(kind, "roswell-breakthrough" if kind == "research" else "robot-displaced")
    if isinstance(move, Use):
        if kind == "base":
            if before.digs(move.space):
                return "dig"
            return "robot-install" if place(spot) == move.robot_space else "robot-wear"
        if kind == "energy":
            return "energy-room" if after.energy > before.energy else "pay-energy"
        return "fighter-room" if kind == "sky" else "research-room"
    if isinstance(move, End):
        if kind in ("sky", "mothership"):
            return "mothership-descends"
        if expected(before).get(spot, EMPTY).startswith("robot"):
            return "robot-wear" if after.excavated(place(spot)) else "robot-buried"
        hit = before.board.sky[before.mothership].action == "damage"
        return "mothership-damage" if hit else "setback"
    if isinstance(move, Install):
        return "robot-install"
    return "spawn-all" if isinstance(move, Spawn) else "adopt-position"


def remedy(state: State, spots: list[str]) -> str:
    """What to move where, for spots of one area."""
    kind, wanted = area(spots[0]), expected(state)
    if kind == "mothership":
        return f"Move the mothership so that its drop points cover row {state.mothership}."
    if kind == "sky":
        belong = " and ".join(place(spot) for spot in spots if spot in wanted)
        astray = " and ".join(place(spot) for spot in spots if spot not in wanted)
        if belong and astray:
            return f"Move the ship on {astray} to {belong}."
        return f"Put a ship on {belong}." if belong else f"Take the ship on {astray} off the sky."
    if kind != "base":
        return f"Move the {kind} marker to {getattr(state, kind)}."
    for spot in spots:
        if wanted.get(spot, EMPTY).startswith("robot"):
            return f"The robot on {place(spot)} should show {wanted[spot][-1]}."
    if f"base:{state.excavator}" in spots:
        return f"Move the excavator to {state.excavator}."
    return f"Clear {' and '.join(map(place, spots))}."


def reason(outcome: Outcome) -> str:
    """The printed values that a ruling on this move relies on."""
    before, move = outcome.before, outcome.move
    room = before.board.room_at.get(getattr(move, "space", ""))
    if isinstance(move, Place):
        slowed = room is not None and "aa" in room.effects
        where, rows = f"{'in the AA gun ' * slowed}on {move.space}", move.die.value - slowed
        hit = ", and one hits the city" * any(descent.hits_city for descent in outcome.descents)
        return f"The {move.die.value} {where} moves that column's ships {rows} down{hit}."
    if isinstance(move, Use) and room and not before.digs(move.space):
        return f"The {room.name} on {move.space} costs {room.cost} and adds {room.modifier:+}."
    if isinstance(move, Use):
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
        self._agreed: dict[str, int] = {}  # the same, for single spots since then

    def note(self, story: Story) -> None:
        """Writes off what the table has caught up with."""
        view, wanted = self._view, expected(story.state)
        self._forget_revised(story)
        self.paid = max(self.paid, len(story) - REACH_BACK)
        owing = False
        for index in range(self.paid, len(story)):
            outcome = story.outcomes[index]
            for spot in changed(outcome.before, outcome.after):
                if view.shows.get(spot) == wanted.get(spot, EMPTY):
                    self._agreed[spot] = len(story)
                # Rows under the mothership never come back into sight.
                gone = area(spot) == "sky" and int(place(spot)[1:]) < story.state.mothership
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

    def _debtor(self, story: Story, spot: str) -> int | None:
        """The latest move whose change to this spot has not been seen."""
        first = max(self.paid, self._agreed.get(spot, 0))
        for index in reversed(range(first, len(story))):
            outcome = story.outcomes[index]
            landings = {f"sky:{d.ship.column}{d.row}" for d in outcome.descents}
            if spot in changed(outcome.before, outcome.after) | landings:
                return index
        return None

    def owed(self, story: Story, spots: Iterable[str]) -> frozenset[str]:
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
            (i for i, o in enumerate(story.outcomes) if not isinstance(o.move, Roll | Six)),
            default=-1,
        )
        for index in sorted({index for index in debtors.values() if index is not None}):
            outcome = story.outcomes[index]
            spots = [spot for spot in faults if debtors[spot] == index]
            for kind in sorted({area(spot) for spot in spots}):
                owed = [spot for spot in spots if area(spot) == kind]
                astray = [
                    s
                    for s in faults
                    if debtors[s] is None and self._astray(story, outcome, s, owed)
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

    def _left_alone(self, outcome: Outcome, ships: list[str]) -> bool:
        """Not while the hands are busy, nor if the die has gone: it may be being taken back."""
        view, move = self._view, outcome.move
        lifted = isinstance(move, Place) and view.shows.get(f"base:{move.space}") == EMPTY
        patience = TAKE_BACK + 0.5 if lifted else SETTLE
        return min(map(view.age, ships)) >= LEFT_ALONE and view.quiet >= patience

    def _astray(self, story: Story, outcome: Outcome, spot: str, owed: list[str]) -> bool:
        """Whether this is the owed piece, put somewhere that the move gives it no reason to be."""
        view, state = self._view, story.state
        if area(spot) != area(owed[0]) or view.shows[spot] != PIECE:
            return False
        if area(spot) == "sky":
            near = any(abs(ord(place(spot)[0]) - ord(d.ship.column)) <= 1 for d in outcome.descents)
            return near and int(place(spot)[1:]) > state.mothership
        # In the rooms phase a marker may already be on its way to the next room's result.
        return state.phase != "rooms" or area(spot) == "damage"

    def _extra_ships(
        self, story: Story, faults: list[str], debtors: dict[str, int | None]
    ) -> Iterator[tuple[Ruling, bool]]:
        """A ship left in the sky though it went past the bottom row owes no landing to point at."""
        index = story.last(Place)
        if index < 0 or any(area(s) == "sky" and debtors[s] is not None for s in faults):
            return
        outcome = story.outcomes[index]
        if index >= len(story) - 2 and any(descent.hits_city for descent in outcome.descents):
            for spot in faults:
                if self._astray(story, outcome, spot, ["sky:"]):
                    message = (
                        f"{reason(outcome)} Return the ship on {place(spot)} to the mothership."
                    )
                    yield Ruling("descend", message, (spot,)), self._left_alone(outcome, [spot])
