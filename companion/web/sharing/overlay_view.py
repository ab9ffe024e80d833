"""What a stream's audience is told of the live game. The overlay gets nothing but this."""

from companion.events import Game, Ruling
from companion.library.games import Games
from companion.rules import Outcome, State
from companion.rules.moves import End, Place, Resign, Roll, Slip, Spawn
from companion.rules.wording.narration import headline
from companion.rules.wording.slips import SLIP_NAMES
from companion.store.campaigns import opened_chapters
from companion.web.play.views import Json, board_json, state_json

OF_THE_BOARD = ("edition", "energy_max", "research")
OF_THE_POSITION = (
    *("status", "round", "phase", "energy", "research", "damage"),
    *("loses_at", "mothership", "rounds_left"),
)


def _unspoilt_move(outcome: Outcome) -> str:
    """Tells a move in words that would fit any game, and so name no power or special room."""
    match outcome.move:
        case Roll():
            return "The dice are rolled"
        case Place(_, space):
            return f"A die is placed in column {space.column.upper()}"
        case Spawn():
            return "Ships are launched"
        case End() | Resign():
            return headline(outcome)
        case Slip():
            return "A slip"
    return "A room is resolved" if outcome.before.phase == "rooms" else "A move is made"


def _unspoilt_ruling(ruling: Ruling) -> str:
    return f"The referee has seen {SLIP_NAMES.get(ruling.rule, 'a broken rule')}."


def _dice_in_hand(state: State) -> list[str]:
    """A die that waits to be rolled has no value."""
    if state.phase != "dice":
        return []
    return [f"{die.colour}?" if state.roll_due else str(die) for die in state.unplaced]


def _words(game: Game, name: str, hide_campaign: bool) -> Json:
    last = game.outcomes[-1] if game.outcomes else None
    if hide_campaign:
        return {
            "name": "",
            "title": "A campaign battle",
            "last": last and _unspoilt_move(last),
            "rulings": [_unspoilt_ruling(ruling) for ruling in game.rulings],
        }
    return {
        "name": name,
        "title": game.board.title,
        "last": last and headline(last),
        "rulings": [ruling.message for ruling in game.rulings],
    }


def overlay_json(games: Games, spoilers: bool) -> Json | None:
    """Gives None if no game is on the table.

    Even with `spoilers`, a chapter that the player has not opened stays hidden.
    """
    store = games.store
    with store.connection():  # No restore can come between the live game and its rows.
        if games.current is None:
            return None
        game_id, game = games.current
        name, opened = store.label(game_id).name, opened_chapters(store)
    state = games.rolled(game_id, game) or game.state
    board, position = board_json(game.board), state_json(state)
    hide_campaign = game.board.chapter > (opened if spoilers else 0)
    return _words(game, name, hide_campaign) | {
        "board": {field: board[field] for field in OF_THE_BOARD},
        "position": {field: position[field] for field in OF_THE_POSITION},
        "in_hand": _dice_in_hand(state),
        "placed": [str(worker.die) for worker in state.workers],
    }
