"""A game as its review shows it: each move with its photo, and what happened around them."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import accumulate
from operator import itemgetter
from urllib.parse import quote

from companion.events import Cleared, Corrected, Game, Removed, Ruling, Warned
from companion.library.doubts import doubts
from companion.rules import Illegal, Move, Outcome, play
from companion.rules.engine import attempt
from companion.rules.moves import Invoke, Spawn
from companion.rules.wording.narration import ending, headline
from companion.rules.wording.words import joined
from companion.web.play.views import Json, review_json

BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="
BGG_ID = 306735
LONGEST_PLAY = 12 * 60  # minutes; a game that took longer was put away in between


def worded(game: Game, index: int, move: Move) -> str:
    """In the players' words, also if it does not fit the game at that place."""
    state = game.outcomes[index].before if index < len(game.outcomes) else game.state
    if outcome := attempt(state, move):
        return headline(outcome)
    if isinstance(move, Spawn):
        return f"Launch in {joined(f'column {column.upper()}' for column in move.columns)}"
    return str(move) if isinstance(move, Invoke) else headline(Outcome(state, move, state))


def _seen_at(game: Game) -> list[int]:
    """For each move, the entry that first logged it. An inserted one takes its neighbour's."""
    entries = [0]
    for line in game.lines:
        first = game.entries[line[0].entry]
        inserted = isinstance(first.event, Corrected) and first.source == "player"
        if line[-1].move is not None:
            entries.append(entries[-1] if inserted else line[0].entry)
    return entries[1:]


def _moves(game: Game, photographed: dict[int, int]) -> Iterator[Json]:
    for index, (move, seen) in enumerate(zip(game.moves, _seen_at(game), strict=True)):
        line: Json = {"number": index + 1, "time": game.entries[seen].time}
        line["photo"] = photographed.get(seen)
        if index < len(game.outcomes):
            yield line | {"entry": game.origins[index]}
        else:
            yield line | {"move": str(move), "headline": worded(game, index, move)}


def _marks(game: Game, photographed: dict[int, int]) -> Iterator[Json]:
    """Each has the `number` of the last move before it."""
    entries, seen = game.entries, _seen_at(game)[: len(game.outcomes)]
    times = list(accumulate((entries[entry].time for entry in seen), max))

    def mark(kind: str, entry: int, text: str, **more: object) -> Json:
        time = entries[entry].time
        # Entries of one moment keep their order, but a film's warnings are all logged last.
        later = sum(at > entry and entries[at].time == time for at in seen)
        place = {"entry": entry, "number": bisect_right(times, time) - later, "time": time}
        return {"kind": kind, "text": text, "photo": photographed.get(entry)} | place | more

    for number, entry in enumerate(entries):
        if isinstance(event := entry.event, Ruling):
            cleared = next((e for e in entries[number:] if e.event == Cleared(event)), None)
            fate = cleared and ("overruled" if cleared.source == "player" else "put right")
            shown = {"rule": event.rule, "spots": event.spots, "arrows": event.arrows}
            yield mark("ruling", number, event.message, fate=fate, **shown)
        elif isinstance(event, Warned):
            yield mark("warning", number, event.text)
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
            index += line[-1].move is not None
        yield {"id": correction, "number": numbers[0], "changes": told}


def _misfit(game: Game) -> str | None:
    """Why the first of the moves that are kept aside does not fit."""
    try:
        for move in game.aside[:1]:
            play(game.state, move)
    except Illegal as error:
        return error.message
    return None


def bg_stats_link(game: Game, game_id: int, started: float) -> str | None:
    """It opens BG Stats on the player's device, which then asks whether to keep the play."""
    if game.state.status == "playing":
        return None
    ended = max([started, *(game.entries[e].time for e in _seen_at(game)[: len(game.outcomes)])])
    minutes = round((ended - started) / 60)
    played = {
        "sourceName": "ufs-companion",
        "sourcePlayId": f"{int(started)}-{game_id}",
        "playDate": datetime.fromtimestamp(ended, UTC).strftime("%Y-%m-%d %H:%M:%S"),
        "board": game.board.title,
        "comments": ending(game.outcomes[-1]),
        "game": {
            "name": "Under Falling Skies",
            "sourceGameId": "under-falling-skies",
            "bggId": BGG_ID,
            "noPoints": True,
        },
        "players": [{"name": "Me", "sourcePlayerId": "me", "winner": game.state.status == "won"}],
    } | ({"durationMin": minutes} if 0 < minutes <= LONGEST_PLAY else {})
    return BG_STATS + quote(json.dumps(played, separators=(",", ":")), safe="")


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
