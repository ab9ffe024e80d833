from collections.abc import Iterable

from companion.rules.board import COLUMNS, Board
from companion.rules.effects import (
    Effect,
    Effects,
    MothershipMoved,
    ShipDescended,
    ShipMoved,
    ShipRecalled,
    ShipShot,
    Spent,
    TokenMoved,
)
from companion.rules.moves import SKY
from companion.rules.places import SkySpace, Spot
from companion.rules.power import Scenario, Words
from companion.rules.powers.shared import before_play
from companion.rules.state import State, Token
from companion.rules.steps.sky import BLANK, blast, explosion_under
from companion.rules.wording.words import name_sky

ABOARD = Token(Spot.on("mothership", ""))


def _weakest(board: Board, column: str) -> list[SkySpace]:
    """The explosions with the column's smallest number, from the top."""
    numbers = {row: blast(board.symbol(column, row)) for row in range(1, len(board.sky) + 1)}
    least = min(filter(None, numbers.values()), default=None)
    return [SkySpace.at(column, row) for row, number in numbers.items() if number == least]


def _token_of(state: State, column: str) -> Token:
    in_sky = (token for token in state.tokens if token.spot.sky and token.spot.sky.column == column)
    return next(in_sky, ABOARD)


class Storm(Scenario):
    """Where there is a choice, a token takes the lowest space, and its move shifts it to another.

    It notes the explosions that have just been hit.
    """

    id, name, chapter = "storm", "Storm", 3
    setting = "In each column, cover the explosion with the smallest number with a face-down token."
    wording = (
        "A covered space is blank. When a ship passes through it or leaves it, the token goes onto "
        "the mothership. When a ship is shot down, its column's token moves to that explosion, "
        "from the mothership if need be. If several are shot down in a column, you pick the space."
    )
    readings = (
        ("1e", "A tie at the set-up goes to the space nearest the city. Any other is accepted."),
        ("G", "No token moves when a ship that is not on an explosion is shot down."),
    )
    example, form = "storm d8", f" {SKY}"

    def set_up(self, state: State) -> Effects:
        for column in COLUMNS:
            if spaces := _weakest(state.board, column):
                yield TokenMoved(self.id, None, Token(spaces[-1].spot))

    def symbol(self, state: State, space: SkySpace, symbol: str) -> str:
        return BLANK if state.token_on(space.spot) else symbol

    def _hit(self, state: State) -> tuple[SkySpace, ...]:
        return self.recall(state, "move", tuple[SkySpace, ...]())

    def choices(self, state: State) -> Iterable[Words]:
        spaces = self._hit(state)
        if before_play(state) and not state.spent:
            spaces = tuple(space for column in COLUMNS for space in _weakest(state.board, column))
        return ((space,) for space in spaces if not state.token_on(space.spot))

    def caption(self, state: State, space: SkySpace) -> str:
        return f"Lay the column's token in {name_sky(space)} instead"

    def act(self, state: State, space: SkySpace) -> Effects:
        yield TokenMoved(self.id, _token_of(state, space.column), Token(space.spot))
        if others := self._hit(state):
            yield self.note("move", tuple(s for s in others if s.column != space.column) or None)

    def _clear(self, state: State, spaces: Iterable[SkySpace]) -> Effects:
        tokens = (state.token_on(space.spot) for space in spaces)
        return [TokenMoved(self.id, token, ABOARD) for token in tokens if token]

    def answer(self, state: State, effect: Effect) -> Effects:
        match effect:
            case ShipDescended():
                yield from self._clear(state, effect.path if effect.hits_city else effect.path[:-1])
            case ShipMoved(ship=ship) | ShipRecalled(ship=ship):
                yield from self._clear(state, [ship.space])
            case MothershipMoved(new=row):
                yield from self._clear(state, [SkySpace.at(column, row) for column in COLUMNS])
            case ShipShot(ship=ship) if explosion_under(state, ship):
                yield TokenMoved(self.id, _token_of(state, ship.column), Token(ship.space.spot))
                yield self.note("move", (*self._hit(state), ship.space))
            case Spent() if self._hit(state):
                yield self.note("move", None)
