"""Why a plan begins as it does. Each phrase is read off the effects of the plan's moves."""

from collections.abc import Iterator

from companion.coach.choices import choices
from companion.coach.words.gains import gains
from companion.coach.words.outlook import Outlook, rise, robots_built
from companion.coach.words.placements import placement_reasons, work_of
from companion.rules import Outcome, play
from companion.rules.effects import (
    DieReleased,
    DieTurned,
    RoomUsed,
    ShipLaunched,
    WorkerChanged,
    WorkerPlaced,
)
from companion.rules.moves import VALUES, Dismiss, End, Place, Skip, Spawn, Use
from companion.rules.steps.sky import blast, symbol_at
from companion.rules.wording.narration import story
from companion.rules.wording.words import counted

MOST_PHRASES = 3
NO_CHANGE = "changes nothing on the board"


def _told_by_the_narrator(outcome: Outcome) -> list[str]:
    return [sentence[0].lower() + sentence[1:-1] for sentence in story(outcome)]


def _work_of_changed_dice(seen: Outlook) -> list[str]:
    """Says what a die that the first move has turned, moved or placed goes on to do."""
    first = seen.planned[0]
    places = [(change.new.space, 0) for change in first.of(WorkerChanged) if change.new]
    places += [(placed.worker.space, 0) for placed in first.of(WorkerPlaced)]
    dice = {turned.new for turned in first.of(DieTurned)}
    dice |= {released.die for released in first.of(DieReleased)}
    for index, move in enumerate(seen.line):
        if isinstance(move, Place) and move.die in dice:
            places.append((move.space, index))
    return next(filter(None, (work_of(seen, space, index) for space, index in places)), [])


def _power_reasons(seen: Outlook) -> Iterator[str]:
    """Says what a power's own move does, and what the plan then makes of it."""
    first, *later = seen.outcomes
    gained = [gain.present for gain in gains(first, later)]
    turned = [f"turns a {turn.old.value} into a {turn.new.value}" for turn in first.of(DieTurned)]
    yield from (gained + turned or _told_by_the_narrator(first))[: MOST_PHRASES - 1]
    if work := _work_of_changed_dice(seen):
        yield f"that die {work[0]}"
    elif not gained:
        uses = [outcome for outcome in seen.planned[1:] if isinstance(outcome.move, Use)]
        if following := [gain for use in uses for gain in gains(use)]:
            yield f"the plan then {following[0].present}"


def _use_reasons(seen: Outlook) -> Iterator[str]:
    use, *later = seen.outcomes
    if gained := [gain.present for gain in gains(use, later)]:
        yield from gained
        if (damage := rise(use, "damage")) > 0:
            yield f"accepts {damage} damage"
    else:
        yield from _told_by_the_narrator(use)


def _removal_reason(seen: Outlook) -> str:
    if any(map(robots_built, seen.planned[1:3])):  # a robot may have to leave first, too
        return "makes way for the new robot"
    return "takes off a die that the plan has no use for"


def _ending_reason(ending: Outcome) -> str:
    state = ending.before
    lines = [line for line, _ in choices(state) if isinstance(line[0], Use)]
    if not lines:
        return "nothing is left to resolve"
    unused = play(state, lines[0][0])
    what = next((f"the {used.room.name}" for used in unused.of(RoomUsed)), "a worker")
    cost = -rise(unused, "energy")
    keeps = f" to keep {cost} energy" if cost > 0 else ""
    return f"leaves {what} unused{keeps}"


def _launch_reason(launch: Outcome) -> str:
    state = launch.before
    if len(choices(state)) == 1:
        return "the rules leave no other way to launch"
    ships = [launched.ship for launched in launch.of(ShipLaunched)]
    in_reach = [symbol_at(state, ship.column, ship.row + rows) for ship in ships for rows in VALUES]
    explosions = sum(blast(symbol) > 0 for symbol in in_reach)
    return (
        f"gives the new ships {counted(explosions, 'explosion')} to land on "
        f"and {counted(in_reach.count('M'), 'mothership symbol')} to avoid"
    )


def reasons(seen: Outlook) -> list[str]:
    """Gives a few phrases on the plan's first move, the weightiest first."""
    first = seen.planned[0]
    match move := first.move:
        case Place():
            phrases = list(placement_reasons(seen, move))
        case Use():
            phrases = list(_use_reasons(seen))
        case Skip() | Dismiss():
            phrases = [_removal_reason(seen)]
        case End():
            phrases = [_ending_reason(first)]
        case Spawn():
            phrases = [_launch_reason(first)]
        case _:
            phrases = list(_power_reasons(seen))
    return phrases[:MOST_PHRASES] or [NO_CHANGE]


def reason(seen: Outlook) -> str:
    """Gives the reasons as one clause, such as "will gain 3 energy, and accepts 1 damage"."""
    *others, last = reasons(seen)
    return f"{', '.join(others)}, and {last}" if others else last
