"""Drafts that narrow a list of legal moves down to one: launches, powers, and dismissals."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from companion.rules.board import COLUMNS
from companion.rules.effects import WorkerPlaced
from companion.rules.engine import attempt, owed
from companion.rules.errors import Illegal
from companion.rules.legal import launch, launches
from companion.rules.moves import Die, Dismiss, End, Invoke, Spawn
from companion.rules.outcome import Outcome
from companion.rules.picking.draft import (
    DISMISS,
    Draft,
    DraftView,
    MenuItem,
    hand_tap,
    menu_of,
    not_now,
    refusal_of,
    spot_of,
)
from companion.rules.places import SkySpace, Spot
from companion.rules.power import Power
from companion.rules.state import State
from companion.rules.wording.captions import captioned

Taps = tuple[str, ...]


class Way(NamedTuple):
    """A legal move, with the dice and spots that it names."""

    outcome: Outcome
    taps: Taps
    caption: str


def way_of(outcome: Outcome) -> Way:
    text, pieces, _ = captioned(outcome)
    taps = (hand_tap(outcome.before, one) if isinstance(one, Die) else one for one in pieces)
    return Way(outcome, tuple(taps), text)


@lru_cache(maxsize=32)
def power_ways(state: State, power: Power) -> list[Way]:
    """A power's move that places a worker is left out, since it is made like any placement."""
    outcomes = (attempt(state, move) for move in power.moves(state))
    return [way_of(one) for one in outcomes if one and not any(one.of(WorkerPlaced))]


@lru_cache(maxsize=8)
def _launch_ways(state: State) -> list[Way]:
    outcomes = (attempt(state, Spawn(columns)) for columns in launches(state))
    return [way_of(outcome) for outcome in outcomes if outcome]


@dataclass(frozen=True, kw_only=True)
class Narrowing(Draft):
    """Each tap rules out the ways that do not name it. A menu parts those with the same taps."""

    picked: Taps = ()
    line: str | None = None  # of the move that was chosen from the menu

    def ways(self) -> list[Way]:
        raise NotImplementedError

    def refusal(self, picked: Taps, tap: str) -> Illegal | None:
        """The engine's reason against the move that goes on from `picked` with this tap."""
        raise NotImplementedError

    def prompt(self, task: str) -> str | None:
        return task

    @property
    def any_order(self) -> bool:
        return False

    @property
    def closed(self) -> list[str]:
        return []

    @property
    def taps(self) -> Taps:
        return (*self.picked, f"way:{self.line}") if self.line else self.picked

    def _fitting(self, picked: Taps) -> list[tuple[Way, Taps]]:
        """Each way that those taps lead towards, with the taps that it still needs."""
        found = []
        for way in self.ways():
            if self.any_order and Counter(picked) <= Counter(way.taps):
                found.append((way, tuple((Counter(way.taps) - Counter(picked)).elements())))
            elif way.taps[: len(picked)] == picked:
                found.append((way, way.taps[len(picked) :]))
        return found

    @property
    def _complete(self) -> list[Way]:
        return [way for way, lacking in self._fitting(self.picked) if not lacking]

    @property
    def _open(self) -> list[str]:
        found: set[str] = set()
        for _, lacking in self._fitting(self.picked):
            found.update(lacking if self.any_order else lacking[:1])
        return sorted(found)

    def tap(self, tap: str) -> Draft:
        if any(tap == f"way:{way.outcome.move}" for way in self._complete):
            return replace(self, line=tap.removeprefix("way:"))
        # Once a move is complete, a tap may also replace the last one, or start again.
        starts = [self.picked, self.picked[:-1], ()] if self._complete else [self.picked]
        for start in starts:
            if self._fitting((*start, tap)):
                return replace(self, picked=(*start, tap), line=None)
        raise self.refusal(self.picked if self._open else self.picked[:-1], tap) or not_now()

    def _outcome(self) -> Outcome | None:
        complete = [way.outcome for way in self._complete]
        if self.line:
            return next(outcome for outcome in complete if str(outcome.move) == self.line)
        if len(complete) == 1:
            return complete[0]
        # If every way that is left ends in the same position, there is nothing more to ask.
        left = [way.outcome for way, _ in self._fitting(self.picked)]
        return left[0] if len({outcome.after for outcome in left}) == 1 else None

    def view(self) -> DraftView:
        outcome, open_taps = self._outcome(), self._open
        options = [
            MenuItem(f"way:{way.outcome.move}", way.caption, way.outcome is outcome)
            for way in self._complete
        ]
        menus = [menu_of(options)] if len(options) > 1 else []
        kinds = {"a marked space" if spot_of(tap) else "a die" for tap in open_taps}
        task = "Choose one." if menus else f"Tap {' or '.join(sorted(kinds))}."
        return DraftView(
            outcome=outcome,
            prompt=None if outcome else self.prompt(task),
            chosen=self.picked,
            open=open_taps,
            closed=self.closed,
            menus=menus,
        )


