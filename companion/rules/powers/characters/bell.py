from collections.abc import Iterable

from companion.rules.effects import Effects
from companion.rules.moves import SPACE
from companion.rules.places import Space
from companion.rules.power import Character, Upgraded, Words
from companion.rules.state import Robot, State
from companion.rules.steps.robots import build, homes
from companion.rules.wording.words import name_space


class Bell(Character):
    id, name, chapter, value = "bell-robot", "Archie Bell", 3, 3
    wording = "Build a robot of 3 that is not exhausted."
    readings = (("1e", "It costs nothing. The usual limit and spaces hold."),)
    example, form = "bell b2", f" {SPACE}"

    def choices(self, state: State) -> Iterable[Words]:
        if len(state.robots) >= state.board.robot_limit:
            return ()
        return [(space,) for space in homes(state)]

    def caption(self, state: State, space: Space) -> str:
        return f"Build a robot of {self.value} on {name_space(state.board, space)}"

    def act(self, state: State, space: Space) -> Effects:
        return build(state, Robot(space, self.value, exhausted=False), self.id)


class UpgradedBell(Upgraded, Bell):
    id, value = "bell-robot-upgraded", 4
    wording = Bell.wording.replace("of 3", "of 4")
