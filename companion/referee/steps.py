"""Adding a move to a story, at its price and with the times at which it was seen."""

from collections import Counter
from collections.abc import Iterator

from companion.referee import prices
from companion.referee.acts import Act, legal, tried
from companion.referee.scoring import BESIDE, Scorer
from companion.referee.story import Refusal, Step, Story
from companion.referee.view import EMPTY, NEVER, View, is_worker
from companion.rules import Illegal, Move
from companion.rules.effects import DieSeen
from companion.rules.moves import (
    UNSEEN,
    Adopt,
    Die,
    Place,
    Roll,
    Use,
)
from companion.rules.places import Spot
from vision.observation import TRACKS


class Steps:
    def __init__(self, view: View, scorer: Scorer) -> None:
        self._view, self._scorer = view, scorer
        self.floor = 0  # so many moves rest on the player's word

    def _sighted(self, act: Act, spots: set[Spot]) -> list[tuple[float, float]]:
        """For each spot that looks as the move leaves it: since when, and when it last did not."""
        view, looks = self._view, act.layout.looks
        if isinstance(act.move, Place):
            done = spots & view.dice.keys()
        else:
            done = {spot for spot in spots if view.looks.get(spot) == looks.get(spot, EMPTY)}
        # A die was lifted when it left, whatever has come onto its space since.
        lifts = {spot: view.lifts[spot] for spot in act.lifted if spot in view.lifts}
        return [lifts.get(spot) or (view.since[spot], view.before[spot]) for spot in done]

    def _order(self, story: Story, act: Act, time: float) -> float:
        """The price of playing this die after the last one."""
        index = story.last(Place, type(act.move))
        if index < self.floor or not isinstance(act.move, Place | Use):
            return 0.0
        last = story.steps[index]
        if time > last.earliest:
            return prices.USE * (time < last.time)
        # Dice may be lifted in any order and their rooms netted: only a marker shows the order.
        markers = {spot for spot in act.spots & act.layout.looks.keys() if spot.area in TRACKS}
        results = self._sighted(act, markers)
        early = any(story.placed.time < at <= last.earliest for at, _ in results)
        seen_out = isinstance(act.move, Place) or early
        return prices.DISORDER if seen_out else prices.RESHUFFLED

    def then(self, story: Story, act: Act, price: float) -> Story:
        changed = self._sighted(act, act.opening or act.spots)
        undone = min(map(self._view.seen_at, act.lifted), default=NEVER)
        time, earliest = min(changed, default=(self._view.time, undone))
        price += self._order(story, act, time) if act.opening and changed else 0.0
        if isinstance(act.move, Place) and changed and story.steps:  # its spot may have been hidden
            earliest = max(earliest, min(story.placed.earliest, time))
        price += prices.WAIVED * (not act.outcome.validated)
        if isinstance(act.move, Place) and story.last(Roll) > story.last(Place):
            unexplained = Counter(story.sighting.became) - Counter(act.before.unplaced)
            price += prices.IGNORED_THROW * bool(unexplained)
        inferred = not changed or (act.opening == act.lifted and self._scorer.unwitnessed(act))
        story = story.then(Step(act, time, earliest, price, inferred))
        for seen in act.outcome.of(DieSeen):
            story = self.reread(story, Die(seen.die.colour, UNSEEN), seen.die, 0.0) or story
        return story

    def if_legal(self, story: Story, move: Move, price: float) -> Iterator[Story]:
        if act := legal(story.state, move):
            yield self.then(story, act, price)

    def reread(self, story: Story, old: Die, new: Die, price: float) -> Story | None:
        index = story.last(Roll, Adopt)
        roll = story.steps[index].act.move
        if index < self.floor or not isinstance(roll, Roll) or old not in roll.dice:
            return None
        dice = list(roll.dice)
        dice[dice.index(old)] = new
        return story.rerolled(Roll(tuple(dice)), price)

    def refused(self, story: Story, use: Use, spots: list[Spot], odd: set[Spot]) -> Iterator[Story]:
        """A room that could not work is used all the same, if one of its effects is to be seen."""
        effects = story.state.board.effects_at(use.space)
        gains = {"fighter": "sky", "energy": "energy", "research": "research"}
        areas = [gains[effect] for effect in effects if effect in gains]
        areas = areas if story.state.excavated(use.space) else ["base"]
        view = self._view
        shown = sorted(
            spot
            for spot in odd - {*spots}
            if spot.area in areas and not (spot.sky and view.looks[spot])
            if view.since[spot] > story.steps[-1].earliest
        )
        came = (at for (_, look), at in view.came.items() if is_worker(look))
        since = sum(story.placed.time < at < view.since[shown[0]] for at in came) if shown else 0
        early = story.state.phase != "dice" or since < len(story.state.unplaced)
        if shown and early and isinstance(error := tried(story.state, use), Illegal):
            paid = sorted(spot for spot in odd if spot.area == "energy" and spot not in shown)
            refusal = Refusal(use, error, (*spots, *shown, *paid), (BESIDE,))
            yield story._replace(refusal=refusal)
