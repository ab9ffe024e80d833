"""Whether a game is validated and, if it is not, what is missing. Every page and file asks here."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.events import (
    Agreed,
    Answered,
    Cleared,
    Confirmed,
    Entry,
    Game,
    MoveChange,
    Played,
    Question,
    Retracted,
    Ruling,
    Settled,
    Stood,
    Warned,
    Way,
)
from companion.rules.moves import Adopt, Slip
from companion.rules.wording.words import counted, joined

SURE = 0.95  # the least confidence of a move that was seen, or follows with certainty
MOST_NAMED = 6  # moves, in one sentence

Fate = Literal["open", "put right", "stood", "overruled", "withdrawn"]
FATES: dict[Way, Fate] = {
    "stand": "stood",
    "rewind": "put right",
    "table": "overruled",
    "camera": "overruled",
    "die": "withdrawn",
    "tile": "withdrawn",
}


class Ruled(NamedTuple):
    entry: int
    ruling: Ruling
    fate: Fate

    @property
    def players_error(self) -> bool:
        return self.fate not in ("overruled", "withdrawn")


@dataclass(frozen=True)
class Verdict:
    missing: tuple[str, ...]  # a clause for each thing that keeps the game from being validated

    @property
    def validated(self) -> bool:
        return not self.missing

    @property
    def sentence(self) -> str:
        if self.validated:
            return "Every move is validated."
        return f"Not fully validated: {'; '.join(self.missing)}."


def _in_force(game: Game) -> Iterator[tuple[int, Entry]]:
    """Each entry with its number, but for those that the player has retracted."""
    for number, entry in enumerate(game.entries):
        if number not in game.retracted and not isinstance(entry.event, Retracted):
            yield number, entry


def rulings_in(game: Game) -> list[Ruled]:
    """Every ruling of the game, with what became of it."""
    found: list[Ruled] = []
    latest: dict[Ruling, int] = {}
    for number, entry in _in_force(game):
        event = entry.event
        if isinstance(event, Ruling):
            latest[event] = len(found)
            found.append(Ruled(number, event, "open"))
        elif isinstance(event, Cleared | Stood) and event.ruling in latest:
            index = latest[event.ruling]
            found[index] = found[index]._replace(fate=_fate(event, entry.source == "player"))
        elif isinstance(event, Agreed):
            for index in (latest[ruling] for ruling in event.rulings if ruling in latest):
                found[index] = found[index]._replace(fate=FATES[event.way])
    return found


def _fate(event: Cleared | Stood, by_player: bool) -> Fate:
    if isinstance(event, Stood):
        return "stood"
    if event.withdrawn:
        return "withdrawn"
    return "overruled" if by_player else "put right"


def _questions(game: Game) -> tuple[set[int], set[int]]:
    """The entries of the questions still open, and those of the moves that answers vouch for."""
    unanswered, vouched = set[int](), set[int]()
    standing: int | None = None
    for number, entry in _in_force(game):
        event = entry.event
        answered = None
        if isinstance(event, Question):
            unanswered.add(standing := number)
        elif isinstance(event, Settled):
            answered = event.question
        elif isinstance(event, Answered | MoveChange):  # a player may answer by making the move
            answered = standing if entry.source == "player" else None
            standing = None
        if answered in unanswered:
            unanswered.remove(answered)
            if entry.source == "player":
                vouched.update(_moves_asked_about(game, answered))
    return unanswered, vouched


def _moves_asked_about(game: Game, asked: int) -> list[int]:
    question = game.entries[asked].event
    assert isinstance(question, Question)
    count = max(answer.undo for answer in question.answers)
    earlier = [n for n in range(asked) if isinstance(game.entries[n].event, Played)]
    return earlier[max(0, len(earlier) - count) :]


def _unsure_moves(game: Game, vouched: set[int]) -> list[int]:
    confirmed = {entry.event.move for entry in game.entries if isinstance(entry.event, Confirmed)}
    unsure = []
    for number, origin in enumerate(game.origins, 1):
        event = game.entries[origin].event
        doubtful = isinstance(event, Played) and event.confidence < SURE
        if doubtful and origin not in confirmed and origin not in vouched:
            unsure.append(number)
    return unsure


def _named(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"move {numbers[0]}"
    if len(numbers) > MOST_NAMED:
        return f"{len(numbers)} moves from move {numbers[0]} on"
    return f"moves {joined(numbers)}"


def _lapses(game: Game) -> Iterator[str]:
    slips, adopted, waived = [], [], []
    for number, outcome in enumerate(game.outcomes, 1):
        if isinstance(outcome.move, Slip):
            if not outcome.move.mended:
                slips.append(number)
        elif isinstance(outcome.move, Adopt):
            adopted.append(number)
        elif not outcome.validated and not outcome.before.breaking:
            waived.append(number)
    if slips:
        yield f"a rule was broken at {_named(slips)}"
    if adopted:
        yield f"the position was taken on trust at {_named(adopted)}"
    if waived:
        yield f"{_named(waived)} rested on a waived rule"
    for power, _ in game.board.unwaived:
        yield f"{power.name} was waived"


def verdict(game: Game) -> Verdict:
    missing = list(_lapses(game))
    fates = [ruled.fate for ruled in rulings_in(game)]
    unanswered, vouched = _questions(game)
    if unsure := _unsure_moves(game, vouched):
        missing.append(f"the camera is not sure of {_named(unsure)}")
    for count, thing, what in (
        (fates.count("open"), "ruling", "not put right"),
        (fates.count("overruled"), "ruling", "overruled"),
        (len(unanswered), "question", "not answered"),
        (len(game.aside), "move", "set aside"),
    ):
        if count:
            missing.append(f"{counted(count, thing)} {'was' if count == 1 else 'were'} {what}")
    if any(isinstance(entry.event, Warned) and entry.event.gap for entry in game.entries):
        missing.append("the film does not show all of the game")
    return Verdict(tuple(missing))


def state_with_verdict(game: Game) -> dict[str, object]:
    """The last position's JSON, whose `validated` then speaks for the whole log."""
    return game.state.to_json() | {"validated": verdict(game).validated}
