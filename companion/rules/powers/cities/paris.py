from collections.abc import Iterable

from companion.rules.effects import Effect, Effects, RobotChanged
from companion.rules.moves import SPACE
from companion.rules.places import Space
from companion.rules.power import City, Words
from companion.rules.state import State
from companion.rules.steps.workers import RAISING, TOP_FACE, Faces, Raise, placed_faces, turn_up
from companion.rules.wording.words import name_space


class Paris(City):
    """It notes where each new robot stands, until its raise is taken or play goes on."""

    id, name, chapter = "paris-raise", "Paris", 2
    wording = "Each time you build a robot, you may raise one placed worker by 1."
    readings = (RAISING,)
    example, form = "paris b2", f" {SPACE}"

    def _built(self, state: State) -> tuple[Space, ...]:
        return self.recall(state, "move", tuple[Space, ...]())

    def _faces(self, state: State) -> Faces:
        return placed_faces(state)

    def answer(self, state: State, effect: Effect) -> Effects:
        if isinstance(effect, RobotChanged) and effect.new and not effect.old:
            yield self.note("move", (*self._built(state), effect.new.space))

    def choices(self, state: State) -> Iterable[Words]:
        if not self._built(state):
            return ()
        return ((space,) for space, value in self._faces(state) if value < TOP_FACE)

    def caption(self, state: State, space: Space) -> str:
        return f"Raise the die on {name_space(state.board, space)} by 1"

    def act(self, state: State, space: Space) -> Effects:
        yield self.note("move", self._built(state)[1:] or None)
        yield from turn_up(state, [Raise(space, 1)], self.id)


class DamagedParis(Paris):
    id = "paris-raise-damaged"
    wording = Paris.wording.replace("worker", "worker, or the other robot,")

    def _faces(self, state: State) -> Faces:
        others = (robot for robot in state.robots if robot.space != self._built(state)[0])
        return (*placed_faces(state), *((robot.space, robot.value) for robot in others))
