"""Why a plan begins as it does, read off the effects of its moves."""

from collections.abc import Iterator, Sequence

from companion.coach.choices import choices
from companion.coach.words.outlook import Outlook, built, dug, rise
from companion.rules import Outcome, State
from companion.rules.effects import (
    DieTurned,
    GameOver,
    MothershipMoved,
    RobotsStored,
    RoomUsed,
    ShipLaunched,
    ShipShot,
    WorkerChanged,
)
from companion.rules.engine import attempt
from companion.rules.moves import VALUES, Dismiss, End, Place, Skip, Spawn, Use
from companion.rules.places import Space
from companion.rules.steps.sky import blast, symbol_at
from companion.rules.wording.narration import story
from companion.rules.wording.words import counted, joined, name_room

MOST_PHRASES = 3


def _opened(dig: Outcome) -> str:
    """The best of what the dig uncovers."""
    rooms = [
        room
        for room in dig.before.board.rooms
        if all(map(dig.after.excavated, room.spaces))
        and not all(map(dig.before.excavated, room.spaces))
    ]
    room = max(rooms, key=lambda r: ("research" in r.effects, len(r.spaces)), default=None)
    return f", which opens the {'large ' * (len(room.spaces) > 1)}{room.name}" if room else ""


def _gains(use: Outcome, later: Sequence[Outcome]) -> Iterator[str]:
    board = use.before.board
    if any(over.status == "won" for over in use.of(GameOver)):
        yield "wins the game"
    elif (steps := rise(use, "research")) > 0:
        yield f"advances research by {steps}"
    if shot := len(list(use.of(ShipShot))):
        yield f"shoots down {counted(shot, 'ship')}"
    if (steps := dug(use)) > 0:
        yield f"digs {counted(steps, 'space')}{_opened(use)}"
    if (repaired := -rise(use, "damage")) > 0:
        yield f"undoes {repaired} damage"
    for robot in built(use):
        yield f"builds a robot of {robot.value} for the {name_room(board, robot.space)}"
    yield from ("builds a robot" for stored in use.of(RobotsStored) if stored.new > stored.old)
    for change in use.of(WorkerChanged):
        if change.old and change.new and change.new.die != change.old.die:
            room = name_room(board, change.new.space)
            yield f"turns the die in the {room} to {change.new.die.value}"
    if (gained := rise(use, "energy")) > 0:
        # What could not have been paid for without it.
        spending = (o for o in later if rise(o, "energy") < 0 and o.after.energy < gained)
        paid = next((o for o in spending if isinstance(o.move, Use)), None)
        what = paid and next((used.room.name for used in paid.of(RoomUsed)), "dig")
        yield f"gains {gained} energy{f', which pays for the {what}' if what else ''}"


def _work_of(space: Space, state: State, later: Sequence[Outcome]) -> list[str]:
    """What the worker on that space goes on to do."""
    room = None if state.digs(space) else state.board.room_at.get(space)
    for index, outcome in enumerate(later, 1):
        if isinstance(outcome.move, Use) and outcome.move.space in (
            room.spaces if room else [space]
        ):
            return list(_gains(outcome, later[index:]))
    return []


def _sky(first: Outcome, move: Place, later: Sequence[Outcome]) -> Iterator[str]:
    """With what another of the dice would have done in this column."""
    before, column = first.before, f"column {move.space.column.upper()}"
    dice = {die for die in before.unplaced if die.value and die.value != move.die.value}
    rivals = [o for die in sorted(dice) if (o := attempt(before, Place(die, move.space)))]
    if (hits := rise(first, "damage")) > 0:
        yield f"accepts {hits} damage"
    elif any(rise(rival, "damage") > 0 for rival in rivals):
        yield f"spares the city the damage that another die would do in {column}"
    if any(first.of(MothershipMoved)):
        yield "accepts a step of the mothership"
    elif any(any(rival.of(MothershipMoved)) for rival in rivals):
        yield f"keeps {column} off a mothership symbol"
    shot = {ship.ship.space for outcome in later for ship in outcome.of(ShipShot)}
    if lined_up := sum(descent.end in shot for descent in first.descents):
        yield f"lines up {counted(lined_up, 'ship')} for the fighters"


