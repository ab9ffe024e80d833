"""A game's rulings, and the player's answers to them, as JSON."""

from bisect import bisect_left
from dataclasses import asdict
from typing import Any

from companion.events import Game, Ruling
from companion.library.agreeing.cases import Case, unanswered
from companion.rules.moves import Roll, Skip, Slip
from companion.rules.wording.slips import name_slip
from companion.store.codec import encode
from companion.verdict import rulings_in


def _ruling_json(game: Game, entry: int, ruling: Ruling) -> dict[str, Any]:
    fields = {name: value for name, value in encode(ruling).items() if name != "kind"}
    return fields | {"id": entry, "name": name_slip(game.board, ruling.rule)}


def _moves_ago(case: Case) -> int:
    """Counts the moves since the mistake as a player would: no roll, unused die or slip."""
    assert case.focus is not None
    later = case.outcomes[case.focus + 1 :]
    return sum(not isinstance(outcome.move, Roll | Skip | Slip) for outcome in later)


def _players_errors(game: Game) -> list[dict[str, Any]]:
    """The player's own errors, each with its round."""
    first_logged = [line[0].entry for line in game.lines if line[-1].move is not None]
    report = []
    for ruled in rulings_in(game):
        if ruled.players_error and game.outcomes:
            made = min(bisect_left(sorted(first_logged), ruled.entry), len(game.outcomes))
            round_ = game.outcomes[max(0, made - 1)].after.round
            name = name_slip(game.board, ruled.ruling.rule)
            report.append({"round": round_, "name": name, "fate": ruled.fate})
    return report


def _putting_back(game: Game, photographed: dict[int, int]) -> dict[str, Any] | None:
    """Describes a rewind under way. Its photo is of the table at rest, or of the last move."""
    if game.putting_back is None:
        return None
    entry = max(n for n, own in enumerate(game.entries) if own.event is game.putting_back)
    pictured = [number for number in (entry, *game.origins[-1:]) if number in photographed]
    return asdict(game.putting_back) | {"id": entry, "photo": next(iter(pictured), None)}


def rulings_json(game: Game, photographed: dict[int, int]) -> dict[str, Any]:
    standing, passed = [], []
    for entry, case in unanswered(game).items():
        assert case.ruling
        told = _ruling_json(game, entry, case.ruling)
        if case.ruling in game.rulings:
            standing.append(told)
        else:
            photo = entry if entry in photographed else None
            passed.append(told | {"moves_ago": _moves_ago(case), "photo": photo})
    agreed = game.undoable and game.undoable.event
    return {
        "rulings": standing,
        "passed": passed,
        "agreement": agreed and {"way": agreed.way, "words": agreed.words, "error": agreed.error},
        "putting_back": _putting_back(game, photographed),
        "report": _players_errors(game) if game.state.status != "playing" else [],
    }
