from collections.abc import Iterable

from companion.rules.effects import (
    CityHit,
    Effect,
    Effects,
    MothershipMoved,
    TokenMoved,
    WorkerPlaced,
)
from companion.rules.outcome import Outcome
from companion.rules.places import Spot
from companion.rules.power import Option, Owed, Scenario, Words
from companion.rules.powers.shared import TOKENS
from companion.rules.state import State, Token, Worker
from companion.rules.steps.actions import move_track
from companion.rules.steps.dice_phase import on_gun
from companion.rules.wording.words import joined

CITY = Spot.on("city", "")
ROWS = {"odd": (1, 3, 5, 7, 9), "even": (2, 4, 6, 8, 10)}
TOKEN_ROWS = Option(
    "evacuation-rows",
    "Sky rows with a token",
    {name: joined(rows) for name, rows in ROWS.items()},
    unnamed="even",
)


class Evacuation(Scenario):
    """A token's number is drawn once it lies on the city. It notes those that have been seen."""

    id, name, chapter = "evacuation", "Evacuation", 1
    setting = (
        "Shuffle the six tokens. Lay one face up on the city, and the others face down beside "
        "every second sky row."
    )
    wording = (
        "When the mothership enters a token's row, that token goes face up on the city. A worker "
        "placed on an AA gun removes the city's token of its value, before ships move. A ship that "
        "hits the city deals 1 more damage for each token there, and those tokens are discarded."
    )
    readings = (("G", "The rows are 1, 3, 5, 7 and 9, unless you pick the even ones at set-up."),)
    option = TOKEN_ROWS
    example, form, phases = "evacuees 3", " [1-6]", ("dice", "rooms", "mothership")

    def _rows(self, state: State) -> tuple[int, ...]:
        return ROWS[dict(state.board.setup.options)[TOKEN_ROWS.name]]

    def set_up(self, state: State) -> Effects:
        spots = (CITY, *(Spot.on("row", row) for row in self._rows(state)))
        return [TokenMoved(self.id, None, Token(spot)) for spot in spots]

    def _seen(self, state: State) -> tuple[int, ...]:
        return self.recall(state, "game", tuple[int, ...]())

    def owed(self, state: State) -> Owed | None:
        return Owed("Turn the city's new token face up.") if Token(CITY) in state.tokens else None

    def choices(self, state: State) -> Iterable[Words]:
        if not self.owed(state):
            return ()
        return ((number,) for number in TOKENS if number not in self._seen(state))

    def caption(self, state: State, number: int) -> str:
        return f"It is token {number}"

    def act(self, state: State, number: int) -> Effects:
        yield TokenMoved(self.id, Token(CITY), Token(CITY, number))
        yield self.note("game", tuple(sorted([*self._seen(state), number])))

    def answer(self, state: State, effect: Effect) -> Effects:
        match effect:
            case MothershipMoved(new=row) if token := state.token_on(Spot.on("row", row)):
                yield TokenMoved(self.id, token, Token(CITY))
            case WorkerPlaced(worker=Worker(space, die)) if on_gun(state, space):
                if (token := Token(CITY, die.value)) in state.tokens:
                    yield TokenMoved(self.id, token, None)
            case CityHit():
                left = [token for token in state.tokens if token.spot == CITY]
                yield from (TokenMoved(self.id, token, None) for token in left)
                yield from move_track(state, "damage", len(left), self.id)

    def would_change(self, outcome: Outcome) -> bool:
        rows = self._rows(outcome.before)
        frees_a_token = any(moved.new in rows for moved in outcome.of(MothershipMoved))
        return frees_a_token or any(outcome.of(CityHit))
