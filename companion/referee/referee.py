"""Observations to events: one decoder, and what is logged and said of it. See docs/referee.md."""

from collections.abc import Iterable

from companion.events import (
    Agreed,
    Answered,
    Cleared,
    Entry,
    Event,
    Game,
    MoveChange,
    Played,
    PutBack,
    Retracted,
)
from companion.referee import timing
from companion.referee.costs import Cost
from companion.referee.decoder import Decoder, Limits
from companion.referee.evidence import PLAIN, odd_readings, plain_faults, weigh
from companion.referee.footprint import Footprint
from companion.referee.hypothesis import Hypothesis, Throw, common_length
from companion.referee.layout import BESIDE, SKY, Site, area_of
from companion.referee.output import questions
from companion.referee.output.moves import CERTAIN, MoveWriter, logged_moves
from companion.referee.output.rulings import MISREAD, Accuser, faults_of
from companion.referee.readings import Reading
from companion.referee.sensor import Sensor
from companion.referee.transitions.unknown import least_adoption
from companion.rules import Move, State, start
from companion.rules.engine import owed
from companion.rules.moves import Adopt, Roll
from vision.observation import DICE, TRACKS, Observation

RETHINK = 0.19  # seconds between thoughts about a table that has not changed
DIE_MISSING = (Cost.LIFTED, Cost.UNUSED)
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
        self._muted_by_answers: list[set[Site]] = []  # for each of the player's, to undo it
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
        news = decoder.see(seen)
        if self._game is None or len(self._game.entries) != len(game.entries):
            self._take_up(game)
            news = True
        if game.putting_back:
            return self._wait_for_the_pieces(game)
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

    def _wait_for_the_pieces(self, game: Game) -> list[Event]:
        """After a rewind, nothing counts as a move until the table shows the position again."""
        sensor = self._sensor
        if sensor.quiet < timing.SETTLED or not sensor.seen.shows_board:
            return []
        for reading, kind, cost in weigh(Hypothesis.at(game.state), sensor).mismatches:
            if area_of(reading.site) != BESIDE and (cost > PLAIN or kind in DIE_MISSING):
                return []
        return [PutBack()]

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
        agreed = [event for event in news if isinstance(event, Agreed | Retracted | PutBack)]
        if known and agreed:
            self._heed(agreed, game, moves_changed=bool(changes))
        elif known is None or changes or game.board is not known.board:
            self._follow_log(
                game, trust_the_table=bool(changes) and isinstance(changes[-1], Played)
            )
        elif answers:  # the player has vouched for the log as far as it was asked about
            vouched = logged_moves(game)[: self._asker.asked_until]
            agreeing = [h for h in decoder.hypotheses if h.moves[: len(vouched)] == vouched]
            decoder.restart(agreeing or [self._from_log(game)])
        for event in news:
            if isinstance(event, Cleared):  # as a capture of an earlier release has it
                self._accuser.overruled(event.ruling)
        if known and answers and (asked := known.question_id) is not None:
            self._asker.answered(asked, answers[-1])
            self._accuser.answered(asked, answers[-1] == MISREAD)

    def _heed(
        self, answers: list[Agreed | Retracted | PutBack], game: Game, moves_changed: bool
    ) -> None:
        """Follows what the player has answered to rulings, and the log as that has left it."""
        sensor, decoder, accuser = self._sensor, self.decoder, self._accuser
        for answer in answers:
            muted = set(sensor.muted)
            match answer:
                case Agreed(way="stand"):
                    for ruling in answer.rulings:
                        accuser.allowed(ruling)
                    if moves_changed:
                        self._follow_log(game, trust_the_table=True)
                case Agreed(way="camera") | Agreed(way="table", length=0):
                    for ruling in answer.rulings:
                        accuser.overruled(ruling)
                    if moves_changed:
                        self._follow_log(game, trust_the_table=False)
                case Agreed():
                    accuser.forget(answer.rulings)
                    self._follow_log(game, trust_the_table=True)
                    if answer.way == "die":
                        self._mute_misread_dice()
                case Retracted():
                    sensor.unmute(self._muted_by_answers.pop() if self._muted_by_answers else ())
                    decoder.hypotheses = [self._from_log(game, afresh=True)]
                    self._follow_log(game, trust_the_table=True)
                case PutBack():
                    decoder.hypotheses = []
                    self._follow_log(game, trust_the_table=True)
                    decoder.leader.pending = ()
            if isinstance(answer, Agreed):
                self._muted_by_answers.append(sensor.muted.keys() - muted)

    def _mute_misread_dice(self) -> None:
        for reading, kind, _ in self.decoder.leader.mismatches:
            if kind is Cost.MISREAD_DIE:
                self._sensor.mute(reading)
        self.decoder.restart(self.decoder.hypotheses)

    def _follow_log(self, game: Game, trust_the_table: bool) -> None:
        """The camera never revises what the player has entered, or anything before it."""
        decoder, logged = self.decoder, logged_moves(game)
        adopted = max((n for n, move in enumerate(logged, 1) if isinstance(move, Adopt)), default=0)
        fixed, started = max(game.confirmed, adopted), not decoder.hypotheses
        agreeing = [h for h in decoder.hypotheses if h.moves[: len(logged)] == logged]
        if not (agreeing and trust_the_table) or agreeing[0].state.board is not game.board:
            agreeing = [self._from_log(game)]
        for hypothesis in agreeing:
            steps = enumerate(hypothesis.steps)
            hypothesis.steps = tuple(step._replace(fixed=index < fixed) for index, step in steps)
        decoder.restart(agreeing)
        self._asker.asked_until, self.packed_up = fixed, False
        if not (trust_the_table or started):  # or the camera would log the same again
            for mismatch in odd_readings(decoder.leader):
                self._sensor.mute(mismatch.reading, misread=False)
            decoder.restart(agreeing)

    def _from_log(self, game: Game, afresh: bool = False) -> Hypothesis:
        """The log, with what was seen of as many of its moves as some hypothesis has."""
        sensor, logged = self._sensor, logged_moves(game)
        known = [h for h in self.decoder.hypotheses if h.state.board is game.board]
        hypothesis = Hypothesis.at(start(game.board))
        if afresh:
            known = []
        if known:
            closest = max(known, key=lambda h: common_length(logged, h.moves))
            hypothesis = closest.until(common_length(logged, closest.moves))
            hypothesis.packed_up = False
        for outcome in game.outcomes[len(hypothesis.steps) :]:
            if not known or isinstance(outcome.move, Adopt):  # only the last move can be owed
                hypothesis.pending = ()
            throw = (
                self._throw_due(outcome.after) if outcome.after.roll_due else Throw(entered=True)
            )
            hypothesis = hypothesis.then(Footprint(outcome), sensor.time, throw)
        return hypothesis

    def _throw_due(self, state: State) -> Throw:
        """If the camera saw that roll fall due, the dice may have been thrown since."""
        spaces = [worker.space for worker in state.workers]
        for step in self.decoder.leader.steps if self.decoder.hypotheses else ():
            seen = step.footprint.after
            same_dice = [worker.space for worker in seen.workers] == spaces
            if seen.roll_due and seen.round == state.round and same_dice:
                return step.throw
        return Throw((), frozenset(die.identity for die in self._sensor.loose.lying))
