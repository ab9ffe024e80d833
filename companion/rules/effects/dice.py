"""Effects on workers and robots."""

from dataclasses import dataclass

from companion.rules.effects.effect import Changes, Effect, Shift, swapped
from companion.rules.moves import UNSEEN, Die
from companion.rules.state import Robot, State, Worker


@dataclass(frozen=True, slots=True)
class DiceGathered(Effect):
    """The workers are picked up for a new dice phase."""

    dice: tuple[Die, ...]
    unrolled: tuple[Die, ...]

    def changes(self, state: State) -> Changes:
        return {"unplaced": self.dice, "unrolled": self.unrolled, "roll_due": not state.workers}


@dataclass(frozen=True, slots=True)
class DiceRolled(Effect):
    dice: tuple[Die, ...]

    def changes(self, state: State) -> Changes:
        return {"unplaced": self.dice, "roll_due": False}


@dataclass(frozen=True, slots=True)
class RerollOwed(Effect):
    def changes(self, state: State) -> Changes:
        return {"unplaced": tuple(Die(d.colour, UNSEEN) for d in state.unplaced), "roll_due": True}


@dataclass(frozen=True, slots=True)
class DiceHidden(Effect):
    """What these unplaced dice show is no longer known."""

    dice: tuple[Die, ...]

    def changes(self, state: State) -> Changes:
        dice = (Die(die.colour, UNSEEN) if die in self.dice else die for die in state.unplaced)
        return {"unplaced": tuple(dice)}


@dataclass(frozen=True, slots=True)
class DieSeen(Effect):
    """An unplaced die that nobody saw turns out to be this one."""

    die: Die

    def changes(self, state: State) -> Changes:
        return {"unplaced": swapped(state.unplaced, Die(self.die.colour, UNSEEN), self.die)}


@dataclass(frozen=True, slots=True)
class DieTurned(Effect):
    """An unplaced die is turned to another value."""

    old: Die
    new: Die

    def changes(self, state: State) -> Changes:
        return {"unplaced": swapped(state.unplaced, self.old, self.new)}


@dataclass(frozen=True, slots=True)
class DieReleased(Effect):
    """An unrolled die is given a value, and joins the unplaced ones."""

    die: Die

    def changes(self, state: State) -> Changes:
        return {
            "unrolled": swapped(state.unrolled, Die(self.die.colour, UNSEEN), None),
            "unplaced": swapped(state.unplaced, None, self.die),
        }


@dataclass(frozen=True, slots=True)
class WorkerPlaced(Effect):
    worker: Worker

    def changes(self, state: State) -> Changes:
        return {
            "unplaced": swapped(state.unplaced, self.worker.die, None),
            "workers": swapped(state.workers, None, self.worker),
            "roll_due": False,
        }

    @property
    def shifts(self) -> tuple[Shift, ...]:
        return (Shift("worker", None, self.worker.space.spot, shows=self.worker.die.value),)


@dataclass(frozen=True, slots=True)
class WorkerChanged(Effect):
    """A worker on the base is removed, turned, moved or put back."""

    old: Worker | None
    new: Worker | None

    def changes(self, state: State) -> Changes:
        return {"workers": swapped(state.workers, self.old, self.new)}

    @property
    def shifts(self) -> tuple[Shift, ...]:
        (origin, showed), (target, shows) = (
            (worker.space.spot, worker.die.value) if worker else (None, 0)
            for worker in (self.old, self.new)
        )
        return (Shift("worker", origin, target, showed, shows),)


@dataclass(frozen=True, slots=True)
class RobotChanged(Effect):
    """With no `old` it is built, and with no `new` it is removed."""

    old: Robot | None
    new: Robot | None

    def changes(self, state: State) -> Changes:
        return {"robots": swapped(state.robots, self.old, self.new)}

    @property
    def shifts(self) -> tuple[Shift, ...]:
        (origin, showed), (target, shows) = (
            (robot.space.spot, robot.value) if robot else (None, 0)
            for robot in (self.old, self.new)
        )
        return (Shift("robot", origin, target, showed, shows),)


@dataclass(frozen=True, slots=True)
class RobotsStored(Effect):
    """The values of the robots that are yet to be placed."""

    old: tuple[int, ...]
    new: tuple[int, ...]

    def changes(self, state: State) -> Changes:
        return {"built": self.new}
