"""A recorded game as the referee follows it, with nobody there to answer its questions."""

from collections.abc import Iterable

from companion.events import Entry, Event, Game, Played, answering
from companion.referee.referee import Referee
from companion.rules.chance import draws
from vision.observation import Observation


def guessed(game: Game) -> list[Event]:
    """The likeliest answer to the question that stands, if the game cannot go on without one."""
    question = game.question
    # Most questions are on a guess that is in the record already. Later play tells a draw.
    if question is None or draws(game.state):
        return []
    answer = question.answers[question.guess]
    return answering(answer) if answer.moves else []


class Follower:
    """With `guess`, questions get their likeliest answer."""

    def __init__(self, game: Game, markers: bool = True, guess: bool = True) -> None:
        self.game, self.referee, self.markers = game, Referee(markers), markers
        self._guess, self._time = guess, 0.0

    def take(self, moment: Observation | Entry) -> None:
        self._time = moment.time
        if isinstance(moment, Entry):
            self.game = self.game.after(moment)
        else:
            self._log(self.referee.observe(moment, self.game))

    def finish(self) -> None:
        """Reads the decoder out, now that no more will be seen."""
        if self._guess:
            self._log(self.referee.conclude(self.game))
            if roll := self.referee.provisional_roll(self.game):
                self._log([Played(roll)])

    def _log(self, events: Iterable[Event]) -> None:
        for event in events:
            self.game = self.game.after(Entry(event, "camera", self._time))
        if self._guess and (answer := guessed(self.game)):
            self._log(answer)
