from companion.rules.places import Space
from companion.rules.power import City
from companion.rules.state import State, Worker


class Johannesburg(City):
    id, name, chapter = "johannesburg-digger", "Johannesburg", 2
    wording = "The digging die may share its column with another worker."
    readings = (("1e", "That column's ships move for both dice. An empty column's ships stay."),)

    def frees_column(self, state: State, space: Space) -> bool:
        return not state.excavated(space)


class DamagedJohannesburg(Johannesburg):
    id = "johannesburg-digger-damaged"
    wording = f"{Johannesburg.wording} The excavator digs one space beyond it."

    def dig_steps(self, state: State, digger: Worker, steps: int) -> int:
        return steps + 1
