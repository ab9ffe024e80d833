"""A game as its review shows it: each move with its photo, and what happened around them."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from operator import itemgetter

from companion.events import Corrected, Game, Removed, Warned
from companion.library.doubts import doubts
from companion.library.move_entries import first_entries
from companion.rules import Illegal, Move, Outcome, play
from companion.rules.engine import attempt
from companion.rules.moves import Invoke, Spawn
from companion.rules.wording.narration import ending, headline
from companion.rules.wording.words import joined
from companion.verdict import rulings_in
from companion.web.play.views import Json, review_json


def worded(game: Game, index: int, move: Move) -> str:
    """Tells a move in the players' words, even if it does not fit the game at that place."""
    state = game.outcomes[index].before if index < len(game.outcomes) else game.state
    if outcome := attempt(state, move):
        return headline(outcome)
    if isinstance(move, Spawn):
        return f"Launch in {joined(f'column {column.upper()}' for column in move.columns)}"
    return str(move) if isinstance(move, Invoke) else headline(Outcome(state, move, state))


def _moves(game: Game, photographed: dict[int, int]) -> Iterator[Json]:
    for index, (move, seen) in enumerate(zip(game.moves, first_entries(game), strict=True)):
        line: Json = {"number": index + 1, "time": game.entries[seen].time}
        line["photo"] = photographed.get(seen)
        if index < len(game.outcomes):
            yield line | {"entry": game.origins[index]}
        else:
            yield line | {"move": str(move), "headline": worded(game, index, move)}


def _marks(game: Game, photographed: dict[int, int]) -> Iterator[Json]:
    """Gives the rulings, warnings and doubts, each with the `number` of the move before it."""
    entries, seen = game.entries, first_entries(game)[: len(game.outcomes)]
    times = list(accumulate((entries[entry].time for entry in seen), max))

    def mark(kind: str, entry: int, text: str, **more: object) -> Json:
        time = entries[entry].time
        # Entries of one moment keep their order, but a film's warnings are all logged last.
        later = sum(at > entry and entries[at].time == time for at in seen)
        place = {"entry": entry, "number": bisect_right(times, time) - later, "time": time}
        return {"kind": kind, "text": text, "photo": photographed.get(entry)} | place | more

    for number, ruling, fate in rulings_in(game):
        shown = {"rule": ruling.rule, "spots": ruling.spots, "arrows": ruling.arrows}
        yield mark("ruling", number, ruling.message, fate=None if fate == "open" else fate, **shown)
    for number, entry in enumerate(entries):
        if isinstance(entry.event, Warned):
            yield mark("warning", number, entry.event.text)
    for doubt in doubts(game):
        answers, spots = [answer.label for answer in doubt.question.answers], doubt.question.spots
        more = {"answers": answers, "assumed": doubt.assumed, "spots": spots}
        yield mark("doubt", doubt.entry, doubt.question.text, **more)


def _corrections(game: Game) -> Iterator[Json]:
    for correction in game.corrections:
        told, numbers, index = [], [], 0
        for line in game.lines:
            for at, version in enumerate(line):
                if version.correction != correction:
                    continue
                event, old = game.entries[version.entry].event, line[at - 1].move
                numbers.append(index + 1)
                if isinstance(event, Removed):
                    told.append(f"Removed: {worded(game, index, old)}" if at and old else "Removed")
                elif isinstance(event, Corrected):
                    verb = "Added" if event.inserted else "Now"
                    told.append(f"{verb}: {worded(game, index, event.move)}")
            if line[-1].move is not None:
                index += 1
        yield {"id": correction, "number": numbers[0], "changes": told}


def _misfit(game: Game) -> str | None:
    """Says why the first of the moves that are kept aside does not fit."""
    try:
        for move in game.aside[:1]:
            play(game.state, move)
    except Illegal as error:
        return error.message
    return None


def full_review(game: Game, photographed: dict[int, int]) -> Json:
    moves, standing = list(_moves(game, photographed)), len(game.outcomes)
    return review_json(game, photographed) | {
        "moves": moves[:standing],
        "aside": moves[standing:],
        "misfit": _misfit(game),
        "marks": sorted(_marks(game, photographed), key=itemgetter("time", "entry")),
        "corrections": list(_corrections(game)),
        "ending": ending(game.outcomes[-1]) if game.outcomes else None,
    }
