"""A move as a player would ask for it: in words, and by pointing."""

from typing import NamedTuple

from companion.rules.effects import Chose, ShipLaunched
from companion.rules.engine import invoked
from companion.rules.moves import Die, Dismiss, Invoke, Place, Skip, Spawn, Use
from companion.rules.outcome import Outcome
from companion.rules.places import Spot
from companion.rules.power import Power
from companion.rules.wording.words import name_space


class Captioned(NamedTuple):
    text: str
    taps: tuple[Spot | Die, ...] = ()  # the places and unplaced dice that it names, in order
    power: Power | None = None  # whose own move it is


def _use(outcome: Outcome, move: Use) -> Captioned:
    state, choices = outcome.before, list(outcome.of(Chose))
    board, target = state.board, move.robot_space
    parts = ["Dig" if state.digs(move.space) else f"Use {name_space(board, move.space)}"]
    parts += [f"put the robot on {name_space(board, target)}"] if target else []
    spots = [space.spot for space in (move.space, move.robot_space) if space]
    return Captioned(
        ", ".join(parts + [chose.caption for chose in choices]),
        (*spots, *(spot for chose in choices for spot in chose.spots)),
    )


def captioned(outcome: Outcome) -> Captioned:
    state = outcome.before
    match move := outcome.move:
        case Invoke():
            power = invoked(state, move)
            words = power.accept(state, move.words)
            taps = tuple(tap if isinstance(tap, Die) else tap.spot for tap in power.taps(words))
            return Captioned(power.caption(state, *words), taps, power)
        case Use():
            return _use(outcome, move)
        case Place(die, space):
            return Captioned(
                f"Place the {die.value} on {name_space(state.board, space)}", (die, space.spot)
            )
        case Skip(space):
            return Captioned("Take the worker off, unused", (space.spot,))
        case Spawn():
            taps = tuple(launched.ship.space.spot for launched in outcome.of(ShipLaunched))
            return Captioned("Launch the ships", taps)
        case Dismiss(space):
            return Captioned(f"Remove the robot on {name_space(state.board, space)}", (space.spot,))
    return Captioned(str(move).capitalize())
