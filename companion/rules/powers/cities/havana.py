from collections.abc import Iterable

from companion.rules.effects import Effects, WorkerChanged
from companion.rules.moves import SPACE
from companion.rules.places import Space
from companion.rules.power import City, Words
from companion.rules.state import Robot, State
from companion.rules.steps.robots import barred, build
from companion.rules.steps.rooms_phase import check_worker
from companion.rules.wording.words import name_space


class Havana(City):
    id, name, chapter = "havana-salvage", "Havana", 1
    wording = (
        "When you remove a worker unused, you may build an exhausted robot of its value on its "
        "space. Every robot is removed once it has been used."
    )
    readings = (
        ("1e", "Only in the rooms phase, in a room or on an AA gun, and if a robot die is free."),
    )
    example, form, phases = "salvage b2", f" {SPACE}", ("rooms",)
    bonus = 0

    def choices(self, state: State) -> Iterable[Words]:
        if len(state.robots) >= state.board.robot_limit:
            return ()
        spaces = (space for space, _ in state.workers if space in state.board.room_at)
        return ((space,) for space in spaces if not barred(state, space))

    def caption(self, state: State, space: Space) -> str:
        return f"Swap the worker on {name_space(state.board, space)} for a robot"

    def act(self, state: State, space: Space) -> Effects:
        (worker,) = (worker for worker in state.workers if worker.space == space)
        check_worker(state, worker)
        yield WorkerChanged(self.id, worker, None)
        yield from build(state, Robot(space, worker.die.value + self.bonus, True), self.id)

    def wear(self, state: State, robot: Robot, wear: int) -> int:
        return robot.value


class DamagedHavana(Havana):
    id, bonus = "havana-salvage-damaged", 1
    wording = Havana.wording.replace("of its value", "of its value plus 1")
