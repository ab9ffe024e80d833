from companion.rules.effects import Effect, Effects, TrackMoved
from companion.rules.power import City
from companion.rules.state import State
from companion.rules.steps.actions import move_track


class DamagedRoswell(City):
    id, name, grade, rank = "roswell-breakthrough", "Roswell", "2", 1
    wording = "The first damage of the game advances research one space, whatever that costs."

    def answer(self, state: State, effect: Effect) -> Effects:
        match effect:
            case TrackMoved(track="damage") if effect.old < effect.new < state.damage_limit:
                if state.board.damage_start == 0:
                    is_first = effect.old == 0
                else:  # damage can be repaired, so the track cannot tell which is the first
                    is_first = not self.recall(state, "game", False)
                    if is_first:
                        yield self.note("game")
                if is_first:
                    yield from move_track(state, "research", 1, self.id)
