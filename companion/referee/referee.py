"""Observations to events: one decoder, and what is logged and said of it. See docs/referee.md."""

from collections.abc import Iterable

from companion.events import Answered, Cleared, Entry, Event, Game, MoveChange, Played, Stood
from companion.referee import timing
from companion.referee.decoder import Decoder, Limits
from companion.referee.evidence import odd_readings, plain_faults, weigh
from companion.referee.footprint import Footprint
from companion.referee.hypothesis import Hypothesis, Throw, common_length
from companion.referee.layout import BESIDE, SKY, area_of
from companion.referee.output import questions
from companion.referee.output.moves import CERTAIN, MoveWriter, logged_moves
from companion.referee.output.rulings import MISREAD, Accuser, faults_of
from companion.referee.readings import Reading
from companion.referee.sensor import Sensor
from companion.referee.transitions.unknown import adoptions
from companion.rules import Move, State, start
from companion.rules.engine import owed
from companion.rules.moves import Adopt, Roll
from vision.observation import DICE, TRACKS, Observation

RETHINK = 0.19  # seconds between thoughts about a table that has not changed
OFF_THE_LOG = 0.05  # what a hypothesis pays when a move that it lacks is logged, to break ties


class Referee:
    def __init__(self, markers: bool = True, limits: Limits | None = None) -> None:
        """Without `markers`, the player leaves the three tracks to the app."""
        self._sensor = Sensor(() if markers else TRACKS)
        self.decoder = Decoder(self._sensor, limits or Limits())
        self._writer = MoveWriter(self.decoder)
        self._accuser = Accuser(self.decoder)
        self._asker = questions.Asker(self.decoder)
        self.packed_up = False  # the game has been swept off the board, and is not followed
        self._game: Game | None = None  # as the referee's own last events leave it
        self._searched_widely: set[Reading] = set()  # those that it was done for
        self._thought_at = timing.NEVER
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
        """The move that would make the game agree with what the camera last saw."""
        return next((footprint.move for footprint in adoptions(game.state, self._sensor)), None)

    def observe(self, seen: Observation, game: Game) -> list[Event]:
        """The events that this observation calls for. The caller adds them all to the game."""
        sensor, decoder = self._sensor, self.decoder
        news = decoder.see(seen)
        if self._game is None or len(self._game.entries) != len(game.entries):
            self._take_up(game)
            news = True
        if DICE in sensor.unread or self._stays_packed_up(game):
            return []
        if not news and (self._calm or seen.time < self._thought_at + RETHINK):
            return []
        self._thought_at = seen.time
        if game.state.phase != "over":
            decoder.extend()
            self._widen()
        return self._speak(game)

    def conclude(self, game: Game) -> list[Event]:
        """Reads the decoder out, when no more of the table will be seen."""
        if not self.decoder.hypotheses or self.packed_up:
            return []
        if self._game is None or len(self._game.entries) != len(game.entries):
            self._take_up(game)
        if game.state.phase != "over":
            self.decoder.extend(wide=True)
        return self._speak(game, last_call=True)

    def _widen(self) -> None:
        """Nobody is accused until the wide search has looked for a legal story."""
        sensor, leader = self._sensor, self.decoder.leader
        odd = {fault.reading for fault in plain_faults(leader)} - leader.counted.keys()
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

        say(self._accuser.follow_up(game))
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
        self._rest(game)
        return [entry.event for entry in game.entries[len(first.entries) :]]

    def _rest(self, game: Game) -> None:
        decoder, logged = self.decoder, logged_moves(game)
        leader = decoder.leader
        unlogged = leader.steps[common_length(logged, leader.moves) :]
        rolled = all(step.footprint.outcome.beside_the_board for step in unlogged)
        agrees = rolled and len(leader.steps) - len(unlogged) == len(logged)
        waiting = self._accuser.is_busy or self._asker.is_busy or owed(game.state)
        doubtful = decoder.close_rivals() or plain_faults(leader) or leader.packed_up
        self._game, self._calm = game, agrees and not (waiting or doubtful)
        same = [rival.moves[: len(logged)] == logged for rival in decoder.hypotheses]
        settled = not (leader.packed_up or any(faults_of(leader)))
        if settled and decoder.share(same) >= CERTAIN:
            self.final_position = game.state

    def _unseen_play(self, before: Game, game: Game) -> list[Event]:
        sensor = self._sensor
        if not 0 <= sensor.time - sensor.regained_at < 2 * timing.LEFT_ALONE:
            return []
        first = common_length(logged_moves(before), logged_moves(game))
        steps = self.decoder.leader.steps[first : len(game.outcomes)]
        unseen = [step for step in steps if step.time < sensor.regained_at + timing.STILL]
        return list(filter(None, [questions.on_unseen_play(list(steps)) if unseen else None]))

    def _note_the_log(self, game: Game) -> None:
        """Of two hypotheses that fit alike, the one in the log stays there."""
        logged = logged_moves(game)
        self._sensor.tokens.update(token.spot for token in game.state.tokens)
        for hypothesis in self.decoder.hypotheses:
            if hypothesis.moves[: len(logged)] != logged:
                hypothesis.cost += OFF_THE_LOG
                hypothesis.score += OFF_THE_LOG

    def _stays_packed_up(self, game: Game) -> bool:
        """Until every piece is back where the game has it."""
        if self.packed_up and self._sensor.changed:
            restored = weigh(self._from_log(game), self._sensor)
            if not any(area_of(fault.reading.site) != BESIDE for fault in restored.mismatches):
                self.decoder.restart([restored])
                self.packed_up = False
        return self.packed_up

    def _take_up(self, game: Game) -> None:
        """Takes in the log, and whatever has been added to it that the referee did not say."""
        sensor, decoder, known = self._sensor, self.decoder, self._game
        entries = game.entries[len(known.entries) :] if known else ()
        news = [entry.event for entry in entries]
        self._game, self._calm, self._searched_widely = game, False, set()
        for state in (start(game.board), *(outcome.after for outcome in game.outcomes)):
            sensor.tokens.update(token.spot for token in state.tokens)
        changes = [event for event in news if isinstance(event, MoveChange)]
        answers = [event.label for event in news if isinstance(event, Answered)]
        if known is None or changes or game.board is not known.board:
            self._follow_log(
                game, trust_the_table=bool(changes) and isinstance(changes[-1], Played)
            )
        elif answers:  # the player has vouched for the log as far as it was asked about
            vouched = logged_moves(game)[: self._asker.asked_until]
            agreeing = [h for h in decoder.hypotheses if h.moves[: len(vouched)] == vouched]
            decoder.restart(agreeing or [self._from_log(game)])
        for event in news:
            if isinstance(event, Cleared):
                self._accuser.overruled(event.ruling)
            elif isinstance(event, Stood):
                self._accuser.allowed(event.ruling)
        if known and answers and (asked := known.question_id) is not None:
            self._asker.answered(asked, answers[-1])
            self._accuser.answered(asked, answers[-1] == MISREAD)

    def _follow_log(self, game: Game, trust_the_table: bool) -> None:
        """The camera never revises what the player has entered, or anything before it."""
        decoder, logged = self.decoder, logged_moves(game)
        adopted = max((n for n, move in enumerate(logged, 1) if isinstance(move, Adopt)), default=0)
        fixed, started = max(game.confirmed, adopted), not decoder.hypotheses
        agreeing = [h for h in decoder.hypotheses if h.moves[: len(logged)] == logged]
        if not (agreeing and trust_the_table) or agreeing[0].state.board is not game.board:
            agreeing = [self._from_log(game)]
        for hypothesis in agreeing:
            settled = (step._replace(fixed=True) for step in hypothesis.steps[:fixed])
            hypothesis.steps = (*settled, *hypothesis.steps[fixed:])
        decoder.restart(agreeing)
        self._asker.asked_until, self.packed_up = fixed, False
        if not (trust_the_table or started):  # or the camera would log the same again
            for mismatch in odd_readings(decoder.leader):
                self._sensor.mute(mismatch.reading)
            decoder.restart(agreeing)

    def _from_log(self, game: Game) -> Hypothesis:
        """The log, with what was seen of as many of its moves as some hypothesis has."""
        sensor, logged = self._sensor, logged_moves(game)
        known = [h for h in self.decoder.hypotheses if h.state.board is game.board]
        hypothesis = Hypothesis.at(start(game.board))
        if known:
            closest = max(known, key=lambda h: common_length(logged, h.moves))
            hypothesis = closest.until(common_length(logged, closest.moves))
            hypothesis.packed_up = False
        lying = frozenset(die.identity for die in sensor.loose.lying)
        for outcome in game.outcomes[len(hypothesis.steps) :]:
            if not known or isinstance(outcome.move, Adopt):  # only the last move can be owed
                hypothesis.pending = ()
            throw = Throw((), lying) if outcome.after.roll_due else Throw(entered=True)
            hypothesis = hypothesis.then(Footprint(outcome), sensor.time, throw)
        return hypothesis
