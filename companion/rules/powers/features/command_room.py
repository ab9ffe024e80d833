from functools import lru_cache

from companion.rules.effects import Effects
from companion.rules.places import Space
from companion.rules.power import Deed, Feature, Work
from companion.rules.state import State, Worker
from companion.rules.steps.actions import Caption, choose, listed
from companion.rules.steps.workers import (
    RAISING,
    Faces,
    Share,
    movable,
    name_share,
    pointed,
    shares,
    turn_up,
)


@lru_cache(maxsize=32)
def _options(faces: Faces, points: int) -> dict[str, Share]:
    return {listed(share): share for share in shares(faces, points)}


class CommandRoom(Feature):
    id, name, chapter = "command-room", "Command rooms", 2
    wording = (
        "Share the room's value among your other workers, and turn them up by that much. "
        "Points left over are lost. No robot may stand in a command room."
    )
    readings = (("1e", "Only workers still on the base gain, and not the digging die."), RAISING)
    room_effect, choice = "command", "raise"

    def forbids(self, state: State, deed: Deed, space: Space) -> str | None:
        if deed == "robot" and self.room_effect in state.board.effects_at(space):
            return "No robot may stand in a command room: choose another space."
        return None

    def work(self, state: State, work: Work) -> Effects | None:
        return self._command(state, work) if work.kind == self.room_effect else None

    def _command(self, state: State, work: Work) -> Effects:
        def caption(share: Share) -> Caption:
            spaces = [die for die in pointed(share) if isinstance(die, Space)]
            return f"raise {name_share(state, share) or 'nothing'}", spaces

        def idle(worker: Worker) -> bool:
            return state.board.effects_at(worker.space) in ((), ("aa",))

        # Unasked, the points go first to workers that have a room to resolve.
        faces = tuple((space, die.value) for space, die in sorted(movable(state), key=idle))
        options = _options(faces, max(work.value, 0))
        share = yield from choose(work.move, "raise", self.id, options, caption)
        yield from turn_up(state, share, self.id)
