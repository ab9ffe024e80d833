from companion.rules.board import Board
from companion.rules.effects import Giving
from companion.rules.power import Feature, Work
from companion.rules.steps.actions import Caption, choose


class TwoEffects(Feature):
    id, name, chapter, grade = "two-effects", "Two-effect rooms", 1, "1e"
    wording = "One payment gives both effects, each at the full value, in the order that you pick."
    choice = "first"

    def appears_on(self, board: Board) -> bool:
        # On the cards, and on a player's own tiles under the first revision, the order is fixed.
        free = not board.cards and board.revision >= 2
        return free and any(len(room.effects) > 1 for room in board.rooms)

    def order_works(self, works: list[Work]) -> Giving[list[Work]]:
        kinds = {work.kind: work.kind for work in works}
        first = yield from choose(works[0].move, "first", self.id, kinds, self._caption)
        return sorted(works, key=lambda work: work.kind != first)

    def _caption(self, kind: str) -> Caption:
        return f"{kind} first", ()
