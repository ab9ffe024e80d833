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


def _leave_the_board(motion: Motion, effect: Effect, sky_rows: int) -> None:
    if isinstance(effect, ShipDescended):
        motion.fate = "hit"
        motion.path.append(SkySpace.at(effect.ship.column, sky_rows + 1).spot)
    elif isinstance(effect, ShipShot):
        motion.fate = "shot"
    else:
        motion.fate = "gone"


def _go_on(motion: Motion, target: Spot) -> None:
    if motion.piece == "marker":
        del motion.path[1:]  # A marker that moves several times goes straight to its last place.
    if target != motion.path[-1]:
        motion.path.append(target)


def _motion_ending_at(found: list[Motion], piece: str, spot: Spot | None) -> Motion | None:
    """The motion that has brought such a piece to that spot earlier in the move, if any has."""
    for motion in found:
        if motion.piece == piece and motion.path[-1] == spot and motion.fate is None:
            return motion
    return None


def motions(outcome: Outcome) -> list[Motion]:
    """Gives a motion for each piece. A ship that hits the city ends in the row below the sky."""
    board = outcome.before.board
    ship_colours = {
        ship.space.spot: board.ship_colours[ship.kind]
        for ship in (*outcome.after.ships, *outcome.before.ships)
    }
    found: list[Motion] = []
    for effect in outcome.effects:
        for piece, origin, target, *_ in effect.shifts:
            start = origin or target
            if not start:
                continue
            motion = _motion_ending_at(found, piece, origin)
            if motion is None:
                colour = ship_colours.get(start) if piece == "ship" else None
                motion = Motion(piece, [start], arrives=origin is None, colour=colour)
                found.append(motion)
            if target is None:
                _leave_the_board(motion, effect, len(board.sky))
            else:
                _go_on(motion, target)
    return found
