"""Rolling and placing the workers, and the descent that each placement sets off."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from companion.rules.board import COLUMNS
from companion.rules.errors import Illegal
from companion.rules.moves import UNSEEN, WHITE, Die, Place, Roll, Six
from companion.rules.state import Ship, State, Worker
from companion.rules.tracks import lower_mothership, take_damage
from companion.rules.words import count_dice, name_die

ARROWS = {"<": -1, ">": 1}
_LANDINGS = {"<": "arrow", ">": "arrow", "M": "mothership-symbol", "city": "city-hit"}


class Descent(NamedTuple):
    """One ship's way down. `row` lies below the sky if it hits the city."""

    ship: Ship
    row: int
    column: str  # where it ends up, after any arrow
    hits_city: bool


def thrown(state: State, throw: Callable[[], int]) -> Roll:
    """The roll that is due, with each die's value from `throw`."""
    dice = [Die(die.colour, throw()) for die in state.unplaced]
    if state.board.ability == "washington-six" and not state.workers:
        dice[-1:] = [Die(WHITE, 6)]
    return Roll(tuple(dice))


def roll(state: State, move: Roll) -> State:
    if not state.roll_due:
        shown = ", ".join(name_die(state, die) for die in state.unplaced)
        state = state.breaking("no-free-reroll", f"No roll is due: turn the dice back to {shown}.")
    if [die.colour for die in move.dice] != [die.colour for die in state.unplaced]:
        raise Illegal("roll-unplaced-dice", f"Roll exactly the unplaced dice: {count_dice(state)}.")
    fixed_six = state.board.ability == "washington-six" and not state.workers
    if fixed_six and Die(WHITE, 6) not in move.dice:
        state = state.breaking(
            "washington-six", "In Washington's first roll, set one white die to 6."
        )
    return replace(state, unplaced=move.dice, roll_due=False)


def _take(state: State, die: Die) -> State:
    """The position with that die gone from the unplaced ones."""
    dice = list(state.unplaced)
    for match in (die, Die(die.colour, UNSEEN)):
        if match in dice:
            dice.remove(match)
            return replace(state, unplaced=tuple(dice))
    shown = ", ".join(name_die(state, left) for left in dice)
    why = f"There is no {name_die(state, die)} to take: choose from {shown}."
    if all(left.colour != die.colour for left in dice):
        raise Illegal("die-not-rolled", why)
    # Nothing says which die was turned, so the others of its colour are no longer known.
    vague = (Die(die.colour, UNSEEN) if left.colour == die.colour else left for left in dice)
    return _take(replace(state.breaking("die-not-rolled", why), unplaced=tuple(vague)), die)


def six(state: State, move: Six) -> State:
    allowed = state.board.ability == "washington-choice"
    if not allowed or state.roll_due or state.workers or state.six_used:
        raise Illegal(
            "washington-choice",
            "Leave the die as it is: only damaged Washington may turn one to 6, "
            "once a round, right after the first roll.",
        )
    state = _take(state, move.die)
    dice = [*state.unplaced, Die(move.die.colour, 6)]
    return replace(state, unplaced=tuple(sorted(dice)), six_used=True)


def _check_space(state: State, die: Die, space: str) -> State:
    board = state.board
    for worker in state.workers:
        if worker.space[0] == space[0]:
            state = state.breaking(
                "one-worker-per-column",
                f"Column {space[0]} already has a worker, on {worker.space}: "
                "put this die in a column that has none.",
            )
        if worker.space == space:
            raise Illegal("one-worker-per-column", f"A worker lies on {space}: choose another.")
    if space == state.excavator:
        raise Illegal("excavator-space", f"The excavator stands on {space}: choose another space.")
    if space not in board.steps:
        raise Illegal("rooms-only", f"{space} is solid rock: put the die in a room.")
    if state.excavated(space):
        if board.cards and space not in board.room_at:
            return state.breaking("rooms-only", f"{space} is a tunnel: put the die in a room.")
        return state
    if state.digger:
        state = state.breaking(
            "one-digger",
            f"The die on {state.digger} is already digging this round: "
            f"put this one behind the excavator on {state.excavator}.",
        )
    distance = board.steps[space] - board.steps[state.excavator]
    if distance > die.value:
        farthest = board.route[board.steps[state.excavator] + die.value]
        state = state.breaking(
            "dig-distance",
            f"{space} is {distance} steps ahead of the excavator and the die shows {die.value}: "
            f"it can dig as far as {farthest}.",
        )
    return state


def place(state: State, move: Place) -> tuple[State, tuple[Descent, ...]]:
    if state.roll_due and not state.workers:
        raise Illegal("roll-first", "Roll all five workers before you place one.")
    if state.roll_due:
        state = state.breaking(
            "white-rerolls",
            f"A white die was placed: roll {count_dice(state)} again before you place another.",
        )
    state = _check_space(_take(state, move.die), move.die, move.space)
    left = state.unplaced
    reroll = move.die.colour == WHITE and bool(left)
    room = state.board.room_at.get(move.space)
    slowed = room is not None and "aa" in room.effects and state.excavated(move.space)
    state = replace(
        state,
        phase="dice" if left else "rooms",
        unplaced=tuple(Die(die.colour, UNSEEN) if reroll else die for die in left),
        roll_due=reroll,
        workers=tuple(sorted([*state.workers, Worker(move.space, move.die)])),
        robots=tuple(robot for robot in state.robots if robot.space != move.space),
        built=state.built if left else (),
    )
    return _descend(state, move.space[0], move.die.value - slowed)


def _descend(state: State, column: str, rows: int) -> tuple[State, tuple[Descent, ...]]:
    bottom = len(state.board.sky)
    movers = [ship for ship in state.ships if ship.column == column and rows]
    descents = [Descent(ship, ship.row + rows, column, ship.row + rows > bottom) for ship in movers]
    landed = [d.ship._replace(row=d.row) for d in descents if not d.hits_city]
    state = replace(
        state,
        ships=tuple(sorted([ship for ship in state.ships if ship not in movers] + landed)),
        extra_waiting=state.extra_waiting + sum(d.ship.extra for d in descents if d.hits_city),
    )
    for index, descent in enumerate(descents):
        if state.phase == "over":
            break
        symbol = "city" if descent.hits_city else state.board.symbol(column, descent.row)
        if state.board.waives(_LANDINGS.get(symbol, "")):
            state = state.lapsed()
        elif descent.hits_city:
            state = take_damage(state)
        elif symbol == "M":
            state = lower_mothership(state)
        elif symbol in ARROWS:
            ship = landed[index]
            shifted = ship._replace(column=COLUMNS[COLUMNS.index(column) + ARROWS[symbol]])
            if all(other.space != shifted.space for other in state.ships):
                ships = sorted(shifted if other == ship else other for other in state.ships)
                state = replace(state, ships=tuple(ships))
                descents[index] = descent._replace(column=shifted.column)
    return state, tuple(descents)
