from companion.rules.effects import Effect, Effects, GameOver, RoundEnded, TokenMoved, TrackMoved
from companion.rules.places import Spot
from companion.rules.power import Scenario
from companion.rules.powers.shared import TOKENS
from companion.rules.state import State, Token


class ReactorLeak(Scenario):
    """It notes that energy has risen this round."""

    id, name, chapter = "reactor-leak", "Reactor Leak", 2
    setting = "Lay the six tokens face down beside the energy track."
    wording = (
        "At the end of a round in which energy rose, put a token on the damage track: the first on "
        "the skull, and each next one a space higher. At the end of any other round, take the "
        "highest off. You lose when the damage marker has reached the highest token."
    )
    readings = (
        ("1e", "A gain at full energy is no rise, and a character's energy is one."),
        ("1e", "The round ends after the launch."),
    )

    def damage_limit(self, state: State, limit: int) -> int:
        return limit - max(len(state.tokens) - 1, 0)

    def status(self, state: State) -> str | None:
        return "Energy has risen this round." if self.recall(state, "round", False) else None

    def answer(self, state: State, effect: Effect) -> Effects:
        match effect:
            case TrackMoved(track="energy") if effect.new > effect.old:
                yield self.note("round")
            case RoundEnded() if not self.recall(state, "round", False):
                if state.tokens:
                    yield TokenMoved(self.id, Token(Spot.on("damage", state.damage_limit)), None)
            case RoundEnded() if len(state.tokens) < len(TOKENS):
                step = state.board.damage_limit - len(state.tokens)
                yield TokenMoved(self.id, None, Token(Spot.on("damage", step)))
                if state.damage >= step:
                    yield GameOver(self.id, "lost")
