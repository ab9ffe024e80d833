from companion.rules.board import Board
from companion.rules.power import Feature


class VerticalRoom(Feature):
    id, name, chapter = "vertical-room", "Vertical rooms", 3
    wording = "Both spaces lie in one column, so the room needs a robot or a transferred worker."

    def appears_on(self, board: Board) -> bool:
        # A player's own tile may have such a room without the campaign having been opened.
        return board.chapter >= self.chapter and any(
            len({space.column for space in room.spaces}) < len(room.spaces) for room in board.rooms
        )
