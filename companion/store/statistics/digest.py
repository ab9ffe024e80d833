"""What the player's record needs of one game.

It is stored in the game's summary, so that the record of thousands of games replays none of them.
"""

from itertools import pairwise
from typing import Any, Literal

from companion.events import Game, Played
from companion.rules.moves import Resign, Slip
from companion.rules.wording.slips import name_slip
from companion.verdict import Ruled, rulings_in, verdict

Cause = Literal["damage", "mothership", "resigned"]

LONGEST_THOUGHT = 15 * 60  # seconds. A longer wait for a move is a break, and is not counted


def seconds_played(game: Game) -> float:
    times = [entry.time for entry in game.entries if isinstance(entry.event, Played)]
    waits = (later - earlier for earlier, later in pairwise(times))
    return sum(wait for wait in waits if 0 < wait <= LONGEST_THOUGHT)


def cause_of_defeat(game: Game) -> Cause | None:
    state = game.state
    if state.status != "lost":
        return None
    if isinstance(game.outcomes[-1].move, Resign):
        return "resigned"
    return "damage" if state.damage >= state.damage_limit else "mothership"


def _slips_by_ruling(game: Game, rulings: list[Ruled]) -> tuple[dict[int, int], list[int]]:
    """Pairs each slip with the ruling that named it, so that one error is counted once.

    Gives the slips' move numbers by their ruling's entry, and the slips that have no ruling.
    """
    paired: dict[int, int] = {}
    alone = []
    for number, (outcome, origin) in enumerate(zip(game.outcomes, game.origins, strict=True), 1):
        slip = outcome.move
        if not isinstance(slip, Slip) or slip.mended:
            continue
        later_moves = (later.move for later in game.outcomes[number:])
        mended = any(isinstance(m, Slip) and m.mended and m.rule == slip.rule for m in later_moves)
        fates = ["stood", "open", "overruled"]  # an overruled slip may have to stay in the record
        if mended:
            fates.append("put right")
        entries = [
            ruled.entry
            for ruled in rulings
            if ruled.ruling.rule == slip.rule and ruled.fate in fates and ruled.entry not in paired
        ]
        if entries:
            paired[min(entries, key=lambda entry: abs(entry - origin))] = number
        else:
            alone.append(number)
    return paired, alone


def _rulings(game: Game) -> list[dict[str, Any]]:
    """Gives every ruling, and every slip that was entered without one, in the order of play."""
    rulings = rulings_in(game)
    paired, alone = _slips_by_ruling(game, rulings)
    first_logged = [line[0].entry for line in game.lines if line[-1].move is not None]

    def described(rule: str, entry: int, slip: int | None) -> dict[str, Any]:
        return {
            "rule": rule,
            "name": name_slip(game.board, rule),
            "entry": entry,
            "after_move": slip - 1 if slip else sum(logged < entry for logged in first_logged),
            "slip": slip,
        }

    found = [
        described(ruled.ruling.rule, ruled.entry, paired.get(ruled.entry))
        | {"fate": ruled.fate, "players_error": ruled.players_error}
        for ruled in rulings
    ]
    for number, (outcome, origin) in enumerate(zip(game.outcomes, game.origins, strict=True), 1):
        if number in alone and isinstance(outcome.move, Slip):
            stood = {"fate": "stood", "players_error": True}
            found.append(described(outcome.move.rule, origin, number) | stood)
    return sorted(found, key=lambda ruling: ruling["after_move"])


def digest(game: Game) -> dict[str, Any]:
    return {
        "verdict": verdict(game).sentence,
        "seconds": round(seconds_played(game)),
        "cause": cause_of_defeat(game),
        "rulings": _rulings(game),
    }
