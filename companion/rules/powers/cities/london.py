from companion.rules.power import City
from companion.rules.state import Ship, State
from companion.rules.steps.sky import explosion_under

Volley = tuple[Ship, ...]


class London(City):
    id, name, chapter, reach = "london-shot", "London", 2, 1
    wording = "Each fighter effect may also shoot down one ship on an explosion 1 above its value."
    readings = (("1e", "A fighter whose value is 0 or less still has that shot, counted from 0."),)
    revised = 3

    def volleys(self, state: State, value: int, volleys: list[Volley]) -> list[Volley]:
        if value == 0 and state.board.revision < 3:
            return volleys
        near = [s for s in state.ships if value < explosion_under(state, s) <= value + self.reach]
        near.sort(key=lambda ship: -ship.row)  # unasked, it takes the one nearest the city
        return [(*volley, ship) for volley in volleys for ship in near] + volleys


class DamagedLondon(London):
    id, reach = "london-shot-damaged", 3
    wording = London.wording.replace("1 above", "up to 3 above")
