from collections.abc import Iterable
from dataclasses import replace

from companion.rules.board import COLUMNS, Board
from companion.rules.effects import Effect, Effects, ShipDescended, TokenMoved
from companion.rules.moves import SKY
from companion.rules.outcome import Outcome
from companion.rules.places import SkySpace
from companion.rules.power import Owed, Scenario, Words
from companion.rules.state import State, Token
from companion.rules.steps.actions import move_track
from companion.rules.steps.sky import BLANK


def _covered(board: Board) -> int:
    """The index of the bottom row's research space. The city's own comes before it, if any."""
    return len(board.research) - len(board.sky)


class Satellites(Scenario):
    """The tokens are drawn one by one, and the last takes the column that is left."""

    id, name, chapter = "satellites", "Satellites", 1
    setting = (
        "Deal tokens 1 to 5 to the columns at random, each as many spaces above the city as its "
        "number. Cover the bottom row's research space with token 6, face down."
    )
    wording = (
        "Research skips the covered space. When a ship descends onto or through a token, remove "
        "the token and move research back one space. A ship that stops there triggers nothing."
    )
    readings = (("1e", "Research stops at 0. A ship that arrives by an arrow leaves the token."),)
    example, form = "satellite c16", f" {SKY}"

    def lay_out(self, board: Board) -> Board:
        at = _covered(board)
        research = board.research[:at] + board.research[at + 1 :]
        return replace(board, research=research, skipped=at + 1)

    def _spaces(self, state: State) -> list[SkySpace]:
        """Where the next token may go."""
        taken = {token.spot.sky.column for token in state.tokens if token.spot.sky}
        row = len(state.board.sky) - len(taken)
        return [SkySpace.at(column, row) for column in COLUMNS if column not in taken]

    def owed(self, state: State) -> Owed | None:
        laid = self.recall(state, "game", False)
        return None if laid else Owed(f"Draw the column for token {len(state.tokens) + 1}.")

    def ready(self, state: State) -> bool:
        return self.owed(state) is not None

    def choices(self, state: State) -> Iterable[Words]:
        return [(space,) for space in self._spaces(state)]

    def caption(self, state: State, space: SkySpace) -> str:
        return f"Token {len(state.tokens) + 1} is in column {space.column.upper()}"

    def act(self, state: State, space: SkySpace) -> Effects:
        yield TokenMoved(self.id, None, Token(space.spot, len(state.tokens) + 1))
        match self._spaces(state):
            case [last]:
                yield from self.act(state, last)
            case []:
                yield self.note("game")

    def symbol(self, state: State, space: SkySpace, symbol: str) -> str:
        return BLANK if state.token_on(space.spot) else symbol

    def answer(self, state: State, effect: Effect) -> Effects:
        if isinstance(effect, ShipDescended):
            for token in filter(None, (state.token_on(space.spot) for space in effect.path[1:])):
                yield TokenMoved(self.id, token, None)
                yield from move_track(state, "research", -1, self.id)

    def would_change(self, outcome: Outcome) -> bool:
        """A descent to the tokens' rows could have met one, and research would skip a space."""
        board = outcome.before.board
        first_token_row = len(board.sky) - len(COLUMNS) + 1
        if any(descent.row >= first_token_row for descent in outcome.of(ShipDescended)):
            return True
        return outcome.before.research <= _covered(board) < outcome.after.research
