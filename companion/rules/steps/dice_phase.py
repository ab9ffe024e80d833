"""Rolling and placing the workers."""

from collections import Counter
from collections.abc import Callable

from companion.rules.effects import (
    DiceGathered,
    DiceHidden,
    DiceRolled,
    DieSeen,
    Effects,
    PhaseBegan,
    RerollOwed,
    RobotChanged,
    WorkerPlaced,
)
from companion.rules.errors import Illegal
from companion.rules.moves import UNSEEN, VALUES, WHITE, Die, Place, Roll
from companion.rules.places import Space
from companion.rules.power import Hand
from companion.rules.state import State, Worker
from companion.rules.steps.actions import breach, excused, taken_over
from companion.rules.steps.sky import descend_column
from companion.rules.wording.words import count_dice, name_die, name_square

_STANDARD_HAND = Hand()


def _hand(state: State) -> Hand:
    hand = _STANDARD_HAND
    for power in state.board.powers:
        hand = power.hand(state, hand)
    return hand


def gather(state: State) -> DiceGathered:
    """Picks up this round's workers that are not on the base."""
    dice, unrolled, _ = _hand(state)
    if state.workers or unrolled:
        left = Counter(dice) - Counter(Die(w.die.colour, UNSEEN) for w in state.workers)
        kept = left & Counter(unrolled)
        dice, unrolled = tuple((left - kept).elements()), tuple(kept.elements())
    return DiceGathered("roll-first", dice, unrolled)


def fixed_dice(state: State) -> tuple[Die, ...]:
    """The dice of the roll that is due that are set to a value, not thrown."""
    return _hand(state).fixed


def thrown(state: State, throw: Callable[[], int]) -> Roll:
    """The roll that is due, with each die's value from `throw`."""
    dice = [Die(die.colour, throw()) for die in state.unplaced]
    for fixed in fixed_dice(state):
        dice = [fixed, *dice]
        if alike := [at for at, die in enumerate(dice) if die.colour == fixed.colour]:
            del dice[alike[-1]]
    return Roll(tuple(dice))


def roll(state: State, move: Roll) -> Effects:
    if not state.roll_due:
        shown = ", ".join(name_die(state, die) for die in state.unplaced)
        yield breach(state, "no-free-reroll", f"No roll is due: turn the dice back to {shown}.")
    if [die.colour for die in move.dice] != [die.colour for die in state.unplaced]:
        raise Illegal("roll-unplaced-dice", f"Roll exactly the unplaced dice: {count_dice(state)}.")
    yield DiceRolled("white-rerolls" if state.workers else "roll-first", move.dice)


def faces(state: State) -> list[Die]:
    """Each die that the player may pick up. One whose value is not known may show any."""
    any_value, found = excused(state, "die-not-rolled"), set[Die]()
    for die in state.unplaced + state.unrolled:
        if any_value or die.value == UNSEEN:
            found.update(Die(die.colour, value) for value in VALUES)
        else:
            found.add(die)
    return sorted(found)


def find(state: State, die: Die) -> Effects:
    """Makes sure that the die is among the unplaced ones, or raises Illegal."""
    if die in state.unplaced:
        return
    if Die(die.colour, UNSEEN) not in state.unplaced:
        if supplying := taken_over(state, lambda power: power.supply_die(state, die)):
            yield from supplying
            return
        shown = ", ".join(name_die(state, left) for left in state.unplaced + state.unrolled)
        why = f"There is no {name_die(state, die)} to take: choose from {shown}."
        if not (alike := tuple(left for left in state.unplaced if left.colour == die.colour)):
            raise Illegal("die-not-rolled", why)
        yield breach(state, "die-not-rolled", why)
        yield DiceHidden("die-not-rolled", alike)  # nothing says which of them was turned
    yield DieSeen("die-not-rolled", die)


def holds_column(state: State, space: Space) -> bool:
    """Whether a worker there counts as its column's one."""
    return not any(power.frees_column(state, space) for power in state.board.powers)


def _check_space(state: State, die: Die, space: Space) -> Effects:
    board = state.board
    for other, _ in state.workers:
        if other.column != space.column:
            continue
        if holds_column(state, other) and holds_column(state, space):
            yield breach(
                state,
                "one-worker-per-column",
                f"Column {space.column.upper()} already has a die, in row {other.row}: "
                "put this die in a column that has none.",
            )
        if other == space:
            raise Illegal("one-worker-per-column", "A die lies there: choose another space.")
    if space == state.excavator:
        raise Illegal("excavator-space", "The excavator stands there: choose another space.")
    if space not in board.steps:
        raise Illegal("rooms-only", "That is solid rock: put the die in a room.")
    if state.excavated(space):
        if board.cards and space not in board.room_at:
            yield breach(state, "rooms-only", "That is a tunnel: put the die in a room.")
        return
    if state.digger:
        yield breach(
            state,
            "one-digger",
            f"The die in column {state.digger.column.upper()} is already digging this round: "
            "put this one behind the excavator.",
        )
    distance = board.steps[space] - board.steps[state.excavator]
    if distance > die.value:
        farthest = board.route[board.steps[state.excavator] + die.value]
        yield breach(
            state,
            "dig-distance",
            f"That space is {distance} steps ahead of the excavator and the die shows {die.value}: "
            f"it can dig as far as {name_square(farthest)}.",
        )


def on_gun(state: State, space: Space) -> bool:
    return "aa" in state.board.effects_at(space) and state.excavated(space)


def place(state: State, move: Place) -> Effects:
    die, space = move.die, move.space
    if state.roll_due and not state.workers:
        raise Illegal("roll-first", "Roll all five workers before you place one.")
    if state.roll_due:
        yield breach(
            state,
            "white-rerolls",
            f"A white die was placed: roll {count_dice(state)} again before you place another.",
        )
    yield from find(state, die)
    yield from _check_space(state, die, space)
    if state.robots and (robot := state.robot_on(space)):
        yield RobotChanged("robot-displaced", robot, None)
    rows = die.value - 1 if on_gun(state, space) else die.value
    yield WorkerPlaced("one-worker-per-column", Worker(space, die))
    if die.colour == WHITE and state.unplaced:
        yield RerollOwed("white-rerolls")
    yield from descend_column(state, space.column, rows, "descend")
    if not (state.unplaced or state.unrolled):
        yield PhaseBegan("phase-order", "rooms")
