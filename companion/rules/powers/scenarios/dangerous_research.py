from companion.rules.effects import Effect, Effects, TrackMoved
from companion.rules.power import Scenario
from companion.rules.state import State
from companion.rules.steps.actions import damage


class DangerousResearch(Scenario):
    id, name, chapter = "dangerous-research", "Dangerous Research", 2
    wording = (
        "An effect that advances research two or more spaces deals 1 damage. You may advance just "
        "one space instead. If that damage reaches the limit, you lose even on the last space."
    )
    readings = (("1e", "A character's research counts too."),)

    def answer(self, state: State, effect: Effect) -> Effects:
        match effect:
            case TrackMoved(track="research") if effect.new - effect.old >= 2:
                yield from damage(state, self.id)
