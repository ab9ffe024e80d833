from collections.abc import Iterable

from companion.rules.power import City, Words
from companion.rules.powers.shared import OnceInRooms, Transfers
from companion.rules.state import State
from companion.rules.steps.workers import TRANSFERRING, movable, vacancies


class Sydney(OnceInRooms, Transfers, City):
    id, name, chapter, highest = "sydney-transfer", "Sydney", 3, 3
    wording = "Once in each rooms phase you may transfer a worker of 3 or less to a research room."
    readings = (TRANSFERRING,)
    example = "sydney c1 e3"

    def choices(self, state: State) -> Iterable[Words]:
        origins = (space for space, die in movable(state) if die.value <= self.highest)
        return ((origin, target) for origin in origins for target in vacancies(state, "research"))


class DamagedSydney(Sydney):
    id, highest = "sydney-transfer-damaged", 6
    wording = Sydney.wording.replace("a worker of 3 or less", "any worker")
