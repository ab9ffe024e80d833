from collections.abc import Iterable

from companion.rules.effects import Effects
from companion.rules.places import Space
from companion.rules.power import City, Words
from companion.rules.powers.shared import Transfers
from companion.rules.state import Robot, State
from companion.rules.steps.robots import barred
from companion.rules.steps.workers import TRANSFERRING, vacancies


class Singapore(Transfers, City):
    """It notes where the robots that have moved this round stand."""

    id, name, chapter = "singapore-transfer", "Singapore", 3
    wording = "In each round, before you place the first worker, you may transfer each robot."
    readings = (TRANSFERRING,)
    example = "singapore a2 b3"

    def _moved(self, state: State) -> tuple[Space, ...]:
        return self.recall(state, "round", tuple[Space, ...]())

    def _free(self, state: State, robot: Robot) -> bool:
        return state.phase == "dice" and not state.workers and robot.space not in self._moved(state)

    def choices(self, state: State) -> Iterable[Words]:
        origins = [robot.space for robot in state.robots if self._free(state, robot)]
        if not origins:
            return ()
        targets = [space for space in vacancies(state) if not barred(state, space)]
        return ((origin, target) for origin in origins for target in targets)

    def invoke(self, state: State, words: Words) -> Effects:
        yield self.note("round", tuple(sorted([*self._moved(state), words[1]])))
        yield from self.act(state, *words)


class DamagedSingapore(Singapore):
    id, phases = "singapore-transfer-damaged", ("dice", "rooms", "mothership")
    wording = "You may transfer a robot that is not exhausted at any time."

    def _free(self, state: State, robot: Robot) -> bool:
        return not robot.exhausted

    def invoke(self, state: State, words: Words) -> Effects:
        return self.act(state, *words)
