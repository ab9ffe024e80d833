"""Why a worker goes where it does."""

from collections.abc import Iterator

from companion.coach.words.gains import gains
from companion.coach.words.outlook import Outlook, rise
from companion.rules import Outcome, State
from companion.rules.board import Room
from companion.rules.effects import (
    MothershipMoved,
    RoomUsed,
    ShipDescended,
    ShipShot,
    WorkerChanged,
)
from companion.rules.engine import attempt
from companion.rules.moves import End, Place, Skip
from companion.rules.places import Space
from companion.rules.steps.dice_phase import holds_column, on_gun
from companion.rules.steps.sky import explosion_under
from companion.rules.wording.words import counted, joined, name_room

FEW_ROWS = 2


def job_of(seen: Outlook, space: Space, placed_at: int) -> int | None:
    """Gives the index of the move that puts the worker on that space to use, if any does.

    The worker lies there after the move with the index `placed_at`. A power may move it on.
    """
    for index, outcome in enumerate(seen.outcomes[placed_at + 1 :], placed_at + 1):
        for change in outcome.of(WorkerChanged):
            if change.old is None or change.old.space != space:
                continue
            if change.new is None:
                return None if isinstance(outcome.move, Skip | End) else index
            space = change.new.space
    return None


def work_of(seen: Outlook, space: Space, placed_at: int = 0) -> list[str]:
    """Says what that worker goes on to do. Past the plan's end, dice may still get in the way."""
    if (index := job_of(seen, space, placed_at)) is None:
        return []
    job = seen.outcomes[index]
    lead = "will" if index < len(seen.planned) else "can"
    if sum(len(used.room.spaces) for used in job.of(RoomUsed)) > 1:
        lead += " help"
    return [f"{lead} {gain.infinitive}" for gain in gains(job, seen.outcomes[index + 1 :])]


def _can_be_filled(state: State, empty: list[Space], dice: int) -> bool:
    taken = {space.column for space, _ in state.workers if holds_column(state, space)}
    columns = {space.column for space in empty}
    in_reach = all(map(state.excavated, empty)) and taken.isdisjoint(columns)
    return in_reach and len(columns) == len(empty) <= dice


def _hope_for(seen: Outlook, room: Room) -> str | None:
    """Says what a room lacks, if the dice that are still to be placed could bring it."""
    end = seen.planned[-1].after
    filled = {space for space, _ in end.workers}
    filled |= {robot.space for robot in end.robots if not robot.exhausted}
    if empty := [space for space in room.spaces if space not in filled]:
        can_be = _can_be_filled(end, empty, seen.dice_to_place)
        return f"needs {counted(len(empty), 'more worker')}" if can_be else None
    is_used = any(used.room == room for later in seen.possible for used in later.of(RoomUsed))
    if not is_used and room.cost > seen.outcomes[-1].after.energy:
        return f"needs {room.cost} energy"
    if "fighter" in room.effects and not any(explosion_under(end, ship) for ship in end.ships):
        return "needs a ship on an explosion"
    return None


def _hopes(seen: Outlook, move: Place) -> Iterator[str]:
    """Says what the worker is waiting for, while there are dice to come that could bring it."""
    placed = seen.planned[0].after
    if not seen.dice_to_place:
        return
    if placed.digs(move.space):
        if job_of(seen, move.space, 0) is None and not seen.outcomes[-1].after.energy:
            yield "sets up a dig, which needs 1 energy"
    elif (room := placed.board.room_at.get(move.space)) and (hope := _hope_for(seen, room)):
        yield f"starts the {room.name}, which {hope}"


def _harmless(placing: Outcome, move: Place) -> str:
    """Says what a worker with no work of its own does to the ships of its column."""
    after, column = placing.after, move.space.column
    descents = [d for d in placing.of(ShipDescended) if d.ship.column == column]
    if not descents:
        return f"spends the {move.die.value} where it moves no ship"
    ends = {descent.end for descent in placing.descents if descent.ship.column == column}
    blasts = [explosion_under(after, ship) for ship in after.ships if ship.space in ends]
    if any(blasts):
        return f"parks a ship on an explosion of {min(filter(None, blasts))}"
    rows = descents[0].row - descents[0].ship.row
    only = "only " if rows <= FEW_ROWS else ""
    slowed = ", slowed by the AA gun" if on_gun(placing.before, move.space) else ""
    return f"brings column {column.upper()} down {only}{counted(rows, 'row')}{slowed}"


def _saved_die(seen: Outlook, move: Place) -> Iterator[str]:
    """Names the highest die in hand that the plan keeps for better work."""
    in_hand, saved = seen.planned[0].after.unplaced, []
    for index, outcome in enumerate(seen.planned[1:], 1):
        other = outcome.move
        if not isinstance(other, Place) or other.die not in in_hand:
            continue
        if other.die.value > move.die.value and work_of(seen, other.space, index):
            digs = not outcome.before.excavated(other.space)
            job = "dig" if digs else name_room(outcome.before.board, other.space)
            saved.append((other.die.value, job))
    if saved:
        value, job = max(saved)
        yield f"saves the {value} for the {job}"


def _in_the_sky(seen: Outlook, move: Place) -> Iterator[str]:
    """Says what harm the worker does or avoids, next to the other dice on the same space."""
    placing, *later = seen.outcomes
    before, column = placing.before, f"column {move.space.column.upper()}"
    other_dice = {die for die in before.unplaced if die.value and die.value != move.die.value}
    others = list(filter(None, (attempt(before, Place(die, move.space)) for die in other_dice)))
    if (damage := rise(placing, "damage")) > 0:
        yield f"accepts {damage} damage"
    elif any(rise(other, "damage") > 0 for other in others):
        yield f"spares the city the damage that another die would do in {column}"
    if steps := len(list(placing.of(MothershipMoved))):
        yield f"accepts {counted(steps, 'step')} of the mothership"
    elif any(any(other.of(MothershipMoved)) for other in others):
        yield f"keeps {column} off a mothership symbol"
    shot = {shot.ship.space for outcome in later for shot in outcome.of(ShipShot)}
    if lined_up := sum(descent.end in shot for descent in placing.descents):
        yield f"lines up {counted(lined_up, 'ship')} to be shot down"


def placement_reasons(seen: Outlook, move: Place) -> Iterator[str]:
    placing, *later = seen.outcomes
    work = [gain.present for gain in gains(placing, later)] + work_of(seen, move.space)
    if work:
        yield from work
    else:
        yield next(_hopes(seen, move), None) or _harmless(placing, move)
    yield from _in_the_sky(seen, move)
    if not work:
        yield from _saved_die(seen, move)
    if len(seen.planned) == 1 and seen.rerolled:
        yield f"rerolls the {joined(seen.rerolled)}"
