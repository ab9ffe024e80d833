from collections.abc import Iterable

from companion.rules.effects import Effects
from companion.rules.moves import Die
from companion.rules.places import Space
from companion.rules.power import Character, Upgraded, Words
from companion.rules.state import State
from companion.rules.steps.workers import (
    RAISE,
    RAISING,
    Raise,
    name_share,
    placed_faces,
    pointed,
    shares,
    turn_up,
)


class Moss(Character):
    id, name, chapter = "moss-raise", "Jackson Moss", 1
    wording = "Raise two workers by 1 each, placed or not."
    readings = (RAISING,)
    example, form, any_order = "moss b2+1 g3+1", f"( {RAISE}){{1,3}}", True
    points, most_each = 2, 1

    def choices(self, state: State) -> Iterable[Words]:
        unplaced = tuple((die, die.value) for die in state.unplaced if die.value)
        return filter(None, shares(placed_faces(state) + unplaced, self.points, self.most_each))

    def taps(self, words: Words) -> Iterable[Space | Die]:
        return pointed(words)

    def caption(self, state: State, *share: Raise) -> str:
        return f"Raise {name_share(state, share)}"

    def act(self, state: State, *share: Raise) -> Effects:
        return turn_up(state, share, self.id)


class UpgradedMoss(Upgraded, Moss):
    id, points, most_each = "moss-raise-upgraded", 3, 3
    wording = "Share up to 3 points among your workers, placed or not."
