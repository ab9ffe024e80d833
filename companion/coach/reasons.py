"""Why a plan begins as it does, read off what its moves really do."""

from collections.abc import Iterator, Sequence

from companion.rules import Outcome, describe
from companion.rules.engine import attempt
from companion.rules.moves import Dismiss, End, Install, Place, Six, Skip, Spawn, Use


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def _gains(use: Outcome, later: Sequence[Outcome]) -> Iterator[str]:
    before, after = use.before, use.after
    if after.status == "won":
        yield "wins the game"
    elif steps := after.research - before.research:
        yield f"advances research by {steps}"
    if shot := len(before.ships) - len(after.ships):
        yield f"shoots down {_count(shot, 'ship')}"
    if steps := after.board.steps[after.excavator] - after.board.steps[before.excavator]:
        yield f"digs {_count(steps, 'space')}, to {after.excavator}"
    if isinstance(use.move, Use) and use.move.robot_space:
        yield f"builds a robot on {use.move.robot_space}"
    elif after.built != before.built:
        yield "builds a robot"
    if (gained := after.energy - before.energy) > 0:
        # What could not have been paid for without it.
        paid = next((o for o in later if isinstance(o.move, Use) and o.after.energy < gained), None)
        if paid and isinstance(paid.move, Use) and paid.after.energy < paid.before.energy:
            room = before.board.room_at.get(paid.move.space)
            digs = paid.before.digs(paid.move.space)
            yield f"pays for the {room.name if room and not digs else 'dig'}"
        else:
            yield f"gains {gained} energy"


def _sky(first: Outcome, move: Place, later: Sequence[Outcome]) -> Iterator[str]:
    before, column = first.before, move.space[0]
    rivals = [
        o for d in set(before.unplaced) if d.value and (o := attempt(before, Place(d, move.space)))
    ]
    left = {
        s.space
        for o in later
        if isinstance(o.move, Use)
        for s in set(o.before.ships) - set(o.after.ships)
    }
    if hits := first.after.damage - before.damage:
        yield f"accepts {hits} damage"
    elif any(rival.after.damage > before.damage for rival in rivals):
        yield f"keeps column {column} off the city"
    if first.after.mothership > before.mothership:
        yield "accepts a step of the mothership"
    elif any(rival.after.mothership > before.mothership for rival in rivals):
        yield f"keeps column {column} off a mothership symbol"
    for descent in first.descents:
        if (space := f"{descent.column}{descent.row}") in left:
            yield f"puts a ship on {space} for the fighters"


def _placing(first: Outcome, move: Place, later: Sequence[Outcome]) -> Iterator[str]:
    before = first.before
    digging, room = first.after.digs(move.space), before.board.room_at.get(move.space)
    spaces = room.spaces if room and not digging else (move.space,)
    yield from _sky(first, move, later)
    for index, outcome in enumerate(later, 1):
        if isinstance(outcome.move, Use) and outcome.move.space in spaces:
            yield from _gains(outcome, later[index:])
            break
    else:
        if digging:
            yield f"sets up a dig to {move.space}"
        elif room and room.effects == ("aa",):
            yield f"slows column {move.space[0]} with the AA gun"
        elif room and first.after.roll_due:
            yield f"puts a {move.die.value} in the {room.name}"
        else:
            yield f"fills column {move.space[0]} at the least cost"
    if first.after.roll_due:
        yield "rerolls the other dice" if len(first.after.unplaced) > 1 else "rerolls the last die"


def reason(plan: Sequence[Outcome]) -> str:
    """Such as "keeps column c off the city, and pays for the dig"."""
    first, *later = plan
    match move := first.move:
        case Place():
            phrases = list(_placing(first, move, later))
        case Use():
            phrases = list(_gains(first, later))
        case Six():
            phrases = [f"turns a {move.die.value} into a 6"]
        case Skip() | Dismiss():
            phrases = ["makes way for the new robot"]
        case Install():
            phrases = [
                f"puts the robot to work in the {first.before.board.room_at[move.space].name}"
            ]
        case End():
            phrases = ["nothing left is worth its cost"]
        case Spawn():
            phrases = [f"starts the next round with ships in {', '.join(sorted(move.columns))}"]
        case _:
            phrases = []
    *others, last = phrases or describe(first) or ["changes nothing"]
    return f"{', '.join(others)}, and {last}" if others else last