def _idle(first: Outcome, move: Place, later: Sequence[Outcome]) -> Iterator[str]:
    """For a die that does no work of its own."""
    before, board, value = first.before, first.before.board, move.die.value
    room = None if first.after.digs(move.space) else board.room_at.get(move.space)
    ends = [d.end for d in first.descents if not d.hits_city]
    blasts = [n for end in ends if (n := blast(symbol_at(before, end.column, end.row)))]
    if first.after.digs(move.space):
        yield "sets up a dig, if energy is found for it"
    elif room and room.effects != ("aa",) and later and later[-1].after.phase == "rooms":
        wants = "another die" if len(room.spaces) > 1 else "the energy to run it"
        yield f"starts the {room.name} with a {value}, hoping for {wants}"
    elif not first.descents:
        yield f"spends the {value} where it moves no ship"
    elif blasts:
        yield f"parks a ship on an explosion of {min(blasts)}"
    elif ends:
        rows = counted(first.descents[0].row - first.descents[0].ship.row, "row")
        slowed = ", slowed by the AA gun" if room and room.effects == ("aa",) else ""
        yield f"brings column {move.space.column.upper()} down just {rows}{slowed}"
    placings = [(o, o.move) for o in later if isinstance(o.move, Place)]
    for outcome, other in sorted(placings, key=lambda pair: -pair[1].die.value):
        if other.die.value > value and _work_of(other.space, outcome.after, later):
            job = "dig" if outcome.after.digs(other.space) else name_room(board, other.space)
            yield f"saves the {other.die.value} for the {job}"
            return


def _placing(seen: Outlook, move: Place) -> Iterator[str]:
    first, *later = seen.outcomes
    work = [*_gains(first, later), *_work_of(move.space, first.after, later)]
    yield from work or _idle(first, move, later)
    yield from _sky(first, move, later)
    if len(seen.line) == 1 and seen.rerolled:
        yield f"rerolls the {joined(seen.rerolled)}"


def _invoking(first: Outcome, later: Sequence[Outcome]) -> Iterator[str]:
    """A power's own move: what it does, and what the pieces that it touched go on to do."""
    gains = list(_gains(first, later))
    turns = [f"turns a {t.old.value} into a {t.new.value}" for t in first.of(DieTurned)]
    told = [sentence[0].lower() + sentence[1:-1] for sentence in story(first)]
    yield from gains + turns or told
    spaces = [change.new.space for change in first.of(WorkerChanged) if change.new]
    dice = {turned.new for turned in first.of(DieTurned)}
    spaces += [o.move.space for o in later if isinstance(o.move, Place) and o.move.die in dice]
    placed = next((o.before for o in later if isinstance(o.move, Use)), first.after)
    work = next(filter(None, (_work_of(space, placed, later) for space in spaces)), [])
    if not (work or gains):
        work = [
            gain
            for outcome in later
            if isinstance(outcome.move, Use)
            for gain in _gains(outcome, ())
        ]
    if work:
        yield f"then {joined(work[:2])}"


def _ending(first: Outcome) -> str:
    state = first.before
    filled = {robot.space for robot in state.robots} | {space for space, _ in state.workers}
    rooms = (room for room in state.board.rooms if filled.issuperset(room.spaces))
    unused = [room.name for room in rooms if attempt(state, Use(room.spaces[0]))]
    if unused:
        return f"leaves the {unused[0]} unused, and keeps what it would cost"
    return "nothing is left to resolve"


def _launching(first: Outcome) -> str:
    state, ships = first.before, [launched.ship for launched in first.of(ShipLaunched)]
    if len(choices(state)) == 1:
        return "the rules leave no other way to launch"
    reach = [symbol_at(state, s.column, s.row + rows) for s in ships for rows in VALUES]
    blasts, symbols = sum(blast(symbol) > 0 for symbol in reach), reach.count("M")
    return (
        f"gives the new ships {counted(blasts, 'explosion')} to land on, "
        f"and {counted(symbols, 'mothership symbol')} to avoid"
    )


def reason(seen: Outlook) -> str:
    """Such as "gains 3 energy, which pays for the dig, and keeps column C off the city"."""
    first, *later = seen.outcomes
    match move := first.move:
        case Place():
            phrases = list(_placing(seen, move))
        case Use():
            phrases = list(_gains(first, later)) or list(_invoking(first, later))
        case Skip() | Dismiss():
            phrases = ["makes way for the new robot"]
        case End():
            phrases = [_ending(first)]
        case Spawn():
            phrases = [_launching(first)]
        case _:
            phrases = list(_invoking(first, later))
    *others, last = phrases[:MOST_PHRASES] or ["changes nothing on the board"]
    return f"{', '.join(others)}, and {last}" if others else last
