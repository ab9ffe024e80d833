from collections.abc import Iterable

from companion.rules.effects import Effects, ShipShot
from companion.rules.moves import SKY
from companion.rules.places import SkySpace
from companion.rules.power import Character, Upgraded, Words
from companion.rules.state import State
from companion.rules.steps.sky import explosion_under
from companion.rules.wording.words import name_sky


class Harper(Character):
    id, name, chapter = "harper-shot", "Clinton Harper", 1
    wording = "Shoot down one ship on an explosion of any number."
    example, form = "harper a7", f" {SKY}"

    def choices(self, state: State) -> Iterable[Words]:
        return ((ship.space,) for ship in state.ships if explosion_under(state, ship))

    def caption(self, state: State, space: SkySpace) -> str:
        return f"Shoot down the ship in {name_sky(space)}"

    def act(self, state: State, space: SkySpace) -> Effects:
        return [ShipShot(self.id, ship) for ship in state.ships if ship.space == space]


class UpgradedHarper(Upgraded, Harper):
    id, wording = "harper-shot-upgraded", "Shoot down one ship on any space."
    readings = (("1e", "A ship on a drop point will do."),)

    def choices(self, state: State) -> Iterable[Words]:
        return ((ship.space,) for ship in state.ships)
