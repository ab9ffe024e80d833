from companion.rules.effects import Effect, Effects, RobotChanged, RoomsClosed
from companion.rules.power import HouseRule
from companion.rules.state import State
from companion.rules.steps.robots import worn


class RobotsWearEveryRound(HouseRule):
    id, rank = "robots-wear-every-round", 2
    wording = "A robot loses 1 every round, also when it is not used."

    def answer(self, state: State, effect: Effect) -> Effects:
        if not isinstance(effect, RoomsClosed):
            return
        for robot in state.robots:
            if not robot.exhausted:  # an exhausted one is new, or has already worn
                yield RobotChanged(self.id, robot, worn(robot, 1, exhausted=False))
