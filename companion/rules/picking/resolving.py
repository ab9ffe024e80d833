"""Using a room: its die, any choices within it, and the space of a new robot."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from companion.rules.effects import Chose
from companion.rules.engine import attempt
from companion.rules.moves import Dismiss, Skip, Use
from companion.rules.outcome import Outcome
from companion.rules.picking.draft import (
    NO_ROBOT,
    Draft,
    DraftView,
    Menu,
    MenuItem,
    menu_of,
    not_now,
    refusal_of,
    spot_of,
)
from companion.rules.places import Space, Spot
from companion.rules.state import State
from companion.rules.steps.robots import homes

Choices = tuple[tuple[str, str], ...]  # names and picks, in the order in which the room asks


class Alternative(NamedTuple):
    """One option of one choice, with all the choices that the move would then name."""

    chose: Chose
    choices: Choices


def taps_to_use(outcome: Outcome, move: Use) -> tuple[str, ...]:
    named = dict(move.choices)
    choices = tuple((c.name, c.pick) for c in outcome.of(Chose) if c.name in named)
    draft = Resolving(outcome.before, move.space, choices, move.robot_space)
    return replace(draft, no_robot=not move.robot_space and bool(draft.robot_spaces)).taps


def usable_spaces(state: State) -> list[Space]:
    """The spaces of the workers and robots that can do something now."""
    spaces = [worker.space for worker in state.workers] + [robot.space for robot in state.robots]
    return [space for space in sorted(spaces) if any(_uses(state, space, ()))]


def _has_die(state: State, space: Space) -> bool:
    return bool(state.worker_on(space) or state.robot_on(space))


def _is_robot_room(state: State, space: Space) -> bool:
    return state.excavated(space) and "robot" in state.board.effects_at(space)


def _uses(state: State, space: Space, choices: Choices) -> Iterator[tuple[Space | None, Outcome]]:
    """Each legal use of the room with those choices, and the space of its new robot, if any."""
    targets: list[Space | None] = [None]
    if _is_robot_room(state, space):
        targets += sorted(state.board.route)
    for target in targets:
        if outcome := attempt(state, Use(space, target, tuple(sorted(choices)))):
            yield target, outcome


@dataclass(frozen=True)
class Resolving(Draft):
    space: Space | None = None
    choices: Choices = ()
    robot_space: Space | None = None
    no_robot: bool = False  # the player declines a robot that the room could build

    @property
    def taps(self) -> tuple[str, ...]:
        if self.space is None:
            return ()
        taps = [self.space.spot, *(f"choice:{name}={pick}" for name, pick in self.choices)]
        if self.robot_space:
            taps.append(self.robot_space.spot)
        if self.no_robot:
            taps.append(NO_ROBOT)
        return tuple(taps)

    @cached_property
    def _outcomes(self) -> dict[Space | None, Outcome]:
        """The legal uses of the picked room, by the space of the new robot."""
        return dict(_uses(self.state, self.space, self.choices)) if self.space else {}

    @property
    def robot_spaces(self) -> list[Space]:
        return [space for space in self._outcomes if space]

    @property
    def _made(self) -> list[Chose]:
        """The choices that the room asks for, each as it now stands."""
        outcome = self._outcomes.get(self.robot_space) or next(iter(self._outcomes.values()), None)
        return list(outcome.of(Chose)) if outcome else []

    def _choosing(self, name: str, pick: str) -> Alternative | None:
        """Changes one choice. Those that the room asks for later are kept if they still fit."""
        named = dict(self.choices)
        earlier: list[tuple[str, str]] = []
        later: list[tuple[str, str]] | None = None
        for chose in self._made:
            if chose.name == name and pick in chose.options:
                later = []
                if pick != chose.options[0]:  # a move never names what the room does unasked
                    earlier.append((name, pick))
            elif chose.name in named:
                (earlier if later is None else later).append((chose.name, chose.pick))
        if later is None or self.space is None:
            return None
        for choices in ((*earlier, *later), tuple(earlier)):
            for _, outcome in _uses(self.state, self.space, choices):
                return Alternative(next(c for c in outcome.of(Chose) if c.name == name), choices)
        return None

    @cached_property
    def _alternatives(self) -> dict[str, list[Alternative]]:
        """The legal options of each choice, by the choice's name."""
        return {
            chose.name: [one for pick in chose.options if (one := self._choosing(chose.name, pick))]
            for chose in self._made
        }

    def _pointing_at(self, spot: Spot) -> Alternative | None:
        """The smallest option that adds the spot to those chosen so far, or else starts anew."""
        named = dict(self.choices)
        for chose in self._made:
            so_far = chose.spots if chose.name in named else ()
            for wanted in (Counter([*so_far, spot]), Counter([spot])):
                options = self._alternatives[chose.name]
                if fitting := [one for one in options if wanted <= Counter(one.chose.spots)]:
                    return min(fitting, key=lambda one: len(one.chose.spots))
        return None

    def _with(self, choices: Choices) -> "Resolving":
        changed = replace(self, choices=choices)
        if self.robot_space in changed._outcomes:
            return changed
        return replace(changed, robot_space=None, no_robot=False)

    def tap(self, tap: str) -> Draft:
        if tap == NO_ROBOT and None in self._outcomes:
            return replace(self, robot_space=None, no_robot=True)
        if tap.startswith("choice:"):
            name, _, pick = tap.removeprefix("choice:").partition("=")
            if alternative := self._choosing(name, pick):
                return self._with(alternative.choices)
        if spot := spot_of(tap):
            return self._tap_spot(spot)
        raise not_now()

    def _tap_spot(self, spot: Spot) -> Draft:
        state, space = self.state, spot.space
        if space in self.robot_spaces:
            return replace(self, robot_space=space, no_robot=False)
        if alternative := self._pointing_at(spot):
            return self._with(alternative.choices)
        if space is None:
            raise not_now()
        # While a robot can be built, every tap aims it. Otherwise a tap on a die picks its room.
        aims_robot = bool(self.robot_spaces) or not _has_die(state, space)
        if self.space and _is_robot_room(state, self.space) and aims_robot:
            meant = Use(self.space, space, tuple(sorted(self.choices)))
            raise refusal_of(state, meant) or not_now()
        if space == self.space:
            return self
        other = Resolving(state, space)
        if not other._outcomes and not _has_die(state, space):
            raise refusal_of(state, Use(space)) or not_now()
        return other

    def _note(self, space: Space) -> str | None:
        """Why the room cannot be used, or why it can build no robot."""
        state, target = self.state, None
        if self.robot_spaces:
            return None
        if _is_robot_room(state, space):
            target = next(iter(homes(state)), space)
        refusal = refusal_of(state, Use(space, target))
        if refusal and (not self._outcomes or refusal.rule == state.board.robot_rule):
            return refusal.message
        return None

    def _menus(self) -> list[Menu]:
        menus = []
        for made in self._made:
            options = [
                MenuItem(
                    f"choice:{chose.name}={chose.pick}", chose.caption, chose.pick == made.pick
                )
                for chose, _ in self._alternatives[made.name]
            ]
            if len(options) > 1:
                menus.append(menu_of(options))
        if self.robot_spaces and None in self._outcomes:
            menus.append(Menu("", [MenuItem(NO_ROBOT, "Build no robot", self.no_robot)]))
        return menus

    def view(self) -> DraftView:
        state, space = self.state, self.space
        if space is None:
            return DraftView(open=[usable.spot for usable in usable_spaces(state)])
        awaits_robot = bool(self.robot_spaces) and not (self.robot_space or self.no_robot)
        outcome = None if awaits_robot else self._outcomes.get(self.robot_space)

        alternatives = [one for some in self._alternatives.values() for one in some]
        open_spots = {spot for one in alternatives for spot in one.chose.spots}
        open_spots |= {other.spot for other in self.robot_spaces if other != self.robot_space}
        picked = [one.spot for one in (space, self.robot_space) if one]

        actions = []
        if state.worker_on(space):
            actions.append(MenuItem(f"move:{Skip(space)}", "Leave it unused"))
        if state.robot_on(space):
            actions.append(MenuItem(f"move:{Dismiss(space)}", "Take it off"))
        return DraftView(
            outcome=outcome,
            prompt="Tap a marked space for the new robot." if awaits_robot else None,
            note=self._note(space),
            chosen=picked + [spot for chose in self._made for spot in chose.spots],
            open=sorted(open_spots),
            confirms=picked[-1] if outcome else None,
            menus=self._menus(),
            actions=actions,
        )
