"""A beam search over hypotheses. For each observation: count the evidence, extend, and prune."""

import math
from heapq import heappop, heappush, nsmallest
from itertools import count
from typing import NamedTuple

from companion.referee import timing, transitions
from companion.referee.evidence.score import count_in, doubtful_cost, odd_readings, refund, weigh
from companion.referee.hypothesis import Hypothesis, Mismatch
from companion.referee.layout import SKY
from companion.referee.sensing.readings import PLAIN
from companion.referee.sensing.sensor import Sensor
from companion.referee.transitions.rolls import filled_in
from companion.rules import Move
from companion.rules.moves import Invoke
from vision.observation import Observation

BEAM = 13.0  # a hypothesis that trails by more is dropped
FAVOURITES = 2
TIE = 1e-6  # of two that tie, the older stays
OFF_THE_LOG = 1.0  # the lead that a hypothesis needs to have the log rewritten
RESCORE_EVERY = 0.25  # seconds, since an excuse can run out while nothing moves


class Limits(NamedTuple):
    kept: int = 20  # hypotheses
    promising: float = 5.0  # one whose cost alone trails by more is not extended
    narrow: int = 120  # new hypotheses for one observation
    wide: int = 1500  # the same, before anyone is accused

    def times(self, factor: int) -> "Limits":
        return Limits(self.kept * factor, BEAM, self.narrow * factor, self.wide * factor)


def _merge_key(hypothesis: Hypothesis) -> object:
    """Hypotheses with the same key have the same future."""
    steps, state = hypothesis.steps, hypothesis.state
    position = steps[-1].footprint.position if steps else state
    owed = frozenset((p.change.part, p.overdue, p.undoing) for p in hypothesis.pending)
    dice = state.phase == "dice" and (len(hypothesis.throw.dice), hypothesis.throw.unthrown)
    return position, owed, dice, hypothesis.packed_up


def _calls_on_powers_for_nothing(hypothesis: Hypothesis, leader: Hypothesis) -> bool:
    if hypothesis.layout != leader.layout or hypothesis.state.phase != leader.state.phase:
        return False
    if hypothesis.state.unplaced != leader.state.unplaced:
        return False
    own, leaders = (sum(isinstance(m, Invoke) for m in h.moves) for h in (hypothesis, leader))
    return own > leaders


def _has_news(hypothesis: Hypothesis, odd: list[Mismatch]) -> bool:
    """Whether the odd readings differ from those that it was last extended for. It notes them.

    A doubtful reading is news only once, however often a hand hides and uncovers it.
    """
    now = {(mismatch.reading, round(mismatch.cost)) for mismatch in odd}
    before = hypothesis.extended_for
    doubtful = {
        (reading, cost) for reading, cost in before if cost < PLAIN and reading.site.startswith(SKY)
    }
    hypothesis.extended_for = now | doubtful
    return bool(now) and hypothesis.extended_for != before


