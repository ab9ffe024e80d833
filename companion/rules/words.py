"""Positions and moves in a player's words."""

from typing import TYPE_CHECKING

from companion.rules.moves import GREY, WHITE, Die, End, Place, Spawn, Use
from companion.rules.state import State

if TYPE_CHECKING:
    from companion.rules.engine import Outcome

PART_NAMES = {
    "mothership": "mothership",
    "sky-1": "top sky",
    "sky-2": "second sky",
    "sky-3": "third sky",
    "sky-4": "bottom sky",
    "city": "city",
    "upper-base": "upper base",
    "lower-base": "lower base",
    "tracks": "tracks",
}


def name_colour(state: State, colour: str) -> str:
    return "white" if colour == WHITE else "black" if state.board.cards else "grey"


def name_die(state: State, die: Die) -> str:
    return f"{name_colour(state, die.colour)} {die.value or '(unseen)'}"


def count_dice(state: State) -> str:
    """The unplaced dice, as in "2 grey and 1 white"."""
    colours = [die.colour for die in state.unplaced]
    counts = (f"{colours.count(c)} {name_colour(state, c)}" for c in (GREY, WHITE) if c in colours)
    return " and ".join(counts)


def next_step(state: State) -> str:
    match state.phase:
        case "over":
            return "You won: the research is complete." if state.status == "won" else "You lost."
        case "rooms":
            return "Resolve your rooms in any order, then lower the mothership."
        case "mothership":
            return "Launch the waiting ships from the drop points."
    if state.built:
        return f"Place your new robot, showing {state.built[0]}, before the last worker."
    if not state.roll_due:
        taken = {worker.space[0] for worker in state.workers}
        free = ", ".join(c for c in "abcde" if c not in taken)
        return f"Place a die in column {' or '.join(free.rsplit(', ', 1))}."
    if state.workers:
        return f"Roll the unplaced dice again: {count_dice(state)}."
    if state.board.ability == "washington-six":
        return "Set a white die to 6 and roll the other four."
    return "Roll all five workers."


def _ships(outcome: "Outcome") -> list[str]:
    before, move, after, descents = outcome
    colours = before.board.ship_colours
    if isinstance(move, Place):
        return [
            f"the ship on {d.ship.space} hits the city"
            if d.hits_city
            else f"the ship on {d.ship.space} descends to {d.ship.column}{d.row}"
            + (f" and shifts to {d.column}{d.row}" if d.column != d.ship.column else "")
            for d in descents
        ]
    if isinstance(move, Use):
        return [f"the ship on {s.space} is shot down" for s in before.ships if s not in after.ships]
    if isinstance(move, Spawn):
        launched = (ship for ship in after.ships if ship not in before.ships)
        return [
            f"a {colours[ship.extra]} ship launches in column {ship.column}" for ship in launched
        ]
    if isinstance(move, End) and (called := before.reserve - after.reserve):
        ships = "ship joins" if called == 1 else "ships join"
        return [f"{called} {colours[1]} {ships} the mothership"]
    return []


def describe(outcome: "Outcome") -> list[str]:
    """What a move does, as short phrases."""
    before, after = outcome.before, outcome.after
    phrases = _ships(outcome)
    if after.mothership != before.mothership:
        phrases.append(f"the mothership moves to row {after.mothership}")
        taken = range(before.mothership + 1, after.mothership + 1)
        moved = {descent.ship for descent in outcome.descents}
        phrases += [
            f"the ship on {ship.space} returns to it"
            for ship in before.ships
            if ship.row in taken and ship not in moved
        ]
    for track in ("energy", "research", "damage", "excavator"):
        if (old := getattr(before, track)) != (new := getattr(after, track)):
            phrases.append(f"{track} {old} to {new}")
    old_robots, new_robots = ({r.space: r.value for r in s.robots} for s in (before, after))
    for space in sorted(old_robots | new_robots):
        if space not in new_robots:
            phrases.append(f"the robot on {space} is removed")
        elif new_robots[space] != old_robots.get(space):
            which = "the" if space in old_robots else "a new"
            phrases.append(f"{which} robot on {space} shows {new_robots[space]}")
    if len(after.built) > len(before.built):
        phrases.append("a robot is built, to be placed next round")
    if after.phase == "over":
        phrases.append(f"the game is {after.status}")
    return phrases
