"""Questions that play passed by. They wait in the review, where an answer is a correction."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from companion.events import Answer, Answered, Game, Question, Settled
from companion.library.corrections import Correction, Edit, as_one, differences
from companion.library.games import Conflict
from companion.rules import Move


@dataclass(frozen=True)
class Doubt:
    entry: int
    question: Question
    assumed: int | None  # the answer that the log now follows, if any
    edits: tuple[list[Edit], ...]  # for each answer, what it changes in the game as it now is


def _after_answer(moves: list[Move], answer: Answer) -> list[Move]:
    """Gives the moves as they would be after that answer."""
    return [*moves[: len(moves) - answer.undo], *answer.moves]


def _passed_by(game: Game) -> Iterator[tuple[int, Question, list[Move], list[Move]]]:
    """Gives each question that the player never answered, after the number of its entry.

    With it come the moves when it was asked, and the moves once the camera had guessed the answer.
    """
    entries = game.entries
    closed = {entry.event.question for entry in entries if isinstance(entry.event, Settled)}
    found: dict[int, tuple[Question, list[Move], list[Move]]] = {}
    then, asked = Game(game.first_board), -1
    for number, entry in enumerate(entries):
        standing, then = then.question, then.after(entry)
        if isinstance(entry.event, Question):
            moves = [outcome.move for outcome in then.outcomes]
            asked = number
            found[asked] = entry.event, moves, moves
        elif isinstance(entry.event, Answered) and standing:
            question, moves, _ = found[asked]
            guesses = [answer for answer in question.answers if answer.label == entry.event.label]
            if entry.source == "player":
                closed.add(asked)
            elif guesses:
                found[asked] = question, moves, _after_answer(moves, guesses[0])
    return ((number, *found[number]) for number in found if number not in closed)


def doubts(game: Game) -> list[Doubt]:
    """Gives the open questions, except those whose moves were since changed or taken back."""
    if not any(isinstance(entry.event, Question) for entry in game.entries):
        return []
    found, now = [], game.moves
    for entry, question, moves, assumed in _passed_by(game):
        # This maps each move's index then to its index now. -1 stands for the game's start.
        places = {-1: -1}
        for first, here, size in SequenceMatcher(None, assumed, now, False).get_matching_blocks():
            places |= {first + step: here + step for step in range(size)}
        if len(assumed) - 1 not in places:
            continue
        places[len(assumed)] = places[len(assumed) - 1] + 1
        ways = [differences(assumed, _after_answer(moves, answer)) for answer in question.answers]
        if all(edit.index in places for edits in ways for edit in edits):
            moved = ([replace(edit, index=places[edit.index]) for edit in edits] for edits in ways)
            followed = next((index for index, edits in enumerate(ways) if not edits), None)
            found.append(Doubt(entry, question, followed, tuple(moved)))
    return found


def settling(game: Game, entry: int, answer: int) -> Correction:
    """Gives the correction that answers the question which was asked in that entry."""
    for doubt in doubts(game):
        if doubt.entry == entry and answer < len(doubt.edits):
            settled = Settled(entry, doubt.question.answers[answer].label)
            return Correction.of(game, [settled, *as_one(doubt.edits[answer])])
    raise Conflict("That question no longer stands.")
