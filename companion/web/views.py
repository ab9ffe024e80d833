"""Games as the JSON that the API gives."""

from dataclasses import asdict

from companion.events import Corrected, Game, Played
from companion.rules import Board, Outcome, State, describe, legal_moves, play
from companion.rules.moves import Move, Spawn
from companion.rules.words import next_step
from companion.store.codec import encode
from companion.table.games import Games, revision

Json = dict[str, object]


def board_json(board: Board) -> Json:
    return {
        "edition": board.setup.edition,
        "header": board.setup.header(),
        "sky": [asdict(row) for row in board.sky],
        "route": board.route,
        "rooms": [asdict(room) for room in board.rooms],
        "research": board.research,
        "energy_max": board.energy_max,
        "damage_limit": board.damage_limit,
        "ability": board.ability,
    }


def state_json(state: State) -> Json:
    return state.to_json() | {
        "workers": [{"space": space, "die": str(die)} for space, die in state.workers],
        "unplaced": [str(die) for die in state.unplaced],
        "roll_due": state.phase == "dice" and state.roll_due,
        "next": next_step(state),
    }


def game_json(games: Games, game_id: int, game: Game) -> Json:
    rolled = games.rolled(game_id, game)
    return state_json(game.state) | {
        "id": game_id,
        "title": game.board.title,
        "live": game_id == games.live_id,
        "revision": revision(game),
        "entries": len(game.entries),
        "moves": len(game.outcomes),
        "next": next_step(rolled or game.state),
        "provisional_roll": [str(die) for die in rolled.unplaced] if rolled else None,
        "rulings": [asdict(ruling) for ruling in game.rulings],
        "question": encode(game.question) if game.question else None,
    }


def _outcome_json(outcome: Outcome) -> Json:
    landings = [f"{d.column}{d.row}" for d in outcome.descents if not d.hits_city]
    return {"move": str(outcome.move), "effects": describe(outcome), "landings": landings}


def legal_json(games: Games, game_id: int, game: Game) -> list[Json]:
    """Rolls are left out, and so is a launch that ends as an earlier one does."""
    state = games.rolled(game_id, game) or game.state
    outcomes: dict[Move | State, Outcome] = {}
    for move in legal_moves(state, rolls=False):
        outcome = play(state, move)
        outcomes.setdefault(outcome.after if isinstance(move, Spawn) else move, outcome)
    return [_outcome_json(outcome) for outcome in outcomes.values()]


def log_json(game: Game, photographed: dict[int, int]) -> list[Json]:
    """Every entry. A move that still stands has its number, its round and its effects."""
    standing = {origin: index for index, origin in enumerate(game.origins)}
    log = []
    for position, entry in enumerate(game.entries):
        line: Json = {"entry": position, "time": entry.time, "source": entry.source}
        line |= encode(entry.event) | {"photo": position in photographed}
        if position in standing:
            outcome = game.outcomes[standing[position]]
            line |= _outcome_json(outcome)
            line |= {"number": standing[position] + 1, "round": outcome.before.round}
        elif isinstance(entry.event, Played | Corrected):
            line["withdrawn"] = True
        log.append(line)
    return log
