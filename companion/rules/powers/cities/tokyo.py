from dataclasses import replace

from companion.rules.board import Board
from companion.rules.power import City
from companion.rules.state import Robot, State


class Tokyo(City):
    id, name, chapter = "tokyo-ready", "Tokyo", 3
    wording = "A new robot is not exhausted. Only one robot may be in play."

    def lay_out(self, board: Board) -> Board:
        return replace(board, robot_limit=1, robot_rule=self.id)

    def new_robot(self, state: State, robot: Robot) -> Robot:
        return robot._replace(exhausted=False)


class DamagedTokyo(Tokyo):
    id, wording = "tokyo-ready-damaged", "A new robot is not exhausted."

    def lay_out(self, board: Board) -> Board:
        return board
