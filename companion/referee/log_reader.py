"""Bringing the decoder in line with what the player has put in the log: taps, undos, answers."""

from companion.events import (
    Agreed,
    Answered,
    Cleared,
    Game,
    MoveChange,
    Played,
    PutBack,
    Retracted,
)
from companion.referee.costs import Cost
from companion.referee.decoder import Decoder
from companion.referee.evidence.score import odd_readings
from companion.referee.footprint import Footprint
from companion.referee.hypothesis import Hypothesis, Throw, common_length
from companion.referee.layout import Site
from companion.referee.output.moves import logged_moves
from companion.referee.output.questions import Asker
from companion.referee.output.rulings import MISREAD, Accuser
from companion.rules import Move, State, start
from companion.rules.moves import Adopt, Slip


def _only_shifts_pieces(move: Move) -> bool:
    """Whether it says where some pieces lie, which leaves the move before it still to be made."""
    if isinstance(move, Adopt):
        return move.note is None and "phase" not in dict(move.changes)
    return isinstance(move, Slip) and bool(move.changes)


class LogReader:
    def __init__(self, decoder: Decoder, accuser: Accuser, asker: Asker) -> None:
        self._decoder, self._sensor = decoder, decoder.sensor
        self._accuser, self._asker = accuser, asker
        self._muted_by_answers: list[set[Site]] = []  # for each of the player's, to undo it

    def take_up(self, game: Game, known: Game | None) -> None:
        """Takes in what the log has gained since it was `known`, or all of it."""
        for state in (start(game.board), *(outcome.after for outcome in game.outcomes)):
            self._sensor.tokens.update(token.spot for token in state.tokens)
        if known is None:
            self._follow_log(game, trust_the_table=True)
            return
        news = [entry.event for entry in game.entries[len(known.entries) :]]
        changes = [event for event in news if isinstance(event, MoveChange)]
        answers = [event.label for event in news if isinstance(event, Answered)]
        agreements = [event for event in news if isinstance(event, Agreed | Retracted | PutBack)]
        if agreements:
            for agreement in agreements:
                self._follow_agreement(agreement, game, moves_changed=bool(changes))
        elif changes or game.board is not known.board:
            played = bool(changes) and isinstance(changes[-1], Played)
            self._follow_log(game, trust_the_table=played)
        elif answers:
            self._keep_what_was_vouched_for(game)
        for event in news:
            if isinstance(event, Cleared):  # as a capture of an earlier release has it
                self._accuser.overruled(event.ruling)
        if answers and (asked := known.question_id) is not None:
            self._asker.answered(asked, answers[-1])
            self._accuser.answered(asked, answers[-1] == MISREAD)

    def _keep_what_was_vouched_for(self, game: Game) -> None:
        """An answer that changes no move confirms the log, as far as it was asked about."""
        vouched = logged_moves(game)[: self._asker.asked_until]
        self._decoder.restart(self._decoder.beginning_with(vouched) or [self.hypothesis_of(game)])

    def _follow_agreement(
        self, answer: Agreed | Retracted | PutBack, game: Game, moves_changed: bool
    ) -> None:
        """Follows what the player has answered to rulings, and the log as that has left it."""
        sensor, decoder, accuser = self._sensor, self._decoder, self._accuser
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
                decoder.hypotheses = [self.hypothesis_of(game, afresh=True)]
                self._follow_log(game, trust_the_table=True)
            case PutBack():
                decoder.hypotheses = []
                self._follow_log(game, trust_the_table=True)
                decoder.leader.pending = ()
        if isinstance(answer, Agreed):
            self._muted_by_answers.append(sensor.muted.keys() - muted)

    def _mute_misread_dice(self) -> None:
        for reading, kind, _ in self._decoder.leader.mismatches:
            if kind is Cost.MISREAD_DIE:
                self._sensor.mute(reading)
        self._decoder.restart(self._decoder.hypotheses)

    def _follow_log(self, game: Game, trust_the_table: bool) -> None:
        """The camera never revises what the player has entered, or anything before it."""
        decoder, logged = self._decoder, logged_moves(game)
        adopted = max((n for n, move in enumerate(logged, 1) if isinstance(move, Adopt)), default=0)
        fixed = max(game.confirmed, adopted)
        agreeing = decoder.beginning_with(logged)
        if not (agreeing and trust_the_table) or agreeing[0].state.board is not game.board:
            agreeing = [self.hypothesis_of(game)]
        for hypothesis in agreeing:
            steps = enumerate(hypothesis.steps)
            hypothesis.steps = tuple(step._replace(fixed=index < fixed) for index, step in steps)
        decoder.restart(agreeing)
        self._asker.asked_until = fixed
        if not trust_the_table:  # or the camera would log the same again
            for mismatch in odd_readings(decoder.leader):
                self._sensor.mute(mismatch.reading, misread=False)
            decoder.restart(agreeing)

    def hypothesis_of(self, game: Game, afresh: bool = False) -> Hypothesis:
        """The log, with what was seen of as many of its moves as some hypothesis has."""
        logged = logged_moves(game)
        known = [h for h in self._decoder.hypotheses if h.state.board is game.board and not afresh]
        hypothesis = Hypothesis.at(start(game.board))
        if known:
            closest = max(known, key=lambda h: common_length(logged, h.moves))
            hypothesis = closest.until(common_length(logged, closest.moves))
            hypothesis.packed_up = False
        for outcome in game.outcomes[len(hypothesis.steps) :]:
            starts_anew = not known or isinstance(outcome.move, Adopt)
            if starts_anew and not _only_shifts_pieces(outcome.move):
                hypothesis.pending = ()  # only the last move can be owed
            throw = Throw(entered=True)
            if outcome.after.roll_due:
                throw = self._throw_due(outcome.after)
            hypothesis = hypothesis.then(Footprint(outcome), self._sensor.time, throw)
        return hypothesis

    def _throw_due(self, state: State) -> Throw:
        """If the camera saw that roll fall due, the dice may have been thrown since."""
        spaces = [worker.space for worker in state.workers]
        steps = self._decoder.leader.steps if self._decoder.hypotheses else ()
        for step in steps:
            seen = step.footprint.after
            same_dice = [worker.space for worker in seen.workers] == spaces
            if seen.roll_due and seen.round == state.round and same_dice:
                return step.throw
        return Throw((), frozenset(die.identity for die in self._sensor.loose.lying))
