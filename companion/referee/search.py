"""The rival stories: extended best first, merged where they meet, and pruned."""

import math
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

from companion.referee import prices
from companion.referee.proposals import Proposer
from companion.referee.scoring import Rival, Scorer
from companion.referee.story import Story, shared
from companion.rules.moves import Invoke, Roll, Use

MOST_RIVALS = 16
NARROW, WIDE, AFTER_A_GAP = 250, 1000, 8000  # how many stories are scored in one search
TIE = 0.01


def _unfinished(story: Story) -> bool:
    """A roll stays provisional, and is proposed anew each time, until something follows it."""
    index = story.last(Roll)
    return (
        index >= 0
        and story.steps[index].roll is not None
        and not any(step.act.spots for step in story.steps[index:])
    )


def _lasting(story: Story, logged: int) -> Story:
    """Without what is proposed anew each time: so is a room whose die had not yet been lifted."""
    later = enumerate(story.steps[logged:], logged)
    supposed = (at for at, step in later if step.inferred and isinstance(step.act.move, Use))
    return story.until(next(supposed, story.last(Roll) if _unfinished(story) else len(story.steps)))


def _key(story: Story) -> object:
    """Stories that agree in this have the same future."""
    seen = story.state.phase == "dice" and (bool(story.sighting.dice), story.sighting.became)
    return story.state, story.refusal and story.refusal.move, seen


def _adorns(rival: Story, better: Story) -> bool:
    """Whether it calls on more powers, to no visible end."""
    alike = rival.layout.looks == better.layout.looks and rival.state.phase == better.state.phase
    counts = (sum(isinstance(move, Invoke) for move in s.moves) for s in (rival, better))
    return alike and not better.refusal and next(counts) > next(counts)


class Search:
    def __init__(self, scorer: Scorer, proposer: Proposer) -> None:
        self._score, self._proposer = scorer, proposer
        self.rivals: list[Rival] = []  # the leader first
        self.logged: Story  # it is never dropped, however badly it fits for a while

    @property
    def leader(self) -> Rival:
        return self.rivals[0]

    def restart(self, stories: list[Story]) -> None:
        self.rivals = sorted(map(self._score, stories), key=lambda rival: rival.score)

    def rescore(self) -> None:
        self.restart([rival.story for rival in self.rivals])

    def run(self, budget: int) -> None:
        found: dict[object, Rival] = {}
        queue, ties, wide = list[tuple[float, int, Rival]](), count(), budget > NARROW
        least = math.inf

        def add(story: Story, parent: float = math.inf) -> None:
            nonlocal least, budget
            if story.cost > least + prices.WIDTH:
                return
            rival, key, budget = self._score(story), _key(story), budget - 1
            if key not in found or rival.score < found[key].score - TIE:
                found[key], least = rival, min(least, rival.score)
                # A step that fits much worse than no step is not built upon.
                if not story.refusal and rival.score - story.cost < parent + prices.OVERDUE + 1:
                    heappush(queue, (rival.score, next(ties), rival))

        logged = self._score(self.logged)
        self.logged, refusal = logged.story, self.leader.story.refusal
        moves = self.logged.moves
        for story in (self.logged, *(rival.story for rival in self.rivals)):
            add(_lasting(story, shared(story.moves, moves)))
        spots = {fault.spot for fault in (self.leader if wide else logged).plain}
        spots.update(refusal.spots if refusal else ())
        for story in self._proposer.second_thoughts(self.logged, spots, wide):
            add(story)
        while queue and budget > 0:
            score, _, rival = heappop(queue)
            hopeful = rival.story.cost < least + 2 * prices.DECISIVE
            if hopeful and found[_key(rival.story)] is rival:
                for story in self._proposer.next_steps(rival, wide):
                    add(story, math.inf if _unfinished(story) else score - rival.story.cost)
        kept = [r for r in found.values() if r.story.refusal or not _unfinished(r.story)]
        kept.sort(key=lambda rival: rival.score)
        kept = [rival for rival in kept if rival.score < kept[0].score + prices.WIDTH] or [logged]
        if logged.story.state.board.powers:
            kept = [r for r in kept if not _adorns(r.story, kept[0].story)]
        self.rivals = kept[:MOST_RIVALS]

    def forget_refuted(self) -> None:
        """At rest, if the leader fits all: or a later slip could make a refuted story fit again."""
        if not (self.leader.faults or self.leader.story.refusal):
            self.rivals = [rival for rival in self.rivals if not rival.plain]

    def close_rivals(self) -> list[Rival]:
        return [r for r in self.rivals[1:] if r.score < self.leader.score + prices.DECISIVE]

    def share(self, holds: Callable[[Rival], bool]) -> float:
        """Of all the rivals' likelihood, that of those for which this holds."""
        weights = [math.exp(self.leader.score - rival.score) for rival in self.rivals]
        return sum(w for w, r in zip(weights, self.rivals, strict=True) if holds(r)) / sum(weights)

    def __str__(self) -> str:
        lines = []
        for score, story, faults in self.rivals[:8]:
            told = [str(move) for move in story.moves[-7:]]
            told += [f"illegal: {story.refusal.move}"] if story.refusal else []
            unfit = " ".join(f"{f.kind.name.lower()}={f.spot}/{f.weight:.1f}" for f in faults)
            lines.append(f"{score:6.1f} = {story.cost:.1f} {', '.join(told)} | {unfit}")
        return "\n".join(lines)
