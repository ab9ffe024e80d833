from companion.rules.board import Kind
from companion.rules.effects import CityHit, Effect, Effects, ShipLaunched
from companion.rules.outcome import Outcome
from companion.rules.powers.shared import Flagship
from companion.rules.state import Ship, State
from companion.rules.steps.actions import damage


class KamikazeShips(Flagship):
    id, name, chapter = "kamikaze-ships", "Kamikaze Ships", 3
    wording = (
        "The orange ship deals 2 damage when it hits the city. It launches first, onto the space "
        "of the lowest purple ship, which then waits and joins the same launch. You settle a tie. "
        "If no purple ship is below the drop points, it launches as usual."
    )
    readings = (("1e", "When it is shot down, it waits as a purple ship does."),)
    example = "kamikaze c"

    def displaceable_ships(self, state: State, kind: Kind) -> list[Ship]:
        purple = [s for s in state.ships if s.kind == Kind.REGULAR and s.row > state.mothership]
        lowest = max((ship.row for ship in purple), default=0)
        return [ship for ship in purple if kind == Kind.SPECIAL and ship.row == lowest]

    def answer(self, state: State, effect: Effect) -> Effects:
        if isinstance(effect, CityHit) and effect.ship.kind == Kind.SPECIAL:
            yield from damage(state, self.id)

    def would_change(self, outcome: Outcome) -> bool:
        """Any purple ship that hits the city or launches could have been the orange one."""
        ships = [hit.ship for hit in outcome.of(CityHit)]
        ships += [launched.ship for launched in outcome.of(ShipLaunched)]
        return any(ship.kind == Kind.REGULAR for ship in ships)
