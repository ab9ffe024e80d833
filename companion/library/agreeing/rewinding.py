"""Where a rewind goes to, and what to move for the table to show that position again."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from companion.events import PuttingBack
from companion.library.agreeing.cases import Case, is_breach
from companion.rules import State
from companion.rules.effects import Track
from companion.rules.places import Spot
from companion.rules.state import Ship
from companion.rules.wording.words import counted, joined, name_die, name_sky, name_space


class Step(NamedTuple):
    words: str
    path: tuple[Spot, ...] = ()  # one spot to ring, or the two ends of an arrow


def moves_kept(case: Case) -> int:
    """How many moves came before the mistake."""
    if case.focus is None or case.slip is None:
        return len(case.game.outcomes)
    kept = case.focus
    while kept and is_breach(case.outcomes[kept - 1].move):
        kept -= 1
    return kept


def _base(table: State, target: State) -> Iterator[Step]:
    board = target.board
    for space, die in sorted(set(table.workers) - set(target.workers)):
        yield Step(
            f"Take the {name_die(table, die)} off {name_space(board, space)}.", (space.spot,)
        )
    for robot in table.robots:
        if not target.robot_on(robot.space):
            yield Step(f"Take the robot off {name_space(board, robot.space)}.", (robot.space.spot,))
    if table.excavator != target.excavator:
        words = f"Move the excavator to {name_space(board, target.excavator)}."
        yield Step(words, (table.excavator.spot, target.excavator.spot))
    for space, die in sorted(set(target.workers) - set(table.workers)):
        yield Step(f"Put a {name_die(target, die)} on {name_space(board, space)}.", (space.spot,))
    for robot in target.robots:
        lying = table.robot_on(robot.space)
        if lying is None or lying.value != robot.value:
            words = f"Set a robot on {name_space(board, robot.space)} to {robot.value}."
            yield Step(words, (robot.space.spot,))


def _name_ship_space(state: State, ship: Ship) -> str:
    on_the_mothership = ship.row == state.mothership
    return f"drop point {ship.column.upper()}" if on_the_mothership else name_sky(ship.space)


def _sky(table: State, target: State) -> Iterator[Step]:
    """A ship goes back to the nearest space that lacks one of its colour."""
    lying = set(table.ships)
    if rows := table.mothership - target.mothership:
        ends = Spot.on("mothership", table.mothership), Spot.on("mothership", target.mothership)
        way = f"{'up' if rows > 0 else 'down'} {counted(abs(rows), 'row')}"
        yield Step(f"Move the mothership {way}, with the ships that stand on it.", ends)
        riders = {ship for ship in lying if ship.row == table.mothership}
        lying = (lying - riders) | {ship._replace(row=target.mothership) for ship in riders}
    astray, missing = sorted(lying - set(target.ships)), sorted(set(target.ships) - lying)
    pairs = [(ship, home) for ship in astray for home in missing if ship.kind == home.kind]
    pairs.sort(key=lambda pair: (pair[0].column != pair[1].column, pair[0].distance_to(pair[1])))
    for ship, home in pairs:
        if ship in astray and home in missing:
            astray.remove(ship)
            missing.remove(home)
            here, there = (_name_ship_space(target, one) for one in (ship, home))
            yield Step(f"Move the ship on {here} to {there}.", (ship.space.spot, home.space.spot))
    colours = target.board.ship_colours
    for ship in astray:
        yield Step(
            f"Take the ship on {_name_ship_space(target, ship)} off the sky.", (ship.space.spot,)
        )
    for home in missing:
        yield Step(
            f"Put a {colours[home.kind]} ship on {_name_ship_space(target, home)}.",
            (home.space.spot,),
        )
    if table.extra_waiting != target.extra_waiting:
        yield Step(f"Leave {target.extra_waiting} of the {colours[1]} ships on the mothership.")


def _markers(table: State, target: State) -> Iterator[Step]:
    for track in get_args(Track):
        now, then = getattr(table, track), getattr(target, track)
        if now != then:
            ends = Spot.on(track, now), Spot.on(track, then)
            yield Step(f"Move the {track} marker to {then}.", ends)
    for token in sorted(set(table.tokens) - set(target.tokens)):
        yield Step("Take off the token that is ringed.", (token.spot,))
    for token in sorted(set(target.tokens) - set(table.tokens)):
        yield Step("Put a token back where it is ringed.", (token.spot,))


def _hand(table: State, target: State) -> Iterator[Step]:
    if target.phase != "dice" or target.unplaced == table.unplaced:
        return
    if not target.roll_due and all(die.value for die in target.unplaced):
        dice = joined(name_die(target, die) for die in target.unplaced)
        yield Step(f"Your unplaced dice show {dice}.")


def way_back(table: State, target: State) -> PuttingBack:
    steps = [step for part in (_base, _hand, _sky, _markers) for step in part(table, target)]
    return PuttingBack(
        tuple(dict.fromkeys(step.words for step in steps)),
        tuple(spot for step in steps for spot in step.path),
        tuple((step.path[0], step.path[1]) for step in steps if len(step.path) == 2),
    )