class Decoder:
    def __init__(self, sensor: Sensor, limits: Limits) -> None:
        self.sensor, self._limits = sensor, limits
        self.hypotheses: list[Hypothesis] = []  # the leader first
        self.logged: list[Move] = []
        self._scored_at = timing.NEVER

    @property
    def leader(self) -> Hypothesis:
        return self.hypotheses[0]

    def _rank(self, hypothesis: Hypothesis) -> float:
        return hypothesis.score + (0.0 if hypothesis.begins_with(self.logged) else OFF_THE_LOG)

    def restart(self, hypotheses: list[Hypothesis]) -> None:
        for hypothesis in hypotheses:
            weigh(hypothesis, self.sensor)
        self.hypotheses = sorted(hypotheses, key=self._rank)
        self._scored_at = self.sensor.time

    def see(self, seen: Observation) -> bool:
        """Counts the evidence. True if the scores may have changed."""
        if ended := self.sensor.update(seen):
            for hypothesis in self.hypotheses:
                count_in(hypothesis, ended)
        waiting = self._scored_at < seen.time - self.sensor.quiet + timing.LEFT_ALONE
        if self.sensor.changed or (waiting and seen.time >= self._scored_at + RESCORE_EVERY):
            self.restart(self.hypotheses)
            return True
        return False

    def extend(self, wide: bool = False) -> None:
        """Adds the steps that might explain the table, to the best hypotheses first."""
        best: dict[object, Hypothesis] = {}
        queue: list[tuple[float, int, object, Hypothesis]] = []
        order, least, noise = count(), math.inf, 0.0

        def add(hypothesis: Hypothesis, first: bool = False) -> None:
            nonlocal least, noise
            key = _merge_key(hypothesis)
            if key not in best or self._rank(hypothesis) < self._rank(best[key]) - TIE:
                best[key] = hypothesis
                turn = -math.inf if first else hypothesis.score
                heappush(queue, (turn, next(order), key, hypothesis))
                if hypothesis.score < least:
                    least, noise = hypothesis.score, doubtful_cost(hypothesis)

        # Those that led until now go first, as the news may suit a poor rival by chance.
        until_now = nsmallest(FAVOURITES, self.hypotheses, key=lambda hypothesis: hypothesis.cost)
        for hypothesis in self.hypotheses:
            add(self._completed(hypothesis), first=hypothesis in until_now)
        budget = self._limits.wide if wide else self._limits.narrow
        while queue and budget > 0:
            _, _, key, parent = heappop(queue)
            most_back = sum(parent.paid.values())  # further steps may have it refunded
            # The doubtful readings that the best has left unexplained will be left by all.
            best_hope = parent.cost - most_back + noise
            if best[key] is not parent or best_hope > least + self._limits.promising:
                continue
            odd = odd_readings(parent)
            if not (_has_news(parent, odd) or (wide and odd)):
                continue
            for child in transitions.successors(parent, odd, self.sensor, wide):
                if child.cost - most_back < least + BEAM:
                    refund(weigh(child, self.sensor), parent)
                    add(self._completed(child))
                    budget -= 1
        self._prune(list(best.values()))

    def _completed(self, hypothesis: Hypothesis) -> Hypothesis:
        full = filled_in(hypothesis, self.sensor)
        return hypothesis if full is hypothesis else weigh(full, self.sensor)

    def _prune(self, found: list[Hypothesis]) -> None:
        # A slip is announced together with its move, or not at all.
        found = [hypothesis for hypothesis in found if not hypothesis.state.breaking] or found
        found.sort(key=self._rank)
        leader = found[0]
        kept = [hypothesis for hypothesis in found if hypothesis.score < leader.score + BEAM]
        if leader.state.board.powers:
            kept = [h for h in kept if not _calls_on_powers_for_nothing(h, leader)]
        self.hypotheses = kept[: self._limits.kept]
        # The log itself stays, however badly it fits, as a long move may yet explain everything.
        logged = next(filter(self._is_the_log, found), None)
        if logged and logged not in self.hypotheses:
            self.hypotheses.append(logged)

    def _is_the_log(self, hypothesis: Hypothesis) -> bool:
        """A roll is logged only with its first placement, so it may have one more."""
        unlogged = hypothesis.steps[len(self.logged) :]
        only_rolled = all(step.footprint.outcome.beside_the_board for step in unlogged)
        return only_rolled and hypothesis.begins_with(self.logged)

    def beginning_with(self, moves: list[Move]) -> list[Hypothesis]:
        return [h for h in self.hypotheses if h.begins_with(moves)]

    def close_rivals(self) -> list[Hypothesis]:
        limit = self.leader.score + timing.CLOSE
        return [rival for rival in self.hypotheses[1:] if rival.score < limit]

    def share(self, holding: list[bool]) -> float:
        """Of all the likelihood, that of the hypotheses which are flagged."""
        weights = [math.exp(self.leader.score - rival.score) for rival in self.hypotheses]
        return sum(w for w, holds in zip(weights, holding, strict=True) if holds) / sum(weights)

    def __str__(self) -> str:
        lines = []
        for hypothesis in self.hypotheses[:8]:
            moves = ", ".join(map(str, hypothesis.moves[-6:]))
            owed = " ".join(
                f"{p.change.part}{'!' if p.overdue else ''}" for p in hypothesis.pending
            )
            odd = " ".join(
                f"{kind}={reading.site}/{reading.label}/{cost:.1f}"
                for reading, kind, cost in odd_readings(hypothesis)
            )
            packed = " (packed up)" if hypothesis.packed_up else ""
            lines.append(f"{hypothesis.score:6.1f} {moves}{packed} | owes {owed} | {odd}")
        return "\n".join(lines)
