"""Why a plan begins as it does, read off what its moves really do."""

from collections.abc import Iterator, Sequence

from companion.rules import Outcome, describe
from companion.rules.effects import (
    DieTurned,
    ExcavatorMoved,
    GameOver,
    MothershipMoved,
    RobotChanged,
    RobotsStored,
    ShipShot,
    Track,
    TrackMoved,
)
from companion.rules.engine import attempt
from companion.rules.moves import Dismiss, End, Invoke, Place, Skip, Spawn, Use
from companion.rules.places import Space


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def _rise(outcome: Outcome, track: Track) -> int:
    return sum(moved.new - moved.old for moved in outcome.of(TrackMoved) if moved.track == track)


def _built(outcome: Outcome) -> list[Space]:
    return [built.new.space for built in outcome.of(RobotChanged) if built.new and not built.old]


def _gains(use: Outcome, later: Sequence[Outcome]) -> Iterator[str]:
    board = use.before.board
    if any(over.status == "won" for over in use.of(GameOver)):
        yield "wins the game"
    elif steps := _rise(use, "research"):
        yield f"advances research by {steps}"
    if shot := len(list(use.of(ShipShot))):
        yield f"shoots down {_count(shot, 'ship')}"
    for dug in use.of(ExcavatorMoved):
        yield f"digs {_count(board.steps[dug.new] - board.steps[dug.old], 'space')}, to {dug.new}"
    yield from (f"builds a robot on {space}" for space in _built(use))
    yield from ("builds a robot" for _ in use.of(RobotsStored))
    if (gained := _rise(use, "energy")) > 0:
        # What could not have been paid for without it.
        paid = next((o for o in later if isinstance(o.move, Use) and o.after.energy < gained), None)
        if paid and isinstance(paid.move, Use) and _rise(paid, "energy") < 0:
            room = board.room_at.get(paid.move.space)
            digs = paid.before.digs(paid.move.space)
            yield f"pays for the {room.name if room and not digs else 'dig'}"
        else:
            yield f"gains {gained} energy"


def _sky(first: Outcome, move: Place, later: Sequence[Outcome]) -> Iterator[str]:
    before, column = first.before, move.space.column
    rivals = [
        o for d in set(before.unplaced) if d.value and (o := attempt(before, Place(d, move.space)))
    ]
    left = {shot.ship.space for outcome in later for shot in outcome.of(ShipShot)}
    if hits := _rise(first, "damage"):
        yield f"accepts {hits} damage"
    elif any(_rise(rival, "damage") for rival in rivals):
        yield f"keeps column {column} off the city"
    if any(first.of(MothershipMoved)):
        yield "accepts a step of the mothership"
    elif any(any(rival.of(MothershipMoved)) for rival in rivals):
        yield f"keeps column {column} off a mothership symbol"
    for descent in first.descents:
        if descent.end in left:
            yield f"puts a ship on {descent.end} for the fighters"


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
            yield f"slows column {move.space.column} with the AA gun"
        elif room and first.after.roll_due:
            yield f"puts a {move.die.value} in the {room.name}"
        else:
            yield f"fills column {move.space.column} at the least cost"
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
        case Invoke():
            rooms = filter(None, map(first.before.board.room_at.get, _built(first)))
            phrases = [f"turns a {t.old.value} into a {t.new.value}" for t in first.of(DieTurned)]
            phrases += [f"puts the robot to work in the {room.name}" for room in rooms]
        case Skip() | Dismiss():
            phrases = ["makes way for the new robot"]
        case End():
            phrases = ["nothing left is worth its cost"]
        case Spawn():
            phrases = [f"starts the next round with ships in {', '.join(sorted(move.columns))}"]
        case _:
            phrases = []
    *others, last = phrases or describe(first) or ["changes nothing"]
    return f"{', '.join(others)}, and {last}" if others else last
