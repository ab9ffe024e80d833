"""The demo's player, who is tidy but for one plain mistake in each round."""

from collections.abc import Sequence

from companion.rules import Outcome
from companion.simulator.mistakes import Mistake, is_legal, possible_mistakes
from companion.simulator.rough import RoughPlayer
from companion.simulator.scene import Scene

# Those that an onlooker understands without knowing the game, taken in turn.
PLAIN = ("ship moved wrongly", "two in a column", "knocked marker", "value not rolled")


class DemoPlayer(RoughPlayer):
    def __init__(self, scene: Scene, seed: int) -> None:
        super().__init__(scene, seed, often=0)
        self.held = 8.0  # long enough to read the ruling

    def _next_mistake(self, outcomes: Sequence[Outcome]) -> Mistake | None:
        state, made = outcomes[self.done].before, len(self.truth.mistakes)
        if made >= state.round or not state.workers:
            return None
        wanted = PLAIN[made % len(PLAIN) :] + PLAIN
        possible = possible_mistakes(outcomes[self.done], None, self.choices)
        plain = (m for name in wanted for m in possible if m.name == name)
        return next((m for m in plain if not is_legal(m, outcomes[: self.done + 1])), None)
