from collections.abc import Iterable
from typing import NamedTuple

from companion.rules.board import Kind
from companion.rules.effects import (
    Effect,
    Effects,
    MothershipMoved,
    Said,
    ShipsCalled,
    ShipSetAside,
)
from companion.rules.moves import SKY
from companion.rules.places import SkySpace
from companion.rules.power import Character, Upgraded, Words
from companion.rules.state import State


class Izox(Character):
    id, name, chapter = "izox-delay", "Iz'ox", 3
    wording = "At a launch, one waiting ship of your choice stays until the next round."
    example, form, phases = "izox purple", f" ([a-z]{{1,12}}|{SKY})", ("mothership",)

    def choices(self, state: State) -> Iterable[Words]:
        waiting = zip(state.board.ship_colours, state.waiting, strict=False)
        return ((colour,) for colour, count in waiting if count)

    def caption(self, state: State, colour: str) -> str:
        return f"Hold back one {colour} ship"

    def act(self, state: State, colour: str) -> Effects:
        yield self.note("round", Kind(state.board.ship_colours.index(colour)))
        yield Said(self.id, f"one {colour} ship stays on the mothership")

    def launch_queue(self, state: State, queue: list[Kind]) -> list[Kind]:
        held: Kind | None = self.recall(state, "round", None)
        if held is None or held not in queue:
            return queue
        at = queue.index(held)
        return queue[:at] + queue[at + 1 :]


class Away(NamedTuple):
    until: int  # the mothership's row
    kind: Kind


class UpgradedIzox(Upgraded):
    id, name, chapter = "izox-delay-upgraded", Izox.name, Izox.chapter
    wording = (
        "Take a ship off a drop point. It is out of play until the mothership has descended two "
        "rows, and then waits on it."
    )
    example, form = "izox b4", Izox.form

    def _away(self, state: State) -> Away | None:
        return self.recall(state, "game", None)

    def choices(self, state: State) -> Iterable[Words]:
        return ((ship.space,) for ship in state.ships if ship.row == state.mothership)

    def caption(self, state: State, space: SkySpace) -> str:
        return f"Take the ship off drop point {space.column.upper()}"

    def act(self, state: State, space: SkySpace) -> Effects:
        (ship,) = (ship for ship in state.ships if ship.space == space)
        yield ShipSetAside(self.id, ship.kind, ship)
        yield self.note("game", Away(state.mothership + 2, ship.kind))

    def status(self, state: State) -> str | None:
        away = self._away(state)
        return f"A ship is away until the mothership enters row {away.until}." if away else None

    def answer(self, state: State, effect: Effect) -> Effects:
        away = self._away(state) if isinstance(effect, MothershipMoved) else None
        if away and state.mothership >= away.until:
            yield self.note("game", None)
            yield ShipsCalled(self.id, away.kind, from_aside=True)
