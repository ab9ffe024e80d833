from collections.abc import Iterable

from companion.rules.power import City, Words
from companion.rules.powers.shared import OnceInRooms, Transfers
from companion.rules.state import State
from companion.rules.steps.dice_phase import on_gun
from companion.rules.steps.workers import TRANSFERRING, movable, vacancies


class Cairo(OnceInRooms, Transfers, City):
    id, name, chapter = "cairo-transfer", "Cairo", 2
    wording = (
        "At the start of the rooms phase you may transfer one worker from an AA gun to another "
        "room in its column."
    )
    readings = (TRANSFERRING,)
    example, first_thing = "cairo d1 d2", True
    guns_only = True

    def choices(self, state: State) -> Iterable[Words]:
        room_at = state.board.room_at
        return (
            (origin, target)
            for origin, _ in movable(state)
            if on_gun(state, origin) or not self.guns_only
            for target in vacancies(state)
            if target.column == origin.column and room_at[target] != room_at.get(origin)
        )


class DamagedCairo(Cairo):
    id, first_thing, guns_only = "cairo-transfer-damaged", False, False
    wording = "Once in each rooms phase you may transfer any worker to another room in its column."
