"""With the whole film at hand: refereeing it again, so that later play settles earlier doubts.

A wrong guess gets the rest of the game into trouble: rulings, questions and moves that are missed.
So each guess is tried the other way, and the reading with plainly less trouble is kept.
"""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from companion.events import Entry, Game, Question, Ruling, Settled, Undone, answering
from companion.library.doubts import Doubt, doubts
from companion.library.following.watch import follow
from companion.rules.moves import Adopt, Place
from vision.observation import Observation

TROUBLE = {Question: 1, Undone: 1, Ruling: 2}
NEVER_PUT_RIGHT, TAKEN_ON_TRUST, MISSED_PLACEMENT = 2, 4, 1
DECISIVE = 2  # the lead that settles a doubt
HOPELESS = 6  # a reading that falls this far behind is broken off
MOST_READINGS = 8  # for questions
Asked = tuple[float, Question]


def _said(game: Game) -> int:
    return sum(TROUBLE.get(type(entry.event), 0) for entry in game.entries)


def _placements(game: Game) -> list[float]:
    """When each was logged."""
    moves = zip(game.outcomes, game.origins, strict=True)
    return sorted(game.entries[at].time for made, at in moves if isinstance(made.move, Place))


def trouble(game: Game) -> int:
    """Only its difference between two readings of one film has a meaning."""
    adopted = sum(isinstance(outcome.move, Adopt) for outcome in game.outcomes)
    unsound = NEVER_PUT_RIGHT * len(game.rulings) + TAKEN_ON_TRUST * adopted
    return _said(game) + unsound - MISSED_PLACEMENT * len(_placements(game))


def _asked(entry: Entry) -> Asked | None:
    return (entry.time, entry.event) if isinstance(entry.event, Question) else None


@dataclass(frozen=True)
class Reading:
    first: Game  # as it stood when the film began
    game: Game
    markers: bool = True
    answers: Mapping[Asked | None, int] = field(default_factory=dict)  # other than the guess


class Hindsight:
    """`progress` hears the time that a reading has come to."""

    def __init__(self, seen: Iterable[Observation], progress: Callable[[float], None]) -> None:
        self._seen, self._progress = seen, progress

    def again(self, reading: Reading, rival: Game | None = None) -> Reading | None:
        """None if it falls hopelessly behind the rival. A lost referee is silent, and slow."""
        game, now, checked = reading.first, 0.0, (0, 0)
        placed = _placements(rival) if rival else []

        def moments() -> Iterator[Observation | Entry]:
            nonlocal now
            for seen in self._seen:
                self._progress(now := seen.time)
                known = len(game.entries)
                yield seen
                for entry in game.entries[known:]:
                    if entry.event is game.question and (at := reading.answers.get(_asked(entry))):
                        events = answering(entry.event.answers[at])
                        yield from (Entry(event, "camera", seen.time) for event in events)

        for game in follow(moments(), reading.first, reading.markers):
            if rival and checked != (checked := (len(game.entries), bisect(placed, now))):
                missed = MISSED_PLACEMENT * (checked[1] - len(_placements(game)))
                if _said(game) + missed > _said(rival) + HOPELESS:
                    return None
        return replace(reading, game=game)

    def rival(self, reading: Reading, other: Reading) -> tuple[Reading, bool]:
        """The better of the two, and whether it is plainly so. If not, it is the first."""
        tried = self.again(other, reading.game)
        lead = trouble(tried.game) - trouble(reading.game) if tried else HOPELESS
        return tried if tried and lead <= -DECISIVE else reading, abs(lead) >= DECISIVE

    def _other_answers(self, reading: Reading, doubt: Doubt) -> list[Reading]:
        asked, answers = _asked(reading.game.entries[doubt.entry]), doubt.question.answers
        return [
            replace(reading, answers={**reading.answers, asked: index})
            for index, answer in enumerate(answers)
            if answer.moves and index and doubt.assumed == 0
        ]

    def answered(self, reading: Reading) -> Game:
        """The questions are taken in their order, as each may be the cause of later ones."""
        left, passed, settled = MOST_READINGS, -1.0, set[Asked | None]()
        while later := [
            doubt
            for doubt in doubts(reading.game)
            if reading.game.entries[doubt.entry].time > passed
        ]:
            entry, others = (
                reading.game.entries[later[0].entry],
                self._other_answers(reading, later[0]),
            )
            passed, verdicts = entry.time, list[bool]()
            for other in others if len(others) <= left else ():
                reading, plain = self.rival(reading, other)
                left, verdicts = left - 1, [*verdicts, plain]
            if verdicts and all(verdicts):
                settled.add(_asked(entry))
        game = reading.game
        for doubt in doubts(game):
            if _asked(entry := game.entries[doubt.entry]) in settled and doubt.assumed is not None:
                label = doubt.question.answers[doubt.assumed].label
                game = game.after(replace(entry, event=Settled(doubt.entry, label)))
        return game
