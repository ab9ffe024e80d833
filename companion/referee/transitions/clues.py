"""The readings that a hypothesis does not explain, sorted by what they may be a sign of."""

from collections.abc import Iterator

from companion.referee.costs import Cost
from companion.referee.evidence.score import INNOCENT
from companion.referee.footprint import Footprint, legal, tried
from companion.referee.hypothesis import Fault, Hypothesis, Mismatch, Throw
from companion.referee.layout import BASE, BESIDE, EMPTY, area_of, is_worker
from companion.referee.sensing.readings import Reading
from companion.referee.sensing.sensor import Sensor
from companion.rules import Illegal, Move
from companion.rules.moves import Slip, Spawn
from companion.rules.steps.slips import OF_MOVES


class Clues:
    def __init__(
        self, hypothesis: Hypothesis, odd: list[Mismatch], sensor: Sensor, wide: bool
    ) -> None:
        self.hypothesis, self.state, self.sensor, self.wide = (
            hypothesis,
            hypothesis.state,
            sensor,
            wide,
        )
        self.odd = odd
        self.kinds = {mismatch.kind for mismatch in odd}
        self.faults = [mismatch for mismatch in odd if mismatch.kind not in INNOCENT]
        self.beside = [m.reading for m in self.faults if area_of(m.reading.site) == BESIDE]
        self.on_board = [m.reading for m in self.faults if m.reading not in self.beside]
        self.sites = {reading.site for reading in self.on_board}
        self.lifted = {m.reading.site for m in odd if m.kind in (Cost.LIFTED, Cost.UNUSED)}
        self.dice = [reading for reading in self.on_board if reading.die]
        self.dice.sort(key=lambda reading: reading.since)
        self.new_workers = [
            reading
            for reading in self.dice
            if is_worker(reading.label)
            and not is_worker(hypothesis.layout.get(reading.site, EMPTY))
        ]

    @property
    def off_the_base(self) -> list[Reading]:
        return [reading for reading in self.on_board if area_of(reading.site) != BASE]

    def explained_by(self, footprint: Footprint) -> tuple[Reading, ...]:
        return tuple(reading for reading in self.on_board if reading.site in footprint.sites)

    def then(self, footprint: Footprint, *costs: Cost, throw: Throw | None = None) -> Hypothesis:
        if not footprint.outcome.validated:
            costs = (*costs, Cost.WAIVED)
        return self.hypothesis.paying(*costs).then(footprint, self.sensor.time, throw)

    def if_legal(self, move: Move, *costs: Cost) -> Iterator[Hypothesis]:
        if footprint := legal(self.state, move):
            yield self.then(footprint, *costs)

    def despite_the_rules(
        self, move: Move, readings: tuple[Reading, ...], throw: Throw | None = None
    ) -> Hypothesis | None:
        """The illegal move after a slip for each rule that it breaks, up to three."""
        hypothesis, time = self.hypothesis, self.sensor.time
        powers = {power.id for power in self.state.board.powers}
        first = Cost.ILLEGAL_LAUNCH if isinstance(move, Spawn) else Cost.ILLEGAL_MOVE
        for cost in (first, Cost.SECOND_RULE, Cost.SECOND_RULE):
            refusal = tried(hypothesis.state, move)
            if not isinstance(refusal, Illegal) or refusal.rule not in OF_MOVES | powers:
                return None
            if (slip := legal(hypothesis.state, Slip(refusal.rule))) is None:
                return None
            fault = Fault(readings, refusal=refusal.message)
            hypothesis = hypothesis.paying(cost).then(slip, time, fault=fault)
            if footprint := legal(hypothesis.state, move):
                return hypothesis.then(footprint, time, throw)
        return None
