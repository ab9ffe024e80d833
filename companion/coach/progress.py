"""How a player's choices go over several games."""

from collections import Counter
from collections.abc import Mapping, Sequence

from companion.coach.analysis import GRADES, Json
from companion.coach.words.kinds import KINDS


def summary(analysis: Json) -> Json:
    """Sums up one game's analysis."""
    grades = Counter(choice["grade"] for choice in analysis["choices"] if choice["better"])
    return {
        "choices": len(analysis["choices"]),
        "error_per_choice": analysis["error_per_choice"],
        "luck": analysis["luck"][-1],
        "grades": {word: grades[word] for least, word in GRADES if least},
    }


def error_per_choice(analyses: Mapping[int, Json]) -> float | None:
    costs = [choice["cost"] for one in analyses.values() for choice in one["choices"]]
    return round(sum(costs) / len(costs), 3) if costs else None


def habits(analyses: Mapping[int, Json]) -> list[Json]:
    """Gives the kinds of mistake, the costliest first. `analyses` is by the game's id."""
    found = []
    for kind, (name, advice) in KINDS.items():
        cases = [
            (choice["cost"], game, choice["number"])
            for game, one in analyses.items()
            for choice in one["choices"]
            if choice["kind"] == kind
        ]
        if cases:
            _, game, number = max(cases)
            found.append(
                {
                    "kind": kind,
                    "name": name,
                    "advice": advice,
                    "count": len(cases),
                    "games": len({game for _, game, _ in cases}),
                    "cost": round(sum(cost for cost, _, _ in cases), 3),
                    "worst": {"game": game, "number": number},
                }
            )
    return sorted(found, key=lambda habit: habit["cost"], reverse=True)


def slips_by_rule(slips: Sequence[Json]) -> dict[str, Json]:
    """Gives, for each rule, the rounds that breaking it gave the player and the rounds it cost."""
    by_rule: dict[str, list[Json]] = {}
    for slip in slips:
        by_rule.setdefault(slip["rule"], []).append(slip)
    return {
        rule: {
            "slips": len(found),
            "mattered": sum(slip["mattered"] for slip in found),
            "gained": round(sum(max(0, slip["worth"]) for slip in found), 3),
            "lost": round(sum(max(0, -slip["worth"]) for slip in found), 3),
        }
        for rule, found in by_rule.items()
    }
