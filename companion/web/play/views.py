"""Games as the JSON that the API gives."""

import zlib
from dataclasses import asdict

from companion.events import Agreed, Corrected, Game, Played
from companion.library.games import Games, revision
from companion.rules import Board, Outcome, State, describe, start
from companion.rules.chance import chance_due, draws
from companion.rules.legal import legal_outcomes
from companion.rules.moves import Move, Skip, Slip, Spawn
from companion.rules.steps.dice_phase import fixed_dice, on_gun
from companion.rules.wording.motions import motions
from companion.rules.wording.narration import ending, headline, story
from companion.rules.wording.telling import next_step
from companion.rules.wording.words import name_room
from companion.store.codec import encode
from companion.verdict import verdict
from companion.web.play.power_views import caption_json, powers_in, powers_on
from companion.web.play.ruling_views import rulings_json

Json = dict[str, object]


def board_json(board: Board) -> Json:
    return powers_on(board) | {
        "edition": board.setup.edition,
        "header": board.setup.header(),
        "sky": [asdict(row) for row in board.sky],
        "route": board.route,
        "rooms": [asdict(room) for room in board.rooms],
        "spaces": {space: name_room(board, space) for space in board.route},
        "research": board.research,
        "energy_max": board.energy_max,
        "damage_limit": board.damage_limit,
        "ship_colours": board.ship_colours,
    }


def _rounds_left(state: State) -> int:
    """Counts the rounds to the skull, this one included, if no ship hastens the mothership."""
    skull = next(row for row, printed in enumerate(state.board.sky, 1) if printed.action == "skull")
    return skull - state.mothership


def state_json(state: State) -> Json:
    return (
        state.to_json()
        | powers_in(state)
        | {
            "workers": [{"space": space, "die": str(die)} for space, die in state.workers],
            "unplaced": [str(die) for die in state.unplaced],
            "roll_due": chance_due(state),
            "next": next_step(state),
            "built": state.built,
            "rounds_left": _rounds_left(state),
        }
    )


def _last_json(game: Game, quiet: bool) -> Json | None:
    for outcome, origin in zip(game.outcomes[::-1], game.origins[::-1], strict=True):
        if not (quiet and isinstance(outcome.move, Slip)):
            return outcome_json(outcome) | {"source": game.entries[origin].source}
    return None


def _tiles_mark(board: Board) -> int:
    """A number that changes when a tile is corrected, so that a page knows to ask for the board."""
    return zlib.crc32(board.setup.own_tiles.encode())


def _verdict_json(game: Game) -> Json:
    found = verdict(game)
    return {"validated": found.validated, "trust": found.sentence}


def game_json(games: Games, game_id: int, game: Game, quiet: bool = False) -> Json:
    """With `quiet`, it leaves out rulings and questions, and gives no slip as the last move."""
    if quiet:
        game = game.hushed
    photographed = games.store.photographed(game_id) if game.putting_back or game.passed else {}
    rolled = games.rolled(game_id, game)
    return (
        state_json(game.state)
        | vars(games.store.label(game_id))
        | _verdict_json(game)
        | rulings_json(game, photographed)
        | {
            "id": game_id,
            "campaign": games.store.campaign_of(game_id),
            "redo": len(game.undone),
            "aside": [str(move) for move in game.aside],
            "corrections": game.corrections,
            "rematch": games.has_rematch(game_id, game),
            "title": game.board.title,
            "tiles": _tiles_mark(game.board),
            "live": game_id == games.live_id,
            "revision": revision(game),
            "entries": len(game.entries),
            "moves": len(game.outcomes),
            "next": next_step(rolled or game.state),
            "provisional_roll": [str(die) for die in rolled.unplaced] if rolled else None,
            "fixed": [str(die) for die in fixed_dice(game.state)],
            "drawing": bool(draws(game.state)),
            "last": _last_json(game, quiet),
            "ending": ending(game.outcomes[-1]) if game.outcomes else None,
            "question": encode(game.question) | {"id": game.question_id} if game.question else None,
        }
    )


def _is_routine(outcome: Outcome) -> bool:
    """Whether the move only clears a die off an AA gun, where it never had more to do."""
    return isinstance(outcome.move, Skip) and on_gun(outcome.before, outcome.move.space)


def outcome_json(outcome: Outcome) -> Json:
    return caption_json(outcome) | {
        "move": str(outcome.move),
        "effects": describe(outcome),
        "headline": headline(outcome),
        "story": story(outcome),
        "motions": [asdict(motion) for motion in motions(outcome)],
        "validated": outcome.validated,
    }


def legal_json(games: Games, game_id: int, game: Game) -> list[Json]:
    return options_json(games.rolled(game_id, game) or game.state)


def options_json(state: State) -> list[Json]:
    """Rolls are left out, and so is a launch that ends as an earlier one does."""
    outcomes: dict[Move | State, Outcome] = {}
    for outcome in legal_outcomes(state, rolls=False):
        move = outcome.move
        outcomes.setdefault(outcome.after if isinstance(move, Spawn) else move, outcome)
    return [outcome_json(outcome) for outcome in outcomes.values()]


def review_json(game: Game, photographed: dict[int, int]) -> Json:
    """All that stepping through a game needs."""
    positions = [start(game.board), *(outcome.after for outcome in game.outcomes)]
    return _verdict_json(game) | {
        "title": game.board.title,
        "record": game.record,
        "board": board_json(game.board),
        "positions": [state_json(position) for position in positions],
        "log": log_json(game, photographed),
    }


def log_json(game: Game, photographed: dict[int, int]) -> list[Json]:
    """Every entry. A move that still stands has its number, its round and its effects."""
    standing = {origin: index for index, origin in enumerate(game.origins)}
    log = []
    for position, entry in enumerate(game.entries):
        line: Json = {"entry": position, "time": entry.time, "source": entry.source}
        line |= encode(entry.event) | {"photo": position in photographed}
        if isinstance(entry.event, Agreed):
            line["error"] = entry.event.error
        if position in game.retracted:
            line["retracted"] = True
        if position in standing:
            outcome = game.outcomes[standing[position]]
            line |= outcome_json(outcome)
            line |= {"number": standing[position] + 1, "round": outcome.before.round}
            line["routine"] = _is_routine(outcome)
        elif isinstance(entry.event, Played | Corrected):
            line["withdrawn"] = True
        log.append(line)
    return log
