"""The mistakes that the simulated player can make."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from companion.rules import Illegal, Move, Outcome, State, play
from companion.rules.board import COLUMNS
from companion.rules.effects import (
    DieTurned,
    MothershipMoved,
    RobotChanged,
    ShipLaunched,
    ShipShot,
    TrackMoved,
)
from companion.rules.effects.effect import swapped
from companion.rules.engine import attempt
from companion.rules.legal import legal_outcomes, power_outcomes
from companion.rules.moves import Die, End, Invoke, Place, Roll, Slip, Spawn, Use
from companion.rules.places import Space, beside
from companion.rules.state import Ship, Worker
from companion.rules.steps.mothership_phase import launch_count

MOST_POSITIONS = 300
ROOM_MISTAKES = {"fill-every-space": "unfilled room", "pay-energy": "room beyond its means"}


@dataclass(frozen=True)
class Mistake:
    """The table is made to show `wrong` in place of the move, and is left so for a while.

    An omission is left until the move after has been made too: before that, nothing is wrong.
    """

    name: str
    rule: str
    wrong: State
    before_move: bool = False  # it is undone first, and the real move follows
    omitted: tuple[str, ...] = ()  # the kinds of piece that are not moved
    move: Move | None = None  # the illegal move that it is, if it is one

    @property
    def throw(self) -> Roll | None:
        """Dice that are thrown when they should not be."""
        return self.move if isinstance(self.move, Roll) else None


def _refusal(state: State, move: Move) -> str | None:
    try:
        play(state, move)
    except Illegal as error:
        return error.rule
    return None


def _misplacing(name: str, rule: str, state: State, move: Place) -> Mistake:
    wrong = replace(state, workers=(*state.workers, Worker(move.space, move.die)))
    return Mistake(name, rule, wrong, before_move=True, move=move)


def despite(state: State, rule: str, move: Move) -> list[Outcome]:
    """The slip and the illegal move, or nothing if the move breaks another rule too."""
    slip = attempt(state, Slip(rule))
    played = slip and attempt(slip.after, move)
    return [slip, played] if slip and played else []


def _empty_spaces(state: State) -> list[Space]:
    taken = {state.excavator, *(piece[0] for piece in (*state.workers, *state.robots))}
    return [space for space in state.board.route if space not in taken]


def _turnable(state: State, die: Die) -> bool:
    """Whether a power could have turned a die to this one, right after the roll."""
    rolled = replace(state, workers=(), notes=(), unplaced=(die._replace(value=1),))
    return any(t.new == die for o in power_outcomes(rolled) for t in o.of(DieTurned))


def _placing(outcome: Outcome, last: Outcome | None, rng: Random) -> Iterator[Mistake]:
    state, move = outcome.before, outcome.move
    spaces = _empty_spaces(state)
    rng.shuffle(spaces)
    if (
        isinstance(move, Roll)
        and not state.unrolled
        and last
        and isinstance(last.move, Place)
        and last.move.die in last.before.unplaced
        and state.workers
    ):
        stale = list(last.before.unplaced)
        stale.remove(last.move.die)
        for space in spaces:
            if attempt(replace(state, roll_due=False), Place(stale[0], space)):
                yield _misplacing(
                    "forgotten reroll", "white-rerolls", state, Place(stale[0], space)
                )
    if not isinstance(move, Place) or move.die not in state.unplaced:
        return
    names = {
        "one-worker-per-column": "two in a column",
        "one-digger": "second digger",
        "dig-distance": "distant digger",
    }
    for space in spaces:
        if (rule := _refusal(state, Place(move.die, space))) in names:
            yield _misplacing(names[rule], rule, state, Place(move.die, space))
    other = Die(move.die.colour, rng.randint(1, 6))
    if other not in state.unplaced and move.space in spaces and not _turnable(state, other):
        yield _misplacing("value not rolled", "die-not-rolled", state, Place(other, move.space))
    thrown = Roll(tuple(Die(die.colour, die.value % 6 + 1) for die in state.unplaced))
    if last and isinstance(last.move, Place) and thrown.dice != state.unplaced:
        yield Mistake("free reroll", "no-free-reroll", state, True, move=thrown)
    for worker in state.workers:
        early = attempt(replace(state, phase="rooms"), Use(worker.space))
        if early and (early.after.energy > state.energy or early.after.research > state.research):
            yield Mistake(
                "room used too early", "place-all-first", early.after, True, move=early.move
            )


def _descending(outcome: Outcome, rng: Random) -> Iterator[Mistake]:
    before, after, descents = outcome.before, outcome.after, outcome.descents
    if len(descents) != 1 or not isinstance(outcome.move, Place):
        return
    (descent,), rows = descents, before.board.lowest_row
    landed = Ship(descent.end.column, descent.end.row, descent.ship.kind)
    others = [ship for ship in after.ships if ship != landed]

    def standing(ship: Ship) -> State:
        return replace(after, ships=(*others, ship))

    if any(outcome.of(MothershipMoved)):
        stayed = [ship for ship in before.ships if ship != descent.ship]
        if all(ship.row != after.mothership for ship in (*stayed, landed)):
            wrong = replace(after, mothership=before.mothership, ships=(*stayed, landed))
            yield Mistake(
                "missed mothership symbol",
                "mothership-symbol",
                wrong,
                omitted=("mothership", "ship"),
            )
    elif descent.hits_city:
        if all(moved.track == "damage" for moved in outcome.of(TrackMoved)):
            yield Mistake(
                "missed hit", "city-hit", replace(after, damage=before.damage), omitted=("damage",)
            )
    else:
        astray = descent.ship._replace(row=descent.row + rng.choice([-1, 1]))
        if descent.ship.row < astray.row <= rows and all(
            s.space != astray.space for s in (*others, landed)
        ):
            yield Mistake("ship moved wrongly", "descend", standing(astray))
        yield Mistake("ship not moved", "descend", standing(descent.ship), omitted=("ship",))
        if descent.end != descent.landing:
            yield Mistake(
                "missed arrow",
                "arrow",
                standing(descent.ship._replace(row=descent.row)),
                omitted=("ship",),
            )


def _resolving(outcome: Outcome, rng: Random) -> Iterator[Mistake]:
    before, move, after, _ = outcome
    board = before.board
    unused = before.workers if isinstance(move, End) else ()
    for worker in unused:
        room, rule = board.room_at.get(worker.space), _refusal(before, Use(worker.space))
        track = room.effects[0] if room else ""
        top = {"research": len(board.research) - 1, "energy": board.energy_max}.get(track, 0)
        if (
            room
            and top
            and before.excavated(worker.space)
            and getattr(before, track) < top
            and rule in ROOM_MISTAKES
            and (played := despite(before, rule, Use(worker.space)))
        ):
            wrong = played[-1].after
            if getattr(before, track) < getattr(wrong, track) <= top:
                yield Mistake(ROOM_MISTAKES[rule], rule, wrong, True, move=Use(worker.space))
    if not isinstance(move, Use) or after.phase == "over":
        return
    # With other dice left, a marker may be on its way to their effects: nobody could object.
    spent = not any(attempt(after, Use(space)) for space in after.board.route)
    if spent and before.research < after.research < len(board.research) - 2:
        yield Mistake(
            "marker on the wrong space",
            "research-room",
            replace(after, research=after.research + 2),
        )
    if spent and before.energy + 1 < after.energy:
        yield Mistake(
            "marker on the wrong space", "energy-room", replace(after, energy=after.energy - 1)
        )
    if after.energy < before.energy and after.research > before.research:
        yield Mistake(
            "unpaid room", "pay-energy", replace(after, energy=before.energy), omitted=("energy",)
        )
    worn = any(c.cause == "robot-wear" and c.new for c in outcome.of(RobotChanged))
    if (
        worn
        and not move.robot_space
        and (
            after.research > before.research
            or after.energy > before.energy
            or any(outcome.of(ShipShot))
        )
    ):
        yield Mistake(
            "robot not lowered",
            "robot-wear",
            replace(after, robots=before.robots),
            omitted=("robot",),
        )


def _mothership(outcome: Outcome, rng: Random) -> Iterator[Mistake]:
    before, move, after, _ = outcome
    if (
        isinstance(move, End)
        and after.phase != "over"
        and after.robots == tuple(r._replace(exhausted=False) for r in before.robots)
    ):
        if after.damage > before.damage and after.research == before.research:
            yield Mistake(
                "skipped mothership action",
                "mothership-damage",
                replace(after, damage=before.damage),
                omitted=("damage",),
            )
        elif after.research < before.research or after.excavator != before.excavator:
            wrong = replace(after, research=before.research, excavator=before.excavator)
            yield Mistake(
                "skipped mothership action", "setback", wrong, omitted=("research", "excavator")
            )
    ships = [launched.ship for launched in outcome.of(ShipLaunched)]
    if isinstance(move, Spawn) and launch_count(before) == len(ships) == 1:
        (ship,) = ships
        for column in rng.sample(COLUMNS, len(COLUMNS)):
            if (rule := _refusal(before, Spawn((column,)))) in (
                "spawn-empty-column",
                "spawn-farthest",
            ):
                yield Mistake(
                    "wrong launch",
                    rule,
                    replace(after, ships=(*before.ships, ship._replace(column=column))),
                    move=Spawn((column,)),
                )


def _knocks(outcome: Outcome, rng: Random) -> Iterator[Mistake]:
    state = outcome.before
    if not isinstance(outcome.move, Place):
        return
    for ship in rng.sample(state.ships, len(state.ships)):
        column, row = beside(ship.column, rng.randint(-1, 1)), ship.row + rng.randint(-1, 1)
        in_sky = column and state.mothership < row <= state.board.lowest_row
        if column and in_sky and not state.ship_on(column, row):
            ships = swapped(state.ships, ship, Ship(column, row, ship.kind))
            yield Mistake("knocked ship", "out-of-place", replace(state, ships=ships), True)
            break
    track = rng.choice(("energy", "research", "damage"))
    place = getattr(state, track)
    wrong = replace(
        state, **{track: place + (rng.choice((-1, 1)) if 0 < place < 4 else -1 if place else 1)}
    )
    yield Mistake("knocked marker", "out-of-place", wrong, True)


def _shows(state: State) -> object:
    ships = sorted(ship.space for ship in state.ships)
    markers = state.energy, state.research, state.damage, state.excavator
    return ships, markers, [robot[:2] for robot in state.robots]


def _reachable(state: State) -> set[State]:
    """By rooms and powers, within the rooms phase."""
    found, queue = {state}, [state]
    for now in queue:
        if len(found) >= MOST_POSITIONS:
            break
        for way in legal_outcomes(now, rolls=False):
            if (
                isinstance(way.move, Use | Invoke)
                and way.after not in found
                and way.after.phase == "rooms"
            ):
                found.add(way.after)
                queue.append(way.after)
    return found


def is_legal(mistake: Mistake, outcomes: Sequence[Outcome]) -> bool:
    """Whether a power, or another order of the rooms, would make the table look so too.

    Then nobody could object. The mistake is made in place of the last of the `outcomes`.
    """
    before, move, after, _ = outcomes[-1]
    ways = [way.after for way in power_outcomes(before if mistake.before_move else after)]
    for first in (before, *(way.after for way in power_outcomes(before))):
        placed = set(mistake.wrong.workers) - set(first.workers) if mistake.before_move else ()
        if any(attempt(first, Place(die, space)) for space, die in placed):
            return True
        if mistake.throw and first.unplaced == mistake.throw.dice:
            return True
    if before.phase == "rooms" and (mistake.before_move or isinstance(move, Use)):
        earlier = reversed(outcomes[:-1])
        opening = next(o for o in earlier if o.before.phase != "rooms" or isinstance(o.move, Slip))
        ways += _reachable(opening.after)
    fitting = (way for way in ways if set(mistake.wrong.workers) <= set(way.workers))
    return not mistake.throw and _shows(mistake.wrong) in map(_shows, fitting)


def possible_mistakes(outcome: Outcome, last: Outcome | None, rng: Random) -> list[Mistake]:
    """At most one of each name."""
    kinds: list[Callable[[Outcome, Random], Iterator[Mistake]]] = [
        _descending,
        _resolving,
        _mothership,
        _knocks,
    ]
    found = [*_placing(outcome, last, rng), *(m for kind in kinds for m in kind(outcome, rng))]
    return (
        list({mistake.name: mistake for mistake in found}.values())
        if outcome.after.phase != "over"
        else []
    )
