"""Playing a simulated game's observations to a referee, whose questions the player answers."""

from collections.abc import Iterable

from companion.events import Entry, Event, Game
from companion.referee import decoder
from companion.referee.referee import Referee
from tools.referee.rough_games import Recording, RoughGame
from tools.referee.scoring import answer_truly, first_wrong_round
from vision.observation import Observation

WIDER = 3  # times the usual search


class Refereeing:
    def __init__(self, recording: Recording, referee: Referee | None = None) -> None:
        self.recording, self.referee = recording, referee or Referee()
        self.game = Game(recording.board)
        self._unanswerable: object = None

    def _log(self, events: list[Event], at: float) -> None:
        for event in events:
            self.game = self.game.after(Entry(event, "camera", at))
        if self.game.question is not self._unanswerable:
            self.game = answer_truly(self.game, self.recording, at)
            self._unanswerable = self.game.question

    def take(self, seen: Observation) -> None:
        self._log(self.referee.observe(seen, self.game), seen.time)

    def follow(self, observations: Iterable[Observation]) -> "Refereeing":
        for seen in observations:
            self.take(seen)
        self._log(self.referee.conclude(self.game), self.referee.decoder.sensor.time)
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
        if pixels and Refereeing.of(RoughGame(recording.seed, rounds))._is_right():
            return "vision"
        wider = Referee(limits=decoder.Limits().times(WIDER))
        if Refereeing(recording, wider).follow(recording.observations)._is_right():
            return "search"
        return "the model"
