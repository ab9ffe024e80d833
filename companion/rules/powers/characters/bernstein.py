from collections.abc import Iterable

from companion.rules.effects import Effect, Effects, ExcavatorMoved, WorkerChanged
from companion.rules.places import Space
from companion.rules.power import Character, Deed, Upgraded, Words
from companion.rules.state import State, Worker
from companion.rules.steps.actions import move_excavator, move_track


class Bernstein(Character):
    """Once the excavator has advanced, he notes the digging dice that he has made useless."""

    id, name, chapter = "bernstein-dig", "Pieter Bernstein", 2
    wording = (
        "In the rooms phase, gain 1 energy. The excavator may also advance 2 spaces for free, if "
        "nothing else advances it this round."
    )
    readings = (
        ("1e", "It takes all of those steps or none."),
        ("G", "After the excavator has advanced, he still gives the energy."),
    )
    example, form, phases = "bernstein dig", "( dig)?", ("rooms",)
    energy, spaces = 1, 2

    def _useless(self, state: State) -> tuple[Space, ...] | None:
        """The spaces of those dice, or None while the excavator has not advanced this round."""
        return self.recall(state, "round", None)

    def answer(self, state: State, effect: Effect) -> Effects:
        match effect:
            case ExcavatorMoved() if self.id not in state.spent:
                yield self.note("round", ())
            case WorkerChanged(old=Worker(space), new=None):
                useless = self._useless(state) or ()
                if space in useless:
                    yield self.note("round", tuple(other for other in useless if other != space))

    def choices(self, state: State) -> Iterable[Words]:
        digs = self._useless(state) is None and state.excavator != state.board.route[-1]
        return [("dig",), ()] if digs else [()]

    def caption(self, state: State, dig: str = "") -> str:
        gain = f"Gain {self.energy} energy"
        return f"{gain} and dig {self.spaces} spaces" if dig else gain

    def act(self, state: State, dig: str = "") -> Effects:
        yield from move_track(state, "energy", self.energy, self.id)
        if dig:
            yield self.note("round", tuple(s for s, _ in state.workers if state.digs(s)))
            yield from move_excavator(state, self.spaces, self.id)

    def forbids(self, state: State, deed: Deed, space: Space) -> str | None:
        if deed == "robot" or space not in (self._useless(state) or ()):
            return None
        return f"{self.name} has dug this round, so the digging die does nothing: skip it."


class UpgradedBernstein(Upgraded, Bernstein):
    id, energy, spaces = "bernstein-dig-upgraded", 2, 4
    wording = Bernstein.wording.replace("2 spaces", "4 spaces").replace("1 energy", "2 energy")