@dataclass(frozen=True, kw_only=True)
class Launching(Narrowing):
    def ways(self) -> list[Way]:
        return _launch_ways(self.state)

    def prompt(self, task: str) -> str:
        return "Tap a marked space for each ship."

    @property
    def closed(self) -> list[str]:
        return [SkySpace.at(column, self.state.mothership).spot for column in COLUMNS]

    def refusal(self, picked: Taps, tap: str) -> Illegal | None:
        if not tap.startswith("sky:"):
            return refusal_of(self.state, End())
        state = self.state
        try:
            for spot in (*picked, tap):
                state = launch(state, SkySpace(Spot(spot).place).column)
        except Illegal as refusal:
            return refusal
        return None


@dataclass(frozen=True, kw_only=True)
class Dismissing(Narrowing):
    @property
    def taps(self) -> Taps:
        return (DISMISS, *super().taps)

    def ways(self) -> list[Way]:
        outcomes = (attempt(self.state, Dismiss(robot.space)) for robot in self.state.robots)
        return [way_of(outcome) for outcome in outcomes if outcome]

    def prompt(self, task: str) -> str:
        return "Tap the robot to take off."

    def refusal(self, picked: Taps, tap: str) -> Illegal | None:
        spot = spot_of(tap)
        return refusal_of(self.state, Dismiss(spot.space)) if spot and spot.space else None


@dataclass(frozen=True, kw_only=True)
class Invoking(Narrowing):
    power: Power

    @property
    def _is_owed(self) -> bool:
        """Whether the game waits for this power's move, so that the player need not pick it."""
        due = owed(self.state)
        return due is not None and due[0] is self.power

    @property
    def taps(self) -> Taps:
        return super().taps if self._is_owed else (f"power:{self.power.id}", *super().taps)

    @property
    def any_order(self) -> bool:
        return self.power.any_order

    @property
    def closed(self) -> list[str]:
        names_ships = any(tap.startswith("sky:") for way in self.ways() for tap in way.taps)
        return [ship.space.spot for ship in self.state.ships] if names_ships else []

    def ways(self) -> list[Way]:
        return power_ways(self.state, self.power)

    def prompt(self, task: str) -> str | None:
        if self._is_owed:  # the heading says what to do, and a menu shows itself
            return task if self._open else None
        return f"{self.power.name}. {task}"

    def refusal(self, picked: Taps, tap: str) -> Illegal | None:
        """The move that was meant is a legal one, with the tapped place in it for the next one."""
        tapped = spot_of(tap)
        for way, lacking in self._fitting(picked):
            move, expected = way.outcome.move, spot_of(lacking[0]) if lacking else None
            if isinstance(move, Invoke) and tapped and expected and tapped.area == expected.area:
                words = (re.sub(rf"^{expected.place}\b", tapped.place, word) for word in move.words)
                if refusal := refusal_of(self.state, Invoke(move.verb, tuple(words))):
                    return refusal
                break
        if self._is_owed and tapped and tapped.space:
            return refusal_of(self.state, End())  # every other move must wait, for the same reason
        return self.power.refusal(self.state)
