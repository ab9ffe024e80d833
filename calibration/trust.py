"""How well each part of the game is read, and how to improve it, in the player's words."""

from collections.abc import Collection
from typing import NamedTuple

from vision.observation import (
    DICE,
    EXCAVATOR,
    EXTRA,
    MOTHERSHIP,
    PARTS,
    READABLE,
    SHIP,
    SPECIAL,
    TRACKS,
)
from vision.pieces.appearance import AppearanceModel

GOOD = 0.9
_SEE_THROUGH = "put a dot of paper on {}, or move the lamp to give {} a shadow"
_PARTS = {
    DICE: ("Dice", "bring the camera closer, refocus it, or add a lamp"),
    SHIP: ("Ships", _SEE_THROUGH.format("each", "them")),
    EXTRA: ("Extra ships", _SEE_THROUGH.format("each", "them")),
    SPECIAL: ("Third colour of ship", _SEE_THROUGH.format("it", "it")),
    **{track: (f"{track.title()} marker", _SEE_THROUGH.format("it", "it")) for track in TRACKS},
    EXCAVATOR: ("Excavator", "check that it is on its space, and that no glare lies there"),
    MOTHERSHIP: ("Mothership", "get more of its tile into the picture, and out of glare"),
}


class Trust(NamedTuple):
    part: str
    name: str
    trust: float | None  # how surely it was seen, on average, where it was known to be
    checks: int
    verdict: str
    advice: str


def _trust(part: str, learnt: AppearanceModel) -> Trust:
    (name, remedy), trust = _PARTS[part], learnt.trust(part)
    if trust is None:
        return Trust(part, name, None, 0, "not seen yet", "")
    verdict = "read well" if trust >= GOOD else "read poorly" if trust >= READABLE else "not read"
    if trust < READABLE and part != DICE:
        verdict += ", so left to the rules"
    advice = f"To improve it, {remedy}, and calibrate again." if trust < GOOD else ""
    return Trust(part, name, round(trust, 2), len(learnt.checks[part]), verdict, advice)


def trust_in(learnt: AppearanceModel) -> list[Trust]:
    """Most games have no third colour of ship, so it is named only once it has been in one."""
    return [_trust(part, learnt) for part in PARTS if part != SPECIAL or part in learnt.checks]


def left_to_the_rules(unread: Collection[str]) -> str | None:
    """What the player is told of the parts that cannot be read."""
    if DICE in unread:
        return f"The camera cannot read the dice, so it cannot referee: {_PARTS[DICE][1]}."
    if not (names := [_PARTS[part][0].lower() for part in PARTS if part in unread]):
        return None
    return (
        f"The camera cannot read these: {', '.join(names)}. It takes them to be where the rules "
        "put them, and asks you where you had a choice."
    )
