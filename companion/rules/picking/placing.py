"""Placing a worker: a die, its value if that is open, and a space."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from companion.rules.effects import DieReleased, WorkerPlaced
from companion.rules.errors import Illegal
from companion.rules.legal import legal_outcomes
from companion.rules.moves import UNSEEN, VALUES, Die, Place, parse_die
from companion.rules.outcome import Outcome
from companion.rules.picking.draft import (
    Draft,
    DraftView,
    Menu,
    MenuItem,
    hand_tap,
    not_now,
    refusal_of,
    spot_of,
)
from companion.rules.places import Space
from companion.rules.power import Hand
from companion.rules.state import State

Placements = dict[str, dict[int, dict[Space, Outcome]]]  # by the die's tap, its value and the space


def taps_to_place(outcome: Outcome) -> tuple[str, ...]:
    """The die, the value and the space of a move that places a worker."""
    space, die = next(outcome.of(WorkerPlaced)).worker
    return _dice_taken(outcome, die)[0], f"value:{die.value}", space.spot


def _dice_taken(outcome: Outcome, die: Die) -> list[str]:
    """The taps on each die that the placed one can have been."""
    state, unseen = outcome.before, Die(die.colour, UNSEEN)
    if any(outcome.of(DieReleased)):
        return [f"unrolled:{unseen}"]
    if die in state.unplaced or unseen in state.unplaced:
        return [hand_tap(state, die)]
    # A waiver lets any die of that colour be placed with this value.
    return [f"die:{other}" for other in state.unplaced if other.colour == die.colour]


@lru_cache(maxsize=8)
def placements(state: State) -> Placements:
    found: Placements = {}
    if state.phase != "dice":
        return found
    for outcome in legal_outcomes(state, rolls=False):
        for placed in outcome.of(WorkerPlaced):
            space, die = placed.worker
            for tap in _dice_taken(outcome, die):
                found.setdefault(tap, {}).setdefault(die.value, {})[space] = outcome
    return found


def hand(state: State) -> list[tuple[str, Die]]:
    """Each die that is yet to be placed, with its tap. There are none while a roll must come."""
    if state.phase != "dice" or (state.roll_due and not placements(state)):
        return []
    rolled = [(f"die:{die}", die) for die in state.unplaced]
    return rolled + [(f"unrolled:{die}", die) for die in state.unrolled]


@dataclass(frozen=True)
class Placing(Draft):
    die: str | None = None  # its tap
    value: int | None = None  # if the player has chosen one
    space: Space | None = None
    note: str | None = field(default=None, compare=False)  # why the last tap dropped the space

    @property
    def taps(self) -> tuple[str, ...]:
        value = f"value:{self.value}" if self.value else None
        spot = self.space.spot if self.space else None
        return tuple(tap for tap in (self.die, value, spot) if tap)

    @property
    def _held(self) -> str | None:
        """Until the player picks a die, the first one that can be placed is held."""
        placeable = (tap for tap, _ in hand(self.state) if tap in placements(self.state))
        return self.die or next(placeable, None)

    @property
    def _by_value(self) -> dict[int, dict[Space, Outcome]]:
        """The placements of the held die."""
        return placements(self.state).get(self._held or "", {})

    @property
    def _face(self) -> int | None:
        """The value with which the held die would be placed, unless that is still open."""
        if self.value or not self._held:
            return self.value
        if len(self._by_value) == 1:
            return next(iter(self._by_value))
        return _die_of(self._held).value or None

    @property
    def _spaces(self) -> set[Space]:
        """Where the held die may go, with any of its values while that is open."""
        values = [self._face] if self._face else list(self._by_value)
        return {space for value in values for space in self._by_value.get(value, {})}

    def tap(self, tap: str) -> Draft:
        state, (kind, _, word) = self.state, tap.partition(":")
        if (spot := spot_of(tap)) and spot.space:
            return self._aim_at(spot.space)
        if kind == "value" and int(word) in self._by_value:
            return replace(self, die=self._held, value=int(word))._without_illegal_space()
        if tap in placements(state):
            return replace(self, die=tap, value=None)._without_illegal_space()
        if kind == "unrolled":
            for power in state.board.powers:
                if power.hand(state, Hand()).unrolled:
                    raise power.refusal(state)
        raise not_now()

    def _aim_at(self, space: Space) -> "Placing":
        if space in self._spaces:
            return replace(self, die=self._held, space=space, note=None)
        raise self._refusal_at(space)

    def _refusal_at(self, space: Space) -> Illegal:
        """The engine's reason why the held die cannot go there."""
        die = _die_of(self._held) if self._held else (self.state.unplaced + self.state.unrolled)[0]
        value = self._face or max(self._by_value, default=die.value or VALUES[-1])
        return refusal_of(self.state, Place(Die(die.colour, value), space)) or not_now()

    def _without_illegal_space(self) -> "Placing":
        """The die or its value has changed, so the space that was picked may no longer do."""
        if self.space is None or self.space in self._spaces:
            return replace(self, note=None)
        return replace(self, space=None, note=self._refusal_at(self.space).message)

    def view(self) -> DraftView:
        held, face, space = self._held, self._face, self.space
        if held is None or (self.state.roll_due and not self.die):
            return DraftView()
        menus = []
        if len(self._by_value) > 1:
            colour = _die_of(held).colour
            options = [
                MenuItem(f"value:{value}", str(value), value == face, str(Die(colour, value)))
                for value in sorted(self._by_value)
            ]
            menus.append(Menu("Place it as", options))
        return DraftView(
            outcome=self._by_value[face][space] if face and space else None,
            prompt="Choose the die's value." if space and not face else None,
            note=self.note,
            chosen=[held, space.spot] if space else [held],
            open=[other.spot for other in sorted(self._spaces) if other != space],
            confirms=space.spot if face and space else None,
            menus=menus,
        )


def _die_of(tap: str) -> Die:
    return parse_die(tap.partition(":")[2])
