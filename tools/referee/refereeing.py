"""Playing a simulated game's observations to a referee, whose questions the player answers."""

import time
from collections.abc import Iterable

from companion.events import Entry, Event, Game
from companion.referee import decoder
from companion.referee.referee import Referee
from tools.referee.rough_games import Recording, RoughGame
from tools.referee.scoring import answer_truly, first_wrong_round
from vision.observation import Observation

WIDER = 5  # times the usual search


class Refereeing:
    def __init__(self, recording: Recording, referee: Referee | None = None) -> None:
        self.recording, self.referee = recording, referee or Referee()
        self.game = Game(recording.board)
        self.seconds = 0.0  # of processor time, in the referee
        self._unanswerable: object = None

    def _log(self, events: list[Event], at: float) -> None:
        for event in events:
            self.game = self.game.after(Entry(event, "camera", at))
        if self.game.question is not self._unanswerable:
            self.game = answer_truly(self.game, self.recording, at)
            self._unanswerable = self.game.question

    def follow(self, observations: Iterable[Observation]) -> "Refereeing":
        at = 0.0
        for seen in observations:
            began, at = time.process_time(), seen.time
            events = self.referee.observe(seen, self.game)
            self.seconds += time.process_time() - began
            self._log(events, at)
        self._log(self.referee.conclude(self.game), at)
        return self

    @classmethod
    def of(cls, game: RoughGame) -> "Refereeing":
        run = cls(game.recording)
        return run.follow(game.observations(lambda: (run.referee, run.game)))

    def _is_right(self) -> bool:
        true, unseen = self.recording.outcomes, self.recording.truth.unseen_rolls
        return first_wrong_round(true, self.game.outcomes, unseen) is None

    def cause_of_failure(self, rounds: int, pixels: bool) -> str:
        """Of a wrong record: the first part whose replacement puts it right."""
        recording = self.recording
        best = [step.footprint.outcome for step in self.referee.decoder.leader.steps]
        if first_wrong_round(recording.outcomes, best, recording.truth.unseen_rolls) is None:
            return "output"
        wider = Referee(limits=decoder.Limits().times(WIDER))
        if Refereeing(recording, wider).follow(recording.observations)._is_right():
            return "search"
        if pixels and Refereeing.of(RoughGame(recording.seed, rounds))._is_right():
            return "vision"
        return "the model"
