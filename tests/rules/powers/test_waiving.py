"""A waived scenario marks the moves that it would have changed, and no others."""

import pytest

from companion.rules import describe
from companion.rules.power import Scenario
from companion.rules.powers import of_kind
from tests.support import outcomes_of

TWO_ROUNDS = """roll g1 g3 g4 w2 w6
place g3 b2
place g4 a3
place g1 c1
place w6 d2
roll w4
place w4 e2
use d2
use b2
use a3
end
spawn d
adopt ships=a14,b3,c1,d6,e4
roll g1 g5 g5 w2 w6
place g1 e1
place g5 a1
place g5 b2"""


def waiving(scenario):
    header = f"edition: boxed\nsky: easy easy hard easy\nscenario: {scenario}\nwaive: {scenario}"
    outcomes = outcomes_of(f"{header}\n{TWO_ROUNDS}")
    return [o for o in outcomes if not str(o.move).startswith("adopt")]


@pytest.mark.parametrize(
    ("scenario", "marked"),
    [
        ("battle-for-the-sky", ["spawn d"]),
        ("evacuation", ["place g5 a1"]),
        ("repairing-the-base", ["place g5 a1"]),
        ("satellites", ["use b2", "place g5 a1"]),
        ("command-ship", ["end"]),
        ("kamikaze-ships", ["place g5 a1"]),
        ("reactor-leak", ["spawn d"]),
        ("dangerous-research", []),
        ("contamination", ["place g3 b2", "place g1 e1", "place g5 b2"]),
        ("saboteur", ["place w4 e2", "use d2", "use b2", "use a3"]),
        ("reinforcements", ["roll g1 g3 g4 w2 w6", "place w4 e2", "roll g1 g5 g5 w2 w6"]),
    ],
)
def test_only_the_moves_that_it_would_have_changed_are_marked(scenario, marked):
    assert [str(outcome.move) for outcome in waiving(scenario) if not outcome.validated] == marked


@pytest.mark.parametrize("scenario", of_kind(Scenario), ids=lambda scenario: scenario.id)
def test_no_waived_scenario_marks_a_reroll_or_leaves_a_token(scenario):
    header = f"edition: boxed\nscenario: {scenario.id}\nwaive: {scenario.id}"
    *_, reroll = outcomes_of(f"{header}\nroll g1 g1 g1 w1 w1\nplace w1 a1\nroll g1 g2 g3 w4")
    assert reroll.validated and not reroll.after.tokens


def test_a_marked_move_names_its_waiver():
    (hit,) = (outcome for outcome in waiving("evacuation") if not outcome.validated)
    assert "Evacuation is waived, and could have changed this move" in describe(hit)
    *_, placed = outcomes_of("edition: boxed\nwaive: arrow\nroll g2 g2 g2 w1 w1\nplace g2 b2")
    assert "this rests on the waiver “Arrows move no ship”" in describe(placed)
