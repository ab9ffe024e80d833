"""What a move did and what comes next, in a player's words."""

from collections.abc import Iterator

from companion.rules.board import COLUMNS, Kind
from companion.rules.effects import (
    DieReleased,
    DieTurned,
    Effect,
    ExcavatorMoved,
    GameOver,
    MothershipMoved,
    RobotChanged,
    RobotsStored,
    Said,
    ShipLaunched,
    ShipMoved,
    ShipRecalled,
    ShipsCalled,
    ShipSetAside,
    ShipShot,
    TokenMoved,
    TrackMoved,
    WorkerChanged,
)
from companion.rules.engine import owed
from companion.rules.moves import Invoke
from companion.rules.outcome import Outcome
from companion.rules.places import Space, Spot
from companion.rules.state import WORKERS, Robot, State, Token, Worker
from companion.rules.steps.dice_phase import holds_column
from companion.rules.wording.words import count_dice, name_die


def next_step(state: State) -> str:
    if due := owed(state):
        return due[1].prompt
    match state.phase:
        case "over":
            return "You won: the research is complete." if state.status == "won" else "You lost."
        case "rooms":
            return "Use your rooms, then end the round."
        case "mothership":
            return "Launch the waiting ships."
    for power in reversed(state.board.powers):
        if prompt := power.prompt(state):
            return prompt
    if not state.roll_due:
        taken = {space.column for space, _ in state.workers if holds_column(state, space)}
        free = ", ".join(c.upper() for c in COLUMNS if c not in taken)
        return f"Place a die in column {' or '.join(free.rsplit(', ', 1))}."
    if state.workers:
        return f"Reroll the rest: {count_dice(state)}."
    if len(state.unplaced) < len(WORKERS):
        return f"Roll {count_dice(state)} dice."
    return "Roll all five dice."


def _credit(outcome: Outcome, *effects: Effect) -> str:
    """Names the campaign's powers that are behind these, unless the move itself does."""
    verb = outcome.move.verb if isinstance(outcome.move, Invoke) else None
    causes = {effect.cause for effect in effects}
    powers = outcome.before.board.powers
    names = [p.name for p in powers if p.chapter and p.id in causes and p.verb != verb]
    return f" ({', '.join(names)})" if names else ""


def _descents(outcome: Outcome) -> Iterator[str]:
    for ship, row, end, hits_city in outcome.descents:
        way = "hits the city" if hits_city else f"descends to {ship.column}{row}"
        if (end.column, end.row) != (ship.column, row):
            way += f" and {'shifts' if end.row == row else 'jumps'} to {end}"
        yield f"the ship on {ship.space} {way}"


def _where(spot: Spot) -> str:
    if spot.space or spot.sky:
        return spot.place
    if spot.area == "row":
        return f"the edge of row {spot.step}"
    return f"the {spot.area}" if spot.step is None else f"{spot.area} {spot.step}"


def _token(old: Token | None, new: Token | None) -> str:
    number = (old and old.number) or (new and new.number)
    name = f"token {number}" if number else "a token"
    if old and new and old.spot == new.spot:
        return f"{name} lies face up on {_where(new.spot)}"
    if new:
        origin = f" from {_where(old.spot)}" if old else ""
        return f"{name} goes{origin} to {_where(new.spot)}"
    return f"{name} leaves {_where(old.spot) if old else 'the game'}"


def _phrase(state: State, effect: Effect) -> str | None:
    """For the effects that are told one by one."""
    colours = state.board.ship_colours
    match effect:
        case ShipShot(ship=ship):
            return f"the ship on {ship.space} is shot down"
        case ShipLaunched(ship=ship):
            which = "the" if ship.kind == Kind.SPECIAL else "a"
            return f"{which} {colours[ship.kind]} ship launches in column {ship.column}"
        case ShipsCalled(kind=kind, count=count):
            ships = "ship joins" if count == 1 else "ships join"
            return f"{count} {colours[kind]} {ships} the mothership"
        case ShipSetAside(ship=ship) if ship:
            return f"the ship on {ship.space} is set aside"
        case DieTurned(old=old, new=new) if state.board.chapter:
            return f"the {name_die(state, old)} is turned to {new.value}"
        case DieReleased(die=die):
            return f"the unrolled die shows {die.value}"
        case WorkerChanged(old=Worker() as old, new=Worker() as new):
            change = f"shows {new.die.value}" if old.space == new.space else f"moves to {new.space}"
            return f"the worker on {old.space} {change}"
        case WorkerChanged(new=Worker() as new):
            return f"a worker goes on {new.space}, showing {new.die.value}"
        case RobotChanged(old=Robot() as old, new=Robot() as new) if old.space != new.space:
            return f"the robot on {old.space} moves to {new.space}"
        case TokenMoved(old=old, new=new):
            return _token(old, new)
        case Said(phrase=phrase):
            return phrase
    return None


def _mothership(outcome: Outcome) -> Iterator[str]:
    landed = {descent.end for descent in outcome.descents}
    landings = {descent.landing for descent in outcome.descents}
    for moved in outcome.of(ShipMoved):
        if moved.ship.space not in landings:
            yield f"the ship on {moved.ship.space} moves to {moved.to}"
    steps = list(outcome.of(MothershipMoved))
    if steps:
        yield f"the mothership moves to row {steps[-1].new}"
    for ship in sorted(recalled.ship for recalled in outcome.of(ShipRecalled)):
        if ship.space not in landed:
            yield f"the ship on {ship.space} returns to {'it' if steps else 'the mothership'}"


def _markers(outcome: Outcome) -> Iterator[str]:
    """A marker that moves several times is moved once."""
    moves: dict[str, list[TrackMoved | ExcavatorMoved]] = {
        name: [moved for moved in outcome.of(TrackMoved) if moved.track == name]
        for name in ("energy", "research", "damage")
    }
    moves["excavator"] = list(outcome.of(ExcavatorMoved))
    for name, steps in moves.items():
        if steps and steps[0].old != steps[-1].new:
            yield f"{name} {steps[0].old} to {steps[-1].new}{_credit(outcome, *steps)}"


def _robots(outcome: Outcome) -> Iterator[str]:
    changes: dict[Space, list[RobotChanged]] = {}
    for change in outcome.of(RobotChanged):
        if len(spaces := {robot.space for robot in (change.old, change.new) if robot}) == 1:
            changes.setdefault(spaces.pop(), []).append(change)
    for space, steps in sorted(changes.items()):
        old, new, credit = steps[0].old, steps[-1].new, _credit(outcome, *steps)
        if new is None:
            yield f"the robot on {space} is removed{credit}"
        elif old is None or old.value != new.value:
            yield f"{'the' if old else 'a new'} robot on {space} shows {new.value}{credit}"
    if any(len(stored.new) > len(stored.old) for stored in outcome.of(RobotsStored)):
        yield "a robot is built, to be placed next round"


def describe(outcome: Outcome) -> list[str]:
    """What a move does, as short phrases."""
    told = [(effect, _phrase(outcome.before, effect)) for effect in outcome.effects]
    told.sort(key=lambda pair: pair[0].ship if isinstance(pair[0], ShipLaunched) else ())
    return [
        *_descents(outcome),
        *(phrase + _credit(outcome, effect) for effect, phrase in told if phrase),
        *_mothership(outcome),
        *_markers(outcome),
        *_robots(outcome),
        *(f"the game is {over.status}" for over in outcome.of(GameOver)),
    ]
