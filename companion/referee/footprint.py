"""A move as the camera sees it: which sites it changes. All of it comes from the rules' effects."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from companion.referee.layout import (
    BASE,
    EMPTY,
    MARKERS,
    ROBOT,
    SKY,
    Layout,
    Site,
    area_of,
    differing_sites,
    is_worker,
    layout_of,
    site_of,
)
from companion.rules import Illegal, Move, Outcome, State, play
from companion.rules.effects import DieSeen, Shift, ShipDescended
from companion.rules.moves import Die, Dismiss, End, Place, Use
from companion.rules.places import SkySpace, Spot
from vision.observation import EXCAVATOR, MOTHERSHIP, SHIP

WORKERS = "workers"


@dataclass
class Change:
    """What a move does to one part of the table: the sky, a marker, the workers or the base."""

    part: str
    sites: set[Site] = field(default_factory=set)  # those that show when it is complete
    allowed: dict[Site, set[str]] = field(default_factory=dict)  # until the change is complete
    # Where a piece may stop for a moment, as it is counted along.
    on_the_way: dict[Site, set[str]] = field(default_factory=dict)
    origins: set[Site] = field(default_factory=set)  # those that a piece leaves
    opening: Layout = field(default_factory=dict)  # how it looks until the move has begun

    def allow(self, site: Site, *labels: str) -> None:
        self.allowed.setdefault(site, set()).update(labels)


def _label(shift: Shift, spot: Spot) -> str:
    """Of the piece, when it has come to that spot."""
    if spot.area in MARKERS:
        return spot.place
    labels = {"ship": SHIP, "excavator": EXCAVATOR, "robot": f"{ROBOT}{shift.shows}"}
    return labels.get(shift.piece, EMPTY)


class Footprint:
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.before, self.move, self.after = outcome.before, outcome.move, outcome.after
        self.layout = layout_of(self.after)
        self.changed = differing_sites(layout_of(self.before), self.layout)

    @cached_property
    def position(self) -> State:
        """Equal for moves that leave the table alike, whatever slips came before them."""
        return replace(self.after, lapses=0) if self.after.lapses else self.after

    @cached_property
    def shifts(self) -> list[tuple[Shift, str]]:
        """Each piece that it moves or turns, with the rule or power behind that."""
        found = []
        for effect in self.outcome.effects:
            for shift in effect.shifts:
                stays = (shift.origin, shift.showed) == (shift.target, shift.shows)
                if shift.piece != "token" and not stays:
                    found.append((shift, effect.cause))
        return found

    @cached_property
    def first_seen(self) -> list[Die]:
        """The die that it places, if the roll has that as unseen."""
        return [seen.die for seen in self.outcome.of(DieSeen)]

    @cached_property
    def sites(self) -> set[Site]:
        """All that may look different while the move is being made."""
        return {site for change in self.changes for site in (*change.allowed, *change.on_the_way)}

    @cached_property
    def lifted(self) -> set[Site]:
        """The sites whose workers it takes off the base."""
        before = layout_of(self.before)
        return {
            site
            for site in self.changed
            if is_worker(before.get(site, EMPTY)) and not is_worker(self.layout.get(site, EMPTY))
        }

    @cached_property
    def changes(self) -> list[Change]:
        before, parts = layout_of(self.before), dict[str, Change]()

        def change_at(site: Site) -> Change:
            labels = before.get(site, EMPTY), self.layout.get(site, EMPTY)
            part = WORKERS if any(map(is_worker, labels)) else area_of(site)
            change = parts.setdefault(part, Change(part))
            change.allow(site, EMPTY, *labels)
            return change

        for site in self.changed:
            change_at(site).sites.add(site)
        for shift, _ in self.shifts:
            if shift.origin:
                origin = site_of(shift.origin)
                change_at(origin).origins.add(origin)
            if shift.target:
                site = site_of(shift.target)
                change_at(site).allow(site, _label(shift, shift.target))
                if area_of(site) == SKY and site in self.layout:
                    parts[SKY].sites.add(site)  # one ship may take the space that another leaves
        for site in self._opening_sites():
            change_at(site).opening[site] = before.get(site, EMPTY)
        if EXCAVATOR in (self.layout.get(site) for site in self.lifted) and BASE in parts:
            parts[BASE].sites.add(self.after.excavator.spot)
        self._allow_riders(parts)
        self._allow_counting(parts)
        return list(parts.values())

    def _opening_sites(self) -> set[Site]:
        match self.move:
            case Place(space=space) | Dismiss(space=space):
                return {space.spot}
            case End():
                return self.changed & {MOTHERSHIP}
        return self.lifted

    def _allow_riders(self, parts: dict[str, Change]) -> None:
        """A ship on a drop point rides along, if the mothership is moved before it."""
        first, last = self.before.mothership, self.after.mothership
        for ship in self.before.ships:
            if ship.row == first and SKY in parts:
                for row in range(first + 1, last + 1):
                    parts[SKY].allow(SkySpace.at(ship.column, row).spot, EMPTY, SHIP)

    def _allow_counting(self, parts: dict[str, Change]) -> None:
        for descent in self.outcome.of(ShipDescended):
            for space in descent.path:
                parts[SKY].on_the_way[space.spot] = {SHIP, EMPTY}
        for marker in parts.keys() & MARKERS:
            stops = [int(label) for label in parts[marker].allowed[marker] if label]
            parts[marker].on_the_way[marker] = set(map(str, range(min(stops), max(stops))))
        if self.before.excavator != self.after.excavator and BASE in parts:
            board = self.before.board
            first, last = sorted(
                board.steps[state.excavator] for state in (self.before, self.after)
            )
            for step in board.route[first:last]:
                parts[BASE].on_the_way[step.spot] = {EXCAVATOR}

    @cached_property
    def is_useless(self) -> bool:
        """Whether it uses a room that does nothing but cost energy and wear robots."""
        before, after = self.before, self.after
        if not isinstance(self.move, Use) or after.energy > before.energy:
            return False
        for shift, _ in self.shifts:
            paid = shift.origin is not None and shift.origin.area == "energy"
            if not (paid or shift.shows < shift.showed):
                return False
        return after.built == before.built and after.tokens == before.tokens


@lru_cache(maxsize=1024)
def tried(state: State, move: Move) -> Footprint | Illegal:
    try:
        return Footprint(play(state, move))
    except Illegal as refusal:
        return refusal.with_traceback(None)


def legal(state: State, move: Move) -> Footprint | None:
    found = tried(state, move)
    return found if isinstance(found, Footprint) else None
