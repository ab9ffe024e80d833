from collections.abc import Iterable
from typing import Any

from companion.rules.effects import Effects, RobotChanged, Said
from companion.rules.moves import SPACE, Die
from companion.rules.places import Space
from companion.rules.power import Character, Upgraded, Words
from companion.rules.state import State
from companion.rules.steps.workers import RAISE, RAISING, name_share, pointed, shares, turn_up
from companion.rules.wording.words import name_square

READY = "ready"


class Ortego(Character):
    id, name, chapter, points = "ortego-robots", "Lucía Ortego", 1, 1
    wording = "Raise one robot by 1, or make one robot ready to work again."
    readings = (RAISING,)
    example, form, any_order = "ortego c3+1", f"(( {RAISE}){{1,2}}| {READY}( {SPACE})?)", True

    def _readyings(self, exhausted: list[Space]) -> list[Words]:
        return [(READY, space) for space in exhausted]

    def choices(self, state: State) -> Iterable[Words]:
        faces = tuple((robot.space, robot.value) for robot in state.robots)
        yield from filter(None, shares(faces, self.points))
        yield from self._readyings([robot.space for robot in state.robots if robot.exhausted])

    def taps(self, words: Words) -> Iterable[Space | Die]:
        return words[1:] if READY in words else pointed(words)

    def caption(self, state: State, *words: Any) -> str:
        if READY not in words:
            return f"Raise {name_share(state, words)}"
        which = f"the robot in {name_square(words[1])}" if words[1:] else "all robots"
        return f"Make {which} ready"

    def act(self, state: State, *words: Any) -> Effects:
        if READY not in words:
            yield from turn_up(state, words, self.id)
            return
        for robot in state.robots:
            if robot.exhausted and words[1:] in ((), (robot.space,)):
                yield RobotChanged(self.id, robot, robot._replace(exhausted=False))
                yield Said(self.id, f"the robot in {name_square(robot.space)} is ready")


class UpgradedOrtego(Upgraded, Ortego):
    id, points = "ortego-robots-upgraded", 2
    wording = "Raise one robot by 2, or both by 1, or make all robots ready to work again."

    def _readyings(self, exhausted: list[Space]) -> list[Words]:
        return [(READY,)] if exhausted else []
