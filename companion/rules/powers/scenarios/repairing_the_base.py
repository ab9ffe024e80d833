from dataclasses import replace

from companion.rules.board import Board
from companion.rules.effects import Effects, TokenMoved, WorkerChanged
from companion.rules.errors import Illegal
from companion.rules.moves import Use
from companion.rules.outcome import Outcome
from companion.rules.power import Scenario
from companion.rules.state import State, Token, Worker
from companion.rules.steps.actions import choose, move_track
from companion.rules.steps.rooms_phase import check_worker

DAMAGE = 4
PATCHES = (6, 5, 4, 3)  # unasked, a repair takes the highest that it can


class RepairingTheBase(Scenario):
    id, name, chapter = "repairing-the-base", "Repairing the Base", 2
    setting = f"Set damage to {DAMAGE}, and lay tokens 3 to 6 beside the base."
    wording = (
        "A worker in an excavated tunnel may repair: put an unused token of at most its value "
        "there, and undo 1 damage. A tunnel that has a token cannot repair again."
    )
    readings = (("1e", "A repair costs no energy. Robots cannot repair."),)
    choice = "token"

    def lay_out(self, board: Board) -> Board:
        return replace(board, damage_start=DAMAGE)

    def fault(self, board: Board) -> str | None:
        too_short = board.damage_limit <= DAMAGE
        return f"the damage track needs more than {DAMAGE} steps" if too_short else None

    def use(self, state: State, move: Use) -> Effects | None:
        if move.space in state.board.room_at or not state.excavated(move.space):
            return None
        if state.robot_on(move.space):
            raise Illegal(self.id, "Only a worker can repair, and not a robot.")
        worker = state.worker_on(move.space)
        return self._repair(state, move, worker) if worker else None

    def _repair(self, state: State, move: Use, worker: Worker) -> Effects:
        check_worker(state, worker)
        used = [token.number for token in state.tokens]
        fitting = {str(n): n for n in PATCHES if n <= worker.die.value and n not in used}
        if state.token_on(move.space.spot):
            raise Illegal(self.id, "That tunnel has its token: leave the die unused.")
        if not fitting:
            why = f"No token of {worker.die.value} or less is left: leave the die unused."
            raise Illegal(self.id, why)
        if move.robot_space:
            raise Illegal("robot-install", "A repair builds no robot: name only the tunnel.")
        number = yield from choose(move, "token", self.id, fitting, lambda n: (f"token {n}", ()))
        yield WorkerChanged(self.id, worker, None)
        yield TokenMoved(self.id, None, Token(move.space.spot, number))
        yield from move_track(state, "damage", -1, self.id)

    def would_change(self, outcome: Outcome) -> bool:
        """Any damage would have been counted from a higher start."""
        return outcome.after.damage != outcome.before.damage
