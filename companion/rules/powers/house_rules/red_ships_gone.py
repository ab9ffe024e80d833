from companion.rules.effects import Effect, Effects, ShipSetAside, ShipShot
from companion.rules.power import HouseRule
from companion.rules.state import State


class RedShipsGone(HouseRule):
    id, rank, wording = "red-ships-gone", 1, "A red ship that is shot down is gone for good."

    def answer(self, state: State, effect: Effect) -> Effects:
        if isinstance(effect, ShipShot) and effect.ship.extra:
            yield ShipSetAside(self.id, effect.ship.kind)
