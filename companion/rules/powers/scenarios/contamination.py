from companion.rules.effects import Effect, Effects, TokenMoved, WorkerPlaced
from companion.rules.power import Scenario
from companion.rules.powers.shared import TOKENS
from companion.rules.state import State, Token
from companion.rules.steps.actions import damage


class Contamination(Scenario):
    id, name, chapter = "contamination", "Contamination", 3
    setting = "Stack the six tokens face up and in order, with 1 on top."
    wording = (
        "Each round, the top token goes face up under the first worker placed. Once the stack is "
        "empty, the lowest face-up token moves there instead, face down. A worker placed on a "
        "space that already has a token deals 1 damage."
    )
    readings = (
        ("1e", "The damage comes before ships move, and is 1 however many tokens lie there."),
        ("1e", "Robots and transferred dice are safe."),
    )

    def answer(self, state: State, effect: Effect) -> Effects:
        if not isinstance(effect, WorkerPlaced):
            return
        if state.token_on(spot := effect.worker.space.spot):
            yield from damage(state, self.id)
        if len(state.workers) > 1:
            return
        if len(state.tokens) < len(TOKENS):
            yield TokenMoved(self.id, None, Token(spot, len(state.tokens) + 1))
        elif face_up := [token for token in state.tokens if token.number]:
            yield TokenMoved(self.id, min(face_up, key=lambda token: token.number), Token(spot))
