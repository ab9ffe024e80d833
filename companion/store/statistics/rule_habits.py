"""The rules that the player breaks, game after game. A ruling that was wrong is never counted."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from companion.rules.powers import POWERS
from companion.rules.wording.words import counted
from companion.store.history import Summary, day_of

LATELY = 5  # games
REMINDER_GAMES = 10  # a rule that has been kept for so many games needs no reminder
CASES_SHOWN = 4  # for each habit


class Case(NamedTuple):
    """One time that a rule was broken."""

    games_ago: int  # 0 for the latest game
    game: Summary
    ruling: dict[str, Any]

    def to_json(self) -> dict[str, Any]:
        game = self.game
        of_ruling = {key: self.ruling[key] for key in ("entry", "after_move", "slip", "fate")}
        title = game["name"] or game["title"]
        return {"game": game["id"], "title": title, "day": day_of(game)} | of_ruling


def _followed(games: Sequence[Summary]) -> list[Summary]:
    """Gives the games in which a broken rule could have been seen, the latest first."""
    return [game for game in reversed(games) if game["moves"] or game["rulings"]]


def _cases_by_rule(followed: Sequence[Summary]) -> dict[str, list[Case]]:
    """Both the rules and each rule's cases come with the latest first."""
    found: dict[str, list[Case]] = {}
    for games_ago, game in enumerate(followed):
        for ruling in reversed(game["rulings"]):
            if ruling["players_error"]:
                found.setdefault(ruling["rule"], []).append(Case(games_ago, game, ruling))
    return found


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _habit(rule: str, cases: list[Case], games: int) -> dict[str, Any]:
    words = cases[0].ruling["name"].removeprefix("a ").removeprefix("an ")
    name = words[0].upper() + words[1:]
    lately = sum(case.games_ago < LATELY for case in cases)
    how_often = f"{_times(len(cases))} in {counted(games, 'game')}"
    if games > LATELY:
        how_often += f", {_times(lately) if lately else 'none'} in the last {LATELY}"
    return {
        "rule": rule,
        "name": name,
        "sentence": f"{name}: {how_often}",
        "wording": POWERS[rule].wording if rule in POWERS else None,
        "count": len(cases),
        "lately": lately,
        "stood": sum(case.ruling["fate"] != "put right" for case in cases),
        "cases": [case.to_json() for case in cases[:CASES_SHOWN]],
    }


def rule_habits(games: Sequence[Summary]) -> list[dict[str, Any]]:
    """Gives each rule that was broken, the commonest first. The oldest game comes first."""
    followed = _followed(games)
    habits = [_habit(*by_rule, len(followed)) for by_rule in _cases_by_rule(followed).items()]
    return sorted(habits, key=lambda habit: -habit["count"])


def reminder(games: Sequence[Summary]) -> dict[str, Any] | None:
    """Gives the rule that was broken most in the last few games, or of those the latest."""
    recent = _followed(games)[:REMINDER_GAMES]
    by_rule = _cases_by_rule(recent)
    if not by_rule:
        return None
    rule = max(by_rule, key=lambda rule: len(by_rule[rule]))
    habit = _habit(rule, by_rule[rule], len(recent))
    last = f"your last {len(recent)} games" if len(recent) > 1 else "your last game"
    told = {key: habit[key] for key in ("rule", "name", "wording")}
    return told | {"sentence": f"{habit['name']}: {_times(habit['count'])} in {last}"}
