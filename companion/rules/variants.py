"""The ways in which a game may depart from the rulebook."""

import json
import re

# For the print-and-play, as some players learnt it from a published summary.
HOUSE_RULES = {
    "red-ships-gone": "A red ship that is shot down is gone for good.",
    "robots-wear-every-round": "A robot loses 1 every round, also when it is not used.",
    "robots-next-round": "A new robot is placed in the next round's dice phase.",
    "launch-anywhere": "A ship launches on any free drop point.",
}
# Each rule that can be waived, and what then holds.
WAIVERS = {
    "die-not-rolled": "A die may be placed with any value.",
    "one-worker-per-column": "A column may take several workers.",
    "rooms-only": "A worker may go in a tunnel.",
    "one-digger": "Several dice may dig in one round.",
    "dig-distance": "A die may dig any distance.",
    "white-rerolls": "The dice need not be rolled again after a white die.",
    "no-free-reroll": "The unplaced dice may be rolled at any time.",
    "washington-six": "Washington's first roll needs no white 6.",
    "arrow": "Arrows move no ship.",
    "mothership-symbol": "Mothership symbols do nothing.",
    "city-hit": "A ship that hits the city does no damage.",
    "pay-energy": "A room works even if its cost cannot be paid in full.",
    "fill-every-space": "A room works with only some of its spaces filled.",
    "robot-exhausted": "An exhausted robot works.",
    "robot-wear": "A used robot keeps its value.",
    "new-york-one-robot": "New York may have two robots.",
    "mothership-action": "The mothership carries out no action. The skull still loses.",
    "spawn-empty-column": "Empty columns need not be filled first.",
    "spawn-farthest": "A ship need not take the farthest drop point.",
}


def inline(value: object, any_case: bool = False) -> str:
    """JSON for one line of a record, where # would start a comment and case may be lost."""
    text = json.dumps(value, separators=(",", ":"), sort_keys=True)
    return re.sub("[#A-Z]" if any_case else "#", lambda found: f"\\u{ord(found[0]):04x}", text)
