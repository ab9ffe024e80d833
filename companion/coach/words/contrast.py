"""What one line gains or avoids next to another, and so what kind of mistake the other is."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.coach.words.outlook import Outlook, built, dug, rise
from companion.rules import Outcome
from companion.rules.effects import (
    GameOver,
    MothershipMoved,
    RobotChanged,
    RoomUsed,
    ShipDescended,
    ShipShot,
    Spent,
    TrackMoved,
)
from companion.rules.moves import End
from companion.rules.wording.words import counted, joined, name_room

MIDDLING = 3.5  # what a die that is rerolled will show
TOLD = 2  # differences in one sentence


class Difference(NamedTuple):
    weight: float  # roughly in pips of a die. It orders the telling, and judges no move
    kind: str
    words: str


class Contrast(NamedTuple):
    kind: str  # of kinds.py
    words: str  # such as "digs 2 spaces further and avoids 1 damage". Empty if none shows


def _counts(outcome: Outcome) -> dict[str, int]:
    board, robots = outcome.before.board, list(outcome.of(RobotChanged))
    researched = (m for m in outcome.of(TrackMoved) if m.track == "research")
    spaces = [(moved.old, moved.new) for moved in researched]
    ends = [over.status for over in outcome.of(GameOver)]
    return {
        "won": ends.count("won"),
        "lost": ends.count("lost"),
        "research": rise(outcome, "research"),
        "pips": sum(sum(board.research[:new]) - sum(board.research[:old]) for old, new in spaces),
        "dug": dug(outcome),
        "energy": rise(outcome, "energy"),
        "damage": rise(outcome, "damage"),
        "mothership": len(list(outcome.of(MothershipMoved))),
        "shot": len(list(outcome.of(ShipShot))),
        "rows": sum(descent.row - descent.ship.row for descent in outcome.of(ShipDescended)),
        "built": sum(robot.value for robot in built(outcome)),
        "robots lost": sum(not r.new and not any(outcome.of(RoomUsed)) for r in robots),
    }


def _tally(seen: Outlook) -> Counter[str]:
    """Of the mothership's phase only a defeat counts, as a line may stop before it."""
    total = Counter[str]()
    for outcome in seen.outcomes:
        counts = _counts(outcome)
        total.update({"lost": counts["lost"]} if isinstance(outcome.move, End) else counts)
    return total


def _spent(seen: Outlook) -> set[str]:
    ids = {spent.cause for outcome in seen.outcomes for spent in outcome.of(Spent)}
    return {power.name for power in seen.outcomes[0].before.board.powers if power.id in ids}


def _dice(values: Counter[int]) -> str:
    return f"the {joined(sorted(values.elements(), reverse=True))}"


def _surplus(seen: Outlook) -> float:
    """The pips that its reroll is likely to lose from good dice."""
    return sum(max(0, value - MIDDLING) for value in seen.rerolled)


def _gains(ours: Counter[str], more: Counter[str]) -> Iterator[Difference]:
    if more["research"] > 0:
        spaces = counted(more["research"], "more research space")
        yield Difference(1 + more["pips"], "research", f"gains {spaces}")
    if more["dug"] > 0:
        spaces = counted(more["dug"], "space")
        further = " further" * (ours["dug"] > more["dug"])
        yield Difference(1.5 * more["dug"], "digging", f"digs {spaces}{further}")
    if more["energy"] > 0:
        yield Difference(more["energy"], "energy", f"ends with {more['energy']} more energy")
    if more["shot"] > 0:
        ships = counted(more["shot"], "more ship")
        yield Difference(2 * more["shot"], "ships", f"shoots down {ships}")
    if more["built"] > 0:
        which = "stronger robot" if ours["built"] > more["built"] else "robot"
        yield Difference(1.5 * more["built"], "robots", f"builds a {which}")


def _harms(less: Counter[str]) -> Iterator[Difference]:
    if less["damage"] > 0:
        yield Difference(3 * less["damage"], "damage", f"avoids {less['damage']} damage")
    if less["mothership"] > 0:
        steps = counted(less["mothership"], "step")
        yield Difference(8 * less["mothership"], "mothership", f"avoids {steps} of the mothership")
    if less["robots lost"] > 0:
        yield Difference(3, "robots", "keeps a robot")


def _differences(better: Outlook, worse: Outlook) -> Iterator[Difference]:
    ours, theirs = _tally(better), _tally(worse)
    more = ours.copy()
    more.subtract(theirs)
    if ours["won"] > theirs["won"]:
        yield Difference(100, "finish", "wins this round")
    elif ours["lost"] < theirs["lost"]:
        yield Difference(100, "finish", "does not lose this round")
    yield from _harms(theirs - ours)
    kept, thrown = Counter(worse.rerolled), Counter(better.rerolled)
    spare = len(worse.rerolled) - len(better.rerolled)
    if (saved_pips := _surplus(worse) - _surplus(better)) > 0:
        good = Counter(value for value in (kept - thrown).elements() if value > MIDDLING)
        yield Difference(2 * saved_pips, "rerolls", f"does not throw away {_dice(good)}")
    for weight, kind, words in _gains(ours, more):
        # Dice that the other line has yet to place may still do as much.
        sure = (
            Difference(weight / (1 + 2 * spare), kind, f"{words} for certain")
            if spare > 0
            else None
        )
        yield sure or Difference(weight, kind, words)
    if poor := Counter(value for value in (thrown - kept).elements() if value < MIDDLING):
        weight = sum(MIDDLING - value for value in poor.elements())
        yield Difference(weight, "rerolls", f"rolls {_dice(poor)} again")
    if not spare and (rows := theirs["rows"] - ours["rows"]) > 0:
        yield Difference(0.25 * rows, "ships", f"keeps the ships {counted(rows, 'row')} higher")
    if saved := sorted(_spent(worse) - _spent(better)):
        yield Difference(4, "powers", f"saves {joined(saved)} for later")
    if used_now := sorted(_spent(better) - _spent(worse)):
        yield Difference(4, "powers", f"puts {joined(used_now)} to use")


def _next_round(better: Outlook, worse: Outlook) -> Contrast:
    """For lines that achieve the same, and leave the pieces differently."""
    ours, theirs = better.outcomes[-1].after, worse.outcomes[-1].after
    if homes := {r.space for r in ours.robots} - {r.space for r in theirs.robots}:
        rooms = (name_room(ours.board, space) for space in sorted(homes))
        return Contrast("robots", f"has a robot in the {joined(rooms)}")
    if moved := {ship.column.upper() for ship in set(ours.ships) ^ set(theirs.ships)}:
        columns = f"column{'s' * (len(moved) > 1)} {joined(sorted(moved))}"
        return Contrast("ships", f"leaves the ships of {columns} better placed for the next dice")
    return Contrast("position", "")


def contrast(better: Outlook, worse: Outlook) -> Contrast:
    if not (found := sorted(_differences(better, worse), reverse=True)):
        return _next_round(better, worse)
    return Contrast(found[0].kind, joined(difference.words for difference in found[:TOLD]))
