from collections.abc import Iterable

from companion.rules.effects import Effects, ShipRecalled
from companion.rules.moves import SKY
from companion.rules.places import SkySpace
from companion.rules.power import City, Words
from companion.rules.powers.shared import OnceInRooms
from companion.rules.state import Ship, State
from companion.rules.steps.sky import explosion_under
from companion.rules.wording.words import name_sky


class Rio(OnceInRooms, City):
    id, name, chapter = "rio-recall", "Rio de Janeiro", 1
    wording = (
        "At the start of the rooms phase you may send the lowest ship back to wait on the "
        "mothership, even a white one. You settle a tie."
    )
    example, form, first_thing = "recall a10", f" {SKY}", True

    def _ships(self, state: State) -> list[Ship]:
        return list(state.ships)

    def choices(self, state: State) -> Iterable[Words]:
        ships = self._ships(state)
        lowest = max((ship.row for ship in ships), default=0)
        return ((ship.space,) for ship in ships if ship.row == lowest)

    def caption(self, state: State, space: SkySpace) -> str:
        return f"Send the ship in {name_sky(space)} back to the mothership"

    def act(self, state: State, space: SkySpace) -> Effects:
        return [ShipRecalled(self.id, ship) for ship in state.ships if ship.space == space]


class DamagedRio(Rio):
    id = "rio-recall-damaged"
    wording = Rio.wording.replace("lowest ship", "lowest ship that is not on an explosion")

    def _ships(self, state: State) -> list[Ship]:
        return [ship for ship in state.ships if not explosion_under(state, ship)]
