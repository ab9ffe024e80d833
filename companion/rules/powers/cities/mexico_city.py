from companion.rules.effects import Effect, Effects, WorkerPlaced
from companion.rules.power import City
from companion.rules.state import State
from companion.rules.steps.actions import move_excavator


class MexicoCity(City):
    id, name, chapter, reach = "mexico-city-dig", "Mexico City", 1, 4
    wording = (
        "A digging die placed at most 4 steps ahead brings the excavator to it at once, for no "
        "energy. The die stays until the rooms phase."
    )
    readings = (
        ("1e", "Later workers may use the spaces just dug, but there is still one digger a round."),
        ("1e", "A longer dig is an ordinary one."),
    )

    def answer(self, state: State, effect: Effect) -> Effects:
        if isinstance(effect, WorkerPlaced):
            steps = state.board.steps[effect.worker.space] - state.board.steps[state.excavator]
            if 0 < steps <= self.reach:
                yield from move_excavator(state, steps, self.id)


class DamagedMexicoCity(MexicoCity):
    id, reach = "mexico-city-dig-damaged", 5
    wording = MexicoCity.wording.replace("4 steps", "5 steps")
