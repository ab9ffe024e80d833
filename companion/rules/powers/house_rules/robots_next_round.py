from collections.abc import Iterable

from companion.rules.board import MOST_ROBOTS
from companion.rules.effects import Effect, Effects, RobotsStored, WorkerPlaced
from companion.rules.errors import Illegal
from companion.rules.moves import SPACE
from companion.rules.places import Space
from companion.rules.power import HouseRule, Words, Work
from companion.rules.state import Robot, State
from companion.rules.steps.robots import build
from companion.rules.wording.words import name_space


class RobotsNextRound(HouseRule):
    id, rank = "robots-next-round", 3
    wording = "A new robot is placed in the next round's dice phase."
    example, form, keeps_phase_order = "install c3", f" {SPACE}", True

    def work(self, state: State, work: Work) -> Effects | None:
        if work.kind != "robot" or work.value < 1:
            return None
        best = sorted([*state.built, min(work.value, 6)], reverse=True)[:MOST_ROBOTS]
        return [RobotsStored(self.id, state.built, tuple(best))]

    def answer(self, state: State, effect: Effect) -> Effects:
        if isinstance(effect, WorkerPlaced) and state.built and not state.unplaced:
            yield RobotsStored(self.id, state.built, ())

    def prompt(self, state: State) -> str | None:
        if not state.built:
            return None
        return f"Place your new robot, showing {state.built[0]}, before the last worker."

    def choices(self, state: State) -> Iterable[Words]:
        return [(space,) for space in sorted(state.board.route)] if state.built else ()

    def refusal(self, state: State) -> Illegal:
        if state.built:
            return Illegal("robot-install", "That is not excavated: choose a space that is.")
        return Illegal("robot-install", "No robot from last round is waiting to be placed.")

    def caption(self, state: State, space: Space) -> str:
        return f"Put the new robot on {name_space(state.board, space)}"

    def act(self, state: State, space: Space) -> Effects:
        value, *others = state.built
        yield RobotsStored(self.id, state.built, tuple(others))
        yield from build(state, Robot(space, value, exhausted=False), "robot-install")
