"""The link that opens the BG Stats app with a play filled in."""

import json
from datetime import UTC, date, datetime, time
from urllib.parse import quote

from companion.events import Game, Played
from companion.rules.wording.narration import ending
from companion.store.database import Store
from companion.store.statistics.digest import seconds_played
from companion.verdict import verdict

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
BGG_ID = 306735
NOON = time(12)


def _played_at(store: Store, game_id: int, game: Game) -> datetime:
    if day := store.label(game_id).day:
        return datetime.combine(date.fromisoformat(day), NOON).astimezone(UTC)
    times = [entry.time for entry in game.entries if isinstance(entry.event, Played)]
    return datetime.fromtimestamp(max([store.started(game_id), *times]), UTC)


def bg_stats_link(store: Store, game_id: int, game: Game) -> str | None:
    """Only a finished game has one. BG Stats asks the player whether to keep the play."""
    if game.state.status == "playing":
        return None
    # On Android, it rejects a play without `noPoints`, `highestWins`, `winner` or `startPlayer`.
    player = {
        "name": "Me",
        "sourcePlayerId": "me",
        "winner": game.state.status == "won",
        "startPlayer": True,
    }
    played: dict[str, object] = {
        "sourceName": "ufs-companion",
        "sourcePlayId": f"{int(store.started(game_id))}-{game_id}",
        "playDate": _played_at(store, game_id, game).strftime("%Y-%m-%d %H:%M:%S"),
        "board": game.board.title,
        "comments": f"{ending(game.outcomes[-1])} {verdict(game).sentence}",
        "game": {
            "name": "Under Falling Skies",
            "sourceGameId": "under-falling-skies",
            "bggId": BGG_ID,
            "noPoints": True,
            "highestWins": True,
        },
        "players": [player],
    }
    if minutes := round(seconds_played(game) / 60):
        played["durationMin"] = minutes
    return ADDRESS + quote(json.dumps(played, separators=(",", ":")), safe="")
