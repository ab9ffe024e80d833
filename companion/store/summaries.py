"""What the history shows of a game. It is stored with the game, so listing replays nothing."""

from typing import Any

from companion.events import Game, Hinted
from companion.rules import Setup, lay_out
from companion.store.statistics.digest import digest
from companion.verdict import verdict

# Raise this when a field is added or changes its meaning. Stored summaries are then made again.
SUMMARY_VERSION = 2


def summary(game: Game) -> dict[str, Any]:
    state, setup = game.state, game.board.setup
    return {
        "version": SUMMARY_VERSION,
        "title": game.board.title,
        "edition": setup.edition,
        "city": game.board.city,
        "damaged": setup.damaged,
        "threat": sum(setup.hard),
        "status": state.status,
        "round": state.round,
        "moves": len(game.outcomes),
        "hints": sum(isinstance(entry.event, Hinted) for entry in game.entries),
        "validated": verdict(game).validated,
    } | digest(game)


def summary_of_damaged(old: dict[str, Any]) -> dict[str, Any]:
    """Keeps what is known of a game that cannot be replayed. New fields are a new game's."""
    blank = summary(Game(lay_out(Setup())))
    damaged = {"validated": False, "verdict": "Not validated: the game is damaged."}
    return blank | old | damaged | {"version": SUMMARY_VERSION}
