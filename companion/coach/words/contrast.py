"""What one plan gains or avoids next to another, and so what kind of mistake the other is."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.coach.words.outlook import Outlook, rise, robots_built, spaces_dug
from companion.rules import Outcome
from companion.rules.effects import (
    MothershipMoved,
    RobotChanged,
    RoomUsed,
    ShipDescended,
    ShipShot,
    Spent,
)
from companion.rules.moves import End
from companion.rules.wording.words import counted, joined, name_space

MEAN_ROLL = 3.5
MOST_TOLD = 2  # differences in one sentence
# About what each thing is worth, in pips of a die. These order the telling, and judge no move.
PIPS = {
    "mothership step": 8,
    "power": 4,
    "damage": 3,
    "robot": 3,
    "ship": 2,
    "pip thrown away": 2,
    "space dug": 1.5,
    "robot pip": 1.5,
    "row": 0.25,
}


class Difference(NamedTuple):
    pips: float
    kind: str  # of kinds.py
    words: str


class Contrast(NamedTuple):
    kind: str  # of kinds.py
    words: str  # such as "digs 2 more spaces and takes 1 less damage". Empty if nothing shows


def _counts(outcome: Outcome) -> dict[str, int]:
    costs, built = outcome.before.board.research, robots_built(outcome)
    removed = [change for change in outcome.of(RobotChanged) if change.new is None]
    return {
        "research": rise(outcome, "research"),
        "research pips": sum(costs[: outcome.after.research])
        - sum(costs[: outcome.before.research]),
        "dug": spaces_dug(outcome),
        "energy": rise(outcome, "energy"),
        "damage": rise(outcome, "damage"),
        "mothership": len(list(outcome.of(MothershipMoved))),
        "shot": len(list(outcome.of(ShipShot))),
        "rows": sum(descent.row - descent.ship.row for descent in outcome.of(ShipDescended)),
        "robots": len(built),
        "robot pips": sum(robot.value for robot in built),
        # A robot that wears out in its room has done its work, and is no loss.
        "robots lost": 0 if any(outcome.of(RoomUsed)) else len(removed),
    }


def _tally(seen: Outlook) -> Counter[str]:
    """Counts up to the end of the rooms phase, which is as far as every outlook reaches."""
    total = Counter[str]()
    for outcome in seen.outcomes:
        if isinstance(outcome.move, End):
            break
        total.update(_counts(outcome))
    return total


def _ending(better: Outlook, worse: Outlook) -> str | None:
    ours, theirs = better.planned[-1].after.status, worse.planned[-1].after.status
    could_win = [seen.outcomes[-1].after.status == "won" for seen in (better, worse)]
    if ours == "won" and not could_win[1]:
        return "wins this round"
    if ours == "won" and theirs != "won":
        return "wins without another roll"
    if could_win == [True, False]:
        return "sets up a win this round"
    return "does not lose the game at once" if theirs == "lost" and ours != "lost" else None


def _gains(more: Counter[str]) -> Iterator[Difference]:
    if more["research"] > 0:
        spaces = counted(more["research"], "more research space")
        yield Difference(1 + more["research pips"], "research", f"gains {spaces}")
    if more["dug"] > 0:
        spaces = counted(more["dug"], "more space")
        yield Difference(PIPS["space dug"] * more["dug"], "digging", f"digs {spaces}")
    if more["energy"] > 0:
        yield Difference(more["energy"], "energy", f"leaves {more['energy']} more energy")
    if more["shot"] > 0:
        ships = counted(more["shot"], "more ship")
        yield Difference(PIPS["ship"] * more["shot"], "ships", f"shoots down {ships}")
    pips = PIPS["robot pip"] * max(1, more["robot pips"])
    if more["robots"] > 0:
        yield Difference(pips, "robots", f"builds {counted(more['robots'], 'more robot')}")
    elif more["robots"] == 0 and more["robot pips"] > 0:
        yield Difference(pips, "robots", "builds a stronger robot")


def _harms_avoided(more: Counter[str]) -> Iterator[Difference]:
    if (damage := -more["damage"]) > 0:
        yield Difference(PIPS["damage"] * damage, "damage", f"has {damage} less damage")
    if (steps := -more["mothership"]) > 0:
        words = f"avoids {counted(steps, 'step')} of the mothership"
        yield Difference(PIPS["mothership step"] * steps, "mothership", words)
    if more["robots lost"] < 0:
        yield Difference(PIPS["robot"], "robots", "keeps a robot")


def _on_the_board(better: Outlook, worse: Outlook) -> Iterator[Difference]:
    more = _tally(better)
    more.subtract(_tally(worse))
    yield from _harms_avoided(more)
    # Dice that the other plan has yet to place may still gain as much, so the lead counts for less.
    spare_dice = max(0, worse.dice_to_place - better.dice_to_place)
    for gain in _gains(more):
        yield gain._replace(pips=gain.pips / (1 + 2 * spare_dice))
    if better.dice_to_place == worse.dice_to_place and (rows := -more["rows"]) > 0:
        words = f"brings the ships down {counted(rows, 'row')} less"
        yield Difference(PIPS["row"] * rows, "ships", words)


def _rerolls(better: Outlook, worse: Outlook) -> Iterator[Difference]:
    ours, theirs = Counter(better.rerolled), Counter(worse.rerolled)
    good = sorted((v for v in (theirs - ours).elements() if v > MEAN_ROLL), reverse=True)
    given_up = [value for value in (ours - theirs).elements() if value > MEAN_ROLL]
    saved = sum(v - MEAN_ROLL for v in good) - sum(v - MEAN_ROLL for v in given_up)
    if saved > 0:
        words = f"does not throw away the {joined(good)}"
        yield Difference(PIPS["pip thrown away"] * saved, "rerolls", words)
    if poor := sorted((v for v in (ours - theirs).elements() if v < MEAN_ROLL), reverse=True):
        pips = sum(MEAN_ROLL - value for value in poor)
        yield Difference(pips, "rerolls", f"rolls the {joined(poor)} again")


def _names_of_spent(seen: Outlook) -> set[str]:
    ids = {spent.cause for outcome in seen.outcomes for spent in outcome.of(Spent)}
    return {power.name for power in seen.planned[0].before.board.powers if power.id in ids}


def _powers(better: Outlook, worse: Outlook) -> Iterator[Difference]:
    ours, theirs = _names_of_spent(better), _names_of_spent(worse)
    if saved := sorted(theirs - ours):
        yield Difference(PIPS["power"], "powers", f"saves {joined(saved)} for later")
    if used := sorted(ours - theirs):
        yield Difference(PIPS["power"], "powers", f"puts {joined(used)} to use")


def _next_round(better: Outlook, worse: Outlook) -> Contrast:
    """Tells apart two plans that achieve the same, and leave the pieces differently."""
    ours, theirs = better.outcomes[-1].after, worse.outcomes[-1].after
    if homes := {robot.space for robot in ours.robots} - {robot.space for robot in theirs.robots}:
        rooms = (name_space(ours.board, space) for space in sorted(homes))
        return Contrast("robots", f"has a robot in {joined(rooms)}")
    moved = sorted({ship.column.upper() for ship in set(ours.ships) ^ set(theirs.ships)})
    if moved and (ours.round, ours.phase) == (theirs.round, theirs.phase):
        columns = f"{'columns' if len(moved) > 1 else 'column'} {joined(moved)}"
        return Contrast("ships", f"leaves the ships of {columns} better placed for the next dice")
    return Contrast("position", "")


def contrast(better: Outlook, worse: Outlook) -> Contrast:
    if ending := _ending(better, worse):  # next to that, nothing else is worth telling
        return Contrast("finish", ending)
    on_the_board = list(_on_the_board(better, worse))
    others = [*_rerolls(better, worse), *_powers(better, worse)]
    told = sorted(on_the_board + others, reverse=True)[:MOST_TOLD]
    if not told:
        return _next_round(better, worse)
    phrases = [difference.words for difference in told]
    provisional = [index for index, difference in enumerate(told) if difference in on_the_board]
    if provisional and (better.dice_to_place or worse.dice_to_place):
        phrases[provisional[-1]] += " so far"
    return Contrast(told[0].kind, joined(phrases))
