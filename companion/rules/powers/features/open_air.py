from dataclasses import replace

from companion.rules.board import Board
from companion.rules.power import Feature

OPEN = "~"


class OpenAir(Feature):
    id, name, chapter = "open-air", "Open air", 2
    wording = "A ship that reaches open air hits the city. Those rows keep their research spaces."
    symbols = ((OPEN, "open air"),)

    def _rows(self, board: Board) -> int:
        closed = (n for n, row in enumerate(board.sky, 1) if set(row.symbols.values()) != {OPEN})
        return len(board.sky) - max(closed, default=0)

    def lay_out(self, board: Board) -> Board:
        return replace(board, open_rows=self._rows(board))

    def fault(self, board: Board) -> str | None:
        if any(OPEN in row.symbols.values() for row in board.sky[: board.lowest_row]):
            return "open air fills whole rows, at the bottom of the sky"
        if all(row.action != "skull" for row in board.sky[: board.lowest_row]):
            return "the skull must lie above the open air"
        return None
