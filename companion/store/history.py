"""Searching the games, and their win rates."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from companion.rules.layout import all_cities

Summary = dict[str, Any]
RESULTS = ("won", "lost", "unfinished", "abandoned")


def result(game: Summary) -> str:
    if game["status"] != "playing":
        return str(game["status"])
    return "abandoned" if game["abandoned"] else "unfinished"


def _words(game: Summary) -> str:
    day = datetime.fromtimestamp(game["started"]).date().isoformat()
    tags = [tag for tag in ("practice", "campaign") if game[tag]]
    return "\n".join([game["name"], game["notes"], game["title"], result(game), day, *tags])


def search(games: Iterable[Summary], text: str = "", shelf: str = "") -> list[Summary]:
    """Those on the shelf, which is a result, "deleted" or empty, that have every word."""
    wanted = set(text.casefold().split())

    def matches(game: Summary) -> bool:
        words = _words(game).casefold()
        # "threat 1" must not find every game with a 1 in its date.
        numbers = set(words.replace(",", " ").split())
        return all(w in numbers if w.isdigit() and len(w) < 3 else w in words for w in wanted)

    return [
        game
        for game in games
        if game["deleted"] == (shelf == "deleted")
        and shelf in ("", "deleted", result(game))
        and (not wanted or matches(game))
    ]


def win_rates(
    games: Iterable[Summary], stand_ins: Mapping[tuple[int, str], str]
) -> list[dict[str, Any]]:
    """By edition, city and threat. Only finished games count, and no practice or deleted one."""
    names = {id_: city["name"] for id_, city in all_cities().items()}
    results: dict[tuple[str, str, int], list[bool]] = defaultdict(list)
    for game in games:
        if game["status"] != "playing" and not (game["practice"] or game["deleted"]):
            city = stand_ins.get((game["id"], game["city"]), game["city"])
            key = game["edition"], city or "", game["threat"]
            results[key].append(game["status"] == "won")
    return [
        {
            "edition": edition,
            "city": city or None,
            "name": names.get(city, city) or edition.capitalize(),
            "threat": threat,
            "games": len(wins),
            "won": sum(wins),
        }
        for (edition, city, threat), wins in sorted(results.items())
    ]
