"""Observations to events: one decoder, and what is logged and said of it. See docs/referee.md."""

from collections.abc import Iterable

from companion.events import (
    Entry,
    Event,
    Game,
    PutBack,
)
from companion.referee import timing
from companion.referee.costs import Cost
from companion.referee.decoder import Decoder, Limits
from companion.referee.evidence.score import odd_readings, plain_faults, weigh
from companion.referee.hypothesis import Hypothesis, common_length
from companion.referee.layout import BESIDE, SKY, area_of
from companion.referee.log_reader import LogReader
from companion.referee.output import questions
from companion.referee.output.moves import CERTAIN, MoveWriter, logged_moves
from companion.referee.output.rulings import Accuser, faults_of
from companion.referee.sensing.readings import PLAIN, Reading
from companion.referee.sensing.sensor import Sensor
from companion.referee.transitions.unknown import least_adoption
from companion.rules import Move, State
from companion.rules.engine import owed
from companion.rules.moves import Roll
from vision.observation import DICE, TRACKS, Observation

LAST_WORDS = 4  # times that it speaks at the end, as a slip is named first and then logged
RETHINK = 0.19  # seconds between thoughts about a table that has not changed
DIE_MISSING = (Cost.LIFTED, Cost.UNUSED)


class Referee:
    def __init__(self, markers: bool = True, limits: Limits | None = None) -> None:
        """Without `markers`, the player leaves the three tracks to the app."""
        self._sensor = Sensor(() if markers else TRACKS)
        self.decoder = Decoder(self._sensor, limits or Limits())
        self._writer = MoveWriter(self.decoder)
        self._accuser = Accuser(self.decoder)
        self._asker = questions.Asker(self.decoder)
        self._log_reader = LogReader(self.decoder, self._accuser, self._asker)
        self.packed_up = False  # the game has been swept off the board, and is not followed
        self._game: Game | None = None  # as the referee's own last events leave it
        self._searched_widely: set[Reading] = set()  # the readings that it has been done for
        self._thought_at = self._gap_asked_about = timing.NEVER
        self._calm = False  # there is nothing to wait for until the table changes
        # The latest position of the log on which all hypotheses that count have agreed.
        self.final_position: State | None = None

    def provisional_roll(self, game: Game) -> Move | None:
        """The roll that lies on the table. It is recorded once one of its dice is placed."""
        if not (self.decoder.hypotheses and game.state.roll_due) or self.packed_up:
            return None
        for step in self.decoder.leader.steps[len(game.outcomes) :][:1]:
            whole = isinstance(step.move, Roll) and len(step.throw.dice) == len(step.move.dice)
            if whole and step.footprint.before == game.state:
                return step.move
        return None

    @property
    def cost(self) -> float:
        """Of the best account of all that it has seen. Lower is likelier."""
        return self.decoder.leader.score

    @property
    def saw_a_marker_move(self) -> bool:
        return not self._sensor.moved.isdisjoint(TRACKS)

    def table_as_it_lies(self, game: Game) -> Move | None:
        """The move that would make the game agree with what the camera last saw, if any."""
        return least_adoption(game.state, self._sensor.with_all_that_it_sees())

    @property
    def position_at_rest(self) -> State | None:
        """The position that the table shows just now, if no move is half made or amiss."""
        seen = self._sensor.seen
        if not self.decoder.hypotheses or seen.moving or not seen.shows_board:
            return None
        leader = self.decoder.leader
        return None if leader.pending or odd_readings(leader) else leader.state

    def observe(self, seen: Observation, game: Game) -> list[Event]:
        """The events that this observation calls for. The caller adds them all to the game."""
        sensor, decoder = self._sensor, self.decoder
        news = decoder.see(seen) or not self._knows(game)
        self._take_up(game)
        if game.putting_back:
            return self._wait_for_the_pieces(game)
        if DICE in sensor.unread or self._stays_packed_up(game):
            return []
        if not news and (self._calm or seen.time < self._thought_at + RETHINK):
            return []
        self._thought_at = seen.time
        if game.state.phase != "over":
            decoder.extend(wide=sensor.has_just_regained_the_view and sensor.steady == 0)
            self._widen()
        if sensor.has_just_regained_the_view and sensor.steady < timing.SETTLED:
            self._calm = False
            return []  # several moves may have been made, and all of the table must be seen first
        return self._speak(game)

    def conclude(self, game: Game) -> list[Event]:
        """Reads the decoder out, when no more of the table will be seen."""
        if not self.decoder.hypotheses or self.packed_up:
            return []
        self._take_up(game)
        if game.state.phase != "over":
            self.decoder.extend(wide=True)
        events: list[Event] = []
        for _ in range(LAST_WORDS):
            said = self._speak(game, last_call=True)
            if not said:
                break
            assert self._game
            events, game = events + said, self._game
        return events

    def _widen(self) -> None:
        """Nobody is accused until the wide search has looked for a legal account."""
        sensor, leader = self._sensor, self.decoder.leader
        odd = {fault.reading for fault in plain_faults(leader)} - leader.paid.keys()
        for _, fault in faults_of(leader):
            if not (fault.blamed or fault.refusal):  # a knock is rarer than most rare moves
                odd.update(fault.readings)
        due = self._accuser.due(last_call=False)
        if due:
            odd.update(due[1].readings)
        if (due or sensor.steady >= timing.SETTLED) and not odd <= self._searched_widely:
            self._searched_widely |= odd
            self.decoder.extend(wide=True)

    def _speak(self, game: Game, last_call: bool = False) -> list[Event]:
        sensor, decoder, first = self._sensor, self.decoder, game

        def say(events: Iterable[Event]) -> None:
            nonlocal game
            for event in events:
                game = game.after(Entry(event, "camera", sensor.time))

        say(self._accuser.follow_up(game, last_call))
        if not decoder.leader.packed_up or sensor.at_rest or last_call:
            say(self._writer.events(game, last_call))
        if game.outcomes is not first.outcomes:
            self._note_the_log(game)
            say(self._unseen_play(first, game))
        say(self._writer.confirmations(game))
        if decoder.leader.packed_up:
            ships = any(area_of(site) == SKY for site in sensor.labels)
            self.packed_up = sensor.at_rest and not ships
        else:
            due = self._accuser.due(last_call)
            if due and (last_call or self._searched_widely.issuperset(due[1].readings)):
                say([self._accuser.name(*due, game)])
            say(self._asker.settle(game))
            say(self._asker.ask(game, last_call))
        self._take_stock(game)
        return [entry.event for entry in game.entries[len(first.entries) :]]

    def _take_stock(self, game: Game) -> None:
        """Notes whether there is anything left to wait for, and whether the log is final."""
        decoder, logged = self.decoder, logged_moves(game)
        leader = decoder.leader
        unlogged = leader.steps[common_length(logged, leader.moves) :]
        rolled = all(step.footprint.outcome.beside_the_board for step in unlogged)
        agrees = rolled and len(leader.steps) - len(unlogged) == len(logged)
        waiting = self._accuser.is_busy or self._asker.is_busy or owed(game.state)
        doubtful = decoder.close_rivals() or plain_faults(leader) or leader.packed_up
        self._game, self._calm = game, agrees and not (waiting or doubtful)
        same = [rival.begins_with(logged) for rival in decoder.hypotheses]
        settled = not (leader.packed_up or any(faults_of(leader)))
        if settled and decoder.share(same) >= CERTAIN:
            self.final_position = game.state

    def _unseen_play(self, before: Game, game: Game) -> list[Event]:
        """A question on the moves just logged, if they were made while the view was blocked."""
        sensor = self._sensor
        if sensor.time - sensor.regained_at >= 2 * timing.LEFT_ALONE:
            return []
        first = common_length(logged_moves(before), logged_moves(game))
        steps = self.decoder.leader.steps[first : len(game.outcomes)]
        unseen = [step for step in steps if step.time < sensor.regained_at + timing.STILL]
        if not unseen or self._gap_asked_about == sensor.regained_at:
            return []
        if (question := questions.on_unseen_play(list(steps), sensor.regained_at)) is None:
            return []
        self._gap_asked_about = sensor.regained_at
        return [question]

    def _note_the_log(self, game: Game) -> None:
        self.decoder.logged = logged_moves(game)
        if game.state.phase == "over":  # a piece that has yet to move will now be put away
            for hypothesis in self.decoder.beginning_with(self.decoder.logged):
                hypothesis.pending = ()
        self._sensor.tokens.update(token.spot for token in game.state.tokens)

    def _stays_packed_up(self, game: Game) -> bool:
        """Until every piece is back where the game has it."""
        if self.packed_up and self._sensor.changed:
            restored = weigh(self._log_reader.hypothesis_of(game), self._sensor)
            if not any(area_of(fault.reading.site) != BESIDE for fault in restored.mismatches):
                self.decoder.restart([restored])
                self.packed_up = False
        return self.packed_up

    def _wait_for_the_pieces(self, game: Game) -> list[Event]:
        """After a rewind, nothing counts as a move until the table shows the position again."""
        sensor = self._sensor
        if sensor.quiet < timing.SETTLED or not sensor.seen.shows_board:
            return []
        for reading, kind, cost in weigh(Hypothesis.at(game.state), sensor).mismatches:
            if area_of(reading.site) != BESIDE and (cost > PLAIN or kind in DIE_MISSING):
                return []
        return [PutBack()]

    def _knows(self, game: Game) -> bool:
        return self._game is not None and len(self._game.entries) == len(game.entries)

    def _take_up(self, game: Game) -> None:
        if not self._knows(game):
            self._note_the_log(game)
            self._log_reader.take_up(game, self._game)
            self._game, self._calm, self.packed_up = game, False, False
            self._searched_widely = set()
