from companion.rules.power import Feature
from companion.rules.state import Ship, State
from companion.rules.steps.sky import symbol_at

Volley = tuple[Ship, ...]


class RedExplosion(Feature):
    id, name, chapter, grade = "red-explosion", "Red explosions", 4, "1e"
    wording = (
        "One fighter effect hits either red explosions or ordinary ones, as you pick. "
        "For every other rule a red one is an explosion."
    )
    readings = (("G", "No source states this rule, so any other pick is accepted, on trust."),)
    symbols = tuple((f"r{number}", f"red explosion {number}") for number in range(1, 10))

    def _red(self, state: State, ship: Ship) -> bool:
        return symbol_at(state, ship.column, ship.row) in dict(self.symbols)

    def volleys(self, state: State, value: int, volleys: list[Volley]) -> list[Volley]:
        one_colour = []
        for red in (False, True):
            for volley in volleys:
                part = tuple(ship for ship in volley if self._red(state, ship) == red)
                if part or () in volleys:  # shooting nothing is a choice only if it was one before
                    one_colour.append(part)
        return sorted(one_colour, key=len, reverse=True)

    def allows_any_volley(self, state: State, reached: Volley) -> bool:
        return any(self._red(state, ship) for ship in reached)
