from dataclasses import replace

from companion.rules.board import Board
from companion.rules.power import City, Waiver


class NewYork(City):
    id, name, grade, rank = "new-york-one-robot", "New York", "2", 4
    wording = "Only one robot may be in play. The room that it works in has +1."

    def lay_out(self, board: Board) -> Board:
        return replace(board, robot_bonus=1, robot_limit=1, robot_rule=self.id)


class TwoRobots(Waiver):
    id, rank, wording = NewYork.id, 16, "New York may have two robots."


class DamagedNewYork(City):
    id, name, grade, rank = "new-york-robot-bonus", NewYork.name, "2", 5
    wording = "A room has +1 for each robot that works in it."

    def lay_out(self, board: Board) -> Board:
        return replace(board, robot_bonus=1)
