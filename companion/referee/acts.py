"""Moves as a camera would see them. All of it comes from the rules' effects."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property, lru_cache
from itertools import product

from companion.referee.view import EMPTY, PIECE, ROBOT
from companion.rules import Illegal, Move, Outcome, State, play
from companion.rules.board import Kind
from companion.rules.effects import Shift
from companion.rules.moves import Dismiss, End, Place, Use
from companion.rules.places import SkySpace, Space, Spot
from companion.rules.steps.dice_phase import on_gun
from vision.observation import MOTHERSHIP, TRACKS

Passing = dict[Spot, set[str]]  # the looks that each spot may have while a move is being made


class Layout:
    """How a position looks."""

    def __init__(self, state: State) -> None:
        self.state = state
        ships = [ship.space.spot for ship in state.ships]
        markers = [Spot.on(area, getattr(state, area)) for area in (*TRACKS, MOTHERSHIP)]
        self.looks = dict.fromkeys([*ships, *markers, state.excavator.spot], PIECE)
        self.looks |= {space.spot: str(die) for space, die in state.workers}
        self.looks |= {robot.space.spot: f"{ROBOT}{robot.value}" for robot in state.robots}
        self.extra = {s.space.spot: s.kind != Kind.REGULAR for s in state.ships}
        # Nobody can say how two pieces look, one on the other.
        self.stacked = {state.excavator.spot} if state.worker_on(state.excavator) else set()

    def looks_like(self, other: "Layout") -> bool:
        return self.looks == other.looks and self.extra == other.extra


def _look(shift: Shift) -> str:
    return {"worker": EMPTY, "robot": f"{ROBOT}{shift.shows}"}.get(shift.piece, PIECE)


class Act:
    def __init__(self, outcome: Outcome) -> None:
        self.outcome, self.move, self.before, self.after = outcome, *outcome[1::-1], outcome.after
        self.shifts = [
            (shift, effect.cause)
            for effect in outcome.effects
            for shift in effect.shifts
            if shift.piece != "token" and (shift.origin, shift.showed) != shift[2::2]
        ]
        self.spots = {
            spot for shift, _ in self.shifts for spot in shift[1:3] if isinstance(spot, Spot)
        }

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.after)

    @cached_property
    def unmoved(self) -> list[tuple[str, Passing, tuple[tuple[Spot, str], ...]]]:
        """For each area: how its spots may look meanwhile, and how those that change end up."""
        before, after = layout_of(self.before).looks, self.layout.looks
        areas = defaultdict[str, Passing](dict)
        changed = {spot: after.get(spot, EMPTY) for spot, _ in before.items() ^ after.items()}
        for spot in self.spots | changed.keys():
            areas[spot.area][spot] = {EMPTY, before.get(spot, EMPTY), after.get(spot, EMPTY)}
        for shift, _ in self.shifts:
            if shift.target:
                areas[shift.target.area][shift.target].add(_look(shift))
        # A ship on a drop point rides along, if the mothership is moved first.
        riders = [ship for ship in self.before.ships if ship.row == self.before.mothership]
        for ship, row in product(riders, range(self.before.mothership, self.after.mothership)):
            areas["sky"].setdefault(SkySpace.at(ship.column, row + 1).spot, {EMPTY}).add(PIECE)
        return [
            (area, passing, tuple(end for end in changed.items() if end[0] in passing))
            for area, passing in areas.items()
        ]

    @cached_property
    def lifted(self) -> set[Spot]:
        """The spots whose workers it takes off the base."""
        off = (shift for shift, _ in self.shifts if shift.piece == "worker" and not shift.target)
        return {shift.origin for shift in off if shift.origin}

    @cached_property
    def opening(self) -> set[Spot]:
        """The spots where the move is seen to begin."""
        match self.move:
            case Place(_, space) | Dismiss(space):
                return {space.spot}
            case End():
                return {spot for spot in self.spots if spot.area == MOTHERSHIP}
        return self.lifted

    @cached_property
    def hollow(self) -> bool:
        """Whether it uses a room that does nothing but cost."""
        spending = all(
            shift.shows < shift.showed or (shift.origin and shift.origin.area == "energy")
            for shift, _ in self.shifts
        )
        gains = self.after.energy > self.before.energy or self.after.built != self.before.built
        return isinstance(self.move, Use) and spending and not gains


@lru_cache(maxsize=2048)
def layout_of(state: State) -> Layout:
    return Layout(state)


@lru_cache(maxsize=4096)
def tried(state: State, move: Move) -> Act | Illegal:
    try:
        return Act(play(state, move))
    except Illegal as refusal:
        return refusal.with_traceback(None)


def legal(state: State, move: Move) -> Act | None:
    return act if isinstance(act := tried(state, move), Act) else None


def stand_ins(state: State, columns: Collection[str]) -> list[Space]:
    """Of the spaces in those columns, one for all that move the ships as far."""
    free = (s for s in state.board.room_at if s.column in columns and state.excavated(s))
    return list({(space.column, on_gun(state, space)): space for space in free}.values())
