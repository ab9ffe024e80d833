"""A move as a player would ask for it: in words, and by pointing."""

from typing import NamedTuple

from companion.rules.effects import Chose, ShipLaunched
from companion.rules.engine import invoked
from companion.rules.moves import Die, Dismiss, Invoke, Place, Skip, Spawn, Use
from companion.rules.outcome import Outcome
from companion.rules.places import Spot, Square
from companion.rules.power import Power


class Captioned(NamedTuple):
    text: str
    taps: tuple[Spot | Die, ...] = ()  # the places and unplaced dice that it names, in order
    power: Power | None = None  # whose own move it is


def _use(outcome: Outcome, move: Use) -> Captioned:
    state, choices = outcome.before, list(outcome.of(Chose))
    room = None if state.digs(move.space) else state.board.room_at.get(move.space)
    parts = [f"Use the {room.name}" if room else f"Dig to {move.space}"]
    parts += [f"put the robot on {move.robot_space}"] if move.robot_space else []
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
            pointed = [word for word in words if isinstance(word, Square | Die)]
            taps = tuple(word if isinstance(word, Die) else word.spot for word in pointed)
            return Captioned(power.caption(state, *words), taps, power)
        case Use():
            return _use(outcome, move)
        case Place(die, space):
            return Captioned(f"Place the {die.value} on {space}", (die, space.spot))
        case Skip(space):
            return Captioned(f"Remove the worker on {space}, unused", (space.spot,))
        case Spawn():
            taps = tuple(launched.ship.space.spot for launched in outcome.of(ShipLaunched))
            return Captioned("Launch the ships", taps)
        case Dismiss(space):
            return Captioned(f"Remove the robot on {space}", (space.spot,))
    return Captioned(str(move).capitalize())
