"""When a slip is named, and what becomes of it. Each is named once, and never from a poor fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.events import Answer, Cleared, Event, Game, Question, Ruling, Settled, Stood
from companion.referee import timing
from companion.referee.decoder import Decoder
from companion.referee.evidence.score import plain_faults
from companion.referee.hypothesis import Fault, Hypothesis, common_length
from companion.referee.layout import BESIDE, MARKERS, Site, area_of, spot_of
from companion.referee.output.moves import logged_moves, moves_after
from companion.referee.output.patience import has_lain_long_enough
from companion.referee.output.wording import doubted_power, illegal_move, ruling_on
from companion.referee.sensing.readings import Reading
from companion.rules.moves import Dismiss, Slip, Use
from vision.observation import SHIP, TRACKS

WILL_MEND, LEAVE_IT, MISREAD = "I will put it right", "Leave it as it is", "The camera is wrong"
JUST_LOGGED = 6  # moves
RECENT = 30  # steps, among which a slip may still be waiting to be named
LONGEST_DOUBT = 3  # later moves, after which a doubtful slip is asked about
POOR_FIT = 2  # plain faults that the leader leaves unexplained


@dataclass
class Named:
    """A slip that has been ruled on or asked about, until it is put right or stands."""

    readings: set[Reading]
    ruling: Ruling
    time: float
    question: int | None = None  # the entry that asked, if the player was not accused
    closed: bool = False  # it was withdrawn or overruled, and is not to be named again
    last_held: float = timing.NEVER  # when the leader last had it

    @property
    def sites(self) -> set[Site]:
        return {reading.site for reading in self.readings}


def faults_of(hypothesis: Hypothesis) -> Iterator[tuple[int, Fault]]:
    """Its recent slips that have yet to stand, each with its index."""
    steps = hypothesis.steps
    for index in range(max(0, len(steps) - RECENT), len(steps)):
        fault = steps[index].fault
        if (
            fault
            and not (fault.stood or steps[index].fixed)
            and isinstance(steps[index].move, Slip)
        ):
            yield index, fault


def _blamed_index(hypothesis: Hypothesis, index: int) -> int:
    """Of the move that the slip at that index spoilt, or else of the slip itself."""
    fault = hypothesis.steps[index].fault
    for earlier in reversed(range(index)):
        if fault and hypothesis.steps[earlier].footprint is fault.blamed:
            return earlier
    return index


def _finds_fault(hypothesis: Hypothesis, readings: set[Reading]) -> bool:
    return any(not readings.isdisjoint(fault.readings) for _, fault in faults_of(hypothesis))


class Accuser:
    def __init__(self, decoder: Decoder) -> None:
        self._decoder, self._sensor = decoder, decoder.sensor
        self.named: list[Named] = []
        # Rulings that stand in the log with no slip behind them yet, and since when: the app was
        # restarted, or the player undid an answer.
        self._inherited: dict[Ruling, float] = {}

    @property
    def is_busy(self) -> bool:
        waiting = any(not named.closed for named in self.named)
        return waiting or bool(self._inherited) or any(faults_of(self._decoder.leader))

    def follow_up(self, game: Game, last_call: bool) -> list[Event]:
        """On the slips that have been named: each is put right, is withdrawn, or stands."""
        events: list[Event] = []
        leader, now = self._decoder.leader, self._sensor.time
        accounted_for = [named.ruling for named in self.named]
        for named in self.named[:]:
            self._follow_the_marker(named)
            held = [
                i for i, fault in faults_of(leader) if not named.readings.isdisjoint(fault.readings)
            ]
            unchanged = all(self._is_current(reading) for reading in named.readings)
            if held:
                named.last_held = now
                ended = last_call or leader.has_ended
                if self._stands(held[0], named.time, ended):
                    events += self._let_stand(named, game)
            elif named.closed:
                # It is remembered for as long as it could take the lead again.
                if not unchanged and not self._has_a_chance(named):
                    self.named.remove(named)
            elif now - named.last_held >= self._patience(named, unchanged):
                named.closed = True
                events += self._closing(named, Cleared(named.ruling, withdrawn=unchanged), game)
        return events + self._clear_inherited(game, accounted_for)

    def _follow_the_marker(self, named: Named) -> None:
        """A marker that has moved on, and is still wrong, is no new slip."""
        markers = named.sites & set(TRACKS)
        for _, fault in faults_of(self._decoder.leader):
            if fault.sites & markers and not (named.closed or self._is_named(fault)):
                named.readings.update(fault.readings)

    def _patience(self, named: Named, unchanged: bool) -> float:
        """For how long the leader must lack the slip, before it is taken to be gone."""
        sites = named.sites
        if any(self._sensor.can_read(site) and not self._sensor.is_visible(site) for site in sites):
            return timing.PATIENCE
        return timing.LEFT_ALONE if unchanged else timing.SETTLED

    def _has_a_chance(self, named: Named) -> bool:
        return any(_finds_fault(rival, named.readings) for rival in self._decoder.hypotheses)

    def _clear_inherited(self, game: Game, accounted_for: list[Ruling]) -> list[Event]:
        """One is cleared once the table has been looked at, if its slip is not found again."""
        sensor, leader = self._sensor, self._decoder.leader
        self._inherited = {
            ruling: self._inherited.get(ruling, sensor.time)
            for ruling in game.rulings
            if ruling not in accounted_for
        }
        if not (self._inherited and sensor.seen.shows_board):
            return []
        faults = [fault for _, fault in faults_of(leader)]
        if not all(self._is_named(fault) for fault in faults):
            return []
        # A slip is in the log already if a die was placed before it could be ruled on.
        logged = {move.rule for move in logged_moves(game)[-JUST_LOGGED:] if isinstance(move, Slip)}
        return [
            Stood(ruling) if ruling.rule in logged else Cleared(ruling, withdrawn=bool(faults))
            for ruling, since in self._inherited.items()
            if sensor.time - since >= 2 * timing.LEFT_ALONE
        ]

    def _is_named(self, fault: Fault) -> bool:
        return any(not named.readings.isdisjoint(fault.readings) for named in self.named)

    def _is_current(self, reading: Reading) -> bool:
        sensor = self._sensor
        if area_of(reading.site) == BESIDE:
            return any(die.reading is reading for die in sensor.loose.lying)
        return sensor.readings.get(reading.site) is reading

    def _stands(self, index: int, named_at: float, ended: bool) -> bool:
        """Whether play has moved on from that slip since it was named, or has ended."""
        leader = self._decoder.leader
        later, fault = moves_after(leader, index), leader.steps[index].fault
        if ended:  # a last knock is more likely the start of packing up
            return bool(later or (fault and (fault.blamed or fault.refusal)))
        settled = self._sensor.time - timing.SETTLED  # a ghost of a move is none
        return any(named_at < step.time <= settled for step in later)

    def _let_stand(self, named: Named, game: Game) -> list[Event]:
        self._mark_as_standing(named)
        return [Stood(named.ruling)] if named.ruling in game.rulings else []

    def _mark_as_standing(self, named: Named) -> None:
        """Hypotheses that deny a slip which stands are dropped, so that it is never unsaid."""
        decoder, sites = self._decoder, named.sites
        agreeing, faults = [], []
        for hypothesis in decoder.hypotheses:
            # A piece may have moved on since, so the same slip may rest on another reading of it.
            alike = [fault for _, fault in faults_of(hypothesis) if fault.sites & sites]
            same = [fault for fault in alike if not named.readings.isdisjoint(fault.readings)]
            if alike:
                agreeing.append(hypothesis)
                faults += same or alike[:1]
        for fault in faults:
            fault.stood = True
        decoder.hypotheses = agreeing or decoder.hypotheses
        self.named.remove(named)

    def _closing(self, named: Named, event: Cleared, game: Game) -> list[Event]:
        if named.question is not None:
            return [Settled(named.question, "The table showed it")]
        return [event] if named.ruling in game.rulings else []

    def due(self, last_call: bool) -> tuple[int, Fault] | None:
        """The leader's first slip that it is time to name, with its index."""
        leader = self._decoder.leader
        for index, fault in faults_of(leader):
            if self._is_named(fault) or self._take_over_ruling(index, fault):
                continue
            later = moves_after(leader, _blamed_index(leader, index))
            if last_call and later:
                return index, fault
            # While rooms are being resolved, the next one may still explain the table.
            moved_on = any(not isinstance(step.move, Use | Dismiss) for step in later)
            if not has_lain_long_enough(leader, index, self._sensor, moved_on):
                continue
            if self._is_likely(fault) or self._sensor.at_rest or len(later) >= LONGEST_DOUBT:
                return index, fault
        return None

    def _is_likely(self, fault: Fault) -> bool:
        """A rival that has another new slip in its place agrees that a rule was broken."""
        readings, decoder = set(fault.readings), self._decoder
        known = {reading for _, own in faults_of(decoder.leader) for reading in own.readings}
        agreeing = []
        for hypothesis in decoder.hypotheses:
            others = [own for _, own in faults_of(hypothesis) if known.isdisjoint(own.readings)]
            agreeing.append(_finds_fault(hypothesis, readings) or bool(others))
        return decoder.share(agreeing) >= timing.LIKELY

    def _take_over_ruling(self, index: int, fault: Fault) -> bool:
        """Ties the slip to a ruling that stands in the log already. False if none names it."""
        slip, now = self._decoder.leader.steps[index].move, self._sensor.time
        assert isinstance(slip, Slip)
        spots = {spot_of(reading.site, reading.label) for reading in fault.readings}
        for ruling in self._inherited:
            if slip.rule == ruling.rule or spots.intersection(ruling.spots):
                self.named.append(Named(set(fault.readings), ruling, now, last_held=now))
                del self._inherited[ruling]
                return True
        return False

    def name(self, index: int, fault: Fault, game: Game) -> Event:
        """A ruling or, where the player should not be accused, a question."""
        leader, now = self._decoder.leader, self._sensor.time
        logged, last = logged_moves(game), index
        if not leader.steps[index].footprint.changed:
            last = illegal_move(leader, index)
        follows = common_length(logged, leader.moves) == len(logged)
        moves = tuple(leader.moves[len(logged) : last + 1]) if follows else ()
        ruling = ruling_on(leader, index, moves)
        named = Named(set(fault.readings), ruling, now, last_held=now)
        self.named.append(named)
        doubt = self._doubt(index, fault)
        if doubt is None:
            return ruling
        named.question = len(game.entries)
        answers = Answer(WILL_MEND), Answer(LEAVE_IT, moves=moves), Answer(MISREAD)
        return Question(f"{ruling.message} {doubt}", ruling.spots, answers)

    def _doubt(self, index: int, fault: Fault) -> str | None:
        """Why the player should be asked, and not accused."""
        leader, sensor = self._decoder.leader, self._sensor
        step = leader.steps[index]
        assert isinstance(step.move, Slip)
        played = fault.blamed
        if fault.refusal:
            played = leader.steps[illegal_move(leader, index)].footprint
        before = step.footprint.before if fault.refusal or not played else played.before
        if played and (power := doubted_power(before, played.move, step.move.rule)):
            return f"We read {power.name} so: {power.wording} Does your copy say otherwise?"
        if any(r.site in MARKERS and r.site not in sensor.moved for r in fault.readings) and all(
            reading.site in sensor.seen.unproven for reading in fault.readings
        ):
            return "The camera has never seen that piece move. Have you moved it?"
        if SHIP in sensor.unread and any(reading.site in MARKERS for reading in fault.readings):
            return "The camera cannot see the sky, so the game may have gone otherwise there."
        if step.time - sensor.regained_at < timing.STILL:
            return "The camera did not see how this came about."
        if len(plain_faults(leader)) >= POOR_FIT:
            return "The camera cannot make out all of the table."
        return None if self._is_likely(fault) else "The camera is not sure of this."

    def allowed(self, ruling: Ruling) -> None:
        """The player has let the slip stand."""
        for named in [named for named in self.named if named.ruling == ruling]:
            self._mark_as_standing(named)

    def forget(self, rulings: Sequence[Ruling]) -> None:
        """The log has changed under these and under any question, so the table is judged anew."""
        self.named = [
            named for named in self.named if named.ruling not in rulings and named.question is None
        ]

    def answered(self, question: int, misread: bool) -> None:
        for named in [named for named in self.named if named.question == question]:
            named.question = None
            if misread:
                self.overruled(named.ruling)

    def overruled(self, ruling: Ruling) -> None:
        """The player says that the readings behind the slip are wrong."""
        decoder = self._decoder
        for named in [named for named in self.named if named.ruling == ruling]:
            self.named.remove(named)
            held = [
                i for i, f in faults_of(decoder.leader) if not named.readings.isdisjoint(f.readings)
            ]
            innocent = [h for h in decoder.hypotheses if not _finds_fault(h, named.readings)]
            for reading in named.readings:
                self._sensor.mute(reading)
            decoder.restart(innocent or [decoder.leader.until(held[0])])
