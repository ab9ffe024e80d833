"""How hard a set-up is: how often the coach wins it."""

import json
from functools import cache
from importlib.resources import files

from companion.coach.search import best_plan
from companion.rules import Setup, lay_out, start

# The coach seldom loses, so a few defeats already mark a set-up that people will find hard.
GRADES = ((0.995, "gentle"), (0.97, "fair"), (0.85, "hard"), (0.5, "very hard"), (0.0, "brutal"))


def name_of(setup: Setup) -> str:
    return " ".join(line.partition(": ")[2] for line in setup.header())


@cache
def _measured() -> dict[str, list[int]]:
    """Games won and played, for each set-up of the shipped tiles."""
    return dict(json.loads((files("companion.coach") / "win-rates.json").read_text("utf-8")))


def difficulty(setup: Setup) -> dict[str, object]:
    """`games` is 0 where no games were played, and the rate is the network's estimate."""
    won, games = _measured().get(name_of(setup), (0, 0))
    rate = won / games if games else best_plan(start(lay_out(setup))).chance
    grade = next(word for least, word in GRADES if rate >= least)
    return {"win_rate": round(rate, 3), "games": games, "grade": grade}
