from collections.abc import Iterable
from typing import NamedTuple

from companion.rules.effects import Effects, Spent, WorkerChanged
from companion.rules.moves import SPACE, WHITE, Die
from companion.rules.places import Space
from companion.rules.power import Character, Upgraded, Words, Work
from companion.rules.state import State, Worker
from companion.rules.steps.actions import Caption, choose
from companion.rules.steps.rooms_phase import shoot, volleys
from companion.rules.steps.workers import TOP_FACE, TRANSFERRING, pinned, vacancies
from companion.rules.wording.words import name_die, name_space


class Reusable(NamedTuple):
    """The worker that the last fighter effect has left him: its value and possible colours."""

    value: int
    colours: tuple[str, ...]


class Wang(Character):
    """His move names a colour only to take the white one of two different workers."""

    id, name, chapter = "wang-reuse", "Wang Lin", 3
    wording = (
        "After a fighter effect, set one worker used in it to the number of ships shot down, and "
        "transfer it to a research room."
    )
    readings = (("1e", "If no ship is shot down, there is no die."), TRANSFERRING)
    example, form, phases = "wang e3", f" {SPACE}( white)?", ("rooms",)

    def work(self, state: State, work: Work) -> Effects | None:
        if work.kind != "fighter" or self.id in state.spent:
            return None
        colours = {die.colour for space, die in work.workers if not pinned(state, space)}
        return self._fight(state, work, tuple(sorted(colours)))

    def _fight(self, state: State, work: Work, colours: tuple[str, ...]) -> Effects:
        before = len(state.ships)
        yield from shoot(state, work)
        shot = before - len(state.ships)
        if shot and colours:
            yield self.note("move", Reusable(min(shot, TOP_FACE), colours))

    def _die(self, state: State, white: str) -> Die:
        value, colours = self.recall(state, "move", Reusable(0, ()))
        return Die(WHITE if white else colours[0], value)

    def ready(self, state: State) -> bool:
        return self.recall(state, "move", None) is not None

    def choices(self, state: State) -> Iterable[Words]:
        _, colours = self.recall(state, "move", Reusable(0, ()))
        for space in vacancies(state, "research"):
            yield (space,)
            if len(colours) > 1:
                yield space, "white"

    def caption(self, state: State, space: Space, white: str = "") -> str:
        die = name_die(state, self._die(state, white))
        return f"Put the worker on {name_space(state.board, space)}, as a {die}"

    def act(self, state: State, space: Space, white: str = "") -> Effects:
        yield WorkerChanged(self.id, None, Worker(space, self._die(state, white)))
        yield self.note("move", None)


class UpgradedWang(Upgraded, Wang):
    """Where the +3 would hit more ships, the `use` must call on him."""

    id, choice = "wang-reuse-upgraded", "wang"
    wording = f"{Wang.wording} That fighter effect has +3."
    readings = (("1e", "The +3 holds even if there is no die to transfer."), TRANSFERRING)
    revised = 3

    def _fight(self, state: State, work: Work, colours: tuple[str, ...]) -> Effects:
        if not colours and state.board.revision < 3:
            yield from shoot(state, work)
            return
        boosted = work._replace(value=work.value + 3)
        no_gain = work.value > 0 and volleys(state, work.value) == volleys(state, boosted.value)
        if no_gain and "wang" not in dict(work.move.choices):
            yield from super()._fight(state, work, colours)
            return
        answers = {"no": False, "yes": True}
        if (yield from choose(work.move, "wang", self.id, answers, self._caption)):
            yield Spent(self.id)
            yield from super()._fight(state, boosted, colours)
        else:
            yield from shoot(state, work)

    def _caption(self, called: bool) -> Caption:
        return f"with {self.name}'s +3" if called else f"without {self.name}", ()
