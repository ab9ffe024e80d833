"""The way that each piece goes during a move, for arrows and animation."""

from dataclasses import dataclass
from typing import Literal

from companion.rules.effects import Effect, ShipDescended, ShipShot
from companion.rules.outcome import Outcome
from companion.rules.places import SkySpace, Spot


@dataclass
class Motion:
    piece: str
    path: list[Spot]
    arrives: bool  # from off the board
    colour: str | None  # a ship's
    fate: Literal["hit", "shot", "gone"] | None = None  # if it leaves the board


def _leave(motion: Motion, effect: Effect, rows: int) -> None:
    motion.fate = "shot" if isinstance(effect, ShipShot) else "gone"
    if isinstance(effect, ShipDescended):
        motion.fate = "hit"
        motion.path.append(SkySpace.at(effect.ship.column, rows + 1).spot)


def motions(outcome: Outcome) -> list[Motion]:
    """A ship that hits the city ends in the row below the sky."""
    board, found = outcome.before.board, list[Motion]()
    colours = {
        ship.space.spot: board.ship_colours[ship.kind]
        for state in (outcome.after, outcome.before)
        for ship in state.ships
    }
    for effect in outcome.effects:
        for piece, origin, target, *_ in effect.shifts:
            if not (start := origin or target):
                continue
            under_way = (m for m in found if (m.piece, m.path[-1], m.fate) == (piece, origin, None))
            if (motion := next(under_way, None)) is None:
                colour = colours.get(start) if piece == "ship" else None
                found.append(motion := Motion(piece, [start], origin is None, colour))
            if target is None:
                _leave(motion, effect, len(board.sky))
            elif piece == "marker":  # moved several times, it is moved once
                motion.path[1:] = [target] * (target != motion.path[0])
            elif target != motion.path[-1]:
                motion.path.append(target)
    return found
