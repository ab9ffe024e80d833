"""Models of ordinary players: they plan the round, and judge it by rules of thumb.

None uses the network. Each gives a worth to every fact of a position, in pips of research.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.coach.value.facts import DOOMED, MAX_DEBT, OPEN, Fact, facts
from companion.coach.value.margin import RESEARCH_A_ROUND, Value
from companion.rules import Board, State


class Planner(NamedTuple):
    width: int = 5
    dig: float = 2.6  # for a step towards the room that can pay for the dearest space
    energy: float = 0.65
    damage: float = 2.2
    mothership: float = 6.5
    ship: float = 0.22  # for a row that it has come down
    robot: float = 0.8  # for a pip of one
    pip: float = 0.6  # of a die in hand

    def worth(self, board: Board, fact: Fact) -> float:
        """Gives what the fact is worth in rounds, as a margin is."""
        return self._pips(board, fact) / RESEARCH_A_ROUND

    def _pips(self, board: Board, fact: Fact) -> float:
        match fact:
            case "pace", research, row, _:
                won = research == len(board.research)
                return sum(board.research[:research]) - self.mothership * row + (30 if won else 0)
            case "depth", step, _, _:
                return self.dig * min(step, _great_lab(board))
            case "balance", shifted, _, _:
                left = shifted - MAX_DEBT
                return self.energy * (left + min(left, 2)) + 3 * min(left, 0)
            case "damage", damage, _, _:
                return -self.damage * damage * (1 + 1 / (board.damage_limit - damage))
            case "ship", _, row, flags if not flags & DOOMED or flags & OPEN:
                return -self.ship * (row + 3 if flags & OPEN else row)
            case "partial", number, filled, missing if "robot" not in board.rooms[number].effects:
                return 0.5 * filled / missing
            case "short", lacking, missing, 1:
                return 20 * max(0, 1 - lacking / (6 * missing + 1)) / missing
            case "robot", step, value, _ if room := board.room_at.get(board.route[step]):
                useful = {"research", "energy"} & set(room.effects)
                return self.robot * value * (1 if useful else 0.3)
            case "new robot", value, robots, _ if robots < board.robot_limit:
                return self.robot * value
            case "die", _, value, _:
                return self.pip * value
            case "dice", greys, whites, rolling if rolling and greys + whites < 5:
                return self.pip * 3.5 * (greys + whites)
            case "dice", _, _, 1:
                return self.mothership  # the step that ends each round is no loss
        return 0

    def judge(self, states: Sequence[State]) -> list[Value]:
        """Judges positions for a search in the real engine."""
        return [Value(self._total(state), 0.5) for state in states]

    def _total(self, state: State) -> float:
        if state.phase == "over":
            return 999 if state.status == "won" else -999
        return sum(_worth(self, state.board, fact) for fact in facts(state))


_worth = lru_cache(maxsize=8192)(Planner.worth)


@lru_cache(maxsize=8)
def _great_lab(board: Board) -> int:
    """Gives the excavator's step at which a room opens that can pay for any research space."""
    labs = (room for room in board.rooms if "research" in room.effects)
    enough = (r for r in labs if len(r.spaces) * 6 + r.modifier > max(board.research))
    depths = (max(board.steps[space] for space in room.spaces) + 1 for room in enough)
    return min(depths, default=len(board.route))


# These rate the set-ups, and start some of the games that the network learns from.
PANEL = (
    Planner(width=3, dig=3.2, robot=0.4),
    Planner(width=6, dig=2.0, damage=3.0, ship=0.28),
    Planner(width=8, robot=1.3, mothership=5.0, pip=0.8),
)
# The benchmark's planner is used for neither, so that it is a fair test of both.
OUTSIDER = Planner()
PLANNERS = (*PANEL, OUTSIDER)
