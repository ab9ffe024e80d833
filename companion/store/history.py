"""Searching the games, and their win rates."""

import calendar
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from companion.rules.layout import all_cities
from companion.store.database import Store
from companion.store.statistics import results

Summary = dict[str, Any]

_MONTHS = [name.casefold() for name in calendar.month_abbr[1:]]
_MONTH = "|".join([*(name.casefold() for name in calendar.month_name[1:]), "sept", *_MONTHS])
_DAY = r"([0-9]{1,2})(?:st|nd|rd|th)?"
_MONTH_THEN_DAY = re.compile(rf"\b({_MONTH})\.? +{_DAY}\b")
_DAY_THEN_MONTH = re.compile(rf"(?<!threat )(?<!level )\b{_DAY}\.? +({_MONTH})\b\.?")


def result(game: Summary) -> str:
    """Gives "won", "lost", "unfinished" or "abandoned"."""
    if game["status"] != "playing":
        return str(game["status"])
    return "abandoned" if game["abandoned"] else "unfinished"


def day_of(game: Summary) -> str:
    """Gives the date that the player set, or else the day on which the game was started."""
    return str(game["day"] or date.fromtimestamp(game["started"]).isoformat())


def every_game(store: Store) -> list[Summary]:
    """Gives the games that are not deleted and the results entered by hand, the oldest first."""
    stored = [game for game in reversed(store.summaries()) if not game["deleted"]]
    entered = map(results.as_summary, reversed(results.entered(store).values()))
    return sorted([*stored, *entered], key=day_of)


def games_that_count(store: Store) -> list[Summary]:
    """Gives the games of the player's record, which leaves out practice games."""
    return [game for game in every_game(store) if not game["practice"]]


def _folded(text: str) -> str:
    """Drops case and accents, so that "cafe" finds "Café"."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    if letters.isascii():
        return letters
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _searchable(game: Summary) -> str:
    tags = [tag for tag in ("practice", "campaign") if game[tag]]
    dates = date.fromisoformat(day_of(game)).strftime("%Y-%m-%d %d.%m.%Y %d/%m/%Y %m/%d/%Y %B")
    words = [game["name"], game["notes"], game["title"], result(game), dates, *tags]
    return _folded("\n".join(words))


def _date_in(query: str) -> tuple[str, str] | None:
    """Finds a date such as "dec 31". Gives it as it is typed, and as "-12-31"."""
    if found := _MONTH_THEN_DAY.search(query):
        month, day = found.groups()
    elif found := _DAY_THEN_MONTH.search(query):
        day, month = found.groups()
    else:
        return None
    return found[0], f"-{_MONTHS.index(month[:3]) + 1:02}-{int(day):02}"


def _has_words(text: str, words: set[str]) -> bool:
    # A short number must stand alone, or "threat 1" would find every game with a 1 in its date.
    whole = set(text.replace(",", " ").split())
    return all(word in (whole if word.isdigit() and len(word) < 3 else text) for word in words)


def search(games: Iterable[Summary], text: str = "", shelf: str = "") -> list[Summary]:
    """Gives the games that have every word of the text, with the latest day first.

    `shelf` keeps only the games with that result, or the deleted ones if it is "deleted".
    """
    query = _folded(text).replace(",", " ")
    typed_date, month_and_day = _date_in(query) or ("", "")
    words = set(query.replace(typed_date, "", 1).split())

    def matches(game: Summary) -> bool:
        searchable = _searchable(game)
        on_the_day = day_of(game).endswith(month_and_day) or typed_date in searchable
        return on_the_day and _has_words(searchable, words)

    shelved = (
        game
        for game in games
        if game["deleted"] == (shelf == "deleted") and shelf in ("", "deleted", result(game))
    )
    return sorted(filter(matches, shelved) if query.strip() else shelved, key=day_of, reverse=True)


def win_rates(
    games: Iterable[Summary], stand_ins: Mapping[tuple[int, str], str]
) -> list[dict[str, Any]]:
    """Counts the finished games by edition, city and threat, without practice or deleted ones."""
    names = {id_: city["name"] for id_, city in all_cities().items()}
    wins_by_setup: dict[tuple[str, str, int], list[bool]] = defaultdict(list)
    for game in games:
        if game["status"] != "playing" and not (game["practice"] or game["deleted"]):
            city = stand_ins.get((game["id"], game["city"]), game["city"])
            key = game["edition"], city or "", game["threat"]
            wins_by_setup[key].append(game["status"] == "won")
    return [
        {
            "edition": edition,
            "city": city or None,
            "name": names.get(city, city) or edition.capitalize(),
            "threat": threat,
            "games": len(wins),
            "won": sum(wins),
        }
        for (edition, city, threat), wins in sorted(wins_by_setup.items())
    ]
