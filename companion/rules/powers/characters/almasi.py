from collections.abc import Iterable
from itertools import product

from companion.rules.board import Board
from companion.rules.places import Space
from companion.rules.power import Character, Upgraded, Words
from companion.rules.powers.shared import Transfers
from companion.rules.state import State
from companion.rules.steps.workers import TRANSFERRING, movable, vacancies


class Almasi(Transfers, Character):
    id, name, chapter = "almasi-transfer", "Karima Almasi", 2
    wording = "In the rooms phase, transfer one worker to another space of the same type."
    readings = (
        ("1e", "Two rooms are of the same type if they have an effect in common."),
        TRANSFERRING,
    )
    example, phases = "almasi b2 d3", ("rooms",)

    def _suits(self, board: Board, origin: Space, target: Space) -> bool:
        return not set(board.effects_at(origin)).isdisjoint(board.effects_at(target))

    def choices(self, state: State) -> Iterable[Words]:
        pairs = product((space for space, _ in movable(state)), vacancies(state))
        return (pair for pair in pairs if self._suits(state.board, *pair))


class UpgradedAlmasi(Upgraded, Almasi):
    id, steps = "almasi-transfer-upgraded", 2
    wording = "In the rooms phase, transfer up to two workers to spaces of any type."

    def _suits(self, board: Board, origin: Space, target: Space) -> bool:
        return True
